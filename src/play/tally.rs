//! The score of a series of games, and what it says about the players' strength.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::Record;
use crate::game::{Mark, Outcome};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    wins: [u64; 2],
    pub draws: u64,
}

/// X's advantage in Elo, with its 95% confidence interval. A clean sweep has no finite value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    pub difference: f64,
    pub low: f64,
    pub high: f64,
}

impl Tally {
    pub fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win(mark) => self.wins[mark.index()] += 1,
            Outcome::Draw => self.draws += 1,
        }
    }

    pub fn wins(&self, mark: Mark) -> u64 {
        self.wins[mark.index()]
    }

    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// X's share of the points, a draw counting half.
    pub fn score(&self) -> f64 {
        (self.wins[0] as f64 + self.draws as f64 / 2.0) / self.games().max(1) as f64
    }

    /// The interval is Agresti and Coull's: it adds two wins and two losses, so that a short or
    /// one-sided match does not look certain.
    pub fn elo(&self) -> Elo {
        let elo = |score: f64| -400.0 * (1.0 / score.clamp(0.0, 1.0) - 1.0).log10() + 0.0;
        let (wins, draws, games) =
            (self.wins[0] as f64 + 2.0, self.draws as f64, self.games() as f64 + 4.0);
        let mean = (wins + draws / 2.0) / games;
        let margin = 1.96 * (((wins + draws / 4.0) / games - mean * mean) / games).sqrt();
        Elo { difference: elo(self.score()), low: elo(mean - margin), high: elo(mean + margin) }
    }
}

/// The games of a match as evidence, to which a game that is played again adds nothing.
#[derive(Debug, Default)]
pub struct Sample {
    seen: HashSet<u64>,
    distinct: Tally,
    repeats: u64,
}

impl Sample {
    pub fn add(&mut self, game: &Record, outcome: Outcome) {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((game.first, &game.moves));
        if self.seen.insert(hash) { self.distinct.add(outcome) } else { self.repeats += 1 }
    }

    pub fn distinct_games(&self) -> u64 {
        self.distinct.games()
    }

    /// From the distinct games. `None` if most were repeats: the rest then is no fair sample.
    pub fn elo(&self) -> Option<Elo> {
        (self.repeats <= self.distinct_games()).then(|| self.distinct.elo())
    }
}
