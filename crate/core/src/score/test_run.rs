use super::{GroundTruthRun, LogLoss, Mean, ObservationProbability, Predictions, squared_error};
use crate::model::{ForwardFilter, Lookahead, Model};
use crate::steps::Step;
use alloc::{vec, vec::Vec};
use core::ops::Range;
use serde::Serialize;

/// A model learned from one stream cannot know where a run starts, so this many steps update it unscored.
pub const WARM_UP: usize = 100;
const SCORED_STEPS: usize = 10_000;

/// A frozen model's errors on a test run. Only `bits` can be had without a truth.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OfflineError {
    /// The squared gap to the truth, averaged over observations and steps (McCracken and Bowling 2005, section 4).
    pub mse: Option<f64>,
    /// The absolute gap on the observation that occurred (Liu et al. 2016, eq. 8).
    pub abs_1: Option<f64>,
    /// The same for the observation four steps on, with the three between summed out.
    pub abs_4: Option<f64>,
    /// The log loss per step.
    pub bits: Option<f64>,
}

struct StepTruth {
    /// Where its distribution lies in `chances`.
    distribution: Range<usize>,
    /// The chance of the observation that occurred.
    occurred: f64,
    /// The chance of the one that occurred four steps on, if that is in the same episode.
    four_step: Option<f64>,
}

/// The errors of the steps so far.
struct Totals {
    mse: Mean,
    abs_1: Mean,
    abs_4: Mean,
    loss: LogLoss,
}

impl Totals {
    fn new() -> Self {
        Self { mse: Mean::default(), abs_1: Mean::default(), abs_4: Mean::default(), loss: LogLoss::NONE }
    }

    fn means(self) -> OfflineError {
        let Self { mse, abs_1, abs_4, loss } = self;
        OfflineError { mse: mse.value(), abs_1: abs_1.value(), abs_4: abs_4.value(), bits: loss.value() }
    }
}

/// Simulated steps that no learner sees, with the truth about them.
pub struct TestRun {
    steps: Vec<Step>,
    /// One for each scored step.
    truths: Vec<StepTruth>,
    chances: Vec<ObservationProbability>,
}

impl TestRun {
    /// Takes 100 steps to warm up, and 10,000 to score.
    pub fn simulate(mut run: GroundTruthRun) -> Self {
        let (steps, exact) = (run.preview(WARM_UP + SCORED_STEPS), run.exact_model());
        let mut lookahead = exact.as_deref().and_then(Lookahead::new);
        let (mut truths, mut chances) = (Vec::with_capacity(SCORED_STEPS), Vec::new());
        for (index, step) in steps.iter().enumerate() {
            let action = run.choose();
            if index >= WARM_UP {
                let first = chances.len();
                chances.extend(run.truth(action));
                let occurred = chances[first..].iter().find(|chance| chance.0 == step.pair.observation);
                let ahead = steps[index..].first_chunk::<{ Lookahead::STEPS }>();
                let in_episode = ahead.filter(|ahead| !ahead[1..].iter().any(|step| step.starts_episode));
                truths.push(StepTruth {
                    distribution: first..chances.len(),
                    occurred: occurred.map_or(0.0, |chance| chance.1),
                    four_step: in_episode.map(|ahead| run.four_step_truth(lookahead.as_mut(), ahead)),
                });
            }
            run.act(action);
        }
        Self { steps, truths, chances }
    }

    /// Every step, those of the warm-up included.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The model's errors, with its state updated but nothing learned.
    pub fn score(&self, model: &Model) -> OfflineError {
        let mut totals = Totals::new();
        let (mut filter, mut prediction) =
            (ForwardFilter::new(model), vec![0.0; model.alphabet.observations]);
        for (index, step) in self.steps.iter().enumerate() {
            filter.take(*step, |filter| {
                let Some(truth) = index.checked_sub(WARM_UP).map(|scored| &self.truths[scored]) else {
                    return;
                };
                filter.predict(step.pair.action, &mut prediction);
                self.add(&mut totals, &mut prediction, step, truth);
                if let Some((four_step, ahead)) =
                    truth.four_step.zip(self.steps[index..].first_chunk::<{ Lookahead::STEPS }>())
                {
                    let (actions, last) =
                        (ahead.map(|step| step.pair.action), ahead[Lookahead::STEPS - 1].pair);
                    filter
                        .look_ahead(actions, last.observation)
                        .inspect(|chance| totals.abs_4.add((chance - four_step).abs()));
                }
            });
        }
        totals.means()
    }

    /// The errors of predictions that were made elsewhere. They say nothing of four steps ahead.
    pub fn score_predictions(&self, predictions: Predictions) -> OfflineError {
        let mut totals = Totals::new();
        for ((step, mut prediction), truth) in
            self.steps.iter().zip(predictions).skip(WARM_UP).zip(&self.truths)
        {
            self.add(&mut totals, &mut prediction, step, truth);
        }
        totals.means()
    }

    /// It uses up the prediction.
    #[inline(always)]
    fn add(&self, totals: &mut Totals, prediction: &mut [f64], step: &Step, truth: &StepTruth) {
        let occurred = prediction[usize::from(step.pair.observation)];
        totals.loss.add(occurred);
        totals.abs_1.add((occurred - truth.occurred).abs());
        totals.mse.add(squared_error(prediction, &self.chances[truth.distribution.clone()]));
    }
}
