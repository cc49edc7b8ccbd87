//! From a solver or a search to an automaton.

mod audit;
mod complete;
mod small;
mod traps;
mod turns;

pub use audit::{Lapse, Lapses, audit};
pub use complete::{Preference, complete, complete_preferring};
