//! Ultimate and Strategic tic-tac-toe: 3x3 boards nested two or three levels deep.
//!
//! Strategic follows the "tactical-like" rules of Strategic Tic-Tac-Toe by Mikhail Demchenko
//! and Anton Shashkov (CC BY 4.0).

mod board;
pub(crate) mod places;
mod position;
mod rules;

pub use board::{Move, NestedBoard};
pub use position::NestedPosition;
pub use rules::{DrawnBoards, NestedRules, Nesting, Tiebreak, WonBoards};
