//! From a solver or a search to an automaton.

mod complete;

pub use complete::complete;
