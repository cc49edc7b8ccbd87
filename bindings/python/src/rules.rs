//! `Rules`, and the other ways to name a game.

use pyo3::prelude::*;
use pyo3::types::PyType;
use tictactoe_dfa::{Grid, Mark, Position};

use crate::calls::{cell, indices, refused};

type Sets = Vec<Vec<usize>>;
type Arguments =
    (String, Option<usize>, Option<Sets>, bool, bool, bool, Option<usize>, Option<String>);

/// The rules of a game. They may stand wherever a size does.
///
/// `size` is a side, "WxH", "WxHxD" or a game's name. `sets` are the winning sets in place of lines,
/// each a list of cells from 0. With `wrap`, lines run on round the edges. With `maker_breaker`,
/// only the first player's sets count. With `misere`, whoever completes a set loses. With `marks`,
/// a side keeps its last so many marks. With five in a row, `rule` is "freestyle", "standard", "caro" or "renju".
#[pyclass(module = "tictactoe_dfa", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules(pub tictactoe_dfa::Rules);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (size=Size::Side(3), win=None, sets=None, wrap=false, maker_breaker=false, misere=false, marks=None, rule=None))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        size: Size,
        win: Option<usize>,
        sets: Option<Vec<Vec<i64>>>,
        wrap: bool,
        maker_breaker: bool,
        misere: bool,
        marks: Option<usize>,
        rule: Option<String>,
    ) -> PyResult<Rules> {
        let rules = size.rules(win)?;
        let switches = [("wrap", wrap), ("maker-breaker", maker_breaker), ("misere", misere)];
        let mut settings: Vec<_> =
            switches.iter().map(|(key, is_on)| (*key, is_on.to_string())).collect();
        settings.extend(marks.map(|marks| ("marks", marks.to_string())));
        settings.extend(rule.map(|rule| ("rule", rule)));
        if let Some(sets) = sets {
            let cells =
                |set: &Vec<i64>| set.iter().map(|&index| cell(rules.grid(), index)).collect();
            let sets = sets.iter().map(cells).collect::<PyResult<_>>()?;
            settings.extend(
                tictactoe_dfa::Rules::of_sets(rules.grid(), sets).map_err(refused)?.settings(),
            );
            settings.extend(win.map(|win| ("win", win.to_string())));
        }
        rules.with_settings(&settings).map(Rules).map_err(|(_, cause)| refused(cause))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        let Rules(rules) = *self;
        let sets = rules.listed_sets().map(|sets| sets.iter().map(|set| indices(set)).collect());
        let (size, win) = (rules.grid().to_string(), sets.is_none().then(|| rules.win()));
        let (wrap, misere) = (rules.wraps(), rules.is_misere());
        let rule = rules.is_club().then(|| rules.five_rule().to_string());
        (
            py.get_type::<Rules>(),
            (size, win, sets, wrap, rules.is_maker_breaker(), misere, rules.marks(), rule),
        )
    }

    fn __repr__(&self) -> String {
        format!("<Rules: {}>", self.0)
    }
}

/// A side as a number; a name such as `5x4`, `4x4x4` or `gomoku`; or rules.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub enum Size {
    Side(i64),
    Name(String),
    Rules(Rules),
}

impl Size {
    pub fn game(&self, win: Option<usize>, first: Mark) -> PyResult<tictactoe_dfa::Game> {
        let sized = |size: &str| {
            Ok(Position::new(in_a_row(size.parse().map_err(refused)?, win)?, first).into())
        };
        let game = match self {
            Size::Side(side) => return sized(&side.to_string()),
            Size::Name(name) if !name.trim_start().starts_with(char::is_alphabetic) => {
                return sized(name);
            }
            Size::Name(name) => tictactoe_dfa::Game::named(name, first).map_err(refused)?,
            Size::Rules(rules) => Position::new(rules.0, first).into(),
        };
        let own = game.position().map_or(3, |position| position.rules().win());
        match win {
            Some(win) if win != own => {
                Err(refused(format!("{game} has {own} in a row; leave out win")))
            }
            _ => Ok(game),
        }
    }

    pub fn rules(&self, win: Option<usize>) -> PyResult<tictactoe_dfa::Rules> {
        let game = self.game(win, Mark::X)?;
        let rules = game.position().map(|position| position.rules());
        rules.ok_or_else(|| refused(format!("{game} has no tables or exact arrays; use analyze")))
    }
}

pub fn in_a_row(grid: Grid, win: Option<usize>) -> PyResult<tictactoe_dfa::Rules> {
    let given = |win| tictactoe_dfa::Rules::new(grid, win).map_err(refused);
    win.map_or(Ok(tictactoe_dfa::Rules::standard(grid)), given)
}

/// The rows of a board's array, in which the layers are below each other.
pub fn rows(grid: Grid) -> usize {
    grid.height() * grid.layers()
}
