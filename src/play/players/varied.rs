//! The level `best` with variety: the seed chooses among moves that are equally good.
//!
//! On a solved board those are the moves of the same value. On any other it plays as ever, but
//! on a board that is turned or mirrored for the whole game, which no guarantee can tell apart.

use std::sync::Arc;

use super::Opponent;
use crate::check::proof::Claim;
use crate::game::{Mark, Position, Rules, Symmetries, Symmetry};
use crate::play::{Guarantee, Move, Settings, Source};
use crate::solve::Solution;

pub struct Varied {
    best: Opponent,
    symmetries: Symmetries,
    symmetry: Symmetry,
    random: fastrand::Rng,
    /// `None` too if it was given a table, which it then keeps to.
    solution: Option<Arc<Solution>>,
}

impl Varied {
    pub fn new(rules: Rules, settings: &Settings) -> Varied {
        let mut random = fastrand::Rng::with_seed(settings.limits.seed);
        // The proof of one position holds only the way up that it was made.
        let is_of_position =
            settings.table.as_ref().is_some_and(|table| table.strategy().is_of_one_position());
        let symmetries = Symmetries::of(rules);
        let symmetry = random.choice(symmetries.all()).filter(|_| !is_of_position);
        Varied {
            best: Opponent::with_table(rules, settings.table.clone(), &settings.limits),
            symmetries,
            symmetry: symmetry.unwrap_or(Symmetry::IDENTITY),
            random,
            solution: settings.table.is_none().then(|| Solution::of_small(rules)).flatten(),
        }
    }

    fn turned(&self, game: &Position) -> Position {
        game.replayed_through(&self.symmetries, self.symmetry)
    }

    pub fn think(&mut self, game: &Position) -> Option<Move> {
        if let Some(mut values) = self.solution.as_ref().and_then(|solution| solution.values(game))
        {
            let most = values.iter().map(|(_, value)| value.rank()).max();
            values.retain(|(_, value)| Some(value.rank()) == most);
            return Some(Move { cell: self.random.choice(values)?.0, source: Source::Search });
        }
        let found = self.best.think(&self.turned(game))?;
        Some(Move { cell: self.symmetries.source(self.symmetry, found.cell), ..found })
    }

    pub fn guarantee(&mut self, game: &Position, mark: Mark) -> Guarantee {
        match self.best.guarantee(&self.turned(game), mark) {
            promise if self.solution.is_none() => promise,
            Guarantee::Table(Claim::NeverLoses) => Guarantee::Solved,
            Guarantee::Table(claim) => Guarantee::FromPosition(claim),
            promise => promise,
        }
    }
}
