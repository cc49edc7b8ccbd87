//! The computer's best play, for Rust programs.

use std::time::Duration;

use super::Settings;
use super::players::{Best, Player};
use crate::game::{Cell, Mark, Position, Rules};
use crate::system::budget::Budget;

/// The engine's strongest player, on one thread.
pub struct Opponent(Best);

impl Opponent {
    /// An opponent that takes up to `time` for a move where it has to search.
    pub fn new(rules: Rules, time: Duration) -> Opponent {
        Opponent(Best::new(rules, &Settings { budget: Budget::time(time), ..Settings::default() }))
    }

    /// Its move for the side to move; `None` if the game is over.
    pub fn choose(&mut self, position: &Position) -> Option<Cell> {
        position.outcome().is_none().then(|| self.0.choose(position).ok())?.map(|found| found.cell)
    }

    /// Whether it is certain not to lose if it plays `mark` from here on.
    pub fn never_loses(&mut self, position: &Position, mark: Mark) -> bool {
        self.0.guarantee(position, mark).is_some_and(|guarantee| guarantee.never_loses())
    }
}
