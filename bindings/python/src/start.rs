//! The board that a `Game` starts from: empty, drawn, or a row of an array.

use numpy::{AllowTypeChange, PyArrayLikeDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use tictactoe_dfa::notation::Diagram;
use tictactoe_dfa::{Game, Grid, Mark, Values};

use crate::calls::refused;
use crate::rules::{Size, in_a_row, rows};

/// 1 for the side to move, -1 for the other, 0 for a free cell.
type Array<'py> = PyArrayLikeDyn<'py, f64, AllowTypeChange>;

#[derive(FromPyObject)]
pub enum Board<'py> {
    Drawn(String),
    Array(Array<'py>),
}

/// The first argument of `Game`.
#[derive(FromPyObject)]
pub enum SizeOrArray<'py> {
    Size(Size),
    Array(Array<'py>),
}

/// Without a size, a board has that of its own rows and columns.
pub fn from_board(
    board: &Board,
    size: Option<&Size>,
    win: Option<usize>,
    first: Mark,
    to_move: Option<Mark>,
) -> PyResult<Game> {
    let given = size.map(|size| size.rules(win)).transpose()?;
    let array = match board {
        Board::Array(array) => array,
        Board::Drawn(text) => {
            let diagram = Diagram::parse(text, given.map(|rules| rules.grid())).map_err(refused)?;
            let rules = given.map_or_else(|| in_a_row(diagram.grid(), win), Ok)?;
            return diagram.with_to_move(to_move).game(rules, first).map_err(refused);
        }
    };
    let rules = match (array.shape(), given) {
        (&[height, width], None) => in_a_row(Grid::new(width, height).map_err(refused)?, win)?,
        (&[height, width], Some(rules))
            if [height, width] == [rows(rules.grid()), rules.grid().width()] =>
        {
            rules
        }
        (&[layers, height, width], Some(rules))
            if Grid::new(width, height).and_then(|grid| grid.with_layers(layers))
                == Ok(rules.grid()) =>
        {
            rules
        }
        (&[cells], Some(rules)) if cells == rules.grid().area() => rules,
        (shape, Some(rules)) => {
            return Err(refused(format!("shape {shape:?} is not one board of {}", rules.grid())));
        }
        (shape, None) => {
            return Err(refused(format!(
                "a board has shape (height, width), not {shape:?}; give one board, or a flat one with its size"
            )));
        }
    };
    let mark = |&number: &f64| {
        let found = [-1, 0, 1].into_iter().find(|&mark| f64::from(mark) == number);
        found.ok_or_else(|| refused(format!("{number} is no mark; use 1, -1 and 0")))
    };
    let marks: Vec<i8> = array.as_array().iter().map(mark).collect::<PyResult<_>>()?;
    let Some(mover) = to_move else {
        return Values::position(rules, &marks, first).map(Game::from).map_err(refused);
    };
    let owner = |&mark: &i8| (mark != 0).then_some(if mark == 1 { mover } else { mover.other() });
    let diagram = Diagram::of_marks(rules.grid(), &Vec::from_iter(marks.iter().map(owner)));
    diagram.and_then(|diagram| diagram.with_to_move(to_move).game(rules, first)).map_err(refused)
}
