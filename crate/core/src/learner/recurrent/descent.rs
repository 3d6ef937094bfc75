//! Rounds of stochastic gradient descent, and the loss on held-out steps between them.

use super::adam::Adam;
use super::gradient::{Backpropagation, Cursor, WINDOW};
use crate::learner::paced::Pace;
use crate::learner::pieces::{Piece, pieces};
use crate::model::network::Network;
use crate::numeric::Rng;
use crate::numeric::units::{UNITS, Units};
use crate::steps::Step;
use alloc::vec::Vec;

const HELD_OUT_ONE_IN: usize = 8;
/// Windows are drawn from this many pieces at a time, so that one batch is unlike the next.
const OPEN_PIECES: usize = 32;

/// A loss in nats, over so many observations.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub nats: f64,
    pub count: usize,
}

impl Loss {
    fn add(&mut self, (nats, count): (f64, usize)) {
        *self = Self { nats: self.nats + nats, count: self.count + count };
    }

    pub fn bits_per_step(self) -> f64 {
        self.nats / core::f64::consts::LN_2 / self.count.max(1) as f64
    }
}

pub struct Descent {
    pub adam: Adam,
    backpropagation: Backpropagation,
    pieces: Vec<Piece>,
    /// The places of the pieces that this pass has yet to open.
    waiting: Vec<usize>,
    open: Vec<Cursor>,
    trains_on_held_out: bool,
    /// The multiplications of one step forward.
    step_work: u64,
    rng: Rng,
}

impl Descent {
    pub fn new(network: &Network, steps: &[Step], mut rng: Rng) -> Self {
        let layout = &network.layout;
        let classes = steps.iter().filter_map(|step| network.classes_of(step.pair)).collect();
        Self {
            adam: Adam::new(layout, network.weights.clone(), steps.len()),
            backpropagation: Backpropagation::new(network, classes),
            pieces: pieces(steps, HELD_OUT_ONE_IN, &mut rng),
            waiting: Vec::new(),
            open: Vec::new(),
            trains_on_held_out: false,
            step_work: ((layout.recurrent.len() + layout.outputs.len()) * UNITS) as u64,
            rng,
        }
    }

    /// Goes on from these weights, with every piece.
    pub fn take_in_held_out(&mut self, weights: &[Units]) {
        self.adam.weights.copy_from_slice(weights);
        self.adam.average.copy_from_slice(weights);
        self.trains_on_held_out = true;
        self.waiting.clear();
        self.open.clear();
    }

    /// Adds the gradient of the next window of a random open piece, and gives the window's length.
    fn window(&mut self, loss: &mut Loss) -> usize {
        while self.open.len() < OPEN_PIECES.min(self.pieces.len().div_ceil(2)) {
            if self.waiting.is_empty() {
                let is_used = |&place: &usize| self.trains_on_held_out || !self.pieces[place].is_held_out;
                self.waiting = (0..self.pieces.len()).filter(is_used).collect();
            }
            let place = self.waiting.swap_remove(self.rng.below(self.waiting.len()));
            self.open.push(self.backpropagation.warmed_up(&self.adam.weights, &self.pieces[place]));
        }
        let place = self.rng.below(self.open.len());
        let cursor = &mut self.open[place];
        // Lengths vary, so that no two steps are parted in every pass.
        let (first, left) = (cursor.steps.start, cursor.steps.len());
        let length = if left <= WINDOW { left } else { WINDOW - self.rng.below(WINDOW / 2 + 1) };
        loss.add(self.backpropagation.forward(&self.adam.weights, cursor, length));
        self.backpropagation.backward(&self.adam.weights, first..first + length, &mut self.adam.gradient);
        if length == left {
            self.open.swap_remove(place);
        }
        length
    }

    /// Trains on about so many steps. Gives their loss, each before the update that it went into.
    pub async fn round(&mut self, steps: usize, pace: &Pace) -> Loss {
        let (mut loss, mut taken) = (Loss::default(), 0);
        while taken < steps {
            self.backpropagation.transpose(&self.adam.weights);
            let mut batch = 0;
            while batch < self.adam.batch {
                batch += self.window(&mut loss);
            }
            self.adam.update();
            taken += batch;
            pace.spend(3 * self.step_work * batch as u64).await;
        }
        loss
    }

    pub async fn held_out_loss(&mut self, weights: &[Units], pace: &Pace) -> Loss {
        let mut loss = Loss::default();
        for piece in self.pieces.iter().filter(|piece| piece.is_held_out) {
            let mut cursor = self.backpropagation.warmed_up(weights, piece);
            while let length @ 1.. = cursor.steps.len().min(WINDOW) {
                loss.add(self.backpropagation.forward(weights, &mut cursor, length));
            }
            pace.spend(self.step_work * piece.steps.len() as u64).await;
        }
        loss
    }
}
