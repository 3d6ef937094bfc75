//! Scoring a log, whose next label may be one that the model never saw.
//!
//! Rule: a known label has its predicted probability times 1 − e. A new one has e, the escape probability, times
//! the probability of its spelling. That is one distribution over all possible labels, so a model gains nothing
//! by knowing few. Source: the escape mechanism of Cleary and Witten 1984.

use super::{Mean, bits};
use crate::domain::Symbol;
use crate::settings::grouped;
use crate::stream::Log;
use alloc::{format, string::String, vec, vec::Vec};

/// The escape probability where no label is rare. Known labels lose only a rounding error to it.
pub const LEAST_ESCAPE: f64 = f64::EPSILON;
/// A label seen this often no longer adds to the escape probability, as 4⁻²⁶ is `LEAST_ESCAPE`.
const COMMON: u8 = 27;
/// An escape probability below this does not show in a loss printed to four decimals.
const VISIBLE_ESCAPE: f64 = 3e-5;

/// What one step's label cost.
#[derive(Clone, Copy, Debug)]
pub struct LabelCost {
    pub(super) probability: f64,
    /// Only a new label has to be spelled.
    pub(super) spelling_bits: Option<f64>,
}

impl LabelCost {
    /// `probability` is the label's share among the known ones.
    pub fn known(probability: f64, escape: f64) -> Self {
        Self { probability: probability * (1.0 - escape), spelling_bits: None }
    }

    /// Each byte of the label, and then its end, is one of 257 equally likely things.
    pub fn spelled(label: &str, escape: f64) -> Self {
        Self { probability: escape, spelling_bits: Some((label.len() + 1) as f64 * libm::log2(257.0)) }
    }

    pub fn bits(self) -> f64 {
        bits(self.probability) + self.spelling_bits.unwrap_or(0.0)
    }
}

/// The observations that the training steps of a log have shown so far, and those that its layout declares.
pub struct Vocabulary {
    /// For each observation, how often it was seen, up to `COMMON`.
    counts: Vec<u8>,
    /// For each such count, how many observations have it.
    labels_by_count: [u32; COMMON as usize + 1],
    steps: usize,
    escape: f64,
}

impl Vocabulary {
    pub fn new(log: &Log) -> Self {
        let mut counts = vec![0; log.labels.observations.len()];
        counts[..log.declared_labels].fill(COMMON);
        let mut labels_by_count = [0; _];
        counts.iter().for_each(|&count| labels_by_count[usize::from(count)] += 1);
        let escape = if log.declared_labels == 0 { 1.0 } else { LEAST_ESCAPE };
        Self { counts, labels_by_count, steps: 0, escape }
    }

    /// Takes in the log's steps up to this many.
    ///
    /// Rule: e = Σ 4^(1 − count) / (steps + 1), over the labels seen. Good (1953) counts only the labels seen
    /// once; the other terms keep e from falling to nothing at the step where the last of those is seen again.
    pub fn read_to(&mut self, log: &Log, steps: usize) {
        for step in &log.steps[self.steps..steps] {
            let count = &mut self.counts[usize::from(step.pair.observation)];
            if *count < COMMON {
                self.labels_by_count[usize::from(*count)] -= 1;
                *count += 1;
                self.labels_by_count[usize::from(*count)] += 1;
            }
        }
        self.steps = steps;
        if steps > 0 {
            let rare = self.labels_by_count[1..usize::from(COMMON)].iter().rev();
            let weight = rare.fold(0.0, |rarer, &labels| rarer / 4.0 + f64::from(labels));
            self.escape = (weight / (steps + 1) as f64).max(LEAST_ESCAPE);
        }
    }

    pub fn escape(&self) -> f64 {
        self.escape
    }

    /// A learner predicts over every label of the log. What it gives to those not yet seen is shared out among the
    /// rest, since it could not have known of them.
    pub fn cost(&self, prediction: &[f64], observation: u16, labels: &[Symbol]) -> LabelCost {
        let observation = usize::from(observation);
        if self.counts[observation] == 0 {
            return LabelCost::spelled(&labels[observation].label, self.escape);
        }
        let seen = prediction.iter().zip(&self.counts).filter(|(_, count)| **count > 0);
        let total = if self.labels_by_count[0] == 0 { 1.0 } else { seen.map(|(share, _)| share).sum() };
        LabelCost::known(if total > 0.0 { prediction[observation] / total } else { 0.0 }, self.escape)
    }
}

/// A frozen model's log loss on some steps of a log.
#[derive(Clone, Copy)]
pub struct LabelLoss {
    escape: f64,
    all: Mean,
    known: Mean,
}

impl LabelLoss {
    pub fn new(escape: f64) -> Self {
        Self { escape, all: Mean::default(), known: Mean::default() }
    }

    /// Gives the step's bits.
    pub fn add(&mut self, cost: LabelCost) -> f64 {
        let bits = cost.bits();
        self.all.add(bits);
        if cost.spelling_bits.is_none() {
            self.known.add(bits);
        }
        bits
    }

    pub fn bits_per_step(&self) -> Option<f64> {
        self.all.value()
    }

    /// The loss on known labels and the count of new ones, where the escape makes a difference.
    pub fn note(&self) -> Option<String> {
        let (all, new) = (self.all.value()?, self.all.count - self.known.count);
        let (new_steps, steps) = (grouped(new.into()), grouped(self.all.count.into()));
        let Some(known) = self.known.value().map(|known| (known - bits(1.0 - self.escape)).max(0.0)) else {
            return Some(format!(
                "All {steps} scored steps have an observation that training never showed, so the loss is the cost of spelling them."
            ));
        };
        (new > 0 || self.escape > VISIBLE_ESCAPE).then(|| {
            format!(
                "{new_steps} of {steps} scored steps have an observation that training never showed. On known observations alone the loss is {known:.4} bits per step; allowing for new ones makes it {all:.4}."
            )
        })
    }
}
