//! `Table`: an automaton of either kind.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::{PyFileNotFoundError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::PyType;
use tictactoe_dfa::{InputError, Limits, LoadError, Strategy};

use crate::calls::{Effort, mark, refused};
use crate::game::Game;
use crate::rules::Size;

/// The computer's strategy as an automaton: a plain table or a proof table. The computer is O.
///
/// `Table(data)` reads the bytes of a table's file.
#[pyclass(module = "tictactoe_dfa", frozen, eq)]
#[derive(PartialEq)]
pub struct Table(Arc<Strategy>);

fn made(
    py: Python,
    effort: Effort,
    make: impl FnOnce(&Limits) -> Result<Strategy, InputError> + Send + 'static,
) -> PyResult<Table> {
    Ok(Table(Arc::new(effort.run(py, make)?.map_err(refused)?)))
}

impl Table {
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        ask: impl FnOnce(&Strategy) -> T + Send + 'static,
    ) -> PyResult<T> {
        let strategy = self.0.clone();
        Effort::new(None, None, None)?.run(py, move |_| ask(&strategy))
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python, data: &[u8]) -> PyResult<Table> {
        Ok(Table(Arc::new(py.detach(|| Strategy::from_bytes(data)).map_err(refused)?)))
    }

    /// Reads a table's file.
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Table> {
        py.detach(|| Strategy::load(path)).map(|table| Table(Arc::new(table))).map_err(|cause| {
            match cause {
                LoadError::Missing(_) => PyFileNotFoundError::new_err(cause.to_string()),
                LoadError::Unreadable(..) => PyOSError::new_err(cause.to_string()),
                _ => refused(cause),
            }
        })
    }

    /// The complete, optimal plain table of a board of up to about 21 cells.
    #[staticmethod]
    #[pyo3(signature = (size=Size::Side(3), win=None))]
    fn generate(py: Python, size: Size, win: Option<usize>) -> PyResult<Table> {
        let rules = size.rules(win)?;
        made(py, Effort::new(None, None, None)?, move |_| Strategy::generate(rules))
    }

    /// A checked proof table; ValueError if none is found in `time` seconds.
    /// With `work`, its parts are kept in that folder, and those that are there are used.
    #[staticmethod]
    #[pyo3(signature = (size, win=None, time=None, threads=None, work=None))]
    fn prove(
        py: Python,
        size: Size,
        win: Option<usize>,
        time: Option<f64>,
        threads: Option<usize>,
        work: Option<PathBuf>,
    ) -> PyResult<Table> {
        let rules = size.rules(win)?;
        made(py, Effort::new(time, None, threads)?, move |limits| match work {
            Some(folder) => Strategy::prove_in_parts(rules, &folder, limits),
            None => Strategy::prove(rules, limits),
        })
    }

    /// The file name of each part of a long proof; the first is part 1.
    #[staticmethod]
    #[pyo3(signature = (size, win=None))]
    fn part_names(py: Python, size: Size, win: Option<usize>) -> PyResult<Vec<String>> {
        let (rules, effort) = (size.rules(win)?, Effort::new(None, None, None)?);
        effort.run(py, move |limits| Strategy::part_names_within(rules, limits))?.map_err(refused)
    }

    /// One part of a long proof, from 1, on one thread.
    #[staticmethod]
    #[pyo3(signature = (number, size, win=None))]
    fn prove_part(py: Python, number: usize, size: Size, win: Option<usize>) -> PyResult<Table> {
        let rules = size.rules(win)?;
        made(py, Effort::new(None, None, Some(1))?, move |limits| {
            Strategy::prove_part(rules, number, limits)
        })
    }

    /// Replaces the file atomically.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        Ok(py.detach(|| self.0.save(path))?)
    }

    #[getter]
    fn states(&self) -> usize {
        self.0.state_count()
    }

    #[getter]
    fn is_proof(&self) -> bool {
        self.0.is_proof()
    }

    /// Under "x_first" and "o_first": "always_wins", "never_loses" or None.
    /// For the proof of one position the keys are "mover" and "waiter".
    /// A proof table that fails raises ValueError with the state and the rule.
    fn verify(&self, py: Python) -> PyResult<BTreeMap<&'static str, Option<&'static str>>> {
        let claims = self.ask(py, Strategy::verify)?.map_err(refused)?;
        let keys =
            if self.0.is_of_one_position() { ["waiter", "mover"] } else { ["x_first", "o_first"] };
        Ok(keys.into_iter().zip(claims.map(|claim| claim.map(|claim| claim.name()))).collect())
    }

    /// The state's number after a game's moves, and its reply; None where it has none, or where
    /// any free cell will do. A game that has left the table raises ValueError.
    fn step(&self, game: &Game) -> PyResult<(usize, Option<usize>)> {
        let step = game.inner.position().and_then(|position| self.0.step(position));
        let left = || {
            refused(format!(
                "O has not followed this table, which is for {}, from the empty board",
                self.0.rules()
            ))
        };
        step.map(|(state, reply)| (state.number(), reply.map(|cell| cell.index()))).ok_or_else(left)
    }

    /// As `generator dump` prints it, with cells from 1: "states", "transitions", "json", "dot",
    /// "svg", "jflap", "c", "js" or "html".
    #[pyo3(signature = (format="states".to_owned(), first=None))]
    fn export(&self, py: Python, format: String, first: Option<&str>) -> PyResult<String> {
        let first = first.map(mark).transpose()?;
        self.ask(py, move |table| table.export(&format, first))?.map_err(refused)
    }

    fn __bytes__(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u8>,)) {
        (py.get_type::<Table>(), (self.__bytes__(py),))
    }

    fn __repr__(&self) -> String {
        let kind = if self.is_proof() { "proof" } else { "plain" };
        let scope = if self.0.is_of_one_position() { " of one position" } else { "" };
        format!("<Table: {}, {kind}{scope}, {} states>", self.0.rules(), self.states())
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        self.ask(py, Strategy::to_svg)
    }
}
