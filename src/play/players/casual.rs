//! The levels `easy`, `medium` and `hard`.

use crate::choose::Searcher;
use crate::game::{Cell, Position};
use crate::play::{Level, Move, Source};
use crate::system::limits::Limits;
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
    limits: Limits,
}

impl Casual {
    pub fn new(level: Level, limits: &Limits) -> Casual {
        let (random, searcher) =
            (fastrand::Rng::with_seed(limits.seed), Searcher::new(limits.seed));
        Casual { level, random, searcher, limits: limits.at_most(HARD_NODES) }
    }

    /// Any cell beside a mark, so that even on a large board the play stays together.
    fn nearby(&mut self, position: &Position, shunned: &[Cell]) -> Option<Cell> {
        let grid = position.grid();
        let is_near = |&cell: &Cell| {
            let steps = (-1..=1).flat_map(|right| (-1..=1).map(move |down| (right, down)));
            steps.filter_map(|step| grid.offset(cell, step)).any(|near| !position.is_free(near))
        };
        let near: Vec<Cell> = position
            .allowed_cells()
            .filter(is_near)
            .filter(|cell| !shunned.contains(cell))
            .collect();
        self.random.choice(near).or_else(|| self.random.choice(position.legal_moves()))
    }

    /// A cell on many promising lines, judged by eye: it looks no move ahead, so it misses forks.
    fn plausible(&mut self, position: &Position, shunned: &[Cell]) -> Option<Cell> {
        let mut blurred = line_weights(position);
        for (cell, weight) in &mut blurred {
            let blur = 1.0 + 2.0 * self.random.f64();
            *weight = if shunned.contains(cell) { -1.0 } else { *weight * blur };
        }
        blurred.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    pub fn think(&mut self, position: &Position) -> Option<Move> {
        let slips = HARD_SLIPS.max(HARD_SLIPS_PER_BOARD / position.grid().area() as f64);
        if self.level == Level::Hard && self.random.f64() >= slips {
            return Some(Move {
                cell: self.searcher.choose(position, &self.limits)?.cell,
                source: Source::Search,
            });
        }
        let (mover, is_easy) = (position.to_move(), self.level == Level::Easy);
        let sees_threat = !is_easy || self.random.f64() < EASY_BLOCKS;
        let urgent = position.completing_cells(mover).pop();
        let urgent = urgent
            .or_else(|| position.completing_cells(mover.other()).pop().filter(|_| sees_threat))
            .filter(|&cell| position.allows(cell));
        // What is left of these loses on the spot, in misère.
        let shunned = if sees_threat { position.finishing_cells(mover) } else { Vec::new() };
        let cell = match urgent {
            Some(cell) => cell,
            None if self.level == Level::Medium => self.plausible(position, &shunned)?,
            None => self.nearby(position, &shunned)?,
        };
        Some(Move { cell, source: Source::Heuristic })
    }
}
