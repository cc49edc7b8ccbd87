//! What comes of a turn: a move and its source, or a game given up.

use super::Choice;
use crate::game::{Cell, IllegalMove, Mark, Outcome};

/// What a player does in its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Move(Move),
    /// In Swap2.
    Choose(Choice),
}

/// A cell that a player has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: Cell,
    pub source: Source,
}

/// Where a move came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Human,
    Table,
    Search,
    /// The search, in place of a table that had no legal move here.
    Gap,
    /// A rule of thumb of one of the lower levels.
    Heuristic,
    Random,
    Exec,
    Record,
}

impl Source {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Source::Human => "human",
            Source::Table => "table",
            Source::Search | Source::Gap => "search",
            Source::Heuristic => "heuristic",
            Source::Random => "random",
            Source::Exec => "exec",
            Source::Record => "record",
        }
    }
}

/// Why a player loses without the game being played out, as in "it ran out of time".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forfeit(pub String);

/// How a game ended before the board decided it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Concession {
    Resigned(Mark),
    Forfeited(Mark, Forfeit),
    /// By agreement, or by a referee.
    Drawn,
}

impl Concession {
    pub fn loser(&self) -> Option<Mark> {
        match self {
            Concession::Resigned(loser) | Concession::Forfeited(loser, _) => Some(*loser),
            Concession::Drawn => None,
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.loser().map_or(Outcome::Draw, |loser| Outcome::Win(loser.other()))
    }
}

impl From<IllegalMove> for Forfeit {
    fn from(refusal: IllegalMove) -> Forfeit {
        Forfeit(format!("it made an illegal move: {}", refusal.cause()))
    }
}
