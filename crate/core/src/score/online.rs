use super::{Chance, Mean, bits, squared_error};
use alloc::collections::VecDeque;

/// The error of an online learner's latest predictions, each made before it saw the step.
#[derive(Default)]
pub struct OnlineError {
    /// The squared error, where there is a truth, and the log loss.
    latest: VecDeque<(Option<f64>, f64)>,
}

impl OnlineError {
    /// How many steps the error is averaged over.
    pub const STEPS: usize = 1000;

    /// Uses up the prediction.
    pub fn add(&mut self, prediction: &mut [f64], observation: u16, truth: Option<&[Chance]>) {
        if self.latest.len() == Self::STEPS {
            self.latest.pop_front();
        }
        let loss = bits(prediction[usize::from(observation)]);
        self.latest.push_back((truth.map(|truth| squared_error(prediction, truth)), loss));
    }

    /// The mean squared error and the mean log loss.
    pub fn means(&self) -> (Option<f64>, Option<f64>) {
        let (mut squared, mut loss) = (Mean::default(), Mean::default());
        for &(step_squared, step_loss) in &self.latest {
            step_squared.into_iter().for_each(|error| squared.add(error));
            loss.add(step_loss);
        }
        (squared.value(), loss.value())
    }
}
