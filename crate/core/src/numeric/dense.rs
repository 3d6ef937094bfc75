//! The dense matrix that learners compute with.
//!
//! Without `std`, nalgebra 0.35 is slower natively at the learners' sizes: 1.5 to 1.8 times for a vector times a
//! matrix (13 times where nine weights in ten are zero), and 2 times or more for a Gram matrix. It also sums in
//! another order, which would change results. So it serves only the decompositions.

use super::vector::{add_scaled, dot};
use alloc::{vec, vec::Vec};

/// A row-major table of numbers with at least one column.
#[derive(Clone, Debug)]
pub struct Dense {
    width: usize,
    values: Vec<f64>,
}

impl Dense {
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { width, values: vec![0.0; height * width] }
    }

    pub fn from_fn(height: usize, width: usize, value: &dyn Fn(usize, usize) -> f64) -> Self {
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| value(row, column)));
        Self { width, values: cells.collect() }
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.width..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.values[row * self.width..][..self.width]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks_exact(self.width)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f64]> {
        self.values.chunks_exact_mut(self.width)
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.height(), &|row, column| self.row(column)[row])
    }

    /// `target += weights * self`, as far as `target` and `weights` reach. Zero weights cost nothing.
    pub fn add_rows(&self, weights: &[f64], target: &mut [f64]) {
        // Four rows at a time, so that the target is loaded and stored a quarter as often.
        let (mut waiting, mut count) = ([(0.0, &self.values[..0]); 4], 0);
        for (&weight, row) in weights.iter().zip(self.rows()).filter(|term| *term.0 != 0.0) {
            waiting[count] = (weight, &row[..target.len()]);
            count += 1;
            if count == 4 {
                let [first, second, third, fourth] = waiting;
                let terms = first.1.iter().zip(second.1).zip(third.1).zip(fourth.1);
                for (sum, (((one, two), three), four)) in target.iter_mut().zip(terms) {
                    *sum += (first.0 * one + second.0 * two) + (third.0 * three + fourth.0 * four);
                }
                count = 0;
            }
        }
        for &(weight, row) in &waiting[..count] {
            add_scaled(target, weight, row);
        }
    }

    /// `self += factor * leftᵀ * right`, as far as the vectors reach.
    pub fn add_outer(&mut self, factor: f64, left: &[f64], right: &[f64]) {
        for (row, &weight) in self.rows_mut().zip(left).filter(|term| *term.1 != 0.0) {
            add_scaled(row, factor * weight, right);
        }
    }

    /// `self * other`.
    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::zeros(self.height(), other.width);
        for (target, weights) in product.rows_mut().zip(self.rows()) {
            other.add_rows(weights, target);
        }
        product
    }

    /// `self * selfᵀ`: the inner products of the rows.
    pub fn gram(&self) -> Self {
        let size = self.height();
        let mut gram = Self::zeros(size, size);
        for (row, column) in (0..size).flat_map(|row| (0..=row).map(move |column| (row, column))) {
            let product = dot(self.row(row), self.row(column));
            gram.values[row * size + column] = product;
            gram.values[column * size + row] = product;
        }
        gram
    }
}
