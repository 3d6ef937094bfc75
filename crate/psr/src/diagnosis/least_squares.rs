//! Least squares from second moments, for columns that may depend on each other.

use psr_core::numeric::Matrix;
use psr_core::numeric::vector::{add_scaled, dot, norm, scale, unit_vector};

/// A column depends on the earlier ones when no more than this share of its length lies outside their span.
const DEPENDENT: f64 = 1e-7;

/// One vector u of a basis that is orthonormal under moments C: uᵀ C u = 1.
pub(super) struct Direction {
    pub vector: Vec<f64>,
    /// C u.
    pub weighted: Vec<f64>,
    /// How much of each column it holds.
    pub mixture: Vec<f64>,
    /// The column that added it.
    pub column: usize,
}

pub(super) fn product(matrix: &Matrix, column: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; column.len()];
    matrix.add_product(1.0, column, &mut product);
    product
}

/// Gram-Schmidt. The moments must be positive definite.
pub(super) fn orthonormal(columns: &[Vec<f64>], moments: &Matrix) -> Vec<Direction> {
    let mut basis: Vec<Direction> = Vec::new();
    for (column, original) in columns.iter().enumerate() {
        let (mut vector, mut mixture) = (original.clone(), unit_vector(columns.len(), column));
        // One pass loses orthogonality when the remainder is small; two are enough.
        for earlier in basis.iter().chain(&basis) {
            let overlap = dot(&earlier.weighted, &vector);
            add_scaled(&mut vector, -overlap, &earlier.vector);
            add_scaled(&mut mixture, -overlap, &earlier.mixture);
        }
        if norm(&vector) > DEPENDENT * norm(original) {
            let mut weighted = product(moments, &vector);
            let factor = 1.0 / libm::sqrt(dot(&vector, &weighted));
            [&mut vector, &mut weighted, &mut mixture].into_iter().for_each(|values| scale(values, factor));
            basis.push(Direction { vector, weighted, mixture, column });
        }
    }
    basis
}
