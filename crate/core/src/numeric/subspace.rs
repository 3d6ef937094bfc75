//! The largest singular values of a matrix, by randomised subspace iteration (Halko, Martinsson and Tropp 2011).

use super::vector::dot;
use super::{Basis, Dense, Rng, Svd, svd};
use alloc::{vec, vec::Vec};

/// A few more directions than are wanted make those converge sooner.
const SPARE_DIRECTIONS: usize = 8;

pub struct Subspace {
    matrix: Dense,
    transposed: Dense,
    /// Orthonormal, and ever closer to the span of the leading right singular vectors.
    directions: Basis,
}

fn combination(rows: &Dense, weights: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; rows.width()];
    rows.add_rows(weights, &mut sum);
    sum
}

fn images(vectors: &[Vec<f64>], matrix: &Dense) -> Vec<Vec<f64>> {
    vectors.iter().map(|vector| combination(matrix, vector)).collect()
}

fn span(vectors: Vec<Vec<f64>>) -> Basis {
    let mut basis = Basis::default();
    for vector in vectors {
        basis.extend(vector);
    }
    basis
}

impl Subspace {
    /// The matrix has at least one row.
    pub fn new(matrix: Dense, wanted: usize, rng: &mut Rng) -> Self {
        let count = (wanted + SPARE_DIRECTIONS).min(matrix.height()).min(matrix.width());
        let random: Vec<Vec<f64>> =
            (0..count).map(|_| (0..matrix.height()).map(|_| rng.unit() - 0.5).collect()).collect();
        Self { directions: span(images(&random, &matrix)), transposed: matrix.transposed(), matrix }
    }

    pub fn iterate(&mut self) {
        let left = span(images(self.directions.vectors(), &self.transposed));
        self.directions = span(images(left.vectors(), &self.matrix));
    }

    pub fn singular(&self) -> Svd {
        let right = self.directions.vectors();
        let images = images(right, &self.transposed);
        let left = span(images.clone());
        let left = left.vectors();
        let small = |row: usize, column: usize| dot(&left[row], &images[column]);
        let Some(parts) = svd(left.len(), right.len(), &small) else { return Svd::default() };
        let rotated = |vectors: &[Vec<f64>], rotation: &[Vec<f64>]| {
            let rows = Dense::from_fn(vectors.len(), vectors[0].len(), &|row, column| vectors[row][column]);
            rotation.iter().map(|weights| combination(&rows, weights)).collect()
        };
        Svd { left: rotated(left, &parts.left), right: rotated(right, &parts.right), values: parts.values }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_leading_values_of_the_full_decomposition() {
        let mut rng = Rng::from_word(5);
        let cells: Vec<f64> = (0..60 * 40).map(|cell| (rng.unit() - 0.5) * 0.7f64.powi(cell % 40)).collect();
        let expected = svd(60, 40, &|row, column| cells[row * 40 + column]).unwrap().values;
        let matrix = Dense::from_fn(60, 40, &|row, column| cells[row * 40 + column]);
        let mut subspace = Subspace::new(matrix.clone(), 5, &mut rng);
        (0..2).for_each(|_| subspace.iterate());
        let Svd { values, left, right } = subspace.singular();
        for index in 0..5 {
            assert!((values[index] - expected[index]).abs() < 1e-9);
            assert!((dot(&combination(&matrix, &left[index]), &right[index]) - expected[index]).abs() < 1e-9);
        }
    }

    #[test]
    fn constant_matrices_have_one_value_or_none() {
        let values = |cell: f64| {
            Subspace::new(Dense::from_fn(3, 5, &|_, _| cell), 3, &mut Rng::from_word(1)).singular().values
        };
        assert!(values(0.0).is_empty());
        assert!(matches!(values(1.0)[..], [value] if (value - 15f64.sqrt()).abs() < 1e-12));
    }
}
