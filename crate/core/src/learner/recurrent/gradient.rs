//! The network's loss on a run of steps, and its gradient by backpropagation through time (Werbos 1990).

use crate::domain::Pair;
use crate::learner::pieces::Piece;
use crate::model::network::{Cell, GATES, Layout, Network};
use crate::numeric::units::{self, UNITS, Units, ZERO, add_rows, by_quad, entries, entries_mut};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use wide::f32x4;

/// The gradient reaches back at most this many steps.
pub const WINDOW: usize = 48;

/// A model's progress along the steps.
#[derive(Clone)]
pub struct Cursor {
    /// The steps still to be predicted.
    pub steps: Range<usize>,
    /// The step that was predicted from the start.
    origin: usize,
    /// Has yet to take in the step before `steps`.
    state: Units,
}

/// Runs windows of steps forward and backward.
pub struct Backpropagation {
    layout: Layout,
    /// The steps, as classes.
    pairs: Vec<Pair>,
    /// Of each observation class.
    priors: Vec<f32x4>,
    /// The recurrent weights, with a row for each unit of each gate.
    transposed: Vec<Units>,
    /// The inputs of the latest window.
    inputs: Vec<Option<Pair>>,
    /// The state before each of its steps.
    before: Vec<Units>,
    cells: Vec<Cell>,
    features: Vec<Units>,
    /// For each step, the loss's derivative by each logit.
    errors: Vec<f32x4>,
    /// For each gate and step, its derivative by the recurrent sum.
    gate_errors: Vec<Units>,
}

impl Backpropagation {
    pub fn new(network: &Network, pairs: Vec<Pair>) -> Self {
        let quads = network.layout.observations.div_ceil(4);
        let mut priors = vec![f32x4::ZERO; quads];
        for (&class, &prior) in network.observation_classes.iter().zip(&network.priors) {
            bytemuck::cast_slice_mut::<_, f32>(&mut priors)[usize::from(class)] += prior as f32;
        }
        Self {
            layout: network.layout.clone(),
            pairs,
            priors,
            transposed: vec![ZERO; GATES * UNITS],
            inputs: vec![None; WINDOW],
            before: vec![ZERO; WINDOW],
            cells: vec![Cell::default(); WINDOW],
            features: vec![ZERO; WINDOW],
            errors: vec![f32x4::ZERO; WINDOW * quads],
            gate_errors: vec![ZERO; GATES * WINDOW],
        }
    }

    /// Must follow any change to the weights, before [`Self::backward`].
    pub fn transpose(&mut self, weights: &[Units]) {
        let gates = weights[self.layout.recurrent.clone()].chunks(UNITS);
        for (rows, transposed) in gates.zip(self.transposed.chunks_mut(UNITS)) {
            let (rows, transposed) = (entries(rows), entries_mut(transposed));
            for (unit, column) in transposed.chunks_exact_mut(UNITS).enumerate() {
                column.iter_mut().zip(rows.chunks_exact(UNITS)).for_each(|(entry, row)| *entry = row[unit]);
            }
        }
    }

    /// Moves a cursor on by one step, which is the window's step `time`.
    fn advance(&mut self, weights: &[Units], cursor: &mut Cursor, time: usize) {
        let step = cursor.steps.start;
        self.inputs[time] = (step > cursor.origin).then(|| self.pairs[step - 1]);
        self.before[time] = cursor.state;
        self.layout.advance(weights, &cursor.state, self.inputs[time], &mut self.cells[time]);
        (cursor.state, cursor.steps.start) = (self.cells[time].state, step + 1);
    }

    /// A cursor at the first step of a piece.
    pub fn warmed_up(&mut self, weights: &[Units], piece: &Piece) -> Cursor {
        let (origin, steps) = (piece.warm_up_from, &piece.steps);
        let mut cursor = Cursor { steps: origin..steps.end, origin, state: ZERO };
        (origin..steps.start).for_each(|_| self.advance(weights, &mut cursor, 0));
        cursor
    }

    /// Predicts a cursor's next `length` steps. Gives their loss in nats, and how many have an observation.
    pub fn forward(&mut self, weights: &[Units], cursor: &mut Cursor, length: usize) -> (f64, usize) {
        let (quads, mut loss, mut scored) = (self.priors.len(), 0.0, 0);
        for time in 0..length {
            let pair = self.pairs[cursor.steps.start];
            self.advance(weights, cursor, time);
            let errors = &mut self.errors[time * quads..][..quads];
            if pair.is_missing() {
                errors.fill(f32x4::ZERO);
                continue;
            }
            self.features[time] = self.layout.features(weights, &cursor.state, pair.action);
            self.layout.odds(weights, &self.features[time], errors);
            errors.iter_mut().zip(&self.priors).for_each(|(odds, &prior)| *odds *= prior);
            let scale = 1.0 / units::sum(errors.iter().fold(f32x4::ZERO, |total, &odds| total + odds));
            errors.iter_mut().for_each(|odds| *odds *= f32x4::splat(scale));
            let occurred = &mut bytemuck::cast_slice_mut::<_, f32>(errors)[usize::from(pair.observation)];
            (loss, scored) = (loss - libm::log(f64::from(*occurred)), scored + 1);
            *occurred -= 1.0;
        }
        (loss, scored)
    }

    /// Adds the gradient of the loss on the steps that [`Self::forward`] has just predicted.
    pub fn backward(&mut self, weights: &[Units], steps: Range<usize>, gradient: &mut [Units]) {
        let (layout, length, stride) = (&self.layout, steps.len(), 4 * self.priors.len());
        let errors: &[f32] = bytemuck::cast_slice(&self.errors);
        // The derivative by the state, through the steps after it.
        let mut later = ZERO;
        for (time, pair) in self.pairs[steps].iter().enumerate().rev() {
            let Cell { update, reset, recalled, candidate, state } = &self.cells[time];
            let (mut feature, readout) = (ZERO, layout.readout_of(pair.action));
            add_rows(&mut feature, &weights[layout.outputs.clone()], &errors[time * stride..], 1);
            units::add(&mut gradient[readout..], &[by_quad(|quad| feature[quad] * state[quad]), feature]);

            let (gain, before) = (&weights[readout], &self.before[time]);
            let mut input = [ZERO; GATES];
            for (quad, later) in later.iter_mut().enumerate() {
                let by_state = *later + feature[quad] * (gain[quad] + 1.0);
                *later = by_state * update[quad];
                let by_candidate = by_state - *later;
                input[0][quad] = by_candidate * update[quad] * (before[quad] - candidate[quad]);
                input[2][quad] = by_candidate * (f32x4::ONE - candidate[quad] * candidate[quad]);
                let by_recalled = input[2][quad] * reset[quad];
                input[1][quad] = by_recalled * recalled[quad] * (f32x4::ONE - reset[quad]);
                self.gate_errors[2 * WINDOW + time][quad] = by_recalled;
            }
            (self.gate_errors[time], self.gate_errors[WINDOW + time]) = (input[0], input[1]);
            layout.inputs_of(self.inputs[time]).for_each(|row| units::add(&mut gradient[row..], &input));
            for (rows, errors) in self.transposed.chunks(UNITS).zip(self.gate_errors.chunks(WINDOW)) {
                add_rows(&mut later, rows, entries(&errors[time..]), 1);
            }
        }
        let gates = gradient[layout.recurrent.clone()].chunks_mut(UNITS);
        for (rows, errors) in gates.zip(self.gate_errors.chunks(WINDOW)) {
            for (unit, row) in rows.iter_mut().enumerate() {
                add_rows(row, &errors[..length], &entries(&self.before)[unit..], UNITS);
            }
        }
        for (class, row) in gradient[layout.outputs.clone()].iter_mut().enumerate() {
            add_rows(row, &self.features[..length], &errors[class..], stride);
        }
    }
}
