//! Running a loop with the processor's vector and bit-counting instructions, where it has them.
#![allow(unsafe_code)]

/// Runs `work`, which is compiled twice. Only code that is inlined into it gains.
#[inline]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn vector<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: all three features have just been found.
        return unsafe { vector(work) };
    }
    work()
}
