//! How often each move has lately been enough to settle a node, wherever in the tree.

use crate::tactics::Spot;

/// The credit of a move that always does.
pub const FULL: i32 = 1024;
/// Spots that lie so far apart share their credit.
const SPOTS: usize = 1024;

pub struct History([[i16; 2]; SPOTS]);

impl History {
    pub fn new() -> History {
        History([[0; 2]; SPOTS])
    }

    /// From `-FULL` to `FULL`.
    pub fn credit(&self, spot: Spot, side: usize) -> i32 {
        self.0[usize::from(spot) % SPOTS][side].into()
    }

    /// Moves its credit so much of the way to `FULL`, or with a negative `step` to `-FULL`.
    pub fn note(&mut self, spot: Spot, side: usize, step: i32) {
        let credit = self.credit(spot, side);
        self.0[usize::from(spot) % SPOTS][side] =
            (credit + step - credit * step.abs() / FULL) as i16;
    }
}
