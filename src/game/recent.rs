//! A position of a game with vanishing marks, on up to 32 cells, in two words.

use super::{Cell, Mark, Position, Rules, bits};

/// One side's marks in order of age: five bits each, the newest lowest, under a leading 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Queue(u64);

impl Queue {
    pub const EMPTY: Queue = Queue(1);
    const CAPACITY: usize = 11;

    pub fn len(self) -> usize {
        self.0.ilog2() as usize / 5
    }

    /// The bits of its cells, the oldest first.
    pub fn bits(self) -> impl Iterator<Item = usize> {
        (0..self.len()).rev().map(move |age| (self.0 >> (5 * age) & 31) as usize)
    }

    pub fn mask(self) -> u32 {
        self.bits().map(|bit| 1 << bit).sum()
    }

    #[must_use]
    pub fn with_newest(self, bit: usize) -> Queue {
        Queue(self.0 << 5 | bit as u64)
    }

    /// No more than its newest so many marks.
    #[must_use]
    pub fn newest(self, count: usize) -> Queue {
        let top = 1 << (5 * count.min(self.len()));
        Queue(self.0 & (top - 1) | top)
    }

    /// As it was a move ago, if the mark that has gone since was at `bit`.
    #[must_use]
    pub fn before(self, bit: usize) -> Queue {
        let oldest = 5 * (self.len() - 1);
        Queue((32 | bit as u64) << oldest | self.0 >> 5 & ((1 << oldest) - 1))
    }
}

impl FromIterator<usize> for Queue {
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Queue {
        bits.into_iter().fold(Queue::EMPTY, Queue::with_newest)
    }
}

/// The marks of the side to move and of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recent {
    pub mover: Queue,
    pub waiter: Queue,
}

impl Recent {
    pub const EMPTY: Recent = Recent { mover: Queue::EMPTY, waiter: Queue::EMPTY };

    /// The marks that a side keeps, if the positions of a game fit.
    pub fn limit(rules: Rules) -> Option<usize> {
        rules.marks().filter(|&marks| marks <= Queue::CAPACITY && rules.grid().area() <= 32)
    }

    /// Each position of a game, from the empty board on. Its rules have this `limit`.
    pub fn along(game: &Position, limit: usize) -> Vec<Recent> {
        let mut all = vec![Recent::EMPTY];
        game.history().iter().for_each(|&cell| all.push(all[all.len() - 1].after(cell, limit)));
        all
    }

    /// The same marks with `mover` to move, and with no history before them.
    pub fn position(self, rules: Rules, mover: Mark) -> Position {
        let is_mover_first = self.mover.len() == self.waiter.len();
        let [first, second] =
            if is_mover_first { [self.mover, self.waiter] } else { [self.waiter, self.mover] };
        let mut position = Position::new(rules, if is_mover_first { mover } else { mover.other() });
        let mut replies = second.bits();
        for bit in first.bits().flat_map(|bit| [Some(bit), replies.next()]).flatten() {
            position.advance(Cell::from_index(bit));
        }
        position
    }

    #[must_use]
    pub fn after(self, cell: Cell, limit: usize) -> Recent {
        Recent { mover: self.waiter, waiter: self.mover.with_newest(cell.index()).newest(limit) }
    }

    /// The cells of `board` that have no mark, ascending.
    pub fn free(self, board: u32) -> impl Iterator<Item = Cell> + Clone {
        bits(board & !(self.mover.mask() | self.waiter.mask())).map(Cell::from_index)
    }
}
