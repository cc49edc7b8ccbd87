//! Many games stepped at once, for the Gymnasium environments.

use std::sync::{Mutex, PoisonError};

use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use tictactoe_dfa::{Cell, Limits, Mark, Outcome};

use crate::calls::{Effort, cell, indices, mark, refused};
use crate::game::{Game, observe};
use crate::player::{Maker, Player};

type Observed<'py> = (Bound<'py, PyArray4<i8>>, Bound<'py, PyArray2<i8>>);
type Stepped<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>);

/// All that there is to a game: its seed, its moves, and whether it has ended.
type Saved = (u64, Vec<usize>, bool);

/// What all games of an arena have in common. With no opponent, the agent moves for both sides.
#[derive(Clone)]
struct Setting {
    opponent: Option<(Mark, Maker)>,
    limits: Limits,
}

/// One game, and the computer in it.
struct Bout {
    game: tictactoe_dfa::Game,
    seed: u64,
    opponent: Option<(Mark, tictactoe_dfa::Player)>,
    is_over: bool,
}

impl Bout {
    /// The opponent is asked for its moves again, so that its random choices go on as they would have.
    fn restored(setting: &Setting, empty: &tictactoe_dfa::Game, saved: Saved) -> Bout {
        let (seed, moves, is_over) = saved;
        let mut bout = Bout { game: empty.clone(), seed, opponent: None, is_over };
        bout.seat(setting);
        for cell in moves.into_iter().filter_map(|index| empty.grid().cell(index + 1)) {
            bout.opponents_move();
            bout.is_over |= bout.game.play(cell).is_err();
        }
        bout.let_opponent_move();
        bout
    }

    fn seat(&mut self, setting: &Setting) {
        let seated = |(mark, maker): (Mark, Maker)| {
            (mark, maker.make(&self.game, &setting.limits.clone().seed(self.seed)))
        };
        self.opponent = setting.opponent.map(seated);
    }

    /// Without a seed, the next game's follows from the last one's.
    fn restart(&mut self, setting: &Setting, seed: Option<u64>) {
        while self.game.undo().is_some() {}
        self.seed = seed.unwrap_or(
            self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(0x2545_f491_4f6c_dd1d),
        );
        self.is_over = false;
        self.seat(setting);
        self.let_opponent_move();
    }

    fn opponents_move(&mut self) -> Option<Cell> {
        let (_, player) =
            self.opponent.as_mut().filter(|(mark, _)| *mark == self.game.to_move())?;
        player.choose(&self.game).ok()
    }

    fn let_opponent_move(&mut self) {
        if let Some(cell) = self.opponents_move() {
            self.is_over |= self.game.play(cell).is_err();
        }
    }

    /// The reward of the side that moves. An illegal move loses; after the end, the game restarts.
    fn step(&mut self, setting: &Setting, cell: Cell) -> f64 {
        let mover = self.game.to_move();
        if self.is_over {
            self.restart(setting, None);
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
            Some(Outcome::Win(winner)) if winner == mover => 1.0,
            Some(Outcome::Win(_)) => -1.0,
            _ => 0.0,
        }
    }
}

#[pyclass(module = "tictactoe_dfa._native")]
pub struct Arena {
    /// Empty after a step that was interrupted.
    bouts: Mutex<Vec<Bout>>,
    setting: Setting,
    grid: tictactoe_dfa::Grid,
    effort: Effort,
    is_instant: bool,
}

impl Arena {
    fn bouts(&mut self) -> &mut Vec<Bout> {
        self.bouts.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Works on the games without the GIL.
    fn run<T: Send + 'static>(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut [Bout], &Setting) -> T + Send + 'static,
    ) -> PyResult<T> {
        let (mut bouts, setting) = (std::mem::take(self.bouts()), self.setting.clone());
        let work = move || (work(&mut bouts, &setting), bouts);
        let (result, bouts) =
            if self.is_instant { py.detach(work) } else { self.effort.run(py, |_| work())? };
        *self.bouts() = bouts;
        Ok(result)
    }
}

#[pymethods]
impl Arena {
    /// A copy of `game` for each that is saved; a new one has no moves.
    #[new]
    fn new(
        py: Python,
        game: &Game,
        opponent: Option<&Player>,
        side: &str,
        saved: Vec<Saved>,
    ) -> PyResult<Arena> {
        let (game, opponents_mark) = (game.inner.clone(), mark(side)?.other());
        let effort =
            opponent.map_or_else(|| Effort::new(None, None, Some(1)), |player| player.effort(0))?;
        let (grid, is_instant) =
            (game.grid(), opponent.is_none_or(|player| player.is_instant(&game)));
        let opponent = opponent.map(|player| (opponents_mark, player.maker()));
        let setting = Setting { opponent, limits: effort.limits.clone() };
        let shared = setting.clone();
        let restore = move |saved| Bout::restored(&shared, &game, saved);
        let bouts = effort.run(py, move |_| saved.into_iter().map(restore).collect())?;
        Ok(Arena { bouts: Mutex::new(bouts), setting, grid, effort, is_instant })
    }

    /// Empty after a step that was interrupted.
    fn saved(&mut self) -> Vec<Saved> {
        self.bouts()
            .iter()
            .map(|bout| (bout.seed, indices(bout.game.history()), bout.is_over))
            .collect()
    }

    fn __len__(&mut self) -> usize {
        self.bouts().len()
    }

    /// Starts the games in these rows anew, each from its seed if it has one.
    fn restart(&mut self, py: Python, rows: Vec<(usize, Option<u64>)>) -> PyResult<()> {
        self.run(py, |bouts, setting| {
            for (row, seed) in rows {
                bouts.get_mut(row).into_iter().for_each(|bout| bout.restart(setting, seed));
            }
        })
    }

    /// Ends the games in these rows where they stand.
    fn cut_short(&mut self, rows: Vec<usize>) {
        for row in rows {
            self.bouts().get_mut(row).into_iter().for_each(|bout| bout.is_over = true);
        }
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
        let rewards = self.run(py, |bouts, setting| {
            bouts.iter_mut().zip(cells).map(|(bout, cell)| bout.step(setting, cell)).collect()
        })?;
        Ok((
            PyArray1::from_vec(py, rewards),
            PyArray1::from_iter(py, self.bouts().iter().map(|bout| bout.is_over)),
        ))
    }

    /// The boards as the agent sees them, and its action masks.
    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let (grid, bouts) = (self.grid, self.bouts());
        let planes =
            PyArray4::zeros(py, [bouts.len(), crate::rules::rows(grid), grid.width(), 2], false);
        let masks = PyArray2::zeros(py, [bouts.len(), grid.area()], false);
        let (mut all_planes, mut all_masks) = (planes.readwrite(), masks.readwrite());
        let rows = all_planes
            .as_slice_mut()?
            .chunks_mut(2 * grid.area())
            .zip(all_masks.as_slice_mut()?.chunks_mut(grid.area()));
        for (bout, (planes, mask)) in bouts.iter().zip(rows) {
            let agent =
                bout.opponent.as_ref().map_or(bout.game.to_move(), |(mark, _)| mark.other());
            observe(&bout.game, agent, planes, mask);
        }
        Ok((planes, masks))
    }
}
