//! The solver of games that fill the board.
//!
//! A position is two sets of cells: `waiting`, the side that has just moved, and `to_move`.
//! Each ply is a layer, solved from the full board back to the empty one. A layer is a matrix
//! with a byte a position: its rows are the `waiting` sets that are least among their rotations
//! and reflections, and its columns rank `to_move` among the cells that the row leaves free.

mod census;
mod index;
mod kernel;
mod reachable;
mod score;

pub use census::Census;
use index::{Index, LANES, Shape};
use kernel::{Job, Scratch};
use rayon::prelude::*;
pub use reachable::{Reachable, reachable};
pub use score::Score;

use crate::game::{Cell, LineMasks, Position, Rules, Symmetries, Value, bits};
use crate::system::cpu::accelerated;

/// The index has an entry for every set of cells, and 25 cells already take about 20 GiB.
const MAX_CELLS: usize = 25;

pub struct Filling {
    rules: Rules,
    index: Index,
    layers: Vec<Vec<[u8; LANES]>>,
}

impl Filling {
    /// `None` if the board has too many cells.
    pub fn new(rules: Rules, progress: &(dyn Fn(f64) + Sync)) -> Option<Filling> {
        let cells = Some(rules.grid().area()).filter(|&cells| cells <= MAX_CELLS)?;
        let index = Index::new(rules)?;
        let size = |ply| {
            let shape = Shape::of(cells, ply);
            (index.rows(shape.waiting).len().div_ceil(LANES), index.columns(shape).len())
        };
        let total: usize = (0..=cells).map(size).map(|(blocks, columns)| blocks * columns).sum();
        let mut layers: Vec<Vec<[u8; LANES]>> = vec![Vec::new(); cells + 2];
        let mut done = 0;
        for ply in (0..=cells).rev() {
            let (blocks, columns) = size(ply);
            let mut layer = vec![[0; LANES]; blocks * columns];
            let job = Job::new(&index, ply, layers[ply + 1].as_flattened());
            let solve = |scratch: &mut Scratch, (block, values)| {
                accelerated(
                    #[inline(always)]
                    |cpu| job.solve_block(block, values, scratch, cpu),
                )
            };
            layer.par_chunks_mut(columns).enumerate().for_each_init(|| job.scratch(), solve);
            done += layer.len();
            layers[ply] = layer;
            progress(done as f64 / total as f64);
        }
        Some(Filling { rules, index, layers })
    }

    /// The bytes that a solve takes, with room to build its automaton.
    pub fn estimate(rules: Rules) -> f64 {
        let cells = rules.grid().area();
        let symmetries = Symmetries::of_grid(rules.grid()).keeping(rules).len() as f64;
        let size = |ply| {
            let shape = Shape::of(cells, ply);
            choose(cells, shape.waiting) * choose(shape.free, shape.to_move)
        };
        (0..=cells.min(700)).map(size).sum::<f64>() / symmetries + 256.0 * 2f64.powi(cells as i32)
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn lines(&self) -> &LineMasks {
        &self.index.lines
    }

    /// The score for the side to move. The sets are disjoint, `waiting` has as many cells as
    /// `to_move` or one more, and `to_move` holds no line.
    pub fn score(&self, to_move: u32, waiting: u32) -> Score {
        let ply = (to_move | waiting).count_ones() as usize;
        let address = accelerated(
            #[inline(always)]
            |cpu| self.index.locate(to_move, waiting, cpu),
        );
        Score(self.layers[ply].as_flattened()[address])
    }

    /// Every move in an unfinished position, ascending, with its score for the mover.
    pub fn moves(&self, to_move: u32, waiting: u32) -> impl Iterator<Item = (Cell, Score)> + '_ {
        let free = self.index.lines.board() & !(to_move | waiting);
        bits(free).map(move |bit| (Cell::from_index(bit), -self.score(waiting, to_move | 1 << bit)))
    }

    /// The same with values, for a position that it [covers](Filling::covers).
    pub fn values(&self, position: &Position) -> impl Iterator<Item = (Cell, Value)> {
        let (mover, ply) = (position.to_move(), position.mark_count());
        let moves = self.moves(position.mask(mover), position.mask(mover.other()));
        moves.map(move |(cell, score)| (cell, score.value(ply)))
    }

    /// Whether the counts of marks are those of a game, and in Maker-Breaker of one that Maker began.
    pub fn covers(position: &Position) -> bool {
        let mover = position.to_move();
        let lead = position.marks_of(mover.other()).checked_sub(position.marks_of(mover));
        lead.is_some_and(|lead| lead <= 1 && position.breaker() != Some(mover.after_turns(lead)))
    }

    pub fn census(&self) -> Census {
        census::count(&self.index)
    }
}

fn choose(n: usize, k: usize) -> f64 {
    (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Grid;

    #[test]
    fn the_vector_and_portable_paths_agree() {
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        for (width, height, win) in [(3, 3, 3), (3, 5, 4), (4, 4, 3), (6, 3, 4)] {
            let rules = Rules::new(Grid::new(width, height).unwrap(), win).unwrap();
            let solve = || {
                let solution = Filling::new(rules, &|_| ()).unwrap();
                (solution.census(), Vec::from_iter(solution.moves(0b1, 0b100010)), solution.layers)
            };
            let [portable, vector] = one_thread.install(|| crate::system::cpu::both_ways(solve));
            assert!(portable == vector, "{rules}");
        }
    }
}
