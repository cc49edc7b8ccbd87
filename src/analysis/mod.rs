//! Values of moves, hints and grading. This layer picks the solver or the search.

mod hint;
mod mistakes;
mod nested;
mod oracle;
pub mod solved;

use crate::automaton::proof::ProofTable;
use crate::game::{Cell, Game, Value};
use crate::prove::Proof;
use crate::search::Assessment;
use crate::system::budget::Budget;
pub use hint::{Hint, Reason};
pub use mistakes::{Mistake, mistakes};
pub use nested::NestedAnalyst;
pub use oracle::Oracle;

/// What every legal move is worth to the side to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// `None` if no move is left.
    pub best: Option<Cell>,
    /// Ascending by cell.
    pub moves: Vec<(Cell, Assessment)>,
}

impl Analysis {
    fn new(best: Option<Cell>, mut moves: Vec<(Cell, Assessment)>) -> Analysis {
        moves.sort_by_key(|&(cell, _)| cell);
        Analysis { best, moves }
    }

    /// The best move is the first of those that are worth the most.
    fn of(moves: Vec<(Cell, Assessment)>) -> Analysis {
        let best = moves.iter().rev().max_by(|a, b| a.1.merit().total_cmp(&b.1.merit()));
        Analysis::new(best.map(|&(cell, _)| cell), moves)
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
