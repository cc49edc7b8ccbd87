//! Live search: what it finds is an estimate, unless the prover vouches for it.
//!
//! [`Searcher`] picks a move in k-in-a-row, [`assess`] values every move, and `mcts` plays the
//! nested games.

mod alphabeta;
mod assess;
mod endgame;
pub mod mcts;
mod searcher;

pub use alphabeta::{AlphaBeta, Score, Style, Transpositions};
pub use assess::{Assessment, Estimate, assess, estimate};
pub use searcher::{Decision, Searcher};
