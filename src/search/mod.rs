//! Live search and proofs, for boards too large to solve exhaustively.
//!
//! - `shield` keeps a game from being lost at any budget, where the rules allow that.
//! - `proof` proves values exactly, once few enough cells still matter.
//! - `tactics` finds threat sequences and runs alpha-beta, on any board.
//! - `mcts` plays the nested games.
//!
//! [`Searcher`] picks a move with the first three; [`prove`] and [`assess`] report what is known.

mod assess;
mod endgame;
mod exact;
pub mod mcts;
mod ranking;
mod searcher;
pub mod tactics;

pub use assess::{Assessment, Estimate, assess, estimate};
pub use exact::{Proof, prove};
pub use ranking::line_weights;
pub use searcher::{Decision, Searcher};
