//! Many games stepped at once, for the Gymnasium environments.

use std::sync::{Mutex, PoisonError};

use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use tictactoe_dfa::{Cell, Mark, Outcome};

use crate::calls::{Effort, cell, mark, refused};
use crate::game::{Game, observe};
use crate::player::Player;

type Observed<'py> = (Bound<'py, PyArray4<i8>>, Bound<'py, PyArray2<i8>>);
type Stepped<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>);

/// One game, and the computer in it. Without one, the agent moves for both sides.
struct Bout {
    game: tictactoe_dfa::Game,
    agent: Option<Mark>,
    opponent: Option<tictactoe_dfa::Player>,
    is_over: bool,
}

impl Bout {
    fn restart(&mut self) {
        while self.game.undo().is_some() {}
        self.is_over = false;
        self.let_opponent_move();
    }

    fn let_opponent_move(&mut self) {
        if let Some(opponent) =
            self.opponent.as_mut().filter(|_| self.agent != Some(self.game.to_move()))
            && let Ok(cell) = opponent.choose(&self.game)
        {
            self.is_over = self.game.play(cell).is_err();
        }
    }

    /// The reward of the side that moves. An illegal move loses; after the end, the game restarts.
    fn step(&mut self, cell: Cell) -> f64 {
        let mover = self.game.to_move();
        if self.is_over {
            self.restart();
            return 0.0;
        }
        if self.game.play(cell).is_err() {
            self.is_over = true;
            return -1.0;
        }
        self.let_opponent_move();
        let outcome = self.game.outcome();
        self.is_over |= outcome.is_some();
        match outcome {
            Some(Outcome::Win(winner)) => {
                if winner == mover {
                    1.0
                } else {
                    -1.0
                }
            }
            _ => 0.0,
        }
    }
}

#[pyclass(module = "tictactoe_dfa._native")]
pub struct Arena {
    /// Empty after a step that was interrupted.
    bouts: Mutex<Vec<Bout>>,
    grid: tictactoe_dfa::Grid,
    effort: Effort,
    is_instant: bool,
}

impl Arena {
    fn bouts(&mut self) -> &mut Vec<Bout> {
        self.bouts.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Arena {
    /// A copy of `game` for each seed.
    #[new]
    fn new(
        py: Python,
        game: &Game,
        opponent: Option<&Player>,
        side: &str,
        seeds: Vec<u64>,
    ) -> PyResult<Arena> {
        let (game, side, make) = (game.inner.clone(), mark(side)?, opponent.map(Player::maker));
        let effort =
            opponent.map_or_else(|| Effort::new(None, None, Some(1)), |player| player.effort(0))?;
        let (grid, is_instant) =
            (game.grid(), opponent.is_none_or(|player| player.is_instant(&game)));
        let bouts = effort.run(py, move |limits| {
            let bout = |seed| {
                let opponent = make.map(|make| make(&game, &limits.clone().seed(seed)));
                let mut bout = Bout {
                    game: game.clone(),
                    agent: make.map(|_| side),
                    opponent,
                    is_over: false,
                };
                bout.restart();
                bout
            };
            seeds.into_iter().map(bout).collect()
        })?;
        Ok(Arena { bouts: Mutex::new(bouts), grid, effort, is_instant })
    }

    /// The rewards, and which games have ended.
    fn step<'py>(&mut self, actions: PyReadonlyArray1<'py, i64>) -> PyResult<Stepped<'py>> {
        let (py, grid, count) = (actions.py(), self.grid, self.bouts().len());
        if actions.as_array().len() != count {
            return Err(refused(format!(
                "give an action for each of the {count} games; after an interrupt, reset first"
            )));
        }
        let in_row = |(row, &action)| {
            cell(grid, action).map_err(|cause| refused(format!("row {row}: {}", cause.value(py))))
        };
        let cells: Vec<Cell> =
            actions.as_array().iter().enumerate().map(in_row).collect::<PyResult<_>>()?;
        let mut bouts = std::mem::take(self.bouts());
        let work = move || {
            (bouts.iter_mut().zip(cells).map(|(bout, cell)| bout.step(cell)).collect(), bouts)
        };
        let (rewards, bouts) =
            if self.is_instant { py.detach(work) } else { self.effort.run(py, |_| work())? };
        *self.bouts() = bouts;
        Ok((
            PyArray1::from_vec(py, rewards),
            PyArray1::from_iter(py, self.bouts().iter().map(|bout| bout.is_over)),
        ))
    }

    /// The boards as the agent sees them, and its action masks.
    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let (grid, bouts) = (self.grid, self.bouts());
        let planes = PyArray4::zeros(py, [bouts.len(), grid.height(), grid.width(), 2], false);
        let masks = PyArray2::zeros(py, [bouts.len(), grid.area()], false);
        let (mut all_planes, mut all_masks) = (planes.readwrite(), masks.readwrite());
        let rows = all_planes
            .as_slice_mut()?
            .chunks_mut(2 * grid.area())
            .zip(all_masks.as_slice_mut()?.chunks_mut(grid.area()));
        for (bout, (planes, mask)) in bouts.iter().zip(rows) {
            observe(&bout.game, bout.agent.unwrap_or(bout.game.to_move()), planes, mask);
        }
        Ok((planes, masks))
    }

    /// The moves of the first game.
    fn history(&mut self) -> Vec<usize> {
        self.bouts()
            .first()
            .map(|bout| crate::calls::indices(bout.game.history()))
            .unwrap_or_default()
    }
}
