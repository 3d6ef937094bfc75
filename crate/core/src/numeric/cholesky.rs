use super::vector::at_least;
use alloc::vec::Vec;

/// The factors L D Lᵀ of a small positive definite matrix. Refactoring reuses the storage, so that a
/// learner can afford it at every step.
#[derive(Clone, Debug, Default)]
pub struct Cholesky {
    size: usize,
    /// Row-major. Above the diagonal is Lᵀ, and on it the reciprocals of D.
    factors: Vec<f64>,
}

impl Cholesky {
    /// Factors `matrix + ridge * I`, for a row-major positive semidefinite matrix and a ridge above 0.
    pub fn factor(&mut self, size: usize, matrix: &[f64], ridge: f64) {
        self.size = size;
        self.factors.clear();
        self.factors.extend_from_slice(matrix);
        for index in 0..size {
            let (above, below) = self.factors.split_at_mut((index + 1) * size);
            let pivot_row = &mut above[index * size..];
            // No true pivot is below the ridge, but rounding can take a computed one there.
            let reciprocal = 1.0 / at_least(pivot_row[index] + ridge, ridge);
            pivot_row[index] = reciprocal;
            for (row, later) in below.chunks_exact_mut(size).zip(index + 1..size) {
                let factor = pivot_row[later] * reciprocal;
                for column in later..size {
                    row[column] -= factor * pivot_row[column];
                }
                pivot_row[later] = factor;
            }
        }
    }

    /// Replaces `values` by the x for which `(matrix + ridge * I) x = values`.
    pub fn solve(&self, values: &mut [f64]) {
        let size = self.size;
        let values = &mut values[..size];
        for index in 0..size {
            let (row, value) = (&self.factors[index * size..][..size], values[index]);
            for later in index + 1..size {
                values[later] -= value * row[later];
            }
            values[index] = value * row[index];
        }
        for index in (0..size).rev() {
            let row = &self.factors[index * size..][..size];
            let later = (index + 1..size).rev();
            values[index] = later.fold(values[index], |value, later| value - row[later] * values[later]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solves_a_worked_system() {
        // With the ridge the matrix is [4 2 0; 2 5 1; 0 1 3], which takes (1, -2, 3) to (0, -5, 7).
        let mut cholesky = Cholesky::default();
        cholesky.factor(3, &[3.0, 2.0, 0.0, 2.0, 4.0, 1.0, 0.0, 1.0, 2.0], 1.0);
        let mut values = [0.0, -5.0, 7.0];
        cholesky.solve(&mut values);
        for (found, expected) in values.into_iter().zip([1.0, -2.0, 3.0]) {
            assert!((found - expected).abs() < 1e-14, "{values:?}");
        }
    }
}
