//! What a board's columns and rows are called, which differs from one program or club to the next.

use std::str::FromStr;

use super::{Cell, Grid, InputError, refusal};
use crate::system::text;

/// The place of I among the letters, from 1. Go boards leave it out.
const LETTER_I: usize = 9;

/// The edge at which the rows start. Parses from `top` or `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowsFrom {
    #[default]
    Top,
    Bottom,
}

impl FromStr for RowsFrom {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<RowsFrom, InputError> {
        match text::fold(typed).trim() {
            "top" => Ok(RowsFrom::Top),
            "bottom" => Ok(RowsFrom::Bottom),
            _ => Err(refusal!("rows count from the top or the bottom")),
        }
    }
}

/// Half of a coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Number(usize),
    /// From 1 for A; AA comes after Z.
    Letters(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Script {
    Numbers { from: usize },
    Letters,
    LettersWithoutI,
}

/// The labels along one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Axis {
    length: usize,
    script: Script,
    /// Whether they start at the right, or at the bottom.
    is_reversed: bool,
}

impl Axis {
    fn letters(length: usize) -> Axis {
        Axis { length, script: Script::Letters, is_reversed: false }
    }

    fn numbers(length: usize) -> Axis {
        Axis { length, script: Script::Numbers { from: 1 }, is_reversed: false }
    }

    /// The axis that has just these labels, if they count up or down.
    pub fn of(labels: &[Label]) -> Option<Axis> {
        let scripts = match labels {
            [Label::Number(a), _, .., Label::Number(b)] => {
                vec![Script::Numbers { from: *a.min(b) }]
            }
            [_, _, _, ..] => vec![Script::Letters, Script::LettersWithoutI],
            _ => return None,
        };
        let both_ways = |script| {
            [false, true].map(|is_reversed| Axis { length: labels.len(), script, is_reversed })
        };
        let fits = |axis: &Axis| (0..labels.len()).all(|place| axis.label(place) == labels[place]);
        scripts.into_iter().flat_map(both_ways).find(fits)
    }

    fn is_lettered(self) -> bool {
        !matches!(self.script, Script::Numbers { .. })
    }

    /// From a place to its rank among the labels, or back.
    fn turned(self, place: usize) -> usize {
        if self.is_reversed { self.length - 1 - place } else { place }
    }

    fn label(self, place: usize) -> Label {
        let rank = self.turned(place);
        match self.script {
            Script::Numbers { from } => Label::Number(from + rank),
            Script::LettersWithoutI if rank + 1 >= LETTER_I => Label::Letters(rank + 2),
            _ => Label::Letters(rank + 1),
        }
    }

    fn name(self, place: usize) -> String {
        match self.label(place) {
            Label::Number(number) => number.to_string(),
            Label::Letters(letters) => Grid::column_name(letters - 1),
        }
    }

    /// `noun` is "column" or "row".
    fn place(self, label: Label, noun: &str) -> Result<usize, InputError> {
        (0..self.length).find(|&place| self.label(place) == label).ok_or_else(|| {
            let [first, last] = [0, self.length - 1].map(|rank| self.name(self.turned(rank)));
            let gap = if self.script == Script::LettersWithoutI { ", without I" } else { "" };
            refusal!("no such {noun}; the {noun}s are {first} to {last}{gap}")
        })
    }
}

/// The names of a board's cells: letters along one edge, and numbers along the other. A [`Grid`]
/// converts to the usual ones, with A1 at the top left. They never change a cell's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Labels {
    grid: Grid,
    columns: Axis,
    rows: Axis,
}

impl From<Grid> for Labels {
    fn from(grid: Grid) -> Labels {
        Labels { grid, columns: Axis::letters(grid.columns()), rows: Axis::numbers(grid.height()) }
    }
}

impl Grid {
    /// A cell's coordinate, such as `B2`.
    pub fn name(self, cell: Cell) -> String {
        Labels::from(self).name(cell)
    }
}

impl Labels {
    /// Those at the edges of a drawn board. Unless they make coordinates, only their direction counts.
    pub(super) fn drawn(grid: Grid, columns: Option<Axis>, rows: Option<Axis>) -> Labels {
        let usual = Labels::from(grid);
        let columns = columns.filter(|axis| axis.length == grid.columns());
        let rows = rows.filter(|axis| axis.length == grid.height());
        let (columns, rows) = match (columns, rows) {
            (Some(columns), Some(rows)) if columns.is_lettered() != rows.is_lettered() => {
                (columns, rows)
            }
            (None, Some(rows)) if rows.is_lettered() => (Axis::numbers(grid.columns()), rows),
            _ => (
                columns.filter(|axis| axis.is_lettered()).unwrap_or(usual.columns),
                Axis { is_reversed: rows.is_some_and(|rows| rows.is_reversed), ..usual.rows },
            ),
        };
        Labels { grid, columns, rows }
    }

    pub fn grid(self) -> Grid {
        self.grid
    }

    pub fn rows_from(self) -> RowsFrom {
        if self.rows.is_reversed { RowsFrom::Bottom } else { RowsFrom::Top }
    }

    #[must_use]
    pub fn with_rows_from(self, edge: RowsFrom) -> Labels {
        Labels { rows: Axis { is_reversed: edge == RowsFrom::Bottom, ..self.rows }, ..self }
    }

    /// The name of a column, counted from 0 at the left.
    pub fn column(self, place: usize) -> String {
        self.columns.name(place)
    }

    /// The name of a row, counted from 0 at the top.
    pub fn row(self, place: usize) -> String {
        self.rows.name(place)
    }

    /// A cell's coordinate, such as `B2`.
    pub fn name(self, cell: Cell) -> String {
        let (column, row) = self.grid.locate(cell);
        let (column, row) = (self.column(column), self.row(row));
        if self.columns.is_lettered() { column + &row } else { row + &column }
    }

    /// The cell with these letters, from 1 for A, and this number.
    pub(super) fn cell(self, letters: usize, number: usize) -> Result<Cell, InputError> {
        let (letters, number) = (Label::Letters(letters), Label::Number(number));
        let (column, row) =
            if self.columns.is_lettered() { (letters, number) } else { (number, letters) };
        let (column, row) = (self.columns.place(column, "column")?, self.rows.place(row, "row")?);
        let width = self.grid.width();
        Ok(self.grid.at_place([column % width, row, column / width]))
    }

    /// The cell in this column and row, counted from 0 in the direction of the labels.
    pub(super) fn at(self, column: usize, row: usize) -> Option<Cell> {
        self.grid.at(column, row)?;
        self.grid.at(self.columns.turned(column), self.rows.turned(row))
    }
}
