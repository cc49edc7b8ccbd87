//! The computer in the nested games. Its levels differ in how many games they simulate.

use crate::game::nested::NestedPosition;
use crate::play::{Level, Move, Source};
use crate::search::mcts::Mcts;
use crate::system::limits::Limits;

/// Too few simulations to see more than a win in one.
const GLANCE_NODES: u64 = 4;

pub struct NestedComputer {
    pub level: Level,
    search: Mcts,
    limits: Limits,
    random: fastrand::Rng,
}

impl NestedComputer {
    pub fn new(level: Level, limits: &Limits) -> NestedComputer {
        let own = match level {
            Level::Random | Level::Easy => limits.at_most(GLANCE_NODES),
            Level::Medium => limits.at_most(150),
            Level::Hard => limits.at_most(4000),
            Level::Best => limits.clone(),
            Level::Skill(skill) => limits.at_most(libm::exp2(2.0 + 13.0 * skill.share()) as u64),
        };
        let (search, random) = (Mcts::new(limits.seed), fastrand::Rng::with_seed(!limits.seed));
        NestedComputer { level, search, limits: own, random }
    }

    pub fn think(&mut self, position: &NestedPosition) -> Option<Move> {
        // A skill also has lapses, so that it stays below the next one under any limits.
        let lack = if let Level::Skill(skill) = self.level { 1.0 - skill.share() } else { 0.0 };
        let (moves, lapse) = (position.legal_moves(), self.random.f64());
        if lapse < lack.powi(8) {
            return Some(Move { cell: self.random.choice(moves)?, source: Source::Random });
        }
        let glance = self.limits.at_most(GLANCE_NODES);
        let limits = if lapse < lack.powi(2) { &glance } else { &self.limits };
        let cell = match moves[..] {
            [only] => only,
            _ => self.search.survey(position, limits).moves.first()?.0,
        };
        Some(Move { cell, source: Source::Search })
    }
}
