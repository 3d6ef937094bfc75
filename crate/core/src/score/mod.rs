//! How wrong a model is. Only this module sees the truth.

mod belief;
mod held_out;
mod labels;
mod online;
mod test_run;
mod truth;

pub use held_out::{held_out_steps, score_held_out, score_held_out_predictions};
pub use labels::{KnownLabels, LabelCost, LabelLoss, Vocabulary};
pub use online::OnlineError;
pub use test_run::{OfflineError, TestRun, WARM_UP};
pub use truth::{GroundTruthRun, ObservationProbability};

use crate::numeric::unrolled;
use crate::numeric::vector::{at_least, dot};

/// A distribution over the observations for each step in turn, made before that step was seen.
pub type Predictions<'made> = &'made mut dyn Iterator<Item = alloc::vec::Vec<f64>>;

/// The log loss of a probability, in bits. It stays finite at 0.
#[inline]
pub fn bits(probability: f64) -> f64 {
    0.0 - libm::log2(at_least(probability, f64::MIN_POSITIVE))
}

/// The squared gap to the truth, averaged over the observations (McCracken and Bowling 2005, section 4).
/// It uses up the prediction.
#[inline]
fn squared_error(prediction: &mut [f64], truth: &[ObservationProbability]) -> f64 {
    for &(observation, probability) in truth {
        prediction[usize::from(observation)] -= probability;
    }
    unrolled!(size = prediction.len() => dot(&prediction[..size], &prediction[..size]))
        / prediction.len() as f64
}

/// The mean log loss of some probabilities. Multiplying them spares a logarithm for each.
#[derive(Clone, Copy)]
struct LogLoss {
    product: f64,
    /// Holds the count, and the bits of what is no longer in the product.
    mean: Mean,
}

impl LogLoss {
    const NONE: Self = Self { product: 1.0, mean: Mean { total: 0.0, count: 0 } };
    /// The product of two numbers above this cannot underflow.
    const SAFE: f64 = 1e-150;

    #[inline]
    fn add(&mut self, probability: f64) {
        self.mean.count += 1;
        if self.product > Self::SAFE && probability > Self::SAFE {
            self.product *= probability;
        } else {
            self.mean.total += bits(core::mem::replace(&mut self.product, 1.0)) + bits(probability);
        }
    }

    fn value(self) -> Option<f64> {
        Mean { total: self.mean.total + bits(self.product), ..self.mean }.value()
    }
}

/// The mean of some values, of which there may be none.
#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: u32,
}

impl Mean {
    #[inline]
    fn add(&mut self, value: f64) {
        self.total += value;
        self.count += 1;
    }

    fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.total / f64::from(self.count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiplied_probabilities_lose_the_same_bits_as_single_ones() {
        let probabilities = [0.3, 1e-140, 1e-149, 0.0, 1.0, 1e-300, 0.9].repeat(500);
        let mut loss = LogLoss::NONE;
        probabilities.iter().for_each(|&probability| loss.add(probability));
        let expected = probabilities.iter().map(|&probability| bits(probability)).sum::<f64>() / 3500.0;
        assert!((loss.value().unwrap() / expected - 1.0).abs() < 1e-12);
        assert_eq!(LogLoss::NONE.value(), None);
    }
}
