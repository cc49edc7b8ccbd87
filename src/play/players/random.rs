//! The level `random`: every legal move is as likely as any other.

use super::{Forfeit, Move, Player, Source};
use crate::game::Game;

pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(fastrand::Rng::with_seed(seed))
    }
}

impl<G: Game> Player<G> for Random {
    fn choose(&mut self, game: &G) -> Result<Move, Forfeit> {
        Source::Random.plays(self.0.choice(game.legal_moves()))
    }
}
