//! The size of a board, and the names of its cells.

use std::fmt;
use std::str::FromStr;

use super::{Cell, InputError, refusal};
use crate::system::text;

const SIDES: std::ops::RangeInclusive<usize> = 3..=100;

/// A board's width and height, each from 3 to 100. Parses from `4` or `5x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u8,
    height: u8,
}

impl Grid {
    pub(crate) const MAX_SIDE: usize = *SIDES.end();

    pub(crate) const MAX_AREA: usize = Grid::MAX_SIDE * Grid::MAX_SIDE;

    pub fn new(width: usize, height: usize) -> Result<Grid, InputError> {
        if SIDES.contains(&width) && SIDES.contains(&height) {
            Ok(Grid { width: width as u8, height: height as u8 })
        } else {
            Err(refusal!("each side of the board must be from 3 to 100"))
        }
    }

    pub(crate) const fn square(side: u8) -> Grid {
        Grid { width: side, height: side }
    }

    pub fn width(self) -> usize {
        usize::from(self.width)
    }

    pub fn height(self) -> usize {
        usize::from(self.height)
    }

    pub(crate) fn sides(self) -> [usize; 2] {
        [self.width(), self.height()]
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Every cell, in ascending order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).map(Cell::from_index)
    }

    /// The cell with this number, counted from 1.
    pub fn cell(self, number: usize) -> Option<Cell> {
        (1..=self.area()).contains(&number).then(|| Cell::from_index(number - 1))
    }

    /// The cell at this column and row, counted from 0 at the top left.
    pub fn at(self, column: usize, row: usize) -> Option<Cell> {
        (column < self.width() && row < self.height())
            .then(|| Cell::from_index(row * self.width() + column))
    }

    /// A cell's column and row, counted from 0 at the top left.
    pub fn locate(self, cell: Cell) -> (usize, usize) {
        (cell.index() % self.width(), cell.index() / self.width())
    }

    /// A column's letters, counted from 0: A to Z, then AA, AB.
    pub fn column_name(column: usize) -> String {
        let last = char::from(b'A' + (column % 26) as u8);
        match column / 26 {
            0 => last.to_string(),
            rest => format!("{}{last}", Grid::column_name(rest - 1)),
        }
    }

    /// The middle cell; on an even side, the later of the two.
    pub fn centre(self) -> Cell {
        Cell::from_index(self.height() / 2 * self.width() + self.width() / 2)
    }

    /// The width and height of the least board with the same centre that holds this cell.
    pub(crate) fn span(self, cell: Cell) -> [u8; 2] {
        let (column, row) = self.locate(cell);
        let across = |at: usize, side: u8| (2 * at as u8 + 1).abs_diff(side) + 1;
        [across(column, self.width), across(row, self.height)]
    }

    /// The cell so many columns and rows away, if that is on the board.
    pub(crate) fn offset(self, cell: Cell, (right, down): (isize, isize)) -> Option<Cell> {
        let (column, row) = self.locate(cell);
        self.at(column.checked_add_signed(right)?, row.checked_add_signed(down)?)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Grid {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Grid, InputError> {
        let folded = text::fold(typed).replace("by", "x");
        let side = |digits: &str| {
            let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let words = folded.split(['x', '*', ',', ' ', '\t', '\n']).filter(|word| !word.is_empty());
        let dangling = folded.trim().starts_with('x') || folded.trim().ends_with('x');
        match words.map(side).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[side]) if !dangling => Grid::new(side, side),
            Some(&[width, height]) if !dangling => Grid::new(width, height),
            _ => Err(refusal!(
                "{} is not a size; type a number from 3 to 100, or width and height as in 5x4",
                text::quote(typed)
            )),
        }
    }
}
