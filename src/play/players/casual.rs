//! The levels between `random` and `best`, where the game is about lines.

use crate::choose::Searcher;
use crate::game::{Cell, Position};
use crate::play::{Level, Move, Source};
use crate::system::limits::Limits;
use crate::tactics::line_weights;

/// How often `hard` plays without thinking, unless a line is about to be completed.
const HARD_SLIPS: f64 = 0.06;
/// A small board has few moves that matter, so there it slips in this many of every boardful.
const HARD_SLIPS_PER_BOARD: f64 = 1.5;

/// How likely a level is to do each of these on a move.
struct Odds {
    /// Looking ahead, by so many nodes. Only that sees a fork coming.
    search: f64,
    nodes: u64,
    /// Seeing that it can complete a line, and that the opponent can.
    win: f64,
    block: f64,
    /// Going by the lines through each cell.
    weigh: f64,
}

impl Odds {
    fn of(level: Level, cells: usize) -> Odds {
        let alert = Odds { search: 0.0, nodes: 0, win: 1.0, block: 1.0, weigh: 0.0 };
        match level {
            Level::Random | Level::Easy => Odds { block: 0.5, ..alert },
            Level::Medium => Odds { weigh: 1.0, ..alert },
            Level::Hard | Level::Best => {
                let slips = HARD_SLIPS.max(HARD_SLIPS_PER_BOARD / cells as f64);
                Odds { search: 1.0 - slips, nodes: 3000, ..alert }
            }
            // The plainer a thing is, the more chances it gets of being noticed.
            Level::Skill(skill) => {
                let noticed = |chances| 1.0 - (1.0 - skill.share()).powi(chances);
                let nodes = libm::exp2(6.0 + 11.0 * skill.share()) as u64;
                Odds {
                    search: noticed(1),
                    nodes,
                    win: noticed(8),
                    block: noticed(4),
                    weigh: noticed(2),
                }
            }
        }
    }
}

pub struct Casual {
    odds: Odds,
    random: fastrand::Rng,
    searcher: Searcher,
    limits: Limits,
}

impl Casual {
    /// For a board of so many cells.
    pub fn new(level: Level, cells: usize, limits: &Limits) -> Casual {
        let (random, searcher) =
            (fastrand::Rng::with_seed(limits.seed), Searcher::new(limits.seed));
        let odds = Odds::of(level, cells);
        Casual { limits: limits.at_most(odds.nodes), odds, random, searcher }
    }

    fn happens(&mut self, odds: f64) -> bool {
        odds >= 1.0 || odds > 0.0 && self.random.f64() < odds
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
        if !self.happens(1.0 - self.odds.search) {
            let cell = self.searcher.choose(position, &self.limits)?.cell;
            return Some(Move { cell, source: Source::Search });
        }
        let mover = position.to_move();
        let (sees_win, sees_threat) = (self.happens(self.odds.win), self.happens(self.odds.block));
        let win = position.completing_cells(mover).pop().filter(|_| sees_win);
        let block = position.completing_cells(mover.other()).pop().filter(|_| sees_threat);
        // In misère these lose on the spot.
        let shuns = sees_threat && position.rules().is_misere();
        let shunned = if shuns { position.finishing_cells(mover) } else { Vec::new() };
        let cell = match win.or(block).filter(|&cell| position.allows(cell)) {
            Some(cell) => cell,
            None if self.happens(self.odds.weigh) => self.plausible(position, &shunned)?,
            None => self.nearby(position, &shunned)?,
        };
        Some(Move { cell, source: Source::Heuristic })
    }
}
