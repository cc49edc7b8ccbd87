//! Which cells to try first. The size of a proof hangs on this; its truth does not.
//! The numbers were fitted to give small proofs with five in a row.

use super::bits::Bits;
use super::field::{Field, MAX_CELLS, Rest};

/// By a set's free cells: what it is worth to the attacker,
const APPEAL: [f32; 9] = [0.0, 20.0, 9.6, 5.84, 2.95, 1.63, 0.9, 0.5, 0.27];
/// how much it adds to the danger of a set that it crosses,
const SUPPORT: [f32; 9] = [0.0, 10.0, 2.92, 1.36, 1.2, 1.0, 0.7, 0.45, 0.3];
/// and how urgent it is to block.
const URGENCY: [f32; 9] = [0.0, 10.0, 9.58, 2.61, 1.6, 1.0, 0.6, 0.36, 0.22];
/// The danger of a set that nothing crosses, of two crossings in different cells, and in one.
const ALONE: f32 = 5.1;
const APART: f32 = 0.0044;
const TOGETHER: f32 = 0.0004;

/// A merit for each cell of a field.
pub struct Merits([f32; MAX_CELLS]);

impl Merits {
    pub fn best<const C: usize>(&self, among: Bits<C>) -> Option<usize> {
        among.max_by(|&a, &b| self.0[a].total_cmp(&self.0[b]))
    }
}

impl<const C: usize, const S: usize> Field<C, S> {
    #[inline(always)]
    fn sums(&self, rest: Rest<C, S>, by_size: &[f32; 9]) -> Merits {
        let mut sums = [0.0; MAX_CELLS];
        for set in rest.live {
            let left = self.left_of(set, rest);
            let weight = by_size[left.len().min(8)];
            left.for_each(|cell| sums[cell] += weight);
        }
        Merits(sums)
    }

    #[inline(always)]
    pub fn attacks(&self, rest: Rest<C, S>) -> Merits {
        self.sums(rest, &APPEAL)
    }

    /// A block is worth the danger of the sets that it ends. A set is dangerous where others cross it.
    #[inline(always)]
    pub fn defences(&self, rest: Rest<C, S>) -> Merits {
        let (Merits(support), mut merits) = (self.sums(rest, &SUPPORT), [0.0; MAX_CELLS]);
        for set in rest.live {
            let left = self.left_of(set, rest);
            let size = left.len().min(8);
            let crossing = |cell: usize| support[cell] - SUPPORT[size];
            let (all, squares) =
                left.map(crossing).fold((0.0, 0.0), |(a, s), c| (a + c, s + c * c));
            for cell in left {
                let (all, squares) = (all - crossing(cell), squares - crossing(cell).powi(2));
                merits[cell] += URGENCY[size]
                    * (ALONE + all + APART * (all * all - squares) + TOGETHER * squares);
            }
        }
        Merits(merits)
    }
}
