//! Grading a strategy against the truth, in every position that it can be led into.
//!
//! The strategy plays O. Nothing here starts a process or opens a file.

pub mod gradebook;
pub mod page;
mod tables;
mod walk;

use super::{Blunder, Mistake};
use crate::automaton::export::comma_separated;
use crate::game::{Cell, Mark, Position, Rules};
pub use tables::grade_table;
pub use walk::{MAX_MISTAKES_KEPT, grade};

/// Anything that answers positions with moves.
pub trait Policy {
    /// An answer for each position, in order; O is to move in all. `None` is a gap. The answers
    /// may stop short at a failure, after which nothing more is asked.
    fn choose(&mut self, positions: &[Position]) -> Vec<Answer>;

    /// What its play depends on besides the board. Of the positions with one board and one
    /// memory, only one is asked about.
    fn memory(&self, _position: &Position) -> u64 {
        0
    }

    /// Whether it is known to answer alike every time, so that nothing need be asked twice.
    fn is_fixed(&self) -> bool {
        false
    }

    /// Starts afresh, so that a choice that is made once a run shows too.
    fn restart(&mut self) {}
}

/// A move, a gap, or why no more can be asked, as in "it crashed".
pub type Answer = Result<Option<Cell>, String>;

/// A function of one position is a policy.
impl<F: FnMut(&Position) -> Option<Cell>> Policy for F {
    fn choose(&mut self, positions: &[Position]) -> Vec<Answer> {
        positions.iter().map(self).map(Ok).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It never loses and misses no win.
    Perfect,
    NeverLoses,
    Loses,
    /// No lost game was found, but somewhere it has no legal move.
    Incomplete,
    /// Not one move could be had from it.
    Unreadable,
}

impl Verdict {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["perfect", "never_loses", "loses", "incomplete", "unreadable"][self as usize]
    }
}

/// The moves of a game, and who made the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub first: Mark,
    pub moves: Vec<Cell>,
}

impl Example {
    pub fn position(&self, rules: Rules) -> Position {
        let mut position = Position::new(rules, self.first);
        self.moves.iter().try_for_each(|&cell| position.play(cell)).ok();
        position
    }
}

/// A position in which a strategy has no legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub game: Example,
    /// Such as "it has no move".
    pub why: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub rules: Rules,
    pub verdict: Verdict,
    /// Whether it answers at random, so that only some of its games were seen.
    pub is_sampled: bool,
    /// The positions that it was asked about.
    pub positions: u64,
    /// The shortest lost game.
    pub counterexample: Option<Example>,
    /// The distinct pairs of a board and a move that threw away a win, and a draw.
    pub wins_thrown: u64,
    pub draws_thrown: u64,
    /// The earliest [`MAX_MISTAKES_KEPT`] of those.
    pub mistakes: Vec<(Mistake, Blunder)>,
    /// The first in each starting order that has one.
    pub gaps: Vec<Gap>,
    /// Whatever else its author should know.
    pub notes: Vec<String>,
}

impl Grade {
    /// The grade of a strategy that gave no move, and why.
    pub fn unreadable(rules: Rules, why: String) -> Grade {
        Grade { notes: vec![why], ..Grade::blank(rules) }
    }

    fn blank(rules: Rules) -> Grade {
        Grade {
            rules,
            verdict: Verdict::Unreadable,
            is_sampled: false,
            positions: 0,
            counterexample: None,
            wins_thrown: 0,
            draws_thrown: 0,
            mistakes: Vec::new(),
            gaps: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Such as "never loses (sampled)".
    pub fn verdict_in_words(&self) -> String {
        self.verdict.name().replace('_', " ") + if self.is_sampled { " (sampled)" } else { "" }
    }

    /// What the verdict rests on, a sentence for each finding.
    pub fn findings(&self) -> Vec<String> {
        let moves = |game: &Example| comma_separated(&game.moves);
        let mut found = Vec::new();
        if let Some(game) = &self.counterexample {
            found.push(format!("loses {} with {} first", moves(game), game.first));
        }
        for Gap { game, why } in &self.gaps {
            let place = match game.moves[..] {
                [] => "at the start".to_owned(),
                _ => format!("after {}", moves(game)),
            };
            found.push(format!("{} first, {place}: {why}", game.first));
        }
        if let Some((mistake, blunder)) = self.mistakes.first() {
            let moves = [&mistake.history[..], &[mistake.played]].concat();
            let moves = comma_separated(&moves);
            found.push(format!("{} in {moves}", blunder.clause(self.rules.grid())));
        }
        if self.is_sampled {
            found.push("it answers at random, so it was sampled: that is no proof".to_owned());
        }
        found.extend_from_slice(&self.notes);
        found
    }
}

/// The starting orders to grade: that one, or else both.
fn orders(first: Option<Mark>) -> impl Iterator<Item = Mark> {
    Mark::BOTH.into_iter().filter(move |&order| first.is_none_or(|first| first == order))
}
