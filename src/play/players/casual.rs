//! The levels `easy`, `medium` and `hard` of k-in-a-row.

use super::{Forfeit, Move, Player, Source, limited};
use crate::game::{Cell, Position};
use crate::play::{Level, Settings};
use crate::search::Searcher;
use crate::system::budget::Budget;
use crate::tactics::line_weights;

/// How often `easy` sees that a line is about to be completed against it.
const EASY_BLOCKS: f64 = 0.5;
/// How often `hard` plays without thinking, unless a line is about to be completed.
const HARD_SLIPS: f64 = 0.06;
/// A small board has few moves that matter, so there it slips in this many of every boardful.
const HARD_SLIPS_PER_BOARD: f64 = 1.5;
const HARD_NODES: u64 = 3000;

pub struct Casual {
    level: Level,
    random: fastrand::Rng,
    searcher: Searcher,
    budget: Budget,
}

impl Casual {
    pub fn new(level: Level, settings: &Settings) -> Casual {
        let (random, searcher) =
            (fastrand::Rng::with_seed(settings.seed), Searcher::new(settings.seed));
        Casual { level, random, searcher, budget: limited(&settings.budget, HARD_NODES) }
    }

    /// Any cell beside a mark, so that even on a large board the play stays together.
    fn nearby(&mut self, position: &Position) -> Option<Cell> {
        let grid = position.rules().grid();
        let is_near = |&cell: &Cell| {
            let steps = (-1..=1).flat_map(|right| (-1..=1).map(move |down| (right, down)));
            steps
                .filter_map(|step| grid.offset(cell, step))
                .any(|near| position.mark_at(near).is_some())
        };
        let near: Vec<Cell> = position.free_cells().filter(is_near).collect();
        self.random.choice(near).or_else(|| self.random.choice(position.legal_moves()))
    }

    /// A cell on many promising lines, judged by eye: it looks no move ahead, so it misses forks.
    fn plausible(&mut self, position: &Position) -> Option<Cell> {
        let mut blurred = line_weights(position);
        blurred.iter_mut().for_each(|(_, weight)| *weight *= 1.0 + 2.0 * self.random.f64());
        blurred.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }
}

impl Player<Position> for Casual {
    fn choose(&mut self, position: &Position) -> Result<Move, Forfeit> {
        let slips = HARD_SLIPS.max(HARD_SLIPS_PER_BOARD / position.rules().grid().area() as f64);
        if self.level == Level::Hard && self.random.f64() >= slips {
            return Source::Search
                .plays(self.searcher.choose(position, &self.budget).map(|found| found.cell));
        }
        let (mover, is_easy) = (position.to_move(), self.level == Level::Easy);
        let sees_threat = !is_easy || self.random.f64() < EASY_BLOCKS;
        let urgent = position.completing_cells(mover).pop();
        let urgent = urgent
            .or_else(|| position.completing_cells(mover.other()).pop().filter(|_| sees_threat));
        Source::Heuristic.plays(urgent.or_else(|| {
            if self.level == Level::Medium {
                self.plausible(position)
            } else {
                self.nearby(position)
            }
        }))
    }
}
