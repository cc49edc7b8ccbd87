//! Solving one block of rows from the layer after it.
//!
//! A move adds a cell to `to_move` and leaves the row alone. So each child of a row is fetched
//! once, and which children belong to which column is the same for every row: the minimum over
//! them is taken for a whole block at a time.

use super::Score;
use super::index::{Index, LANES, Shape, subsets};
use crate::game::bits;
use crate::system::cpu::Cpu;

/// The fetched children of one block.
pub type Scratch = Vec<[u8; LANES]>;

/// What the blocks of one layer share.
pub struct Job<'a> {
    index: &'a Index,
    ply: usize,
    next_layer: &'a [u8],
    /// Every `to_move` set after its move, packed into a row's free cells.
    children: Vec<u32>,
    /// For each column in turn, where its moves lead in `children`.
    moves: Vec<u32>,
}

impl<'a> Job<'a> {
    pub fn new(index: &'a Index, ply: usize, next_layer: &'a [u8]) -> Job<'a> {
        let shape = Shape::of(index.cells, ply);
        let children: Vec<u32> = subsets(shape.free, shape.to_move + 1).collect();
        let mut ranks = vec![0; 1 << shape.free];
        for (rank, &child) in children.iter().enumerate() {
            ranks[child as usize] = rank as u32;
        }
        let (free, columns) = ((1u32 << shape.free) - 1, index.columns(shape));
        let mut moves = Vec::with_capacity(columns.len() * (index.cells - ply));
        for &set in columns {
            moves.extend(bits(free & !set).map(|bit| ranks[(set | 1 << bit) as usize]));
        }
        Job { index, ply, next_layer, children, moves }
    }

    pub fn scratch(&self) -> Scratch {
        vec![[0; LANES]; self.children.len()]
    }

    /// Fills `values`, a vector a column.
    #[inline(always)]
    pub fn solve_block(
        &self,
        block: usize,
        values: &mut [[u8; LANES]],
        fetched: &mut [[u8; LANES]],
        cpu: Cpu,
    ) {
        let index = self.index;
        let rows = index.rows(Shape::of(index.cells, self.ply).waiting);
        let rows = &rows[block * LANES..rows.len().min((block + 1) * LANES)];
        // All ones in the lanes of rows that play goes on from.
        let mut unfinished = [0; LANES];
        for (lane, &row) in rows.iter().enumerate() {
            unfinished[lane] = if index.lines.finishes(row, self.ply) { 0 } else { u8::MAX };
        }
        let lost = Score::lost_on(self.ply);
        let ended = if index.lines.finisher_wins() { lost.0 } else { (-lost).0 };
        let settle = |best: [u8; LANES]| -> [u8; LANES] {
            std::array::from_fn(|lane| best[lane] & unfinished[lane] | ended & !unfinished[lane])
        };
        if self.ply == index.cells {
            values.fill(settle([Score::DRAW.0; LANES]));
            return;
        }

        let next = Shape::of(index.cells, self.ply + 1);
        let next_size = (index.rows(next.waiting), index.columns(next).len());
        for (lane, &row) in rows.iter().enumerate().filter(|(lane, _)| unfinished[*lane] != 0) {
            let images = index.images(row);
            for (slot, &child) in fetched.iter_mut().zip(&self.children) {
                let place = index.place(cpu.deposit(child, !row));
                slot[lane % LANES] = self.next_layer[index.address(next_size, place, &images, cpu)];
            }
        }

        for (value, moves) in values.iter_mut().zip(self.moves.chunks_exact(index.cells - self.ply))
        {
            let mut least = [u8::MAX; LANES];
            for &child in moves {
                let child = &fetched[child as usize];
                for lane in 0..LANES {
                    least[lane] = least[lane].min(child[lane]);
                }
            }
            *value = settle(least.map(u8::wrapping_neg));
        }
    }
}
