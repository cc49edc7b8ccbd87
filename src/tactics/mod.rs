//! The shapes that a move would make, on a board that keeps them up to date.
//!
//! The words are gomoku's, for any K: a *five* completes a line, a *four* is one mark short, and
//! an *open three* threatens a four that can be completed in two ways.

mod board;
mod club_shapes;
pub mod evaluator;
mod fours;
pub mod network;
mod ranking;
mod shape;
mod summary;
mod weights;

pub use board::{Board, Spot};
pub use fours::{Forced, against_every_block, win_by_fours};
pub use ranking::{heaviest, line_weights};
pub use shape::{Code, PAIRS, SHAPES, Threat};
pub use weights::{COLUMNS, WEIGHT_COUNT, Weights};
