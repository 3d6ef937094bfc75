use super::{Chance, LogLoss, Mean, squared_error};
use alloc::collections::VecDeque;

/// The error of an online learner's latest predictions, each made before it saw the step.
#[derive(Default)]
pub struct OnlineError {
    /// The squared error, where there is a truth, and the probability given to what happened.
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
        let occurred = prediction[usize::from(observation)];
        self.latest.push_back((truth.map(|truth| squared_error(prediction, truth)), occurred));
    }

    /// The mean squared error and the mean log loss.
    pub fn means(&self) -> (Option<f64>, Option<f64>) {
        let (mut squared, mut loss) = (Mean::default(), LogLoss::NONE);
        for &(step_squared, occurred) in &self.latest {
            step_squared.into_iter().for_each(|error| squared.add(error));
            loss.add(occurred);
        }
        (squared.value(), loss.value())
    }
}
