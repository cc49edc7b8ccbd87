//! A board as people draw it and programs print it.
//!
//! `prose` sets the words around it aside, and `turn` finds the side to move in them. `layout` or
//! `lists` cuts the rest into rows of cells, in each way that it could be meant. `edges` reads its
//! labels, and `symbols` tells what the cells hold. `reading` takes only what is in no doubt.

mod edges;
mod layout;
mod lists;
mod prose;
mod reading;
mod rows;
mod symbols;
mod turn;

use std::fmt;

pub use rows::BoardRows;
use turn::Turn;

use super::{Grid, InputError, Labels, Mark, Position, Remedy, RowsFrom, Rules, Variant, refusal};

/// Marks on a grid, not yet checked against any rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    labels: Labels,
    /// Whether the drawing, or the caller, has said where its rows start.
    has_row_labels: bool,
    marks: Vec<Option<Mark>>,
    turn: Turn,
    /// Whether X stands for the side to move, whichever that is.
    is_relative: bool,
}

impl Diagram {
    /// From its marks, row by row.
    pub fn of_marks(grid: Grid, marks: &[Option<Mark>]) -> Result<Diagram, InputError> {
        match marks.len() == grid.area() {
            true => Ok(Diagram::plain(grid, marks.to_vec())),
            false => Err(refusal!("{grid} has {} cells, not {}", grid.area(), marks.len())),
        }
    }

    /// The board of a position as it stands, with its side to move.
    pub(crate) fn of_position(position: &Position) -> Diagram {
        let marks = position.grid().cells().map(|cell| position.mark_at(cell)).collect();
        Diagram::plain(position.grid(), marks).with_to_move(Some(position.to_move()))
    }

    fn plain(grid: Grid, marks: Vec<Option<Mark>>) -> Diagram {
        Diagram {
            labels: grid.into(),
            has_row_labels: false,
            marks,
            turn: Turn::default(),
            is_relative: false,
        }
    }

    /// Says whose turn it is, if `to_move` does. The counts of marks may then be anything.
    #[must_use]
    pub fn with_to_move(self, to_move: Option<Mark>) -> Diagram {
        Diagram { turn: self.turn.overruled_by(to_move), ..self }
    }

    /// Says where its rows start. That is refused if its own labels say otherwise.
    pub fn with_rows_from(self, edge: RowsFrom) -> Result<Diagram, InputError> {
        if self.has_row_labels && self.labels.rows_from() != edge {
            return Err(refusal!("this board's own labels count its rows from the other edge"));
        }
        Ok(Diagram { labels: self.labels.with_rows_from(edge), has_row_labels: true, ..self })
    }

    pub fn grid(&self) -> Grid {
        self.labels.grid()
    }

    pub(crate) fn marks(&self) -> &[Option<Mark>] {
        &self.marks
    }

    /// Its own, but where it does not name its rows they count as is usual under these rules.
    pub(super) fn labels(&self, rules: Rules) -> Labels {
        let usual = Variant::Line(rules).labels().rows_from();
        if self.has_row_labels { self.labels } else { self.labels.with_rows_from(usual) }
    }

    fn side_to_move(&self, first: Mark) -> Result<Mark, InputError> {
        let count = |mark| self.marks.iter().filter(|&&held| held == Some(mark)).count();
        let (x, o) = (count(Mark::X), count(Mark::O));
        let counts = match (self.turn.stated, x as isize - o as isize, self.is_relative) {
            (Some(given), ..) => return Ok(given),
            (_, 0, _) => return self.turn.with_equal_counts(first),
            (_, -1, true) => return Ok(first.other()),
            (_, -1, false) => return Ok(Mark::X),
            (_, 1, false) => return Ok(Mark::O),
            (.., true) => format!("the side to move has {x} marks and the other has {o}"),
            (.., false) => format!("X has {x} marks and O has {o}"),
        };
        Err(refusal!("impossible position: {counts}, but the sides take turns")
            .with_remedy(Remedy::ToMove))
    }

    /// Who began the game: by the counts of marks, unless it is said whose turn it is.
    fn began(&self, first: Mark, to_move: Mark) -> Mark {
        let by_counts = || to_move.after_turns(self.marks.iter().flatten().count());
        if self.turn.stated.is_some() { first } else { by_counts() }
    }

    /// The position drawn, if play could go on from it or end in it. Unless it is said whose turn it
    /// is, the counts of marks tell, and with equal counts `first` is to move.
    pub fn position(&self, rules: Rules, first: Mark) -> Result<Position, InputError> {
        let impossible = |why: String| Err(refusal!("impossible position: {why}"));
        let to_move = self.side_to_move(first)?;
        let is_swapped = self.is_relative && to_move == Mark::O;
        if rules.loops() && self.marks.iter().any(Option::is_some) {
            return Err(refusal!("a board does not show which mark vanishes next; give the moves"));
        }
        let mut position = Position::new(rules, self.began(first, to_move)).played_out(true);
        if position.to_move() != to_move {
            position.pass();
        }
        for (cell, mark) in rules.grid().cells().zip(&self.marks) {
            let mark = mark.map(|mark| if is_swapped { mark.other() } else { mark });
            mark.into_iter().for_each(|mark| position.put(cell, mark));
        }
        let last = to_move.other();
        if position.has_finished(to_move) {
            return impossible(match position.has_finished(last) {
                true => "both sides have a line".to_owned(),
                false if rules.is_misere() => format!("{last} moved after {to_move} had lost"),
                false => format!("{last} moved after {to_move} had won"),
            });
        }
        let completed = |&id: &usize| {
            position.held(id, last) == Some(rules.win())
                && position.counts_as_five(position.lines().get(id), last)
        };
        let lines = (0..position.lines().count()).filter(completed).count();
        let on_all = |cell| position.lines().through(cell).filter(completed).count() == lines;
        if lines > 0 && !position.winning_cells().into_iter().any(on_all) {
            return impossible(format!("{last} has lines that no single move completes"));
        }
        Ok(position)
    }
}

/// On one line, such as `xo./.x./...`.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |mark: &Option<Mark>| mark.map_or('.', |mark| ['x', 'o'][mark.index()]);
        let rows = self.marks.chunks(self.grid().width()).map(|row| row.iter().map(sign).collect());
        f.write_str(&rows.collect::<Vec<String>>().join("/"))
    }
}
