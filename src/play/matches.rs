//! Many games between two players, several at a time.

use std::io;

use super::{First, Openings, Record, Seat, Session, Settings, Swap2};
use crate::analysis::Marking;
use crate::game::{Game, Mark, Outcome};
use crate::system::workers;

/// The games that run at a time share the memory of one, in up to so many shares.
const MOST_SHARES: usize = 6;

/// Many games between two players.
pub struct Match {
    /// Any position of the game to be played.
    pub game: Game,
    pub seats: [Seat; 2],
    pub settings: Settings,
    /// `None` for X and then each side in turn.
    pub first: Option<First>,
    pub games: u64,
    pub openings: Openings,
    /// How many games are played at a time.
    pub parallel: usize,
}

/// One game of a match.
pub struct Finished {
    /// From 1.
    pub number: u64,
    pub record: Record,
    pub outcome: Outcome,
    /// How many of the record's moves were the opening, and no player's choice.
    pub opening_plies: usize,
    /// What is proven about the players' own moves.
    pub marking: Marking,
}

impl Match {
    /// Plays the match, and hands each game to `report` in order. The first error ends it.
    pub fn run<E: From<io::Error>>(
        &self,
        mut report: impl FnMut(Finished) -> Result<(), E>,
    ) -> Result<(), E> {
        workers::in_order(self.games, self.parallel, |index| self.play(index), |game| report(game?))
    }

    /// Where the sides start in turn, games 0 and 1 share an opening; so do 2 and 3.
    fn play(&self, index: u64) -> io::Result<Finished> {
        let seed = |n: u64| {
            let mixed = self.settings.limits.seed ^ n.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            fastrand::Rng::with_seed(mixed).u64(..)
        };
        let (first, round) = match self.first {
            Some(first) => (first.draw(&mut fastrand::Rng::with_seed(!seed(index))), index),
            None => (Mark::X.after_turns(index as usize), index / 2),
        };
        let mut game = self.game.restarted(first, self.game.is_played_out());
        let opening = self.openings.get(round, seed(!round), &game);
        opening.iter().try_for_each(|&cell| game.play(cell)).map_err(io::Error::other)?;
        let limits = self.settings.limits.shared_by(self.parallel.min(MOST_SHARES));
        let limits = limits.threads(1).seed(seed(index));
        let (settings, swap2) = (
            Settings { limits, ..self.settings.clone() },
            matches!(self.openings, Openings::Swap2).then(|| Swap2::new(first)),
        );
        let mut session = Session::new(game, self.seats.clone(), &settings)?.with_swap2(swap2);
        while let Some(thinker) = session.thinker() {
            session.accept(thinker.think());
        }
        let outcome =
            session.outcome().ok_or_else(|| io::Error::other("a match cannot seat a human"))?;
        let (record, mut marking) = (session.record(), session.game().marking());
        let opening_plies = record.swap2.map_or(opening.len(), Swap2::stones);
        marking.decided.retain(|&ply| ply >= opening_plies);
        marking.mistakes.retain(|mistake| mistake.history.len() >= opening_plies);
        Ok(Finished { number: index + 1, record, outcome, opening_plies, marking })
    }
}
