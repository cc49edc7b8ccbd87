//! What is left of a game as a graph of cells and sets, with no trace of the board's geometry.

use super::bits::Bits;
use super::field::{Field, MAX_CELLS, Rest};

/// For each node of one kind, its neighbours among those of some kind.
#[derive(Clone, Default)]
pub struct Links {
    neighbours: Vec<u16>,
    ends: Vec<u32>,
}

impl Links {
    fn with_capacity(nodes: usize) -> Links {
        Links { neighbours: Vec::with_capacity(6 * nodes), ends: Vec::with_capacity(nodes) }
    }

    #[inline(always)]
    fn add(&mut self, neighbours: impl Iterator<Item = u16>) {
        neighbours.for_each(|neighbour| self.neighbours.push(neighbour));
        self.ends.push(self.neighbours.len() as u32);
    }

    #[inline(always)]
    pub fn of(&self, node: usize) -> &[u16] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.neighbours[start as usize..self.ends[node] as usize]
    }

    pub fn nodes(&self) -> usize {
        self.ends.len()
    }
}

/// The free cells and the live sets, each numbered in ascending order.
#[derive(Clone)]
pub struct Graph {
    pub cells_of_set: Links,
    pub sets_of_cell: Links,
    /// The other sets with which a set shares two cells, so that one pair could serve both.
    pub overlaps: Links,
}

impl<const C: usize, const S: usize> Field<C, S> {
    #[inline(always)]
    pub fn graph(&self, rest: Rest<C, S>) -> Graph {
        let (mut cell_numbers, mut set_numbers) = ([0; MAX_CELLS], [0; 2 * MAX_CELLS]);
        rest.free.zip(0..).for_each(|(cell, number)| cell_numbers[cell] = number);
        rest.live.zip(0..).for_each(|(set, number)| set_numbers[set] = number);
        let [mut cells_of_set, mut sets_of_cell, mut overlaps] =
            [rest.live.len(), rest.free.len(), rest.live.len()].map(Links::with_capacity);
        for set in rest.live {
            let twice = self.with_two_of(self.left_of(set, rest));
            cells_of_set.add(self.left_of(set, rest).map(|cell| cell_numbers[cell]));
            overlaps.add((twice & (rest.live - Bits::of(set))).map(|other| set_numbers[other]));
        }
        for cell in rest.free {
            sets_of_cell.add((self.through[cell] & rest.live).map(|set| set_numbers[set]));
        }
        Graph { cells_of_set, sets_of_cell, overlaps }
    }
}
