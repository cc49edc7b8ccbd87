//! A set of small numbers in `N` words.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const CAPACITY: usize = 64 * N;
    pub const NONE: Self = Bits([0; N]);
    pub const ALL: Self = Bits([!0; N]);

    #[inline(always)]
    pub fn of(member: usize) -> Self {
        Bits(std::array::from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    /// Itself or nothing, without a branch.
    #[inline(always)]
    pub fn when(self, is_kept: bool) -> Self {
        Bits(self.0.map(|word| word * u64::from(is_kept)))
    }

    #[inline(always)]
    pub fn has(self, member: usize) -> bool {
        self.0[member / 64 % N] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::NONE
    }
}

/// Its members, ascending.
impl<const N: usize> Iterator for Bits<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        for (index, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let lowest = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(64 * index + lowest);
            }
        }
        None
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::NONE, |set, member| set | Self::of(member))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $trait for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for (word, $b) in self.0.iter_mut().zip(other.0) {
                    let $a = *word;
                    *word = $word;
                }
                self
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(BitXor, bitxor, |a, b| a ^ b);
operator!(Sub, sub, |a, b| a & !b);
