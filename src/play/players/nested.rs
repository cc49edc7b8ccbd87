//! The computer in the nested games. Its levels differ in how many games they simulate.

use super::{Forfeit, Move, Player, Source, limited};
use crate::game::nested::NestedPosition;
use crate::game::{Game, Mark};
use crate::play::{Guarantee, Level, Settings};
use crate::search::mcts::Mcts;
use crate::system::budget::Budget;

pub struct NestedComputer {
    level: Level,
    search: Mcts,
    budget: Budget,
}

impl NestedComputer {
    pub fn new(level: Level, settings: &Settings) -> NestedComputer {
        let budget = match level {
            Level::Random | Level::Easy => limited(&settings.budget, 4),
            Level::Medium => limited(&settings.budget, 150),
            Level::Hard => limited(&settings.budget, 4000),
            Level::Best => settings.budget.clone(),
        };
        NestedComputer { level, search: Mcts::new(settings.seed), budget }
    }
}

impl Player<NestedPosition> for NestedComputer {
    fn choose(&mut self, position: &NestedPosition) -> Result<Move, Forfeit> {
        Source::Search.plays(match position.legal_moves()[..] {
            [only] => Some(only),
            _ => self.search.survey(position, &self.budget).moves.first().map(|&(cell, _)| cell),
        })
    }

    fn guarantee(&mut self, _: &NestedPosition, _: Mark) -> Option<Guarantee> {
        (self.level == Level::Best).then_some(Guarantee::BestEffort)
    }
}
