//! What the club rules add to a position: fives that do not count, and forbidden points.

use super::Position;
use crate::game::renju::{self, Foul, Point};
use crate::game::{Cell, End, FiveRule, Line, Mark};

impl Position {
    /// In renju, the side that has forbidden points.
    #[inline]
    pub fn black(&self) -> Option<Mark> {
        self.opener.filter(|_| self.rules.five_rule() == FiveRule::Renju)
    }

    /// Why a free cell is forbidden to Black, whoever is to move.
    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        let (black, grid) = (self.black()?, self.grid());
        grid.cell(cell.number()).filter(|&cell| self.is_free(cell))?;
        renju::foul(&|offset| match grid.offset(cell, offset).map(|near| self.mark_at(near)) {
            Some(None) => Point::Free,
            Some(Some(mark)) if mark == black => Point::Black,
            _ => Point::Barred,
        })
    }

    /// The free cells that the side to move may not play, ascending; none once the game is over.
    pub fn forbidden_cells(&self) -> Vec<Cell> {
        if self.black() != Some(self.to_move) || self.outcome().is_some() {
            return Vec::new();
        }
        self.free_cells().filter(|&cell| !self.allows(cell)).collect()
    }

    /// Whether a cell is free, and not forbidden to the side to move.
    pub(crate) fn allows(&self, cell: Cell) -> bool {
        self.is_free(cell) && (self.black() != Some(self.to_move) || self.foul(cell).is_none())
    }

    pub(crate) fn allowed_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.grid().cells().filter(|&cell| self.allows(cell))
    }

    /// Whether Black has to move, and may not.
    #[inline]
    pub(super) fn is_stuck(&self) -> bool {
        self.black() == Some(self.to_move) && self.allowed_cells().next().is_none()
    }

    /// Whether a line would win for `mark`, as its ends are now. If not, it never will.
    pub(crate) fn counts_as_five(&self, line: Line, mark: Mark) -> bool {
        let &[first, second, _, fourth, last] = line else { return true };
        let grid = self.grid();
        let beyond = |end: Cell, inner: Cell| {
            let ((x, y), (inner_x, inner_y)) = (grid.locate(end), grid.locate(inner));
            let step = (x as isize - inner_x as isize, y as isize - inner_y as isize);
            match grid.offset(end, step).and_then(|cell| self.mark_at(cell)) {
                Some(found) if found == mark => End::Own,
                Some(_) => End::Enemy,
                None => End::Open,
            }
        };
        let (rule, is_black) = (self.rules.five_rule(), self.black() == Some(mark));
        !rule.is_club() || rule.counts(is_black, [beyond(first, second), beyond(last, fourth)])
    }

    /// Whether `mark` lacks at most so many marks on a line that counts.
    pub(super) fn has_five_within(&self, moves: usize, mark: Mark) -> bool {
        let mut lines = self.open_lines(mark);
        lines.any(|(line, held)| held + moves >= 5 && self.counts_as_five(line, mark))
    }
}
