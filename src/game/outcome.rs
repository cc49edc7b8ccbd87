//! How a game ends, and why a move is refused.

use super::{Cell, Foul, Mark};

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
    /// In renju, for the first player.
    #[error("{0} is forbidden, since it makes {1}; choose another cell")]
    Forbidden(String, Foul),
    /// In Swap2.
    #[error("a side has to be chosen first")]
    SideUnchosen,
    /// In a nested game: the cell, and where the move has to go instead.
    #[error("{0} is in the wrong board; play in {1}")]
    WrongBoard(String, String),
}

impl IllegalMove {
    /// What was wrong, for a report on a player that gets no second try.
    pub(crate) fn cause(&self) -> String {
        match self {
            IllegalMove::Taken(cell) => format!("{cell} is taken"),
            IllegalMove::Forbidden(cell, foul) => {
                format!("{cell} is forbidden, since it makes {foul}")
            }
            _ => self.to_string(),
        }
    }
}
