//! The rules of a game, as data: a board, the sets of cells that count on it, and what completing
//! one of them does.

mod five;
mod monotone;
mod sets;
mod settings;

use std::fmt;
use std::num::NonZeroU8;

pub use five::{End, FiveRule};
pub use monotone::Monotone;
use sets::SetsId;
pub use settings::{RULE_KEYS, is_yes};

use super::{Cell, Grid, InputError, refusal};

/// A board, the sets of cells that count on it, and what completing one of them does.
///
/// ```
/// use tictactoe_dfa::{Limits, Game, Mark, Position, Rules, Value};
///
/// let three_marks = Game::from(Position::new(Rules::CLASSIC.with_marks(3)?, Mark::X));
/// assert_eq!(three_marks.solve(&Limits::default()).value, Some(Value::Win { plies: Some(13) }));
///
/// let corners = Rules::parse_sets("3".parse()?, "1 3 7\n3 7 9")?.maker_breaker()?;
/// assert_eq!(corners.to_string(), "3x3, 2 sets, maker-breaker");
/// # Ok::<(), tictactoe_dfa::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    grid: Grid,
    win: u8,
    sets: Sets,
    is_maker_breaker: bool,
    is_misere: bool,
    marks: Option<NonZeroU8>,
    five: FiveRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sets {
    InARow,
    /// In a row that may run on round the edges.
    Wrapped,
    Listed(SetsId),
}

impl Rules {
    /// 3x3, three in a row.
    pub const CLASSIC: Rules = Rules::in_a_row(Grid::square(3), 3);
    /// 15x15, five or more in a row.
    pub const GOMOKU: Rules = Rules::in_a_row(Grid::square(15), 5);
    /// 15x15, with forbidden points for the first player.
    pub const RENJU: Rules = Rules { five: FiveRule::Renju, ..Rules::GOMOKU };
    /// 4x4x4, four in a row.
    pub const QUBIC: Rules = Rules::in_a_row(Grid::cube(4), 4);

    /// The most marks that a side can be limited to.
    const MAX_MARKS: usize = 100;

    const fn in_a_row(grid: Grid, win: u8) -> Rules {
        let (sets, five) = (Sets::InARow, FiveRule::Freestyle);
        Rules { grid, win, sets, is_maker_breaker: false, is_misere: false, marks: None, five }
    }

    /// So many in a row, or more, win. `win` is from 3 to the longest side.
    pub fn new(grid: Grid, win: usize) -> Result<Rules, InputError> {
        match grid.width().max(grid.height()).max(grid.layers()) {
            longest if (3..=longest).contains(&win) => Ok(Rules::in_a_row(grid, win as u8)),
            3 => Err(refusal!("the winning line on {grid} must be 3 long, not {win}")),
            longest => Err(refusal!(
                "the winning line on {grid} must be from 3 to {longest} long, not {win}"
            )),
        }
    }

    /// The usual rules for a board: a line as long as its shortest side.
    pub fn standard(grid: Grid) -> Rules {
        let depth = if grid.layers() == 1 { usize::MAX } else { grid.layers().max(3) };
        Rules::in_a_row(grid, grid.width().min(grid.height()).min(depth) as u8)
    }

    /// Whoever holds all the cells of one of these sets wins. There are up to 10,000, of up to 100
    /// cells. Each different list is kept for the rest of the run.
    pub fn of_sets(grid: Grid, sets: Vec<Vec<Cell>>) -> Result<Rules, InputError> {
        let win = sets.iter().map(Vec::len).max().unwrap_or(0) as u8;
        Ok(Rules { sets: Sets::Listed(SetsId::of(grid, sets)?), ..Rules::in_a_row(grid, win) })
    }

    /// The same from a text with a set on each line, as in `1 2 3` or `a1, b2, c3`.
    pub fn parse_sets(grid: Grid, text: &str) -> Result<Rules, InputError> {
        Rules::of_sets(grid, sets::parse(grid, text)?)
    }

    /// Lines run on round the edges.
    pub fn wrapped(self) -> Result<Rules, InputError> {
        if let Sets::Listed(_) = self.sets {
            return Err(refusal!(
                "listed sets do not wrap; list those that run round the edges too"
            ));
        }
        Rules { sets: Sets::Wrapped, ..self }.checked()
    }

    /// Only the first player's sets count; the second wins by blocking them all.
    pub fn maker_breaker(self) -> Result<Rules, InputError> {
        Rules { is_maker_breaker: true, ..self }.checked()
    }

    /// Whoever would have won loses.
    pub fn misere(self) -> Result<Rules, InputError> {
        Rules { is_misere: true, ..self }.checked()
    }

    /// Says what counts as a five. A club rule needs five in a row on a flat board, and nothing else.
    pub fn with_five_rule(self, five: FiveRule) -> Result<Rules, InputError> {
        Rules { five, ..self }.checked()
    }

    /// A side keeps its last so many marks: the oldest goes once the new one is placed. The third
    /// time that a position stands is a draw.
    pub fn with_marks(self, marks: usize) -> Result<Rules, InputError> {
        let smallest = self.listed_sets().and_then(|sets| sets.iter().map(Vec::len).min());
        let least = smallest.unwrap_or(self.win());
        let most = ((self.grid.area() - 1) / 2).min(Rules::MAX_MARKS);
        if marks < least {
            return Err(refusal!(
                "it takes {least} marks to win, so {marks} are too few; allow more"
            ));
        } else if marks > most {
            return Err(refusal!(
                "on {} a side can be limited to at most {most} marks, not {marks}",
                self.grid
            ));
        }
        Rules { marks: NonZeroU8::new(marks as u8), ..self }.checked()
    }

    fn checked(self) -> Result<Rules, InputError> {
        if self.is_maker_breaker && self.loops() {
            return Err(refusal!(
                "maker-breaker does not go with a limit on marks, since every block would vanish; leave one out"
            ));
        }
        if self.is_club() && (self.win != 5 || !self.is_plain_or_club()) {
            return Err(refusal!(
                "{} is for five in a row on a flat board with no other rule, not for {}",
                self.five,
                self.freestyle()
            ));
        }
        Ok(self)
    }

    pub fn grid(self) -> Grid {
        self.grid
    }

    /// The length of a winning line, or the size of the largest set.
    pub fn win(self) -> usize {
        usize::from(self.win)
    }

    pub fn wraps(self) -> bool {
        self.sets == Sets::Wrapped
    }

    /// The sets, each ascending, unless they are lines.
    pub fn listed_sets(self) -> Option<&'static [Vec<Cell>]> {
        if let Sets::Listed(id) = self.sets { Some(id.sets()) } else { None }
    }

    pub fn is_maker_breaker(self) -> bool {
        self.is_maker_breaker
    }

    pub fn is_misere(self) -> bool {
        self.is_misere
    }

    /// The most marks that a side keeps.
    pub fn marks(self) -> Option<usize> {
        self.marks.map(|marks| marks.get().into())
    }

    pub fn five_rule(self) -> FiveRule {
        self.five
    }

    /// Whether it is five in a row under a rule other than freestyle.
    pub fn is_club(self) -> bool {
        self.five.is_club()
    }

    /// The same game without its club rule.
    pub(crate) fn freestyle(self) -> Rules {
        Rules { five: FiveRule::Freestyle, ..self }
    }

    /// Whether the first player has other rules than the second.
    pub(crate) fn has_roles(self) -> bool {
        self.is_maker_breaker || self.five == FiveRule::Renju
    }

    /// Whether a position can come back.
    pub fn loops(self) -> bool {
        self.marks.is_some()
    }

    /// Whether it is K in a row on a flat board, and nothing else.
    pub fn is_plain(self) -> bool {
        self == Rules::in_a_row(self.grid, self.win) && self.has_plain_lines()
    }

    /// The same, but a club rule may hold.
    pub fn is_plain_or_club(self) -> bool {
        self.freestyle().is_plain()
    }

    /// Whether its sets are those of such a game.
    pub(crate) fn has_plain_lines(self) -> bool {
        self.sets == Sets::InARow && self.grid.layers() == 1
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.listed_sets() {
            Some([_]) => write!(f, "{}, 1 set", self.grid)?,
            Some(sets) => write!(f, "{}, {} sets", self.grid, sets.len())?,
            None => write!(f, "{}, {} in a row", self.grid, self.win)?,
        }
        let words = [
            (self.wraps(), "wrapped"),
            (self.is_maker_breaker, "maker-breaker"),
            (self.is_misere, "misere"),
            (self.is_club(), self.five.name()),
        ];
        words.iter().filter(|word| word.0).try_for_each(|(_, word)| write!(f, ", {word}"))?;
        self.marks.iter().try_for_each(|marks| write!(f, ", {marks} marks each"))
    }
}
