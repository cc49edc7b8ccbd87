//! Search by the shapes that a move would make: threat sequences, and alpha-beta.
//!
//! The words are gomoku's, for any K: a *five* completes a line, a *four* is one mark short, and
//! an *open three* threatens a four that can be completed in two ways.

mod alphabeta;
mod board;
mod quiet;
mod shape;
mod summary;
mod threats;
mod transpositions;
mod weights;

pub use alphabeta::{AlphaBeta, Score};
pub use board::{Board, Spot};
pub use quiet::settle_quietly;
pub use shape::{Code, PAIRS, Threat};
pub use threats::{Threats, win_by_fours};
pub use transpositions::Transpositions;
pub use weights::{COLUMNS, CONTEXTS, WEIGHT_COUNT, Weights};
