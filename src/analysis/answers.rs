//! What is found out about a position, and about each of its moves.

use crate::automaton::Strategy;
use crate::game::{Cell, Value};
use crate::search::Assessment;
use crate::system::sort::by_rising_key;

/// What a search proved about a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// For the side to move; `None` if nothing was proven.
    pub value: Option<Value>,
    /// A move that achieves the value; `None` if that is unknown or no move is left.
    pub best: Option<Cell>,
    /// The positions searched.
    pub nodes: u64,
    /// The play expected of both sides from `best` on, if that was asked for.
    pub line: Vec<Cell>,
    /// The checked table that proves the value, if that was asked for. The nested games have none.
    pub certificate: Option<Strategy>,
}

/// How much of a [`Proof`] to write down beside its value. The limits hold for the value alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    None,
    Line,
    /// The line too.
    Certificate,
}

/// What every legal move is worth to the side to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// `None` if no move is left.
    pub best: Option<Cell>,
    /// Ascending by cell.
    pub moves: Vec<(Cell, Assessment)>,
    /// The same moves, the most promising first.
    ranked: Vec<(Cell, Assessment)>,
    /// A best move and the value of the position, if that is proven. Other moves may still be open.
    pub(super) verdict: Option<(Cell, Value)>,
}

impl Analysis {
    pub(super) fn new(ranked: Vec<(Cell, Assessment)>, verdict: Option<(Cell, Value)>) -> Analysis {
        let mut moves = ranked.clone();
        by_rising_key(&mut moves, |&(cell, _)| cell.index() as i32);
        Analysis { best: ranked.first().map(|&(cell, _)| cell), moves, ranked, verdict }
    }

    /// Every move, the most promising first.
    pub fn ranked(&self) -> impl Iterator<Item = (Cell, Assessment)> + '_ {
        self.ranked.iter().copied()
    }

    /// What one move is worth; `None` if it is not legal.
    pub fn of_move(&self, cell: Cell) -> Option<Assessment> {
        let index = self.moves.binary_search_by_key(&cell, |found| found.0).ok()?;
        Some(self.moves[index].1)
    }
}
