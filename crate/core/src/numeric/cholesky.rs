use super::vector::at_least;
use alloc::vec::Vec;

/// The factors L D Lᵀ of a small positive definite matrix. Refactoring reuses the storage, so that a
/// learner can afford it at every step.
#[derive(Clone, Debug, Default)]
pub struct Cholesky {
    /// Row-major. Above the diagonal is Lᵀ, and on it the reciprocals of D.
    factors: Vec<f64>,
}

// Each method takes the size from its arguments and is inlined, so that a constant size unrolls its loops.
impl Cholesky {
    /// Factors `matrix + ridge * I`, for a row-major positive semidefinite matrix and a ridge above 0.
    #[inline(always)]
    pub fn factor(&mut self, size: usize, matrix: &[f64], ridge: f64) {
        self.factors.resize(size * size, 0.0);
        let (factors, matrix) = (&mut self.factors[..size * size], &matrix[..size * size]);
        for index in 0..size {
            let (above, row) = factors.split_at_mut(index * size);
            let row = &mut row[index..size];
            row.iter_mut().zip(&matrix[index * (size + 1)..]).for_each(|(cell, value)| *cell = *value);
            for earlier in 0..index {
                // Row `earlier` holds D Lᵀ from here on, and each entry becomes Lᵀ once it has been used.
                let factor = above[earlier * size + index] * above[earlier * (size + 1)];
                let rest = &mut above[earlier * size + index..(earlier + 1) * size];
                row.iter_mut().zip(&*rest).for_each(|(cell, value)| *cell -= factor * value);
                rest[0] = factor;
            }
            // No true pivot is below the ridge, but rounding can take a computed one there.
            row[0] = 1.0 / at_least(row[0] + ridge, ridge);
        }
    }

    /// Replaces `values` by the x for which `(matrix + ridge * I) x = values`.
    #[inline(always)]
    pub fn solve(&self, values: &mut [f64]) {
        self.divide_lower(values);
        let size = values.len();
        for index in (0..size).rev() {
            let (row, later) = (self.row(size, index), (index + 1..size).rev());
            values[index] =
                later.fold(values[index] * row[index], |value, later| value - row[later] * values[later]);
        }
    }

    /// `values <- L⁻¹ values`.
    #[inline(always)]
    pub fn divide_lower(&self, values: &mut [f64]) {
        let size = values.len();
        for index in 1..size {
            let earlier = self.factors[..size * size].chunks_exact(size).zip(&values[..index]);
            values[index] = earlier.fold(values[index], |value, (row, known)| value - row[index] * known);
        }
    }

    /// `values <- L values`.
    pub fn multiply_lower(&self, values: &mut [f64]) {
        let size = values.len();
        for index in (0..size).rev() {
            let (row, value) = (self.row(size, index), values[index]);
            (index + 1..size).for_each(|later| values[later] += value * row[later]);
        }
    }

    /// `values <- Lᵀ values`.
    #[inline(always)]
    pub fn multiply_upper(&self, values: &mut [f64]) {
        let size = values.len();
        for index in 0..size {
            let row = self.row(size, index);
            values[index] =
                (index + 1..size).fold(values[index], |value, later| value + row[later] * values[later]);
        }
    }

    #[inline(always)]
    fn row(&self, size: usize, index: usize) -> &[f64] {
        &self.factors[..size * size][index * size..][..size]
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
