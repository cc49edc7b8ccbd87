//! `Game`, and the questions about one.

use std::collections::BTreeMap;

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;
use tictactoe_dfa::{Assessment, Mark, Outcome};

use crate::arrays::number;
use crate::calls::{Effort, cell, indices, mark, refused};
use crate::rules::{Rules, Size, rows};
use crate::start::{Board, SizeOrArray, from_board};

type HouseRules = BTreeMap<String, String>;
type Arguments = (
    Size,
    Option<usize>,
    String,
    Vec<usize>,
    bool,
    Option<HouseRules>,
    Option<String>,
    Option<String>,
);
type Observation<'py> = (Bound<'py, PyArray3<i8>>, Bound<'py, PyArray1<i8>>);

/// A game in progress. Cells count from 0, row by row.
///
/// `size` is a side, "WxH", "WxHxD", a name such as "gomoku", or Rules, and `win` the length of a line.
/// `board` is a drawing to start from, such as "xo./.x./...", or an array, which may also stand in
/// place of `size`; `moves` follow it. With `play_out` a dead draw goes on until the board is full.
/// `rules` are further rules by name, such as a nested game's house rules. With `to_move`, a board may have any counts of marks.
#[pyclass(module = "tictactoe_dfa")]
#[derive(Clone)]
pub struct Game {
    pub inner: tictactoe_dfa::Game,
    /// As given, but for the moves.
    arguments: Arguments,
}

/// Two planes a cell, of `own` marks and of the other side's, and a flag for each legal move.
pub fn observe(game: &tictactoe_dfa::Game, own: Mark, planes: &mut [i8], mask: &mut [i8]) {
    let is_turn = game.to_move() == own && game.outcome().is_none();
    let is_any_free_cell_legal =
        is_turn && game.position().is_some_and(|position| position.black() != Some(own));
    for ((cell, planes), legal) in
        game.grid().cells().zip(planes.chunks_exact_mut(2)).zip(&mut *mask)
    {
        let held = number(game.position(), game.mark_at(cell), cell, own);
        (planes[0], planes[1]) = (held.max(0), (-held).max(0));
        *legal = (is_any_free_cell_legal && held == 0).into();
    }
    if is_turn && !is_any_free_cell_legal {
        game.legal_moves().into_iter().for_each(|cell| mask[cell.index()] = 1);
    }
}

fn drawn(game: &tictactoe_dfa::Game) -> String {
    let square = |cell| game.mark_at(cell).map_or(".".to_owned(), |mark| mark.to_string());
    let squares: Vec<String> = game.grid().cells().map(square).collect();
    squares.chunks(game.grid().width()).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (size=None, win=None, first="x", moves=Vec::new(), play_out=false, rules=None, board=None, to_move=None))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        size: Option<SizeOrArray>,
        win: Option<usize>,
        first: &str,
        moves: Vec<i64>,
        play_out: bool,
        rules: Option<BTreeMap<String, Bound<PyAny>>>,
        board: Option<Board>,
        to_move: Option<&str>,
    ) -> PyResult<Game> {
        let (size, board) = match (size, board) {
            (Some(SizeOrArray::Array(_)), Some(_)) => {
                return Err(refused("that is two boards; give one"));
            }
            (Some(SizeOrArray::Array(array)), None) => (None, Some(Board::Array(array))),
            (Some(SizeOrArray::Size(size)), board) => (Some(size), board),
            (None, board) => (None, board),
        };
        let worded = |(rule, value): (String, Bound<PyAny>)| (rule, value.to_string());
        let rules: Option<HouseRules> = rules.map(|rules| rules.into_iter().map(worded).collect());
        let (began, stated) = (mark(first)?, to_move.map(mark).transpose()?);
        let mut game = match &board {
            Some(board) => from_board(board, size.as_ref(), win, began, stated)?,
            None if to_move.is_some() => {
                return Err(refused("to_move goes with a board; for moves, give first"));
            }
            None => size.as_ref().unwrap_or(&Size::Side(3)).game(win, began)?,
        };
        for (rule, value) in rules.iter().flatten() {
            game = game.with_rule(rule, value).map_err(refused)?;
        }
        // A rule starts the game afresh, so the board is read again under all of them.
        if let (Some(board), Some(empty), Some(_)) = (&board, game.position(), &rules) {
            game =
                from_board(board, Some(&Size::Rules(Rules(empty.rules()))), None, began, stated)?;
        }
        let opener = game.position().and_then(|position| position.opener());
        let first = opener.unwrap_or(began).to_string();
        game = game.with_play_out(play_out);
        let size = size.unwrap_or_else(|| Size::Name(game.grid().to_string()));
        let (board, to_move) = board.map(|_| (drawn(&game), game.to_move().to_string())).unzip();
        for (place, &index) in moves.iter().enumerate() {
            let played = game.play(cell(game.grid(), index)?);
            played.map_err(|cause| refused(format!("moves[{place}]: {cause}")))?;
        }
        Ok(Game {
            inner: game,
            arguments: (size, win, first, Vec::new(), play_out, rules, board, to_move),
        })
    }

    #[getter]
    fn width(&self) -> usize {
        self.inner.grid().width()
    }

    /// The rows of its arrays: those of all layers, one below the other.
    #[getter]
    fn height(&self) -> usize {
        rows(self.inner.grid())
    }

    #[getter]
    fn layers(&self) -> usize {
        self.inner.grid().layers()
    }

    /// The most marks that a side keeps, or None.
    #[getter]
    fn marks(&self) -> Option<usize> {
        self.inner.position()?.rules().marks()
    }

    /// "X" or "O".
    #[getter]
    fn to_move(&self) -> String {
        self.inner.to_move().to_string()
    }

    /// The moves played.
    #[getter]
    fn history(&self) -> Vec<usize> {
        indices(self.inner.history())
    }

    /// "X" or "O" for the winner, "draw", or None while play goes on.
    #[getter]
    fn result(&self) -> Option<String> {
        self.inner.outcome().map(|outcome| match outcome {
            Outcome::Win(mark) => mark.to_string(),
            Outcome::Draw => "draw".to_owned(),
        })
    }

    /// int8 (height, width): 1 for the side to move, -1 for the other, 0 for a free cell.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let (game, mover) = (&self.inner, self.inner.to_move());
        let marks = game
            .grid()
            .cells()
            .map(|cell| number(game.position(), game.mark_at(cell), cell, mover));
        PyArray1::from_iter(py, marks).reshape([self.height(), self.width()])
    }

    /// The cells that may be played; none once the game is over.
    fn legal_moves(&self) -> Vec<usize> {
        indices(&self.inner.legal_moves())
    }

    /// In renju, the free cells that the side to move may not play.
    fn forbidden(&self) -> Vec<usize> {
        indices(&self.inner.forbidden_cells())
    }

    /// Plays a cell for the side to move. An illegal one raises ValueError.
    fn play(&mut self, cell: i64) -> PyResult<()> {
        self.inner.play(crate::calls::cell(self.inner.grid(), cell)?).map_err(refused)
    }

    /// Takes back the last move and returns it, or None at the start.
    fn undo(&mut self) -> Option<usize> {
        self.inner.undo().map(|cell| cell.index())
    }

    /// For a side: int8 (height, width, 2) with its marks and the other's, and its action mask.
    fn observe<'py>(&self, py: Python<'py>, side: &str) -> PyResult<Observation<'py>> {
        let planes = PyArray3::zeros(py, [self.height(), self.width(), 2], false);
        let mask = PyArray1::zeros(py, self.inner.grid().area(), false);
        observe(
            &self.inner,
            mark(side)?,
            planes.readwrite().as_slice_mut()?,
            mask.readwrite().as_slice_mut()?,
        );
        Ok((planes, mask))
    }

    /// A game that goes its own way from here.
    fn copy(&self) -> Game {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        let mut arguments = self.arguments.clone();
        arguments.3 = self.history();
        (py.get_type::<Game>(), arguments)
    }

    fn __str__(&self) -> String {
        drawn(&self.inner)
    }

    fn __repr__(&self) -> String {
        format!("<Game: {}, after {:?}>", self.inner, self.history())
    }

    fn _repr_svg_(&self) -> String {
        self.inner.to_svg()
    }
}

type Worth = (usize, &'static str, Option<u16>, Option<f64>);

#[pyfunction]
pub fn analyze(
    py: Python,
    game: &Game,
    time: Option<f64>,
    nodes: Option<u64>,
    threads: Option<usize>,
) -> PyResult<Vec<Worth>> {
    let game = game.inner.clone();
    let analysis =
        Effort::new(time, nodes, threads)?.run(py, move |limits| game.analyze(limits))?;
    let worth = |(cell, assessment): (tictactoe_dfa::Cell, Assessment)| match assessment {
        Assessment::Proven(value) => (cell.index(), value.name(), value.plies(), None),
        Assessment::Estimated(guess) => (cell.index(), "unknown", None, Some(guess.expected())),
    };
    Ok(analysis.ranked().map(worth).collect())
}

#[pyfunction]
pub fn solve(
    py: Python,
    game: &Game,
    time: Option<f64>,
    nodes: Option<u64>,
    threads: Option<usize>,
) -> PyResult<(&'static str, Option<u16>, Option<usize>, u64)> {
    let game = game.inner.clone();
    let proof = Effort::new(time, nodes, threads)?.run(py, move |limits| game.solve(limits))?;
    let (value, best) = (proof.value, proof.best.map(|cell| cell.index()));
    Ok((
        value.map_or("unknown", |value| value.name()),
        value.and_then(|value| value.plies()),
        best,
        proof.nodes,
    ))
}
