//! What a board keeps up to date about its empty squares, so that the search need not scan them.

use super::shape::Threat;
use super::weights::Profile;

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

/// 64 squares, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stretch {
    /// Where either side would build on a line.
    pub active: u64,
    /// Where either would make a three, or build on two lines.
    pub sharp: u64,
    /// Where each side would make a four or better.
    pub forcing: [u64; 2],
}

impl Stretch {
    #[inline(always)]
    pub fn set(&mut self, bit: usize, threats: [Threat; 2], is_sharp: bool) {
        let put =
            |word: &mut u64, is_set: bool| *word = *word & !(1 << bit) | u64::from(is_set) << bit;
        put(&mut self.active, (threats[0] as u8 | threats[1] as u8) != 0);
        put(&mut self.sharp, is_sharp);
        put(&mut self.forcing[0], threats[0] >= Threat::Four);
        put(&mut self.forcing[1], threats[1] >= Threat::Four);
    }
}
