//! The computer's players.

mod best;
mod casual;
mod improviser;
mod nested;
mod proofs;
mod random;
mod trail;
mod varied;

use super::Guarantee;
use crate::game::{Cell, Mark};
use crate::system::budget::Budget;
pub use best::Best;
pub use casual::Casual;
pub use nested::NestedComputer;
use proofs::{Proofs, Standing};
pub use random::Random;
pub use trail::{Step, Tracer, first_in_table};
pub use varied::Varied;

/// Anything but a person that makes moves. It is handed the whole game each time, so undoing
/// moves or loading a game needs no word to it.
pub trait Player<G>: Send {
    /// A move in an unfinished game.
    fn choose(&mut self, game: &G) -> Result<Move, Forfeit>;

    /// What it promises, playing `mark` from this position.
    fn guarantee(&mut self, _game: &G, _mark: Mark) -> Option<Guarantee> {
        None
    }

    /// Follows it through its tables, if it has any.
    fn tracer(&self) -> Option<Box<dyn Tracer<G>>> {
        None
    }
}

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

    /// The move to `cell`; a player that has found none forfeits.
    fn plays(self, cell: Option<Cell>) -> Result<Move, Forfeit> {
        cell.map(|cell| Move { cell, source: self })
            .ok_or_else(|| Forfeit("it has no move".to_owned()))
    }
}

/// Why a player loses without the game being played out, as in "it ran out of time".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Forfeit(pub String);

/// A lower level's budget: so many nodes on one thread, within the limits that `best` has.
fn limited(budget: &Budget, nodes: u64) -> Budget {
    Budget { nodes: Some(budget.nodes.unwrap_or(nodes).min(nodes)), threads: 1, ..budget.clone() }
}
