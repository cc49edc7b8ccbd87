//! Positions with one right move.

use pyo3::prelude::*;
use tictactoe_dfa::{Puzzle, PuzzleKind};

use crate::calls::{Effort, indices, refused};
use crate::rules::Size;

/// The moves that lead there, the answer, its result and length, and the line.
type Found = (Vec<usize>, usize, &'static str, Option<u16>, Vec<usize>);

#[pyfunction]
pub fn puzzles(
    py: Python,
    size: Size,
    win: Option<usize>,
    count: usize,
    kind: &str,
    plies: Option<u16>,
    seed: u64,
) -> PyResult<Vec<Found>> {
    let rules = size.rules(win)?;
    let kind = kind.parse().and_then(|kind: PuzzleKind| kind.in_plies(plies)).map_err(refused)?;
    let found = Effort::new(None, None, None)?
        .run(py, move |limits| Puzzle::find(rules, kind, count, &limits.clone().seed(seed)))?;
    let plain = |Puzzle { position, answer, value, line, .. }| {
        (indices(position.history()), answer.index(), value.name(), value.plies(), indices(&line))
    };
    Ok(found.map_err(refused)?.into_iter().map(plain).collect())
}
