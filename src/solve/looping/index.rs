//! Where a position with vanishing marks lives in its layer.
//!
//! There is a layer for each number of marks on the board. Its rows are the waiting side's queues
//! that are least among their images, and its columns rank the other queue among the free cells.

use crate::game::{Cell, Queue, Recent, bits};

pub struct Index {
    cells: usize,
    /// For each symmetry, the image of each cell.
    images: Vec<Vec<Cell>>,
    /// By length.
    rows: Vec<Vec<Queue>>,
    /// By length and rank: a queue's row, and a bit for each symmetry that takes it there.
    places: Vec<Vec<(u32, u8)>>,
}

/// The ways to put so many marks on so many cells, in order of age.
pub fn arrangements(cells: usize, marks: usize) -> usize {
    (cells + 1 - marks..=cells).product()
}

impl Index {
    pub fn new(cells: usize, limit: usize, images: Vec<Vec<Cell>>) -> Index {
        let mut index = Index { cells, images, rows: Vec::new(), places: Vec::new() };
        for length in 0..=limit {
            let (mut rows, mut places) = (Vec::new(), Vec::<(u32, u8)>::new());
            for rank in 0..arrangements(cells, length) {
                let queue = index.queue(rank, length, 0);
                let ranks = (0..index.images.len()).map(|s| index.rank(queue, s, 0));
                let least = ranks.clone().min().unwrap_or(rank);
                let ways = ranks.enumerate().map(|(s, image)| u8::from(image == least) << s).sum();
                let row = places.get(least).map_or(rows.len() as u32, |place| place.0);
                rows.extend((least == rank).then_some(queue));
                places.push((row, ways));
            }
            index.rows.push(rows);
            index.places.push(places);
        }
        index
    }

    /// The place of a queue's image among all queues of its length outside the `taken` cells.
    #[inline]
    fn rank(&self, queue: Queue, symmetry: usize, mut taken: u32) -> usize {
        queue.bits().fold(0, |rank, bit| {
            let image = self.images[symmetry][bit].index();
            let (free, below) =
                (self.cells - taken.count_ones() as usize, taken & ((1 << image) - 1));
            taken |= 1 << image;
            rank * free + image - below.count_ones() as usize
        })
    }

    /// The queue with that place.
    fn queue(&self, mut rank: usize, length: usize, mut taken: u32) -> Queue {
        let free = self.cells - taken.count_ones() as usize;
        let next = |placed: usize| {
            let later = arrangements(free - placed - 1, length - placed - 1);
            let bit = bits(!taken).nth(rank / later).unwrap_or(0);
            (rank, taken) = (rank % later, taken | 1 << bit);
            bit
        };
        (0..length).map(next).collect()
    }

    fn columns(&self, marks: usize) -> usize {
        arrangements(self.cells - marks.div_ceil(2), marks / 2)
    }

    /// The addresses in the layer with so many marks.
    pub fn size(&self, marks: usize) -> usize {
        self.rows[marks.div_ceil(2)].len() * self.columns(marks)
    }

    /// The same for all of a position's images.
    #[inline]
    pub fn address(&self, Recent { mover, waiter }: Recent) -> usize {
        let (row, ways) = self.places[waiter.len()][self.rank(waiter, 0, 0)];
        let taken = self.rows[waiter.len()][row as usize].mask();
        let column = bits(ways).map(|symmetry| self.rank(mover, symmetry, taken)).min();
        row as usize * self.columns(mover.len() + waiter.len()) + column.unwrap_or(0)
    }

    /// The waiting side's marks at an address.
    pub fn waiter(&self, marks: usize, address: usize) -> Queue {
        self.rows[marks.div_ceil(2)][address / self.columns(marks)]
    }

    /// A position that has this address, unless one of its images has a lower one.
    pub fn position(&self, marks: usize, address: usize) -> Recent {
        let waiter = self.waiter(marks, address);
        Recent {
            mover: self.queue(address % self.columns(marks), marks / 2, waiter.mask()),
            waiter,
        }
    }

    /// How many different images a position has.
    pub fn orbit(&self, position: Recent) -> usize {
        let keeps = |images: &&Vec<Cell>| {
            position
                .mover
                .bits()
                .chain(position.waiter.bits())
                .all(|bit| images[bit].index() == bit)
        };
        self.images.len() / self.images.iter().filter(keeps).count()
    }
}
