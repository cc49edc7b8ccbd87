//! Rotations and reflections of a flat board.

use crate::game::{Cell, Grid};

/// Mirrors the columns (bit 0), then the rows (bit 1), then swaps the two (bit 2).
#[derive(Clone, Copy)]
pub struct Flat(pub u8);

impl Flat {
    pub fn count(grid: Grid) -> usize {
        if grid.width() == grid.height() { 8 } else { 4 }
    }

    #[inline]
    pub fn apply(self, grid: Grid, cell: Cell) -> Cell {
        let [mut column, mut row, layer] = grid.place(cell);
        if self.0 & 1 != 0 {
            column = grid.width() - 1 - column;
        }
        if self.0 & 2 != 0 {
            row = grid.height() - 1 - row;
        }
        if self.swaps_sides() {
            (column, row) = (row, column);
        }
        grid.at_place([column, row, layer])
    }

    pub fn swaps_sides(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn name(self) -> &'static str {
        [
            "as it is",
            "mirrored left to right",
            "mirrored top to bottom",
            "turned halfway",
            "mirrored in the falling diagonal",
            "turned anticlockwise",
            "turned clockwise",
            "mirrored in the rising diagonal",
        ][usize::from(self.0 & 7)]
    }

    pub fn then(self, next: Flat) -> Flat {
        // After a swap, mirroring the columns is what mirroring the rows was before it.
        let is_exchanged = self.swaps_sides() && matches!(next.0 & 3, 1 | 2);
        Flat(self.0 ^ next.0 ^ if is_exchanged { 3 } else { 0 })
    }

    pub fn inverse(self) -> Flat {
        // Only the two quarter turns differ from their inverses.
        match self.0 {
            5 | 6 => Flat(self.0 ^ 3),
            _ => self,
        }
    }
}
