//! The size of a board, and the names of its cells.

use std::fmt;
use std::str::FromStr;

use super::{Cell, InputError, refusal};
use crate::system::text;

const SIDES: std::ops::RangeInclusive<usize> = 3..=100;
/// That is 16x16x16, whose lines can still be numbered in 16 bits.
const MOST_CELLS_IN_LAYERS: usize = 4096;

/// A board's width and height, each from 3 to 100, and its layers. Parses from `4`, `5x4` or `4x4x4`.
///
/// Cells count along a row, row by row, layer by layer. The layers are drawn side by side, and
/// their columns are named on from one to the next:
///
/// ```text
///    A B C     D  E  F
/// 1  1 2 3    10 11 12
/// 2  4 5 6    13 14 15
/// 3  7 8 9    16 17 18
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: u8,
    height: u8,
    layers: u8,
}

impl Grid {
    pub(crate) const MAX_SIDE: usize = *SIDES.end();

    pub(crate) const MAX_AREA: usize = Grid::MAX_SIDE * Grid::MAX_SIDE;

    pub fn new(width: usize, height: usize) -> Result<Grid, InputError> {
        if SIDES.contains(&width) && SIDES.contains(&height) {
            Ok(Grid { width: width as u8, height: height as u8, layers: 1 })
        } else {
            Err(refusal!("each side of the board must be from 3 to 100"))
        }
    }

    /// So many boards of this width and height, one above the other.
    pub fn with_layers(self, layers: usize) -> Result<Grid, InputError> {
        let cells = layers.saturating_mul(self.layer_area());
        if layers == 1 || (2..=Grid::MAX_SIDE).contains(&layers) && cells <= MOST_CELLS_IN_LAYERS {
            return Ok(Grid { layers: layers as u8, ..self });
        }
        Err(refusal!(
            "a board has from 1 to 100 layers, and with several at most {MOST_CELLS_IN_LAYERS} cells"
        ))
    }

    pub(crate) const fn square(side: u8) -> Grid {
        Grid { width: side, height: side, layers: 1 }
    }

    pub(crate) const fn cube(side: u8) -> Grid {
        Grid { width: side, height: side, layers: side }
    }

    /// That of one layer.
    pub fn width(self) -> usize {
        usize::from(self.width)
    }

    pub fn height(self) -> usize {
        usize::from(self.height)
    }

    pub fn layers(self) -> usize {
        usize::from(self.layers)
    }

    /// The columns of all layers, side by side.
    pub fn columns(self) -> usize {
        self.width() * self.layers()
    }

    fn layer_area(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) fn sides(self) -> [usize; 2] {
        [self.width(), self.height()]
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.layer_area() * self.layers()
    }

    /// Every cell, in ascending order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).map(Cell::from_index)
    }

    /// The cell with this number, counted from 1.
    pub fn cell(self, number: usize) -> Option<Cell> {
        (1..=self.area()).contains(&number).then(|| Cell::from_index(number - 1))
    }

    /// The cell at this column and row, counted from 0 at the top left, with the layers side by side.
    pub fn at(self, column: usize, row: usize) -> Option<Cell> {
        if column >= self.columns() || row >= self.height() {
            return None;
        }
        let place = if self.layers == 1 {
            [column, row, 0]
        } else {
            [column % self.width(), row, column / self.width()]
        };
        Some(self.at_place(place))
    }

    /// A cell's column and row, as [`Grid::at`] takes them.
    pub fn locate(self, cell: Cell) -> (usize, usize) {
        let [column, row, layer] = self.place(cell);
        (layer * self.width() + column, row)
    }

    /// A cell's column within its layer, its row and its layer.
    #[inline]
    pub(crate) fn place(self, cell: Cell) -> [usize; 3] {
        let (column, row) = (cell.index() % self.width(), cell.index() / self.width());
        if self.layers == 1 {
            [column, row, 0]
        } else {
            [column, row % self.height(), row / self.height()]
        }
    }

    pub(crate) fn at_place(self, [column, row, layer]: [usize; 3]) -> Cell {
        Cell::from_index((layer * self.height() + row) * self.width() + column)
    }

    /// The cells of each row as it is drawn, with the layers side by side.
    pub fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        (0..self.height())
            .map(move |row| (0..self.columns()).filter_map(move |column| self.at(column, row)))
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
        self.at_place([self.width() / 2, self.height() / 2, self.layers() / 2])
    }

    /// The width and height of the least board with the same centre that holds this cell.
    pub(crate) fn span(self, cell: Cell) -> [u8; 2] {
        let [column, row, _] = self.place(cell);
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
        write!(f, "{}x{}", self.width, self.height)?;
        if self.layers > 1 { write!(f, "x{}", self.layers) } else { Ok(()) }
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
            Some(&[width, height, layers]) if !dangling => {
                Grid::new(width, height)?.with_layers(layers)
            }
            _ => Err(refusal!(
                "{} is not a size; type a number from 3 to 100, or the sides as in 5x4 or 4x4x4",
                text::quote(typed)
            )),
        }
    }
}
