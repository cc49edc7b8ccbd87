//! The computer's turns on a solved board: when the game is over, and which moves are optimal.

use crate::automaton::Ending;
use crate::game::{Cell, LineMasks, bits};
use crate::solve::Filling;

/// The computer's marks and the opponent's, as sets of bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marks {
    pub own: u32,
    pub opponent: u32,
}

impl Marks {
    pub fn with_reply(self, cell: Cell) -> Marks {
        Marks { own: self.own | 1 << cell.index(), ..self }
    }

    pub fn with_input(self, cell: Cell) -> Marks {
        Marks { opponent: self.opponent | 1 << cell.index(), ..self }
    }

    pub fn taken(self) -> u32 {
        self.own | self.opponent
    }
}

pub struct Turns<'a> {
    pub solution: &'a Filling,
    pub lines: &'a LineMasks,
    opening: Option<Cell>,
}

impl<'a> Turns<'a> {
    pub fn new(solution: &'a Filling, opening: Option<Cell>) -> Turns<'a> {
        Turns { solution, lines: solution.lines(), opening }
    }

    pub fn free(&self, marks: Marks) -> impl Iterator<Item = Cell> + use<> {
        bits(self.lines.board() & !marks.taken()).map(Cell::from_index)
    }

    pub fn ending_after_input(&self, Marks { own, opponent }: Marks) -> Option<Ending> {
        self.ending(own, opponent, !self.lines.finisher_wins())
    }

    pub fn ending_after_reply(&self, Marks { own, opponent }: Marks) -> Option<Ending> {
        self.ending(opponent, own, self.lines.finisher_wins())
    }

    /// `is_won` says what it means for the computer if the last move has ended the game.
    fn ending(&self, to_move: u32, waiting: u32, is_won: bool) -> Option<Ending> {
        if self.lines.is_finished(to_move, waiting) {
            return Some(if is_won { Ending::Win } else { Ending::Loss });
        }
        self.lines.is_dead(to_move, waiting).then_some(Ending::Draw)
    }

    /// The optimal moves, ascending; on the empty board, the opening if one is fixed.
    pub fn options(&self, marks: Marks) -> impl Iterator<Item = Cell> + use<'a> {
        let opening = self.opening.filter(|_| marks.taken() == 0);
        let best = self.solution.score(marks.own, marks.opponent);
        let allowed = move |(cell, score)| {
            opening.map_or(score == best, |fixed| fixed == cell).then_some(cell)
        };
        self.solution.moves(marks.own, marks.opponent).filter_map(allowed)
    }
}
