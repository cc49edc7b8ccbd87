//! `Player`: the computer at any level.

use pyo3::prelude::*;
use pyo3::types::PyType;
use tictactoe_dfa::{Level, Variant};

use crate::calls::{Effort, mark, refused};
use crate::game::Game;

type Arguments = (String, Option<f64>, Option<u64>, u64, bool);

/// The computer, at the level "random", "easy", "medium", "hard" or "best", or at a skill from
/// "skill:0" to "skill:100".
///
/// It takes `time` seconds or `nodes` for a move where it has to search, by default a second.
/// With `vary`, "best" chooses by the seed among moves that are equally good. Keep one for a whole
/// game. A pickled or interrupted player starts afresh from its seed.
#[pyclass(module = "tictactoe_dfa")]
pub struct Player {
    arguments: Arguments,
    level: Level,
    /// For the rules of the last game.
    seated: std::sync::Mutex<Option<Seated>>,
}

pub struct Seated {
    rules: Variant,
    pub player: tictactoe_dfa::Player,
    effort: Effort,
}

/// Makes players of one kind.
#[derive(Clone, Copy)]
pub struct Maker {
    level: Level,
    vary: bool,
}

impl Maker {
    pub fn make(
        self,
        game: &tictactoe_dfa::Game,
        limits: &tictactoe_dfa::Limits,
    ) -> tictactoe_dfa::Player {
        match self.vary {
            true => tictactoe_dfa::Player::varied(game, limits),
            false => tictactoe_dfa::Player::new(game, self.level, limits),
        }
    }
}

impl Player {
    pub fn effort(&self, seed: u64) -> PyResult<Effort> {
        let mut effort = Effort::new(self.arguments.1, self.arguments.2, Some(1))?;
        effort.limits = effort.limits.seed(seed);
        Ok(effort)
    }

    pub fn maker(&self) -> Maker {
        Maker { level: self.level, vary: self.arguments.4 && self.level == Level::Best }
    }

    /// Whether its moves take less time than starting a thread does.
    pub fn is_instant(&self, game: &tictactoe_dfa::Game) -> bool {
        let is_guessing = matches!(self.level, Level::Random | Level::Easy | Level::Medium);
        game.position().is_some() && (is_guessing || game.grid().area() <= 16)
    }

    fn with<T: Send + 'static>(
        &self,
        py: Python,
        game: &Game,
        ask: impl FnOnce(&mut tictactoe_dfa::Player, &tictactoe_dfa::Game) -> T + Send + 'static,
    ) -> PyResult<T> {
        let lock = || self.seated.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let (game, rules) = (game.inner.clone(), game.inner.variant());
        let kept = lock().take().filter(|seated| seated.rules == rules);
        let mut seated = match kept {
            Some(seated) => seated,
            None => {
                let (effort, maker, game) =
                    (self.effort(self.arguments.3)?, self.maker(), game.clone());
                Seated {
                    rules,
                    player: effort.run(py, move |limits| maker.make(&game, limits))?,
                    effort,
                }
            }
        };
        let (effort, is_instant) = (seated.effort.clone(), self.is_instant(&game));
        let work = move || (ask(&mut seated.player, &game), seated);
        let (answer, seated) = if is_instant { work() } else { effort.run(py, |_| work())? };
        *lock() = Some(seated);
        Ok(answer)
    }
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (level="best", time=None, nodes=None, seed=0, vary=false))]
    fn new(
        level: &str,
        time: Option<f64>,
        nodes: Option<u64>,
        seed: u64,
        vary: bool,
    ) -> PyResult<Player> {
        Effort::new(time, nodes, None)?;
        let (arguments, level) =
            ((level.to_owned(), time, nodes, seed, vary), level.parse().map_err(refused)?);
        Ok(Player { arguments, level, seated: None.into() })
    }

    /// Its move for the side to move. A finished game raises ValueError.
    fn choose(&self, py: Python, game: &Game) -> PyResult<usize> {
        Ok(self.with(py, game, |player, game| player.choose(game))?.map_err(refused)?.index())
    }

    /// "always_wins", "never_loses" or None, if it plays `side` from here on; by default the side to move.
    #[pyo3(signature = (game, side=None))]
    fn claim(&self, py: Python, game: &Game, side: Option<&str>) -> PyResult<Option<&'static str>> {
        let side = side.map_or(Ok(game.inner.to_move()), mark)?;
        self.with(py, game, move |player, game| player.claim(game, side).map(|claim| claim.name()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        (py.get_type::<Player>(), self.arguments.clone())
    }

    fn __repr__(&self) -> String {
        format!("<Player: {}>", self.level)
    }
}
