//! Short rows of numbers, for the searches' networks. Every machine adds them in the same order,
//! and so gets the same result.

/// Weights are kept in files as little-endian `i16`s, with so many to 1.
const UNIT: f32 = 256.0;

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], scale: f32) {
    for lane in 0..N {
        sum[lane] += row[lane] * scale;
    }
}

#[inline(always)]
pub fn add_product<const N: usize>(sum: &mut [f32; N], a: &[f32; N], b: &[f32; N]) {
    for lane in 0..N {
        sum[lane] += a[lane] * b[lane];
    }
}

/// `N` is a multiple of 8.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        add_product(&mut sums, a, b);
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// Cuts off what is below zero.
#[inline(always)]
pub fn rectify<const N: usize>(row: &mut [f32; N]) {
    for lane in row {
        *lane = if *lane > 0.0 { *lane } else { 0.0 };
    }
}

pub fn read<'a>(weights: impl Iterator<Item = &'a mut f32>, bytes: &[u8]) {
    for (weight, bytes) in weights.zip(bytes.as_chunks().0) {
        *weight = f32::from(i16::from_le_bytes(*bytes)) / UNIT;
    }
}

pub fn write<'a>(weights: impl Iterator<Item = &'a mut f32>) -> Vec<u8> {
    weights.flat_map(|weight| ((*weight * UNIT).round() as i16).to_le_bytes()).collect()
}
