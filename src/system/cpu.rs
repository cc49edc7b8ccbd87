//! Running a loop with the processor's vector and bit-counting instructions, where it has them.
#![allow(unsafe_code)]

/// Whether it has AVX2, BMI1, BMI2 and POPCNT.
#[inline]
pub fn has_vectors() -> bool {
    #[cfg(test)]
    if IS_PORTABLE.get() {
        return false;
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
    }
    false
}

/// Runs `work`, which is compiled twice. Only code that is inlined into it gains.
#[inline]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_vectors() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn vector<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: all four features have just been found.
        return unsafe { vector(work) };
    }
    work()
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
