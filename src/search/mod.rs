//! Live search. What it finds is an estimate: `alphabeta` for plain k-in-a-row and the club rules, `counting`
//! for any other rules, and `mcts` for the nested games.

mod alphabeta;
pub mod counting;
mod estimate;
pub mod mcts;

pub use alphabeta::{AlphaBeta, Parameters, Round, Score, Transpositions};
pub use estimate::{Assessment, Estimate, estimate, estimate_each};
