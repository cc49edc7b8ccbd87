//! The computer's turns on a solved board: when the game is over, and which moves are optimal.

use crate::automaton::Ending;
use crate::game::{Cell, LineMasks, bits};
use crate::solve::Solution;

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
    pub solution: &'a Solution,
    pub lines: LineMasks,
    opening: Option<Cell>,
}

impl<'a> Turns<'a> {
    pub fn new(solution: &'a Solution, opening: Option<Cell>) -> Turns<'a> {
        let lines = LineMasks::new(solution.rules()).expect("a solved board has at most 25 cells");
        Turns { solution, lines, opening }
    }

    pub fn free(&self, marks: Marks) -> impl Iterator<Item = Cell> + use<> {
        bits(self.lines.board() & !marks.taken()).map(Cell::from_index)
    }

    pub fn ending_after_input(&self, Marks { own, opponent }: Marks) -> Option<Ending> {
        let dead = || self.lines.is_dead(own, opponent).then_some(Ending::Draw);
        self.lines.has_line(opponent).then_some(Ending::Loss).or_else(dead)
    }

    pub fn ending_after_reply(&self, Marks { own, opponent }: Marks) -> Option<Ending> {
        let dead = || self.lines.is_dead(opponent, own).then_some(Ending::Draw);
        self.lines.has_line(own).then_some(Ending::Win).or_else(dead)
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
