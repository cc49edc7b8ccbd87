//! Zetters' tiling, by which eight in a row can be blocked on any board.
//!
//! Bands of three rows are cut into parallelograms of twelve cells, slanting each way in turn:
//!
//! ```text
//! a a a a b b b b
//!   a a a a b b b b
//!     a a a a b b b b
//! c c c c d d d d
//! c c c d d d d
//! c c d d d d
//! ```
//!
//! Any eight in a row contain a tile's row of four, its slant of three, or one of its two columns
//! of two. The second player can get a cell of each of those nine.

use crate::game::{Cell, Grid, Line};

pub const LEAST_WIN: usize = 8;

/// The band of a cell's tile, and its place in the band.
fn tile(grid: Grid, cell: Cell) -> (usize, usize) {
    let (column, row) = grid.locate(cell);
    let band = row / 3;
    (band, if band % 2 == 0 { column + 4 - row % 3 } else { column + row % 3 } / 4)
}

/// The first row, slant or column of a tile that lies within a line.
pub fn part_in_a_tile(grid: Grid, line: Line) -> Option<Vec<Cell>> {
    let cells: Vec<Cell> = line.cells().collect();
    let (first, second) = (grid.locate(cells[0]), grid.locate(cells[1]));
    let is_whole = |run: &&[Cell]| match run.len() {
        length if first.1 == second.1 => length == 4,
        // A band's columns of three are in the other band's columns of two.
        length if first.0 == second.0 => length == 2 && first.0 / 2 % 2 == tile(grid, run[0]).0 % 2,
        length => length == 3,
    };
    cells.chunk_by(|&a, &b| tile(grid, a) == tile(grid, b)).find(is_whole).map(<[Cell]>::to_vec)
}
