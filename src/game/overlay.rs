//! One grid laid over another, centre on centre.

use super::{Cell, Grid};

/// Takes the cells of a table's grid to those of a board of another size, and back. The board is
/// turned, if need be, so that the longer sides run the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlay {
    frame: Grid,
    board: Grid,
    is_turned: bool,
}

impl Overlay {
    pub fn new(frame: Grid, board: Grid) -> Overlay {
        let slant = |grid: Grid| grid.width().cmp(&grid.height()) as i8;
        Overlay { frame, board, is_turned: slant(frame) * slant(board) < 0 }
    }

    /// The board's width and height, along the frame's.
    pub fn sides(self) -> [usize; 2] {
        self.turned((self.board.width(), self.board.height())).into()
    }

    /// Whether both have the same centre, and not two that are half a cell apart.
    pub fn is_concentric(self) -> bool {
        self.sides().iter().zip(self.frame.sides()).all(|(board, frame)| board % 2 == frame % 2)
    }

    fn turned(self, (column, row): (usize, usize)) -> (usize, usize) {
        if self.is_turned { (row, column) } else { (column, row) }
    }

    /// Where the board's first column and row lie in the frame.
    fn corner(self) -> (isize, isize) {
        let margin = |frame: usize, board: usize| (frame as isize - board as isize).div_euclid(2);
        let [width, height] = self.sides();
        (margin(self.frame.width(), width), margin(self.frame.height(), height))
    }

    /// `None` if the cell is off the board.
    pub fn to_board(self, cell: Cell) -> Option<Cell> {
        if self.frame == self.board {
            return Some(cell);
        }
        let ((column, row), (left, top)) = (self.frame.locate(cell), self.corner());
        let place = (column.checked_add_signed(-left)?, row.checked_add_signed(-top)?);
        let (column, row) = self.turned(place);
        self.board.at(column, row)
    }

    /// `None` if the cell is outside the frame.
    pub fn to_frame(self, cell: Cell) -> Option<Cell> {
        if self.frame == self.board {
            return Some(cell);
        }
        let ((column, row), (left, top)) = (self.turned(self.board.locate(cell)), self.corner());
        self.frame.at(column.checked_add_signed(left)?, row.checked_add_signed(top)?)
    }
}
