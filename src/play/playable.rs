//! For each kind of game: its players and its analyst.

use std::io;

use super::Level;
use super::outside::{CodinGameBot, GomocupBot};
use super::players::{Best, Casual, NestedComputer, Player, Random, Varied};
use crate::analysis::{Analyst, NestedAnalyst, Oracle};
use crate::check::Judged;
use crate::game::nested::NestedPosition;
use crate::game::{Game, Position};
use crate::system::budget::Budget;

/// What a computer player is given.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// For each move.
    pub budget: Budget,
    pub seed: u64,
    /// Whether `best` chooses by the seed among moves that are equally good.
    pub vary: bool,
    /// The table that `best` follows, in place of the board's own.
    pub table: Option<Judged>,
    /// Hears the lines that an outside program writes to its stderr.
    pub on_stderr: Option<fn(&str)>,
}

pub trait Playable: Game {
    fn computer(&self, level: Level, settings: &Settings) -> Box<dyn Player<Self>>;

    /// Starts an outside program that speaks this game's protocol.
    fn outside(&self, command: &[String], settings: &Settings)
    -> io::Result<Box<dyn Player<Self>>>;

    fn analyst(&self) -> Box<dyn Analyst<Self>>;
}

impl Playable for Position {
    fn computer(&self, level: Level, settings: &Settings) -> Box<dyn Player<Self>> {
        match level {
            Level::Random => Box::new(Random::new(settings.seed)),
            Level::Best if settings.vary => Box::new(Varied::new(self.rules(), settings)),
            Level::Best => Box::new(Best::new(self.rules(), settings)),
            _ => Box::new(Casual::new(level, settings)),
        }
    }

    fn outside(
        &self,
        command: &[String],
        settings: &Settings,
    ) -> io::Result<Box<dyn Player<Self>>> {
        Ok(Box::new(GomocupBot::start(command, settings)?))
    }

    fn analyst(&self) -> Box<dyn Analyst<Self>> {
        Box::new(Oracle::lazy(self.rules()))
    }
}

impl Playable for NestedPosition {
    fn computer(&self, level: Level, settings: &Settings) -> Box<dyn Player<Self>> {
        match level {
            Level::Random => Box::new(Random::new(settings.seed)),
            _ => Box::new(NestedComputer::new(level, settings)),
        }
    }

    fn outside(
        &self,
        command: &[String],
        settings: &Settings,
    ) -> io::Result<Box<dyn Player<Self>>> {
        Ok(Box::new(CodinGameBot::start(command, settings)?))
    }

    fn analyst(&self) -> Box<dyn Analyst<Self>> {
        Box::new(NestedAnalyst)
    }
}
