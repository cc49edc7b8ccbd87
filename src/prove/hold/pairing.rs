//! Looking for disjoint pairs of cells such that every live set holds one.

use super::bits::Bits;
use super::field::{Field, Pairs, Rest};

/// The pairs that are tried before the search goes on without a pairing.
const PATIENCE: usize = 150;
/// The most ways to pair one set that are tried.
const WAYS: usize = 10;

struct Level<const C: usize, const S: usize> {
    rest: Rest<C, S>,
    /// The pairs still to try for one set with their merits, the best last.
    ways: [(i16, u8, u8); WAYS],
    left: usize,
}

impl<const C: usize, const S: usize> Field<C, S> {
    /// Pairs the tightest set first, and backs up from a dead end. It spares `shunned` cells.
    #[inline(always)]
    pub fn pairing(&self, whole: Rest<C, S>, shunned: Bits<C>) -> Option<Pairs<C, S>> {
        let mut levels: Vec<Level<C, S>> = Vec::with_capacity(whole.free.len() / 2 + 1);
        let mut rest = whole;
        for _ in 0..PATIENCE.max(whole.live.len() + 1) {
            if rest.live.is_empty() {
                let mut found = Pairs { pairs: Vec::with_capacity(levels.len()), ..Pairs::NONE };
                for level in &levels {
                    let (_, a, b) = level.ways[level.left];
                    found.add(self, a.into(), b.into());
                }
                return Some(found);
            }
            levels.push(self.ways_to_pair(rest, shunned));
            while levels.pop_if(|level| level.left == 0).is_some() {}
            let level = levels.last_mut()?;
            level.left -= 1;
            let (_, a, b) = level.ways[level.left];
            let (a, b) = (usize::from(a), usize::from(b));
            rest.free = level.rest.free - Bits::of(a) - Bits::of(b);
            rest.live = level.rest.live - (self.through[a] & self.through[b]);
        }
        None
    }

    #[inline(always)]
    fn ways_to_pair(&self, rest: Rest<C, S>, shunned: Bits<C>) -> Level<C, S> {
        let mut level = Level { rest, ways: [(0, 0, 0); WAYS], left: 0 };
        // The sets with more than 0, 1, 2, 3 and 4 free cells.
        let mut more_than = [Bits::NONE; 5];
        for cell in rest.free {
            for size in (1..5).rev() {
                let grown = more_than[size - 1] & self.through[cell];
                more_than[size] = more_than[size] | grown;
            }
            more_than[0] = more_than[0] | self.through[cell];
        }
        let [_, _, two, three, four] = more_than.map(|larger| rest.live - larger);
        let Some(set) = [two, three, four, rest.live].into_iter().find_map(|mut sets| sets.next())
        else {
            return level;
        };
        let mut cells = self.left_of(set, rest);
        while let Some(a) = cells.next() {
            for b in cells {
                let served = self.through[a] & self.through[b] & rest.live;
                let robbed = (self.through[a] ^ self.through[b]) & rest.live;
                if (robbed & two).is_empty() {
                    let cost = 10 * robbed.len()
                        + 2 * (robbed & three).len()
                        + 4 * (usize::from(shunned.has(a)) + usize::from(shunned.has(b)));
                    level.insert((200 * served.len() as i16 - cost as i16, a as u8, b as u8));
                }
            }
        }
        level
    }
}

impl<const C: usize, const S: usize> Level<C, S> {
    #[inline(always)]
    fn insert(&mut self, way: (i16, u8, u8)) {
        if self.left == WAYS {
            if way <= self.ways[0] {
                return;
            }
            self.ways.rotate_left(1);
            self.left -= 1;
        }
        let mut place = self.left;
        while place > 0 && self.ways[place - 1].0 > way.0 {
            self.ways[place] = self.ways[place - 1];
            place -= 1;
        }
        self.ways[place] = way;
        self.left += 1;
    }
}
