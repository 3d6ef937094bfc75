//! Scoring a log, whose next label may be one that the model never saw.
//!
//! Rule: a known label has its predicted probability times 1 − e. A new one has e, the escape probability, times
//! the probability of its spelling. That is one distribution over all possible labels, so a model gains nothing
//! by knowing few. Source: the escape mechanism of Cleary and Witten 1984.

use super::{Mean, bits};
use crate::numeric::grouped;
use crate::steps::Log;
use alloc::{format, string::String, vec, vec::Vec};
use core::mem::replace;

/// The escape from a complete alphabet. It costs known labels a rounding error, and only keeps a score finite.
const LEAST_ESCAPE: f64 = f64::EPSILON;
/// After this many steps for each label, with none seen just once, an alphabet counts as complete.
const STEPS_PER_LABEL: u64 = 100;
/// An escape probability below this costs known labels under 0.001 bits, and needs no note.
const VISIBLE_ESCAPE: f64 = 6e-4;

/// What one step's label cost.
#[derive(Clone, Copy, Debug)]
pub struct LabelCost {
    pub(super) probability: f64,
    /// Only a new label has to be spelled.
    pub(super) spelling_bits: Option<f64>,
}

impl LabelCost {
    /// A label of a simulated world, which has no others.
    pub(super) fn without_escape(probability: f64) -> Self {
        Self { probability, spelling_bits: None }
    }

    fn bits(self) -> f64 {
        bits(self.probability) + self.spelling_bits.unwrap_or(0.0)
    }
}

/// Which of a model's observations it knows from training, and how likely any other is.
#[derive(Clone, Debug, PartialEq)]
pub struct KnownLabels {
    /// The probability kept for a label that is not known.
    pub escape: f64,
    is_known: Vec<bool>,
    unseen_count: usize,
}

impl KnownLabels {
    /// All of so many observations but the `unseen` ones.
    pub fn new(observations: usize, unseen: &[u16], escape: f64) -> Self {
        let mut is_known = vec![true; observations];
        unseen.iter().for_each(|&observation| is_known[usize::from(observation)] = false);
        Self { escape, unseen_count: is_known.iter().filter(|known| !**known).count(), is_known }
    }

    /// Those of a simulated world.
    pub fn of_world(observations: usize) -> Self {
        Self::new(observations, &[], LEAST_ESCAPE)
    }

    /// Rule: e = n₁ / (n + 1) + 1 / (n + 2)², where n₁ labels were seen just once in n steps. The first term is
    /// Good and Turing's estimate (Good 1953). The second keeps a new label possible until the alphabet is complete.
    pub fn escape_after(steps: u64, labels: usize, seen_once: usize) -> f64 {
        if seen_once == 0 && steps >= STEPS_PER_LABEL * labels.max(1) as u64 {
            return LEAST_ESCAPE;
        }
        let steps = steps as f64;
        seen_once as f64 / (steps + 1.0) + 1.0 / ((steps + 2.0) * (steps + 2.0))
    }

    /// The observations that training never showed.
    pub fn unseen(&self) -> Vec<u16> {
        (0..=u16::MAX).zip(&self.is_known).filter(|(_, known)| !**known).map(|(index, _)| index).collect()
    }

    /// `observation` may lie beyond the prediction, for a label that the model has no place for.
    ///
    /// A learner predicts over every label of its log. What it gives to those that it has not seen is shared out
    /// among the rest, since it could not have known of them. Each byte of a new label, and then its end, is one
    /// of 257 equally likely things.
    pub fn cost(&self, prediction: &[f64], observation: u16, label: &str) -> LabelCost {
        let observation = usize::from(observation);
        if self.is_known.get(observation) != Some(&true) {
            let spelling_bits = Some((label.len() + 1) as f64 * libm::log2(257.0));
            return LabelCost { probability: self.escape, spelling_bits };
        }
        let known = prediction.iter().zip(&self.is_known).filter(|(_, known)| **known);
        let total = if self.unseen_count == 0 { 1.0 } else { known.map(|(share, _)| share).sum() };
        let share = if total > 0.0 { prediction[observation] / total } else { 0.0 };
        LabelCost { probability: share * (1.0 - self.escape), spelling_bits: None }
    }
}

/// Follows the training steps of a log, and keeps count of the observations that they have shown.
pub struct Vocabulary {
    known: KnownLabels,
    is_seen_once: Vec<bool>,
    seen_once: usize,
    steps: usize,
    /// How many of them were not missing.
    observed: u64,
}

impl Vocabulary {
    /// It knows only the labels that the log declares.
    pub fn new(log: &Log) -> Self {
        let observations = log.labels.observations.len();
        let unseen: Vec<u16> = (log.declared_labels as u16..observations as u16).collect();
        let known = KnownLabels::new(observations, &unseen, KnownLabels::escape_after(0, 0, 0));
        Self { known, is_seen_once: vec![false; observations], seen_once: 0, steps: 0, observed: 0 }
    }

    /// Takes in the log's steps up to this many.
    pub fn read_to(&mut self, log: &Log, steps: usize) {
        for step in log.steps[self.steps..steps].iter().filter(|step| !step.pair.is_missing()) {
            self.observed += 1;
            let observation = usize::from(step.pair.observation);
            let is_first = !replace(&mut self.known.is_known[observation], true);
            let is_second = replace(&mut self.is_seen_once[observation], is_first);
            self.known.unseen_count -= usize::from(is_first);
            self.seen_once = self.seen_once + usize::from(is_first) - usize::from(is_second);
        }
        self.steps = steps;
        let labels = self.known.is_known.len() - self.known.unseen_count;
        self.known.escape = KnownLabels::escape_after(self.observed, labels, self.seen_once);
    }

    /// The labels seen so far.
    pub fn known(&self) -> &KnownLabels {
        &self.known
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
    /// No steps yet. `escape` is that of the model's [`KnownLabels`].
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

    /// `None` before the first step.
    pub fn bits_per_step(&self) -> Option<f64> {
        self.all.value()
    }

    /// The loss on known labels and the count of new ones, where the escape makes a difference.
    pub fn note(&self) -> Option<String> {
        let (all, new) = (self.all.value()?, self.all.count - self.known.count);
        let (new_steps, steps) = (grouped(new), grouped(self.all.count));
        let Some(known) = self.known.value().map(|known| (known - bits(1.0 - self.escape)).max(0.0)) else {
            return Some(format!(
                "All {steps} scored steps have an observation that training never showed, so the loss is the cost of spelling them."
            ));
        };
        (new > 0 || self.escape > VISIBLE_ESCAPE).then(|| {
            format!(
                "{new_steps} of {steps} scored steps have an observation that training never showed. On known observations alone the loss is {known:.4} bits per step. It is {all:.4} in all, since some probability is kept for new ones, and each must be spelled out at 8 bits a letter."
            )
        })
    }
}
