//! What every call shares: reading its arguments, and running long without the GIL.

use std::fmt::Display;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tictactoe_dfa::{Cell, Grid, Limits, Mark};

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(30);

pub fn refused(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn mark(name: &str) -> PyResult<Mark> {
    name.parse().map_err(refused)
}

pub fn cell(grid: Grid, index: i64) -> PyResult<Cell> {
    let cell = usize::try_from(index).ok().and_then(|index| grid.cell(index + 1));
    cell.ok_or_else(|| refused(format!("{grid} has cells 0 to {}, not {index}", grid.area() - 1)))
}

pub fn indices(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|cell| cell.index()).collect()
}

/// How a call may spend its time. Without `threads` it takes one a core, or one under `nodes`.
#[derive(Clone)]
pub struct Effort {
    pub limits: Limits,
    threads: usize,
}

impl Effort {
    pub fn new(time: Option<f64>, nodes: Option<u64>, threads: Option<usize>) -> PyResult<Effort> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.unwrap_or_else(|| if nodes.is_some() { 1 } else { cores() });
        if !(1..=256).contains(&threads) {
            return Err(refused(format!("threads must be from 1 to 256, not {threads}")));
        }
        let mut limits = Limits::default().threads(threads);
        if let Some(seconds) = time {
            let time = Duration::try_from_secs_f64(seconds);
            limits = limits
                .time(time.map_err(|_| refused(format!("{seconds} is not a time in seconds")))?);
        }
        Ok(Effort { limits: nodes.into_iter().fold(limits, Limits::nodes), threads })
    }

    /// A pool for one call. Rayon's global one would not survive a fork.
    pub fn pool(&self) -> PyResult<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).stack_size(8 << 20);
        pool.panic_handler(drop).build().map_err(|cause| PyRuntimeError::new_err(cause.to_string()))
    }

    /// Runs `work` on other threads. On Ctrl-C it is cancelled, and left to end by itself.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Limits) -> T + Send + 'static,
    ) -> PyResult<T> {
        let ((sender, receiver), limits) = (mpsc::channel(), self.limits.clone());
        let pool = self.pool()?;
        pool.spawn(move || drop(sender.send(work(&limits))));
        py.detach(move || {
            loop {
                match receiver.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| self.limits.cancel())?,
                    Err(_) => {
                        return Err(PyRuntimeError::new_err(
                            "the search failed; please report this bug",
                        ));
                    }
                }
            }
        })
    }
}
