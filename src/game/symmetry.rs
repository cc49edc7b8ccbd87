//! Rotations and reflections of a board.

use super::{Cell, Grid};

/// Mirrors the columns (bit 0), then the rows (bit 1), then swaps the two (bit 2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry(0);

    /// Eight for a square, else four; the identity comes first.
    pub fn all(grid: Grid) -> impl ExactSizeIterator<Item = Symmetry> + Clone {
        (0..if grid.width() == grid.height() { 8 } else { 4 }).map(Symmetry)
    }

    pub fn apply(self, grid: Grid, cell: Cell) -> Cell {
        let (mut column, mut row) = grid.locate(cell);
        if self.0 & 1 != 0 {
            column = grid.width() - 1 - column;
        }
        if self.0 & 2 != 0 {
            row = grid.height() - 1 - row;
        }
        if self.0 & 4 != 0 {
            (column, row) = (row, column);
        }
        Cell::from_index(row * grid.width() + column)
    }

    pub fn inverse(self) -> Symmetry {
        // Only the two quarter turns differ from their inverses.
        match self.0 {
            5 | 6 => Symmetry(self.0 ^ 3),
            _ => self,
        }
    }
}
