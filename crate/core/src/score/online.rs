use super::{LabelCost, LogLoss, Mean, ObservationProbability, squared_error};
use alloc::collections::VecDeque;

/// The error of an online learner's latest predictions, each made before it saw the step.
#[derive(Default)]
pub struct OnlineError {
    /// The squared error, where there is a truth, and the cost of what happened.
    latest: VecDeque<(Option<f64>, LabelCost)>,
}

impl OnlineError {
    /// How many steps the error is averaged over.
    pub const STEPS: usize = 1000;

    /// Adds a step of a simulated world, whose labels are all known. It uses up the prediction.
    pub fn add_simulated(
        &mut self,
        prediction: &mut [f64],
        observation: u16,
        truth: &[ObservationProbability],
    ) {
        let cost = LabelCost::without_escape(prediction[usize::from(observation)]);
        self.add((!truth.is_empty()).then(|| squared_error(prediction, truth)), cost);
    }

    /// Adds a step, and forgets the oldest beyond [`Self::STEPS`].
    pub fn add(&mut self, squared_error: Option<f64>, cost: LabelCost) {
        if self.latest.len() == Self::STEPS {
            self.latest.pop_front();
        }
        self.latest.push_back((squared_error, cost));
    }

    /// The mean squared error and the mean log loss.
    pub fn means(&self) -> (Option<f64>, Option<f64>) {
        let (mut squared, mut loss) = (Mean::default(), LogLoss::NONE);
        for &(step_squared, cost) in &self.latest {
            step_squared.into_iter().for_each(|error| squared.add(error));
            loss.add(cost.probability);
            loss.mean.total += cost.spelling_bits.unwrap_or(0.0);
        }
        (squared.value(), loss.value())
    }
}
