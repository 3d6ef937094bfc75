//! Vectors of one fixed length in `f32`, for the recurrent network. Every sum has a fixed order.

use bytemuck::cast;
use wide::{f32x4, i32x4};

/// The length of a vector. Its 12 quads leave just enough of a processor's 16 vector registers for a product.
pub const UNITS: usize = 48;
const QUADS: usize = UNITS / 4;

/// A number for each unit, four to a quad.
pub type Units = [f32x4; QUADS];
pub const ZERO: Units = [f32x4::ZERO; QUADS];

/// A vector, from the value of each of its quads.
#[inline(always)]
pub fn by_quad(value: impl Fn(usize) -> f32x4) -> Units {
    let mut units = ZERO;
    for (quad, target) in units.iter_mut().enumerate() {
        *target = value(quad);
    }
    units
}

/// All the entries of some vectors, in order.
#[inline(always)]
pub fn entries(rows: &[Units]) -> &[f32] {
    bytemuck::cast_slice(rows)
}

#[inline(always)]
pub fn entries_mut(rows: &mut [Units]) -> &mut [f32] {
    bytemuck::cast_slice_mut(rows)
}

/// `target += source`.
#[inline(never)]
pub fn add(target: &mut [Units], source: &[Units]) {
    for (target, &source) in target.as_flattened_mut().iter_mut().zip(source.as_flattened()) {
        *target += source;
    }
}

/// Adds each row times its factor. The factors lie `stride` apart.
#[inline(never)]
pub fn add_rows(target: &mut Units, rows: &[Units], factors: &[f32], stride: usize) {
    let mut sum = *target;
    for (index, row) in rows.iter().enumerate() {
        let factor = f32x4::splat(factors[index * stride]);
        for (sum, &quad) in sum.iter_mut().zip(row) {
            *sum += factor * quad;
        }
    }
    *target = sum;
}

#[inline(always)]
pub fn dot(left: &Units, right: &Units) -> f32 {
    let third = |first: usize| {
        let product = |quad: usize| left[first + quad] * right[first + quad];
        (product(0) + product(1)) + (product(2) + product(3))
    };
    sum(third(0) + third(4) + third(8))
}

#[inline(always)]
pub fn sum(quad: f32x4) -> f32 {
    let [first, second, third, fourth] = quad.to_array();
    (first + third) + (second + fourth)
}

/// e^x within two parts in a million, with x held within ±30 so that no product of two is subnormal.
///
/// Rule: e^x = 2^n e^r, for the whole n nearest to x / ln 2, and Taylor's series for e^r.
#[inline(always)]
pub fn exp(x: f32x4) -> f32x4 {
    /// Adding this rounds to a whole number, which is left in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let x = x.fast_max(f32x4::splat(-30.0)).fast_min(f32x4::splat(30.0));
    let rounded = x * core::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * core::f32::consts::LN_2;
    let series = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]
        .into_iter()
        .fold(f32x4::splat(1.0 / 720.0), |sum, term: f32| sum * rest + term);
    cast(cast::<_, i32x4>(series) + (cast::<_, i32x4>(rounded) << 23))
}

/// Turns each x into 1 / (1 + e^-x).
#[inline(never)]
pub fn sigmoid(rows: &mut [Units]) {
    for quad in rows.as_flattened_mut() {
        *quad = f32x4::ONE / (exp(f32x4::ZERO - *quad) + 1.0);
    }
}
