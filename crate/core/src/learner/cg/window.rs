//! The last N rows of the prediction matrix, and the regression over them.
//!
//! The paper solves m_t = argmin ‖p(Q|H) m_t - p(t|H)‖² afresh at each step. Here the products
//! p(Q|H)ᵀ p(T|H) are kept up to date as rows enter and leave, so that a new row costs O(|Q| |T|).
//!
//! Rows and products are single precision, which doubles the speed. Core columns can be nearly dependent,
//! and the regression would then magnify the products' rounding, so the products are taken with the core
//! columns made orthogonal. Everything of size |Q| is double precision.

use super::columns::{Block, LANES, values};
use crate::numeric::{Cholesky, unrolled, vector::add_scaled};
use alloc::{vec, vec::Vec};

/// Keeps the regression solvable while core columns are still proportional to each other.
pub const RIDGE: f64 = 1e-4;
/// The products are added up afresh after this many windows, so that rounding cannot build up.
const WINDOWS_BETWEEN_REFRESHES: usize = 16;
/// Blocks are handled this many at a time, which is what fits in the vector registers.
const GROUP: usize = 3;

type Group = [Block; GROUP];

/// What one orthogonal core column brings to a pass over the products, in every lane.
#[derive(Clone, Copy, Default)]
struct Weights {
    /// Its values in the row that has entered and the row that has left, while the products lack them.
    entered: Block,
    left: Block,
    regression: Block,
}

#[derive(Clone)]
pub struct Window {
    capacity: usize,
    length: usize,
    blocks: usize,
    /// Groups in a row.
    stride: usize,
    /// A ring of `capacity + 2` rows: after the latest comes the one being made, then the one that has just
    /// left. Rows that were never filled are zero, so their leaving changes nothing.
    ring: Vec<Group>,
    latest: usize,
    core: Vec<usize>,
    /// For each group of columns, its product with each orthogonal core column. It takes in the latest row
    /// during the next regression, which halves the passes over it.
    products: Vec<Group>,
    weights: Vec<Weights>,
    /// p(Q|H)ᵀ p(Q|H), always current on and above the diagonal, and its factors.
    core_products: Vec<f64>,
    solver: Cholesky,
    /// The share of the ridge's shrinkage that each regression gives back.
    pub ridge_relief: f64,
    /// The factors at the last refresh. Their L⁻¹ is what makes the core columns orthogonal.
    basis: Cholesky,
    rows_until_refresh: usize,
    /// The state p(Q|h) that each row of the ring is regressed on.
    states: Vec<f64>,
    /// Working space for two states.
    spare: Vec<f64>,
}

impl Window {
    /// `fill` writes each of the first `length` rows, oldest first.
    pub fn new(
        capacity: usize,
        length: usize,
        blocks: usize,
        core: &[usize],
        fill: &mut dyn FnMut(&mut [Block]),
    ) -> Self {
        let stride = blocks.div_ceil(GROUP);
        let mut ring = vec![Group::default(); (capacity + 2) * stride];
        let mut states = vec![0.0; (capacity + 2) * core.len()];
        for (row, state) in
            ring.chunks_exact_mut(stride).zip(states.chunks_exact_mut(core.len())).take(length)
        {
            fill(&mut row.as_flattened_mut()[..blocks]);
            read_state(row.as_flattened(), core, state);
        }
        let mut window = Self {
            capacity,
            length,
            blocks,
            stride,
            ring,
            latest: length - 1,
            core: core.to_vec(),
            products: Vec::new(),
            weights: vec![Weights::default(); core.len()],
            core_products: Vec::new(),
            solver: Cholesky::default(),
            ridge_relief: 0.0,
            basis: Cholesky::default(),
            rows_until_refresh: 0,
            states,
            spare: vec![0.0; 2 * core.len()],
        };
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
    fn groups(&self, offset: usize) -> &[Group] {
        &self.ring[self.slot(offset) * self.stride..][..self.stride]
    }

    #[inline]
    pub fn latest(&self) -> &[f32] {
        values(self.groups(0).as_flattened())
    }

    /// The rows, oldest first.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Block]> + ExactSizeIterator {
        self.offsets().map(|offset| self.groups(offset).as_flattened())
    }

    fn offsets(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.length).rev().map(|age| self.capacity + 2 - age)
    }

    fn state(&self, offset: usize) -> &[f64] {
        &self.states[self.slot(offset) * self.core.len()..][..self.core.len()]
    }

    /// The state of the latest row.
    pub fn latest_state(&self) -> &[f64] {
        self.state(0)
    }

    /// The product of a core column with itself or a later one.
    pub fn core_product(&self, earlier: usize, later: usize) -> f64 {
        self.core_products[earlier * self.core.len() + later]
    }

    /// A column's product with each orthogonal core column.
    #[inline(always)]
    fn orthogonal_products(&self, column: usize, size: usize) -> impl Iterator<Item = f64> {
        let (group, within) = (column / (GROUP * LANES), column % (GROUP * LANES));
        let (entered, left) =
            (values(&self.groups(0)[group])[within], values(&self.groups(2)[group])[within]);
        self.products[group * size..][..size].iter().zip(&self.weights[..size]).map(
            move |(product, weights)| {
                let pending = weights.entered.to_array()[0] * entered - weights.left.to_array()[0] * left;
                f64::from(values(product)[within] + pending)
            },
        )
    }

    /// p(Q|H)ᵀ p(t|H) for the test of a column.
    pub fn products_with_core(&self, column: usize) -> Vec<f64> {
        let mut products: Vec<f64> = self.orthogonal_products(column, self.core.len()).collect();
        self.basis.multiply_lower(&mut products);
        products
    }

    /// Turns a state p(Q|h) into the weights that [`Window::estimate`] takes.
    ///
    /// Relief is a second solve, with the ridge centred on the first one's answer (iterated Tikhonov
    /// regularisation). Unlike a smaller ridge, it still holds down directions in which the core columns are dependent.
    pub fn weigh(&self, state: &[f64], weights: &mut [f64]) {
        unrolled!(out_of_line size = state.len() => {
            let (state, weights) = (&state[..size], &mut weights[..size]);
            weights.copy_from_slice(state);
            self.solver.solve(weights);
            if self.ridge_relief > 0.0 {
                for (weight, entry) in weights.iter_mut().zip(state) {
                    *weight = entry + self.ridge_relief * RIDGE * *weight;
                }
                self.solver.solve(weights);
            }
            self.basis.multiply_upper(weights);
        });
    }

    /// p(Q|h) m_t for the test of one column.
    #[inline(always)]
    pub fn estimate(&self, weights: &[f64], column: usize) -> f64 {
        weights
            .iter()
            .zip(self.orthogonal_products(column, weights.len()))
            .map(|(weight, product)| product * weight)
            .sum()
    }

    /// Stage 2: begins a new row as p(t|h) = p(Q|h) m_t for every t, where `state` is p(Q|h).
    /// Gives the latest row and the new one.
    pub fn regress(&mut self, state: &[f64]) -> (&[f32], &mut [Block]) {
        let mut spare = core::mem::take(&mut self.spare);
        self.weigh(state, &mut spare);
        for (weights, &weight) in self.weights.iter_mut().zip(&spare) {
            weights.regression = Block::splat(weight as f32);
        }
        self.spare = spare;
        self.pass()
    }

    /// Begins a new row as a copy of another.
    pub fn copy_in(&mut self, original: &[Block]) -> &mut [Block] {
        let (_, row) = self.pass();
        row.copy_from_slice(original);
        row
    }

    /// Brings the products up to date, and writes their weighted sum into the new row.
    fn pass(&mut self) -> (&[f32], &mut [Block]) {
        let span = |offset| self.slot(offset) * self.stride..(self.slot(offset) + 1) * self.stride;
        let spans = [span(0), span(1), span(2)];
        let [entered, new, left] =
            self.ring.get_disjoint_mut(spans).expect("the ring has at least three rows");
        let mut products = &mut self.products[..];
        for ((&entered, &left), new) in entered.iter().zip(&*left).zip(&mut *new) {
            let group;
            (group, products) = products.split_at_mut(self.weights.len());
            let mut sum = Group::default();
            for (product, &weights) in group.iter_mut().zip(&self.weights) {
                for block in 0..GROUP {
                    product[block] += weights.entered * entered[block] - weights.left * left[block];
                    sum[block] += weights.regression * product[block];
                }
            }
            *new = sum;
        }
        (values(entered.as_flattened()), &mut new.as_flattened_mut()[..self.blocks])
    }

    /// Gives up the new row.
    pub fn discard(&mut self) {
        self.weights.fill(Weights::default());
    }

    /// Makes the new row the latest, and forgets the oldest if the window is full.
    /// Its state is read from `state_row`, or else from the row itself.
    pub fn push(&mut self, state_row: Option<&[Block]>) {
        self.latest = self.slot(1);
        let own_row = self.ring[self.latest * self.stride..].as_flattened();
        read_state(
            state_row.unwrap_or(own_row),
            &self.core,
            &mut self.states[self.latest * self.core.len()..],
        );
        self.length = self.capacity.min(self.length + 1);
        self.rows_until_refresh -= 1;
        if self.rows_until_refresh == 0 {
            return self.refresh();
        }
        unrolled!(out_of_line size = self.core.len() => self.exchange_rows(size));
    }

    /// Takes the latest row into the core's products, and the row that has left out of them.
    #[inline(always)]
    fn exchange_rows(&mut self, size: usize) {
        let [entered, left] = [self.slot(0), self.slot(2)].map(|slot| &self.states[slot * size..][..size]);
        let core_products = &mut self.core_products[..size * size];
        for row in 0..size {
            for column in row..size {
                core_products[row * size + column] +=
                    entered[row] * entered[column] - left[row] * left[column];
            }
        }
        self.solver.factor(size, core_products, RIDGE);
        self.spare[..size].copy_from_slice(entered);
        self.spare[size..2 * size].copy_from_slice(left);
        let (entered, left) = self.spare[..2 * size].split_at_mut(size);
        self.basis.divide_lower(entered);
        self.basis.divide_lower(left);
        for (index, weights) in self.weights[..size].iter_mut().enumerate() {
            (weights.entered, weights.left) =
                (Block::splat(entered[index] as f32), Block::splat(left[index] as f32));
        }
    }

    #[inline(never)]
    fn refresh(&mut self) {
        let size = self.core.len();
        let (mut state, mut core_products) = (vec![0.0; size], vec![0.0; size * size]);
        for state in self.offsets().map(|offset| self.state(offset)) {
            for (products, &factor) in core_products.chunks_exact_mut(size).zip(state) {
                add_scaled(products, factor, state);
            }
        }
        self.core_products = core_products;
        self.solver.factor(size, &self.core_products, RIDGE);
        self.basis = self.solver.clone();

        let (mut products, mut factors) =
            (vec![Group::default(); self.stride * size], vec![Block::ZERO; size]);
        for (row, offset) in self.rows().zip(self.offsets()) {
            state.copy_from_slice(self.state(offset));
            self.basis.divide_lower(&mut state);
            factors.iter_mut().zip(&state).for_each(|(factor, &value)| *factor = Block::splat(value as f32));
            for (products, &group) in products.chunks_exact_mut(size).zip(row.as_chunks::<GROUP>().0) {
                for (product, &factor) in products.iter_mut().zip(&factors) {
                    (0..GROUP).for_each(|block| product[block] += factor * group[block]);
                }
            }
        }
        self.products = products;
        self.weights.fill(Weights::default());
        // While the window fills, the basis goes out of date much sooner.
        let rows =
            if self.length < self.capacity { self.length } else { WINDOWS_BETWEEN_REFRESHES * self.capacity };
        self.rows_until_refresh = rows;
    }
}

/// Reads p(Q|h) out of a row.
#[inline(always)]
fn read_state(row: &[Block], core: &[usize], state: &mut [f64]) {
    for (prediction, &column) in state.iter_mut().zip(core) {
        *prediction = values(row)[column].into();
    }
}
