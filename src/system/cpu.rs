//! Running a loop with the processor's vector and bit-counting instructions, where it has them.

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

/// Which instructions may be used. Only [`accelerated`] can turn the vector ones on.
#[derive(Clone, Copy)]
pub struct Cpu {
    has_bmi2: bool,
}

/// Runs `work`, which is compiled with and without them. Only code that is inlined into it gains.
#[inline]
pub fn accelerated<T>(work: impl FnOnce(Cpu) -> T) -> T {
    #[multiversion(targets(
        "x86_64+avx512f+avx512vl+avx512bw+bmi1+bmi2+popcnt",
        "x86_64+avx2+bmi1+bmi2+popcnt"
    ))]
    fn fastest<T, F: FnOnce(Cpu) -> T>(work: F) -> T {
        work(Cpu { has_bmi2: target_cfg_f!(target_feature = "bmi2") })
    }
    #[cfg(test)]
    if IS_PORTABLE.get() {
        return work(Cpu::PORTABLE);
    }
    fastest(work)
}

#[allow(unsafe_code)]
impl Cpu {
    pub const PORTABLE: Cpu = Cpu { has_bmi2: false };

    /// `pdep`: spreads the low bits of `bits` over the set bits of `mask`.
    #[inline(always)]
    pub fn deposit(self, mut bits: u32, mut mask: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.has_bmi2 {
            // SAFETY: the processor has been found to have BMI2.
            return unsafe { std::arch::x86_64::_pdep_u32(bits, mask) };
        }
        let mut result = 0;
        while bits != 0 {
            result |= mask & mask.wrapping_neg() & (bits & 1).wrapping_neg();
            mask &= mask.wrapping_sub(1);
            bits >>= 1;
        }
        result
    }

    /// Gives each four bits a byte.
    #[inline(always)]
    pub fn spread_nibbles(self, bits: u16) -> u32 {
        if self.has_bmi2 {
            return self.deposit(bits.into(), 0x0f0f_0f0f);
        }
        let halves = (u32::from(bits) | u32::from(bits) << 8) & 0x00ff_00ff;
        (halves | halves << 4) & 0x0f0f_0f0f
    }

    /// `pext`: gathers the bits of `bits` that `mask` selects into the low bits.
    #[inline(always)]
    pub fn extract(self, bits: u32, mask: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.has_bmi2 {
            // SAFETY: as above.
            return unsafe { std::arch::x86_64::_pext_u32(bits, mask) };
        }
        let (mut left, mut result) = (bits & mask, 0);
        while left != 0 {
            let lowest = left & left.wrapping_neg();
            result |= 1 << (mask & (lowest - 1)).count_ones();
            left ^= lowest;
        }
        result
    }
}

#[cfg(test)]
thread_local!(static IS_PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

/// Runs `work` on this thread without the vector instructions and with them.
#[cfg(test)]
pub fn both_ways<T>(work: impl Fn() -> T) -> [T; 2] {
    [true, false].map(|is_portable| {
        IS_PORTABLE.set(is_portable);
        work()
    })
}
