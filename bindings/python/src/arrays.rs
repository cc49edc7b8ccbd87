//! Values, data sets and grading, over arrays of boards.

use numpy::{
    PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray3, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use tictactoe_dfa::{Cell, Dataset, Grade, Grid, Mark, Position, Values};

use crate::calls::{Effort, indices, mark, refused};
use crate::rules::{Size, in_a_row, rows};

type Batch<'py> = (Bound<'py, PyArray3<i8>>, Bound<'py, PyArray2<i8>>);

/// 1 for the marks of `own`, -1 for the other side's, 0 for a free cell. Marks that vanish count
/// up to the move of their owner's with which they go.
pub fn number(position: Option<&Position>, mark: Option<Mark>, cell: Cell, own: Mark) -> i8 {
    let size = || position.and_then(|position| position.lifetime(cell)).unwrap_or(1) as i8;
    mark.map_or(0, |mark| if mark == own { size() } else { -size() })
}

fn shaped<'py>(py: Python<'py>, grid: Grid, boards: Vec<i8>) -> PyResult<Bound<'py, PyArray3<i8>>> {
    let count = boards.len() / grid.area();
    PyArray1::from_vec(py, boards).reshape([count, rows(grid), grid.width()])
}

#[pyfunction]
pub fn values<'py>(
    boards: PyReadonlyArray3<'py, i8>,
    win: Option<usize>,
    time: Option<f64>,
    threads: Option<usize>,
    marks_unproven: bool,
    given: Option<Size>,
) -> PyResult<Bound<'py, PyArray2<i8>>> {
    let (py, shape) = (boards.py(), boards.shape());
    let rules = match given {
        Some(size) => size.rules(win)?,
        None => in_a_row(Grid::new(shape[2], shape[1]).map_err(refused)?, win)?,
    };
    if shape[1..] != [rows(rules.grid()), rules.grid().width()] {
        return Err(refused(format!("shape {shape:?} is not that of boards of {}", rules.grid())));
    }
    let flat = boards.as_slice()?.to_vec();
    let of = if marks_unproven { Values::where_proven } else { Values::of };
    let values =
        Effort::new(time, None, threads)?.run(py, move |limits| of(rules, &flat, limits))?;
    PyArray1::from_vec(py, values.map_err(refused)?).reshape([shape[0], rules.grid().area()])
}

/// The positions of a data set that are yet to come.
#[pyclass(module = "tictactoe_dfa._native")]
pub struct Positions(Dataset, Grid);

#[pymethods]
impl Positions {
    #[new]
    fn new(py: Python, size: Size, win: Option<usize>, by_class: bool) -> PyResult<Positions> {
        let rules = size.rules(win)?;
        let dataset =
            Effort::new(None, None, None)?.run(py, move |_| Dataset::new(rules, by_class))?;
        Ok(Positions(dataset.map_err(refused)?, rules.grid()))
    }

    #[getter]
    fn remaining(&self) -> u64 {
        self.0.remaining()
    }

    fn take<'py>(&mut self, py: Python<'py>, count: usize) -> PyResult<Batch<'py>> {
        let (batch, cells) = (py.detach(|| self.0.next_batch(count)), self.1.area());
        let count = batch.values.len() / cells;
        Ok((
            shaped(py, self.1, batch.boards)?,
            PyArray1::from_vec(py, batch.values).reshape([count, cells])?,
        ))
    }
}

type Graded =
    (&'static str, Option<Vec<usize>>, Option<String>, u64, u64, bool, Vec<String>, Option<f64>);

/// `policy` takes an array of boards and gives a list of cells. What it raises is raised here.
#[pyfunction]
pub fn grade(
    py: Python,
    policy: Py<PyAny>,
    size: Size,
    win: Option<usize>,
    first: Option<&str>,
) -> PyResult<Graded> {
    let (rules, first) = (size.rules(win)?, first.map(mark).transpose()?);
    let grid = rules.grid();
    // The board is solved apart, so that the policy can be called on the caller's own thread.
    let grader = Effort::new(None, None, None)?
        .run(py, move |_| tictactoe_dfa::Grader::new(rules))?
        .map_err(refused)?;
    let ask = |py: Python, positions: &[Position]| -> PyResult<Vec<Option<i64>>> {
        py.check_signals()?;
        let marks = positions
            .iter()
            .flat_map(|p| grid.cells().map(|cell| number(Some(p), p.mark_at(cell), cell, Mark::O)));
        policy.call1(py, (shaped(py, grid, marks.collect())?,))?.extract(py)
    };
    let mut raised = None;
    let grade: Grade = py.detach(|| {
        grader.grade(first, |positions| match Python::attach(|py| ask(py, positions)) {
            Ok(cells) => Ok(cells
                .into_iter()
                .map(|index| grid.cell(usize::try_from(index?).ok()? + 1))
                .collect()),
            Err(error) => Err(raised.insert(error).to_string()),
        })
    });
    let (first, moves) =
        grade.counterexample().map(|(first, moves)| (first.to_string(), indices(moves))).unzip();
    raised.map_or(
        Ok((
            grade.verdict(),
            moves,
            first,
            grade.positions(),
            grade.mistakes(),
            grade.is_sampled(),
            grade.findings_from(tictactoe_dfa::importing::CellsFrom::Zero),
            grade.score(),
        )),
        Err,
    )
}
