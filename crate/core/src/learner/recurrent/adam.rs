//! One update of the weights.
//!
//! Rule: clip the gradient, take Adam's step, shrink the weights, and move their running average towards them.
//! Sources: Kingma and Ba 2015; Loshchilov and Hutter 2019; Polyak and Juditsky 1992.

use crate::model::network::{GATES, Layout};
use crate::numeric::units::{Units, ZERO, dot};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use wide::f32x4;

/// The share that each update keeps of the gradient's running mean, and of its square's.
const KEPT: [f32; 2] = [0.8, 0.99];
/// A gradient may be this many times as long as is usual. A fixed length would suit only some losses.
const CLIP: f32 = 1.5;
/// The average reaches back over about this many passes.
const PASSES_AVERAGED: f32 = 3.0;

pub struct Adam {
    pub weights: Vec<Units>,
    pub average: Vec<Units>,
    /// Summed over a batch. An update clears it.
    pub gradient: Vec<Units>,
    /// The steps in a batch.
    pub batch: usize,
    pub rate: f32,
    /// The running means of the gradient and of its square.
    moments: [Vec<Units>; 2],
    /// How much of each of those is still the 0 that it began at.
    unfilled: [f32; 2],
    /// The share that each update takes off some rows.
    decays: [(Range<usize>, f32); 3],
    usual_length: f32,
    updates: f32,
}

impl Adam {
    /// More steps get larger batches, a lower rate and less decay.
    pub fn new(layout: &Layout, weights: Vec<Units>, steps: usize) -> Self {
        let (zeros, root) = (vec![ZERO; weights.len()], libm::sqrtf(steps.clamp(256, 1_000_000) as f32));
        let biases = layout.inputs.start..layout.inputs.start + GATES;
        Self {
            average: weights.clone(),
            batch: root as usize,
            rate: 0.09 / libm::sqrtf(root),
            unfilled: [1.0; 2],
            decays: [
                (layout.recurrent.clone(), (27.0 / (root * root)).min(0.008)),
                (biases.clone(), 0.0),
                (biases.end..weights.len(), 0.05 / root),
            ],
            usual_length: 1.0,
            updates: 0.0,
            weights,
            gradient: zeros.clone(),
            moments: [zeros.clone(), zeros],
        }
    }

    pub fn update(&mut self) {
        let batch = self.batch as f32;
        let length = libm::sqrtf(self.gradient.iter().map(|row| dot(row, row)).sum()) / batch + 1e-10;
        let clipped = length.min(CLIP * self.usual_length);
        self.usual_length += 0.05 * (clipped - self.usual_length);
        self.updates += 1.0;
        self.unfilled = [0, 1].map(|moment| (self.unfilled[moment] * KEPT[moment]).max(1e-10));
        let (scale, rate) = (clipped / length / batch, self.rate / (1.0 - self.unfilled[0]));
        let correction = 1.0 / (1.0 - self.unfilled[1]);
        // A pass has about as many batches as a batch has steps.
        let newest = (1.0 / (PASSES_AVERAGED * batch)).max(4.0 / (self.updates + 3.0));
        let [means, squares] = &mut self.moments;
        for (rows, decay) in &self.decays {
            let [weights, average, gradient, means, squares] =
                [&mut self.weights, &mut self.average, &mut self.gradient, &mut *means, &mut *squares]
                    .map(|table| table[rows.clone()].as_flattened_mut());
            for (quad, weight) in weights.iter_mut().enumerate() {
                // The small term keeps unused weights from turning subnormal, which is slow on some processors.
                let slope = core::mem::replace(&mut gradient[quad], f32x4::ZERO) * scale + 1e-15;
                means[quad] = means[quad] * KEPT[0] + slope * (1.0 - KEPT[0]);
                squares[quad] = squares[quad] * KEPT[1] + slope * slope * (1.0 - KEPT[1]);
                let step = means[quad] * rate / ((squares[quad] * correction).sqrt() + 1e-6);
                *weight = *weight * (1.0 - decay) - step;
                average[quad] += (*weight - average[quad]) * newest;
            }
        }
    }
}
