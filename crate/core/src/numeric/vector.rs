//! Loops over slices, written so that they vectorise without reordering any sum.

use super::unrolled;
use alloc::vec::Vec;

/// Zeros, with a 1 at `index`.
pub fn unit_vector(size: usize, index: usize) -> Vec<f64> {
    (0..size).map(|other| f64::from(other == index)).collect()
}

/// The inner product, summed in four fixed lanes.
#[inline(always)]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let (left_chunks, left_rest) = left.as_chunks::<4>();
    let (right_chunks, right_rest) = right[..left.len()].as_chunks::<4>();
    let mut lanes = [0.0; 4];
    for (left, right) in left_chunks.iter().zip(right_chunks) {
        for lane in 0..4 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    let sum = (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
    left_rest.iter().zip(right_rest).fold(sum, |sum, (left, right)| sum + left * right)
}

/// A long sum is taken in eight fixed lanes.
#[inline(always)]
fn sum(values: &[f64]) -> f64 {
    const LONG: usize = 32;
    if values.len() < LONG {
        return values.iter().sum();
    }
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes =
        chunks.iter().fold([0.0; 8], |lanes, chunk| core::array::from_fn(|lane| lanes[lane] + chunk[lane]));
    lanes.iter().chain(rest).sum()
}

/// `target += factor * source`.
#[inline]
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target += factor * source;
    }
}

/// `values *= factor`.
#[inline]
pub fn scale(values: &mut [f64], factor: f64) {
    for value in values {
        *value *= factor;
    }
}

/// In wasm a fill of unknown length is a call into the browser, which costs more than a short one does.
#[inline]
pub fn clear(values: &mut [f64]) {
    unrolled!(size = values.len() => values[..size].fill(0.0));
}

/// The Euclidean length.
pub fn norm(values: &[f64]) -> f64 {
    libm::sqrt(dot(values, values))
}

/// Scales the values to add up to 1, and returns what they added up to before.
#[inline(always)]
pub fn normalise(values: &mut [f64]) -> f64 {
    let total = sum(values);
    scale(values, 1.0 / total);
    total
}

/// The larger of the two, and `floor` for a NaN. Unlike `f64::max` it is one instruction in wasm.
#[inline]
pub fn at_least(value: f64, floor: f64) -> f64 {
    if floor < value { value } else { floor }
}

/// The place of the largest value, and the first of equals.
pub fn argmax(values: impl IntoIterator<Item = f64>) -> usize {
    values
        .into_iter()
        .enumerate()
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map_or(0, |best| best.0)
}

/// Whether the values are probabilities that add up to 1, but for rounding. A NaN fails.
pub fn is_distribution(values: impl IntoIterator<Item = f64>) -> bool {
    let total = values.into_iter().try_fold(0.0, |total, value| (value >= 0.0).then_some(total + value));
    total.is_some_and(|total: f64| (total - 1.0).abs() < 1e-6)
}
