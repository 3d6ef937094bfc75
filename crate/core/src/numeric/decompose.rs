//! The only calls into nalgebra: its decompositions, with the checks that they need.

use super::sort_by;
use alloc::vec::Vec;
use nalgebra::DMatrix;

/// At nalgebra's default, about 1e-15, its SVD can be wrong without saying so (dimforge/nalgebra#1172).
const SVD_TOLERANCE: f64 = 1e-10;
const SVD_MAX_ITERATIONS: usize = 10_000;
const MAX_RECOMPOSITION_ERROR: f64 = 1e-7;

/// `left * diag(values) * rightᵀ`, largest value first, without the values that are zero to rounding.
#[derive(Default)]
pub struct Svd {
    /// The singular values.
    pub values: Vec<f64>,
    /// A left singular vector for each value.
    pub left: Vec<Vec<f64>>,
    /// A right one for each.
    pub right: Vec<Vec<f64>>,
}

/// The singular value decomposition, or `None` for a matrix that is empty, is not finite or does not
/// recompose.
pub fn svd(rows: usize, columns: usize, entry: &dyn Fn(usize, usize) -> f64) -> Option<Svd> {
    let matrix = DMatrix::from_fn(rows, columns, entry);
    if matrix.is_empty() || !matrix.iter().all(|entry| entry.is_finite()) {
        return None;
    }
    let parts = matrix.clone().try_svd(true, true, SVD_TOLERANCE, SVD_MAX_ITERATIONS)?;
    let cut = SVD_TOLERANCE * parts.singular_values[0];
    let values: Vec<f64> = parts.singular_values.iter().copied().take_while(|&value| value > cut).collect();
    let left = parts.u?.columns(0, values.len()).into_owned();
    let right = parts.v_t?.rows(0, values.len()).transpose();
    let weighted =
        DMatrix::from_fn(values.len(), matrix.ncols(), |row, column| values[row] * right[(column, row)]);
    let error = (&left * weighted - &matrix).norm();
    let vectors =
        |matrix: &DMatrix<f64>| matrix.column_iter().map(|column| column.iter().copied().collect()).collect();
    (error <= MAX_RECOMPOSITION_ERROR * matrix.norm()).then(|| Svd {
        left: vectors(&left),
        values,
        right: vectors(&right),
    })
}

/// The eigenvalues of a finite symmetric matrix, smallest first.
pub fn symmetric_eigenvalues(size: usize, entry: &dyn Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut values: Vec<f64> = DMatrix::from_fn(size, size, entry).symmetric_eigenvalues().data.into();
    sort_by(&mut values, f64::total_cmp);
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_all_ones_matrix_has_one_singular_value() {
        for (rows, columns) in (2..=30).flat_map(|rows| (2..=30).map(move |columns| (rows, columns))) {
            let values = svd(rows, columns, &|_, _| 1.0).unwrap().values;
            assert_eq!(values.len(), 1, "{rows} by {columns}");
            assert!((values[0] - libm::sqrt((rows * columns) as f64)).abs() < 1e-9);
        }
    }

    #[test]
    fn small_integer_matrices_recompose() {
        let cases = [([1, 0, 2, 1, 0, 2, 1, 3, 0], 2), ([1, 2, 2, 2, -1, -1, 2, 1, -1], 3)];
        for (entries, rank) in cases {
            let matrix = DMatrix::from_row_iterator(3, 3, entries.map(f64::from));
            let Svd { left, values, right } = svd(3, 3, &|row, column| matrix[(row, column)]).unwrap();
            assert_eq!(values.len(), rank);
            let recomposed = DMatrix::<f64>::from_fn(3, 3, |row, column| {
                (0..rank).map(|index| left[index][row] * values[index] * right[index][column]).sum()
            });
            assert!((recomposed - matrix).norm() < 1e-9);
        }
    }

    #[test]
    fn a_nan_is_refused() {
        assert!(svd(2, 2, &|_, _| f64::NAN).is_none());
    }
}
