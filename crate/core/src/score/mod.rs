//! How wrong a model is. Only this module sees the truth.

mod online;
mod test_run;
mod truth;

pub use online::OnlineError;
pub use test_run::{OfflineError, TestRun};
pub use truth::{Chance, WatchedRun};

use crate::numeric::vector::{at_least, dot};

/// The log loss of a probability, in bits. It stays finite at 0.
#[inline]
pub fn bits(probability: f64) -> f64 {
    0.0 - libm::log2(at_least(probability, f64::MIN_POSITIVE))
}

/// The squared gap to the truth, averaged over the observations (McCracken and Bowling 2005, section 4).
/// It uses up the prediction.
#[inline]
fn squared_error(prediction: &mut [f64], truth: &[Chance]) -> f64 {
    for &(observation, probability) in truth {
        prediction[usize::from(observation)] -= probability;
    }
    dot(prediction, prediction) / prediction.len() as f64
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
