//! Values of moves, hints and grading. This layer picks the solver or the search.

pub mod explain;
pub mod grading;
mod hint;
mod line;
pub mod listing;
mod mistakes;
mod nested;
mod oracle;
mod place;
mod review;
pub mod solved;
mod threats;
mod won_board;

use crate::automaton::proof::ProofTable;
use crate::game::{Cell, Game, Value};
use crate::prove::Proof;
use crate::search::Assessment;
use crate::system::budget::Budget;
pub use hint::Hint;
pub use mistakes::{Marking, Mistake, marking, mistakes};
pub use nested::NestedAnalyst;
pub use oracle::Oracle;
pub use place::Place;
pub use review::{Judgement, ReviewedMove, review};
pub use threats::{Blunder, Reason};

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
}

impl Analysis {
    fn new(ranked: Vec<(Cell, Assessment)>) -> Analysis {
        let mut moves = ranked.clone();
        moves.sort_by_key(|&(cell, _)| cell);
        Analysis { best: ranked.first().map(|&(cell, _)| cell), moves, ranked }
    }

    /// The best move is the first of those that are worth the most.
    fn of(mut moves: Vec<(Cell, Assessment)>) -> Analysis {
        moves.sort_by(|a, b| b.1.merit().total_cmp(&a.1.merit()));
        Analysis::new(moves)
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

/// Answers questions about the positions of one kind of game.
pub trait Analyst<G: Game>: Send {
    fn analyze(&mut self, game: &G, budget: &Budget) -> Analysis;

    fn solve(&mut self, game: &G, budget: &Budget) -> Proof;

    /// A table that proves the value which [`Analyst::solve`] has found.
    fn certify(&mut self, _game: &G, _value: Value, _budget: &Budget) -> Option<ProofTable> {
        None
    }

    /// The play expected of both sides, from the move `first` on, which has this value if one is
    /// proven. A proven win runs to the winning move, even past the budget.
    fn line(&mut self, game: &G, first: Cell, value: Option<Value>, budget: &Budget) -> Vec<Cell>;

    /// What a glance shows to be wrong with `played`, which is worth only `got`.
    fn fault(&mut self, _game: &G, _played: Cell, _better: Cell, _got: Value) -> Option<String> {
        None
    }

    /// `None` if the game is over.
    fn hint(&mut self, game: &G, budget: &Budget) -> Option<Hint>;

    /// The expected result for the side to move, from -1 to 1.
    fn balance(&mut self, game: &G, budget: &Budget) -> f64;

    /// The value of every move at once, on a board that is solved.
    fn exact(&mut self, _game: &G) -> Option<Vec<(Cell, Value)>> {
        None
    }

    /// Gets ready for many positions, where work done once makes each of them quick.
    fn expect_many(&mut self) {}
}
