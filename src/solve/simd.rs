//! Runs the solver's inner loops with AVX2 and BMI2 where the processor has them.
//!
//! Each loop is written once, over `pdep` and `pext`, and compiled twice. What is `unsafe` is
//! the calls into the twins that are compiled for those instructions.
#![allow(unsafe_code)]

use super::census::{self, Census};
use super::index::{Index, LANES};
use super::kernel::Job;

/// Which instructions may be used. Only [`Cpu::detect`] can turn the vector ones on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    vector: bool,
}

/// Defines a method that evaluates `$body` with the fastest `$deposit` and `$extract` there are.
macro_rules! twins {
    ($name:ident($($arg:ident: $type:ty),*) -> $result:ty, |$deposit:pat_param, $extract:pat_param| $body:expr) => {
        pub fn $name(self, $($arg: $type),*) -> $result {
            #[cfg(target_arch = "x86_64")]
            if self.vector {
                #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
                fn vector($($arg: $type),*) -> $result {
                    use std::arch::x86_64::{_pdep_u32, _pext_u32};
                    let $deposit = |bits: u32, mask: u32| _pdep_u32(bits, mask);
                    let $extract = |bits: u32, mask: u32| _pext_u32(bits, mask);
                    $body
                }
                // SAFETY: `vector` is set only after `detect` has found all four features.
                return unsafe { vector($($arg),*) };
            }
            let ($deposit, $extract) = (deposit, extract);
            $body
        }
    };
}

impl Cpu {
    #[cfg(test)]
    pub const PORTABLE: Cpu = Cpu { vector: false };

    pub fn detect() -> Cpu {
        Cpu { vector: crate::system::cpu::has_vectors() }
    }

    twins!(
        solve_block(job: &Job, block: usize, values: &mut [[u8; LANES]], scratch: &mut [[u8; LANES]]) -> (),
        |deposit, extract| job.solve_block(block, values, scratch, deposit, extract)
    );

    twins!(
        address(index: &Index, to_move: u32, waiting: u32) -> usize,
        |_, extract| index.locate(to_move, waiting, extract)
    );

    twins!(
        count_row(index: &Index, has_line: &[bool], ply: usize, row: u32) -> Census,
        |deposit, _| census::count_row(index, has_line, ply, row, deposit)
    );
}

/// `pdep`: spreads the low bits of `bits` over the set bits of `mask`.
pub fn deposit(mut bits: u32, mut mask: u32) -> u32 {
    let mut result = 0;
    while bits != 0 {
        result |= mask & mask.wrapping_neg() & (bits & 1).wrapping_neg();
        mask &= mask.wrapping_sub(1);
        bits >>= 1;
    }
    result
}

/// `pext`: gathers the bits of `bits` that `mask` selects into the low bits.
fn extract(bits: u32, mask: u32) -> u32 {
    let below = |bit: usize| (mask & ((1 << bit) - 1)).count_ones();
    crate::game::bits(bits & mask).fold(0, |result, bit| result | 1 << below(bit))
}
