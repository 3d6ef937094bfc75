use super::unrolled;
use super::vector::{add_scaled, clear, dot};
use alloc::{vec, vec::Vec};

/// A row, a column and the value there.
pub type Triplet = (u32, u32, f64);

/// A matrix that multiplies row vectors. Its entries alone decide how it is stored, so that a matrix
/// rebuilt from them gives the same bits.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    storage: Storage,
}

#[derive(Clone, Debug, PartialEq)]
enum Storage {
    /// Row-major.
    Dense(Vec<f64>),
    /// Column-major, for a small matrix: short inner products keep their sums in registers.
    Small(Vec<f64>),
    /// Only the rows that hold something, each with the end of its run in `cells`.
    Sparse { rows: Vec<(u32, u32)>, cells: Vec<(u32, f64)> },
}

const MAX_SMALL_ROWS: usize = 16;

impl Matrix {
    /// A sparse entry counts as this many dense ones, and a matrix is stored in whichever way costs less.
    pub const SPARSE_COST: usize = 3;

    /// Entries may come in any order; those in one cell add up.
    pub fn from_entries(rows: usize, columns: usize, mut entries: Vec<Triplet>) -> Self {
        let cell = |&(row, column, _): &Triplet| (row, column);
        if !entries.is_sorted_by_key(cell) {
            entries.sort_by_key(cell);
        }
        entries.dedup_by(|next, kept| {
            let same_cell = (next.0, next.1) == (kept.0, kept.1);
            if same_cell {
                kept.2 += next.2;
            }
            same_cell
        });
        entries.retain(|entry| entry.2 != 0.0);
        let storage = if (entries.len() as u64) * (Self::SPARSE_COST as u64) < rows as u64 * columns as u64 {
            let mut end = 0;
            let runs = entries.chunk_by(|left, right| left.0 == right.0).map(|run| {
                end += run.len() as u32;
                (run[0].0, end)
            });
            Storage::Sparse {
                rows: runs.collect(),
                cells: entries.iter().map(|entry| (entry.1, entry.2)).collect(),
            }
        } else {
            let small = rows <= MAX_SMALL_ROWS;
            let (row_stride, column_stride) = if small { (1, rows) } else { (columns, 1) };
            let mut values = vec![0.0; rows * columns];
            for (row, column, value) in entries {
                values[row as usize * row_stride + column as usize * column_stride] = value;
            }
            if small { Storage::Small(values) } else { Storage::Dense(values) }
        };
        Self { rows, columns, storage }
    }

    /// `value` gives the entry in a row and a column.
    pub fn from_fn(rows: usize, columns: usize, value: &dyn Fn(usize, usize) -> f64) -> Self {
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let entries = cells.map(|(row, column)| (row as u32, column as u32, value(row, column)));
        Self::from_entries(rows, columns, entries.collect())
    }

    pub(crate) fn shape(&self) -> [usize; 2] {
        [self.rows, self.columns]
    }

    /// The entries that are not zero, row by row.
    pub fn entries(&self) -> Vec<Triplet> {
        let mut entries = Vec::new();
        let (values, row_stride, column_stride) = match &self.storage {
            Storage::Dense(values) => (values, self.columns, 1),
            Storage::Small(values) => (values, 1, self.rows),
            Storage::Sparse { rows, cells } => {
                for &(row, end) in rows {
                    let run = &cells[entries.len()..end as usize];
                    entries.extend(run.iter().map(|&(column, value)| (row, column, value)));
                }
                return entries;
            }
        };
        for row in 0..self.rows {
            let value = |column: usize| values[row * row_stride + column * column_stride];
            let filled = (0..self.columns).filter(|&column| value(column) != 0.0);
            entries.extend(filled.map(|column| (row as u32, column as u32, value(column))));
        }
        entries
    }

    /// Whether all the rows that hold something are multiples of each other, to within rounding.
    pub fn has_rank_one(&self) -> bool {
        let entries = self.entries();
        let mut rows = entries.chunk_by(|left, right| left.0 == right.0);
        rows.next().is_some_and(|first| {
            rows.all(|row| {
                let matches = |(own, other): (&Triplet, &Triplet)| {
                    own.1 == other.1 && ((own.2 / row[0].2) / (other.2 / first[0].2) - 1.0).abs() < 1e-14
                };
                row.len() == first.len() && row.iter().zip(first).all(matches)
            })
        })
    }

    /// How many numbers a product with the matrix reads.
    pub fn stored(&self) -> usize {
        match &self.storage {
            Storage::Dense(values) | Storage::Small(values) => values.len(),
            Storage::Sparse { cells, .. } => cells.len(),
        }
    }

    /// `sum += factor * self * column`, for a column vector.
    pub fn add_product(&self, factor: f64, column: &[f64], sum: &mut [f64]) {
        match &self.storage {
            Storage::Small(values) => {
                for (&weight, values) in column.iter().zip(values.chunks_exact(self.rows)) {
                    add_scaled(sum, factor * weight, values);
                }
            }
            Storage::Dense(values) => {
                for (sum, row) in sum.iter_mut().zip(values.chunks_exact(self.columns)) {
                    *sum += factor * dot(row, column);
                }
            }
            Storage::Sparse { rows, cells } => {
                let mut start = 0;
                for &(row, end) in rows {
                    let products = cells[start..end as usize]
                        .iter()
                        .map(|&(index, value)| value * column[index as usize]);
                    sum[row as usize] += factor * products.sum::<f64>();
                    start = end as usize;
                }
            }
        }
    }

    /// `self * column`, for a square matrix. Like the next, it keeps the numbers of a small one in registers.
    #[inline(always)]
    pub(crate) fn times_array<const SIZE: usize>(&self, column: [f64; SIZE]) -> [f64; SIZE] {
        let Storage::Small(values) = &self.storage else {
            let (column, mut product) = (column, [0.0; SIZE]);
            self.add_product(1.0, &column, &mut product);
            return product;
        };
        let (values, mut product) = (&values.as_chunks::<SIZE>().0[..SIZE], [0.0; SIZE]);
        for (factor, values) in column.into_iter().zip(values) {
            add_scaled(&mut product, factor, values);
        }
        product
    }

    /// `vector * self`, for a square matrix.
    #[inline(always)]
    pub(crate) fn apply_to_array<const SIZE: usize>(&self, vector: [f64; SIZE]) -> [f64; SIZE] {
        let Storage::Small(values) = &self.storage else {
            let (vector, mut product) = (vector, [0.0; SIZE]);
            self.apply(&vector, &mut product);
            return product;
        };
        let (values, mut product) = (&values.as_chunks::<SIZE>().0[..SIZE], [0.0; SIZE]);
        for (product, values) in product.iter_mut().zip(values) {
            *product = dot(&vector, values);
        }
        product
    }

    /// `product = vector * self`. Zeros in a long vector cost almost nothing.
    pub fn apply(&self, vector: &[f64], product: &mut [f64]) {
        match &self.storage {
            Storage::Small(values) => {
                unrolled!(rows = self.rows, up to 16 => {
                    let vector = &vector[..rows];
                    for (column, product) in product.iter_mut().enumerate() {
                        *product = dot(vector, &values[column * rows..]);
                    }
                })
            }
            Storage::Dense(values) => match self.columns {
                16.. => apply_in_tiles::<16>(values, vector, &mut product[..self.columns]),
                4.. => apply_in_tiles::<4>(values, vector, &mut product[..self.columns]),
                _ => apply_in_tiles::<1>(values, vector, &mut product[..self.columns]),
            },
            Storage::Sparse { rows, cells } => {
                clear(product);
                let mut start = 0;
                for &(row, end) in rows {
                    let weight = vector[row as usize];
                    if weight != 0.0 {
                        for &(column, value) in &cells[start..end as usize] {
                            product[column as usize] += weight * value;
                        }
                    }
                    start = end as usize;
                }
            }
        }
    }
}

/// `product = vector * matrix`, a few columns at a time, whose sums stay in registers. The last tile overlaps
/// the one before it.
fn apply_in_tiles<const WIDTH: usize>(matrix: &[f64], vector: &[f64], product: &mut [f64]) {
    let columns = product.len();
    for first in (0..columns).step_by(WIDTH).map(|first| first.min(columns - WIDTH)) {
        let mut sums = [0.0; WIDTH];
        for (row, &weight) in vector.iter().enumerate().filter(|term| *term.1 != 0.0) {
            add_scaled(&mut sums, weight, &matrix[row * columns + first..][..WIDTH]);
        }
        product[first..][..WIDTH].copy_from_slice(&sums);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::Rng;

    #[test]
    fn rank_one_means_proportional_rows() {
        let has_rank_one =
            |rows: [[f64; 2]; 3]| Matrix::from_fn(3, 2, &|row, column| rows[row][column]).has_rank_one();
        assert!(has_rank_one([[0.1, 0.3], [0.0, 0.0], [0.2, 0.6]]));
        assert!(!has_rank_one([[0.1, 0.3], [0.0, 0.0], [0.2, 0.6001]]));
        assert!(!has_rank_one([[0.1, 0.0], [0.0, 0.1], [0.0, 0.0]]));
        assert!(!has_rank_one([[0.0; 2]; 3]));
    }

    #[test]
    fn every_storage_multiplies_like_the_definition() {
        let mut rng = Rng::from_word(1);
        for (rows, columns, filled) in
            [(3, 5, 1.0), (13, 5, 1.0), (20, 3, 0.9), (20, 7, 0.9), (20, 37, 0.9), (20, 30, 0.1), (4, 4, 0.0)]
        {
            let cells: Vec<f64> =
                (0..rows * columns).map(|_| if rng.chance(filled) { rng.unit() } else { 0.0 }).collect();
            let vector: Vec<f64> = (0..rows).map(|_| rng.unit()).collect();
            let matrix = Matrix::from_fn(rows, columns, &|row, column| cells[row * columns + column]);
            let mut product = vec![9.0; columns];
            matrix.apply(&vector, &mut product);
            for (column, found) in product.iter().enumerate() {
                let expected: f64 = (0..rows).map(|row| vector[row] * cells[row * columns + column]).sum();
                assert!((found - expected).abs() < 1e-12);
            }
            let mut sum = vec![1.0; rows];
            matrix.add_product(0.5, &product, &mut sum);
            for (found, row) in sum.iter().zip(cells.chunks(columns)) {
                assert!((found - 1.0 - 0.5 * dot(row, &product)).abs() < 1e-12);
            }
            assert_eq!(Matrix::from_entries(rows, columns, matrix.entries()), matrix);
        }
    }
}
