//! The last N rows of the prediction matrix, and the regression over them.
//!
//! The paper solves m_t = argmin ‖p(Q|H) m_t - p(t|H)‖² afresh at each step. Here the products
//! p(Q|H)ᵀ p(T|H) are kept up to date as rows enter and leave, so that a new row costs O(|Q| |T|).

use super::columns::Origin;
use crate::numeric::Cholesky;
use crate::numeric::vector::add_scaled;
use alloc::{vec, vec::Vec};

/// Keeps the regression solvable while core columns are still proportional to each other.
pub const RIDGE: f64 = 1e-4;
/// The running products are added up afresh after this many rows, so that rounding cannot build up.
const REFRESH_INTERVAL: usize = 1 << 16;
/// Columns are handled this many at a time, which is what fits in the vector registers.
const LANES: usize = 6;

type Block = [f64; LANES];

/// What one core test brings to a pass over the products.
#[derive(Clone, Copy, Default)]
struct Weights {
    /// Its values in the row that has entered and the row that has left, while the products lack them.
    entered: f64,
    left: f64,
    regression: f64,
}

#[derive(Clone)]
pub struct Window {
    capacity: usize,
    length: usize,
    width: usize,
    /// Blocks in a row.
    stride: usize,
    /// A ring of `capacity + 2` rows: after the latest comes the one being made, then the one that has just
    /// left. Rows that were never filled are zero, so their leaving changes nothing.
    ring: Vec<Block>,
    latest: usize,
    core: Vec<usize>,
    /// p(Q|H)ᵀ p(T|H): for each block of columns, a block for each core test. It takes in the latest row
    /// during the next regression, which halves the passes over it.
    products: Vec<Block>,
    weights: Vec<Weights>,
    /// p(Q|H)ᵀ p(Q|H), always current.
    core_products: Vec<f64>,
    solver: Cholesky,
    rows_since_refresh: usize,
}

impl Window {
    pub fn new(capacity: usize, first_row: &[f64], core: &[usize]) -> Self {
        let mut window = Self::empty(capacity, first_row.len(), core);
        window.copy_in(first_row);
        window.push();
        window
    }

    fn empty(capacity: usize, width: usize, core: &[usize]) -> Self {
        let stride = width.div_ceil(LANES);
        Self {
            capacity,
            length: 0,
            width,
            stride,
            ring: vec![Block::default(); (capacity + 2) * stride],
            latest: 0,
            core: core.to_vec(),
            products: vec![Block::default(); stride * core.len()],
            weights: vec![Weights::default(); core.len()],
            core_products: vec![0.0; core.len() * core.len()],
            solver: Cholesky::default(),
            rows_since_refresh: 0,
        }
    }

    /// The same histories with other columns, each read from its origin among the present ones.
    pub fn rearranged(&self, origins: &[Origin], core: &[usize]) -> Self {
        let mut window = Self {
            length: self.length,
            latest: self.length - 1,
            ..Self::empty(self.capacity, origins.len(), core)
        };
        for (row, earlier) in window.ring.chunks_exact_mut(window.stride).zip(self.rows()) {
            for (value, origin) in row.as_flattened_mut().iter_mut().zip(origins) {
                *value = origin.value_in(earlier);
            }
        }
        window.refresh();
        window
    }

    /// The place in the ring so many rows after the latest.
    #[inline]
    fn slot(&self, offset: usize) -> usize {
        let (slot, slots) = (self.latest + offset, self.capacity + 2);
        if slot < slots { slot } else { slot - slots }
    }

    #[inline]
    fn row(&self, offset: usize) -> &[f64] {
        &self.ring[self.slot(offset) * self.stride..][..self.stride].as_flattened()[..self.width]
    }

    #[inline]
    pub fn latest(&self) -> &[f64] {
        self.row(0)
    }

    /// The rows, oldest first.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[f64]> + ExactSizeIterator {
        (0..self.length).rev().map(|age| self.row(self.capacity + 2 - age))
    }

    /// The sum over the rows of a core test's column times another column.
    #[inline]
    pub fn product(&self, core_index: usize, column: usize) -> f64 {
        let Weights { entered, left, .. } = self.weights[core_index];
        let settled = self.products[column / LANES * self.core.len() + core_index][column % LANES];
        settled + (entered * self.row(0)[column] - left * self.row(2)[column])
    }

    /// Multiplies by the inverse of p(Q|H)ᵀ p(Q|H).
    #[inline]
    pub fn solve(&self, values: &mut [f64]) {
        self.solver.solve(values);
    }

    /// Stage 2: begins a new row as p(t|h) = p(Q|h) m_t for every t, using up `state`, which is p(Q|h).
    /// Gives the latest row and the new one.
    pub fn regress(&mut self, state: &mut [f64]) -> (&[f64], &mut [f64]) {
        self.solve(state);
        for (weights, &weight) in self.weights.iter_mut().zip(&*state) {
            weights.regression = weight;
        }
        self.pass()
    }

    /// Begins a new row as a copy of `values`.
    pub fn copy_in(&mut self, values: &[f64]) -> &mut [f64] {
        let (_, row) = self.pass();
        row.copy_from_slice(values);
        row
    }

    /// Brings the products up to date, and writes their weighted sum into the new row.
    fn pass(&mut self) -> (&[f64], &mut [f64]) {
        let spans =
            [0, 1, 2].map(|offset| self.slot(offset) * self.stride..(self.slot(offset) + 1) * self.stride);
        let [entered, new, left] =
            self.ring.get_disjoint_mut(spans).expect("the ring has at least three rows");
        let blocks = self.products.chunks_exact_mut(self.weights.len());
        for (products, ((entered, left), new)) in blocks.zip(entered.iter().zip(&*left).zip(&mut *new)) {
            let (entered, left, mut sum) = (*entered, *left, Block::default());
            for (product, weights) in products.iter_mut().zip(&self.weights) {
                for lane in 0..LANES {
                    product[lane] += weights.entered * entered[lane] - weights.left * left[lane];
                    sum[lane] += weights.regression * product[lane];
                }
            }
            *new = sum;
        }
        (&entered.as_flattened()[..self.width], &mut new.as_flattened_mut()[..self.width])
    }

    /// Makes the new row the latest, and forgets the oldest if the window is full.
    pub fn push(&mut self) {
        self.latest = self.slot(1);
        self.length = self.capacity.min(self.length + 1);
        self.rows_since_refresh += 1;
        if self.rows_since_refresh == REFRESH_INTERVAL {
            return self.refresh();
        }
        let [entered, left] =
            [self.slot(0), self.slot(2)].map(|slot| self.ring[slot * self.stride..].as_flattened());
        for (weights, &column) in self.weights.iter_mut().zip(&self.core) {
            (weights.entered, weights.left) = (entered[column], left[column]);
        }
        for (products, one) in self.core_products.chunks_exact_mut(self.core.len()).zip(&self.weights) {
            for (product, other) in products.iter_mut().zip(&self.weights) {
                *product += one.entered * other.entered - one.left * other.left;
            }
        }
        self.solver.factor(self.core.len(), &self.core_products, RIDGE);
    }

    fn refresh(&mut self) {
        let mut products = vec![Block::default(); self.products.len()];
        for row in self.rows() {
            let state: Vec<f64> = self.core.iter().map(|&column| row[column]).collect();
            for (products, block) in products.chunks_exact_mut(state.len()).zip(row.chunks(LANES)) {
                let mut padded = Block::default();
                padded[..block.len()].copy_from_slice(block);
                for (product, &weight) in products.iter_mut().zip(&state) {
                    add_scaled(product, weight, &padded);
                }
            }
        }
        self.products = products;
        self.weights.fill(Weights::default());
        let cells =
            (0..self.core.len()).flat_map(|index| self.core.iter().map(move |&column| (index, column)));
        self.core_products = cells.map(|(index, column)| self.product(index, column)).collect();
        self.solver.factor(self.core.len(), &self.core_products, RIDGE);
        self.rows_since_refresh = 0;
    }
}
