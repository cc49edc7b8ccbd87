//! The kinds of game, and what they have in common.

use std::fmt;

use super::nested::{NestedRules, Nesting};
use super::{Cell, Grid, IllegalMove, Mark, Outcome, Rules};
use crate::system::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Line(Rules),
    Nested(NestedRules),
}

impl Variant {
    /// The game called `gomoku`, `ultimate` or `strategic`, with its default rules.
    pub fn named(name: &str) -> Option<Variant> {
        match text::fold(name).trim() {
            "gomoku" => Some(Variant::Line(Rules::GOMOKU)),
            "ultimate" => Some(Variant::Nested(NestedRules::new(Nesting::Ultimate))),
            "strategic" => Some(Variant::Nested(NestedRules::new(Nesting::Strategic))),
            _ => None,
        }
    }

    pub fn grid(self) -> Grid {
        match self {
            Variant::Line(rules) => rules.grid(),
            Variant::Nested(rules) => rules.grid(),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Variant::Line(rules) => rules.fmt(f),
            Variant::Nested(rules) => rules.fmt(f),
        }
    }
}

/// What happens once neither side can complete a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadDraw {
    Ends,
    /// Play goes on until the board is full.
    PlaysOn,
}

impl DeadDraw {
    pub fn from_play_out(play_out: bool) -> DeadDraw {
        if play_out { DeadDraw::PlaysOn } else { DeadDraw::Ends }
    }
}

/// A game in progress. Sessions, records, matches and displays are written over this alone.
pub trait Game: Clone + Send + Sync + 'static {
    fn variant(&self) -> Variant;

    /// The empty board of the same game.
    fn restarted(&self, first: Mark, dead_draw: DeadDraw) -> Self;

    fn is_played_out(&self) -> bool;

    fn to_move(&self) -> Mark;

    fn mark_at(&self, cell: Cell) -> Option<Mark>;

    fn history(&self) -> &[Cell];

    /// Ascending; none once the game is over.
    fn legal_moves(&self) -> Vec<Cell>;

    fn outcome(&self) -> Option<Outcome>;

    /// The cells that show how the game was won, ascending.
    fn winning_cells(&self) -> Vec<Cell>;

    fn play(&mut self, cell: Cell) -> Result<(), IllegalMove>;

    fn undo(&mut self) -> Option<Cell>;

    /// How the inner board around a cell was decided: level 1 is 3x3, level 2 is 9x9.
    fn inner_outcome(&self, _level: usize, _cell: Cell) -> Option<Outcome> {
        None
    }

    /// Where the next move has to go, in words, in a game that restricts it.
    fn restriction(&self) -> Option<String> {
        None
    }

    fn dead_draw(&self) -> DeadDraw {
        DeadDraw::from_play_out(self.is_played_out())
    }

    fn grid(&self) -> Grid {
        self.variant().grid()
    }

    /// The side that made the move at this place in the history, counted from 0.
    fn mover_at(&self, ply: usize) -> Mark {
        if ply % 2 == self.history().len() % 2 { self.to_move() } else { self.to_move().other() }
    }
}
