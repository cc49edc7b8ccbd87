//! Choosing a move where no table reaches: by the rules first, then by proof, then by estimate.

mod endgame;
mod general;
mod searcher;
pub mod swap2;

pub use searcher::{Decision, Searcher, Thought};
