//! Showing a board to the network.

use super::board::{Board, Spot};
use super::network::{Network, Networks, SharpCell, Trace};
use super::shape::SHAPES;
use crate::system::cpu::{Cpu, accelerated};

/// A score of this size stands for odds of e to 1, as does an urgency of that.
pub const SCORE_UNIT: f32 = 200.0;
pub const URGENCY_UNIT: f32 = 256.0;
/// The plain evaluation means no more past so many units.
const DECIDED: f32 = 8.0;
const REMEMBERED: usize = 1 << 14;

/// One thread's room for the network's work.
pub struct Evaluator<'a> {
    networks: Networks<'a>,
    /// The hash of the board that the next three are for.
    seen: u64,
    spots: Vec<Spot>,
    cells: Vec<SharpCell>,
    trace: Trace,
    /// Scores in the low 16 bits, below the rest of their boards' hashes.
    scores: Vec<u64>,
}

impl<'a> Evaluator<'a> {
    pub fn new(networks: Networks<'a>) -> Evaluator<'a> {
        let (spots, cells, trace) = Default::default();
        Evaluator { networks, seen: 0, spots, cells, trace, scores: vec![0; REMEMBERED] }
    }

    fn network(&self, board: &Board) -> &'a Network {
        self.networks[usize::from(board.black() != Some(board.sides().0))]
    }

    /// A guess at how good the position is for the side to move.
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        let (hash, place) = (board.hash(), board.hash() as usize % REMEMBERED);
        if (self.scores[place] ^ hash) >> 16 != 0 {
            let score = (self.look(board) * SCORE_UNIT) as i16;
            self.scores[place] = hash & !0xffff | u64::from(score as u16);
        }
        (self.scores[place] as i16).into()
    }

    /// Sets the urgency of each of `moves`. That is quickest if they ascend.
    pub fn rate(&mut self, board: &Board, moves: &mut [(i32, Spot)]) {
        if self.seen != board.hash() {
            self.look(board);
        }
        accelerated(
            #[inline(always)]
            |_| self.portable_rate(board, moves),
        );
    }

    #[inline(always)]
    fn portable_rate(&self, board: &Board, moves: &mut [(i32, Spot)]) {
        let (network, features, mut next) = (self.network(board), plain_features(board), 0);
        for (urgency, spot) in moves {
            if next > 0 && self.spots[next - 1] >= *spot {
                next = 0;
            }
            while self.spots.get(next).is_some_and(|sharp| sharp < spot) {
                next += 1;
            }
            let (plain, distances) = features(*spot);
            let mut merit = network.plain_merit(plain, distances);
            if self.spots.get(next) == Some(spot) {
                merit += network.sharp_merit(&self.trace.cells[next].0);
            }
            *urgency = (merit * URGENCY_UNIT) as i32;
        }
    }

    fn look(&mut self, board: &Board) -> f32 {
        accelerated(
            #[inline(always)]
            |cpu| self.portable_look(board, cpu),
        )
    }

    #[inline(always)]
    fn portable_look(&mut self, board: &Board, cpu: Cpu) -> f32 {
        self.seen = board.hash();
        self.trace.lines.resize(board.line_count(), Default::default());
        self.spots.clear();
        board.sharp().for_each(|spot| self.spots.push(spot));
        self.cells.resize(self.spots.len(), SharpCell::default());
        for (cell, &spot) in self.cells.iter_mut().zip(&self.spots) {
            *cell = sharp_cell(board, spot, cpu);
        }
        self.network(board).value(&self.cells, plain_value(board), &mut self.trace)
    }
}

#[inline(always)]
pub fn sharp_cell(board: &Board, spot: Spot, cpu: Cpu) -> SharpCell {
    // A byte for each direction, so that all four are reckoned at once.
    let spread = |side: usize| cpu.spread_nibbles(board.code(spot, side).0);
    let (own, enemy) = board.sides();
    let shapes = (spread(own) * SHAPES as u32 + spread(enemy)).to_le_bytes();
    SharpCell { lines: board.lines_through(spot), shapes }
}

#[inline(always)]
pub fn plain_value(board: &Board) -> f32 {
    (board.evaluate() as f32 / SCORE_UNIT).clamp(-DECIDED, DECIDED)
}

/// A move's urgency by its shapes alone, and its distance from each of the last two moves.
#[inline(always)]
pub fn plain_features(board: &Board) -> impl Fn(Spot) -> (f32, [u8; 2]) {
    let earlier = [board.earlier_move(0), board.earlier_move(1)];
    #[inline(always)]
    move |spot| {
        let distance = |turns: usize| board.distance_context(spot, earlier[turns]) as u8;
        (board.urgency_of_shapes(spot) as f32 / URGENCY_UNIT, [distance(0), distance(1)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Cell, Grid, Mark, Position, Rules, Symmetries, Symmetry};
    use crate::system::cpu::both_ways;

    #[test]
    fn a_position_has_one_value_on_both_paths_and_in_every_mirror() {
        let (mut random, mut values) = (fastrand::Rng::with_seed(1), Vec::new());
        for (width, height) in [(15, 15), (9, 12), (20, 5)].into_iter().cycle().take(60) {
            let grid = Grid::new(width, height).unwrap();
            let mut cells: Vec<Cell> = grid.cells().collect();
            random.shuffle(&mut cells);
            let turns = Symmetries::of_grid(grid);
            let value = |symmetry: Symmetry| {
                let mut position = Position::new(Rules::new(grid, 5).unwrap(), Mark::X);
                cells[..20].iter().for_each(|&cell| position.advance(turns.apply(symmetry, cell)));
                Evaluator::new([Network::trained(); 2]).look(&Board::new(&position))
            };
            let [portable, vector] = both_ways(|| value(Symmetry::IDENTITY));
            assert_eq!(portable, vector);
            assert!(turns.all().all(|symmetry| (value(symmetry) - vector).abs() < 1e-3));
            values.push(vector);
        }
        assert!(
            values.iter().any(|&value| value > 1.0) && values.iter().any(|&value| value < -1.0)
        );
    }
}
