//! Rules, positions and notation.

mod bitboard;
mod cell;
mod diagram;
mod grid;
mod lines;
mod mark;
pub mod nested;
mod notation;
mod pairs;
mod position;
mod remedy;
mod rules;
mod symmetry;
mod value;
mod variant;

pub use bitboard::{LineMasks, bits};
pub use cell::Cell;
pub use diagram::{BoardRows, Diagram};
pub use grid::Grid;
pub use lines::{Line, Lines};
pub use mark::Mark;
pub use notation::{InputError, parse_cell, parse_moves, parse_numbered_lines};
pub use pairs::Pairs;
pub use position::Position;
pub use remedy::Remedy;
pub use rules::Rules;
pub use symmetry::Symmetry;
pub use value::Value;
pub use variant::{DeadDraw, Game, Variant};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Mark),
    Draw,
}

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    #[error("the game is already over")]
    GameOver,
    #[error("cell {0} is off the board")]
    OffBoard(Cell),
    #[error("{0} is taken; choose a free cell")]
    Taken(String),
    /// In a nested game: the cell, and where the move has to go instead.
    #[error("{0} is in the wrong board; play in {1}")]
    WrongBoard(String, String),
}

impl IllegalMove {
    /// What was wrong, for a report on a player that gets no second try.
    pub(crate) fn cause(&self) -> String {
        match self {
            IllegalMove::Taken(cell) => format!("{cell} is taken"),
            _ => self.to_string(),
        }
    }
}
