//! What a board keeps up to date about its empty squares, so that the search need not scan them.

use super::weights::{Kind, Profile};

/// Sums over the empty squares, for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub worth: [[i32; 2]; 2],
    pub threats: [[i16; 8]; 2],
}

/// A count of one for each threat. Adding a whole row takes one vector instruction.
static ONE_OF: [[i16; 8]; 8] = {
    let (mut rows, mut threat) = ([[0; 8]; 8], 0);
    while threat < 8 {
        rows[threat][threat] = 1;
        threat += 1;
    }
    rows
};

impl Totals {
    /// Counts a square as `new` in place of `old`.
    #[inline(always)]
    pub fn replace(&mut self, side: usize, old: &Profile, new: &Profile) {
        let (gone, come) = (&ONE_OF[old.threat as usize], &ONE_OF[new.threat as usize]);
        for threat in 0..8 {
            self.threats[side][threat] += come[threat] - gone[threat];
        }
        for turn in 0..2 {
            self.worth[side][turn] += i32::from(new.worth[turn]) - i32::from(old.worth[turn]);
        }
    }
}

/// 64 squares: a word for each [`Kind`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stretch([u64; 4]);

/// For each set of kinds, as bits, a full word for those that are in it.
static FULL: [[u64; 4]; 16] = {
    let (mut rows, mut place) = ([[0; 4]; 16], 0);
    while place < 64 {
        rows[place / 4][place % 4] = u64::MAX * ((place as u64 / 4) >> (place % 4) & 1);
        place += 1;
    }
    rows
};

impl Stretch {
    #[inline(always)]
    pub fn get(&self, kind: Kind) -> u64 {
        self.0[kind as usize]
    }

    /// Gives a square the kinds that it has by X's shapes and by O's.
    #[inline(always)]
    pub fn set(&mut self, bit: usize, [x, o]: [u8; 2]) {
        // Adding its lowest bit again moves that to O's place.
        let (words, full) = (self.0, FULL[usize::from(x | (o + (o & 1))) % 16]);
        self.0 = std::array::from_fn(|kind| words[kind] ^ (words[kind] ^ full[kind]) & 1 << bit);
    }
}
