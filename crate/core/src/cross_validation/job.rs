//! The pieces of work: one kind of model on one fold, and the hidden states of the whole log.

use super::recovery::{Decoded, decode};
use super::scoring::{HeldOut, Windowed, usual_state};
use super::{FEW_STEPS, Folds, MAX_LAG, order_free, reach};
use crate::learner::auto::Fewer;
use crate::learner::methods::{Auto, Recurrent};
use crate::learner::paced::{Pace, Paced};
use crate::learner::{BatchLearner, Method, Progress, Start, Task, Training, last_steps};
use crate::model::Model;
use crate::numeric::{Purpose, Rng};
use crate::states::HiddenStates;
use crate::steps::Step;
use alloc::{sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

/// The share of a job's progress that fitting counts as.
const FITTING: f64 = 0.85;

/// The models with a memory. That without one is fitted beside the first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Candidate {
    /// Counts after the last few steps.
    LastSteps,
    /// The learner `auto`.
    HiddenStates,
    /// The learner `recurrent`.
    Recurrent,
}

impl Candidate {
    /// The quickest comes first.
    pub const ALL: [Self; 3] = [Self::LastSteps, Self::HiddenStates, Self::Recurrent];
}

/// A loss for each block of a fold, in bits.
pub(super) type Losses = Vec<f64>;

/// A hidden-state model of one size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SizeScores {
    pub states: usize,
    pub losses: Losses,
    pub decoded: Decoded,
}

/// What one kind of model scored on one fold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FoldScores {
    /// On the steps in their order, and shuffled.
    pub(super) losses: [Losses; 2],

    /// These four come with the model of the last steps.
    pub(super) counts: Vec<f64>,
    pub(super) memoryless: [Losses; 2],
    pub(super) order_free: Losses,
    pub(super) lags: usize,

    /// These two come with the others: the losses with a window of no steps and of a few, and those of `reach`.
    pub(super) windowed: [Losses; 2],
    pub(super) reach: Vec<f64>,

    /// For hidden states, the largest first.
    pub(super) sizes: Vec<SizeScores>,
}

impl FoldScores {
    /// The largest with no more states than this, if it is given.
    pub(super) fn size(&self, most: Option<usize>) -> &SizeScores {
        self.sizes
            .iter()
            .find(|size| most.is_none_or(|most| size.states <= most))
            .expect("the last has one state")
    }
}

async fn finish(learner: &mut dyn BatchLearner, pace: &Pace) {
    while let Ok(Progress::Working(share)) = learner.work() {
        pace.pause_at(FITTING * share).await;
    }
}

async fn hidden_state_models(task: Task, steps: Vec<Step>, pace: &Pace) -> Vec<Model> {
    let mut learner = Auto::default().start(task, Arc::new(Training::new(steps)), Some(Fewer::All));
    finish(&mut learner, pace).await;
    learner.results().models().collect()
}

async fn both_orders(held_out: &HeldOut<'_>, model: &Model) -> [Losses; 2] {
    [
        held_out.losses(model, &held_out.folds.steps).await,
        held_out.losses(model, &held_out.folds.shuffled).await,
    ]
}

async fn score_last_steps(held_out: &HeldOut<'_>, task: Task, training: &[Step]) -> FoldScores {
    let (memoryless, _) = last_steps::fit(task.clone(), training, 0, held_out.pace).await;
    let (model, lags) = last_steps::fit(task, training, MAX_LAG, held_out.pace).await;
    FoldScores {
        losses: both_orders(held_out, &model).await,
        counts: held_out.counts(),
        memoryless: both_orders(held_out, &memoryless).await,
        order_free: order_free::losses(held_out, &memoryless, training).await,
        lags,
        ..FoldScores::default()
    }
}

/// For a model whose state is a vector.
async fn score_with_windows(
    held_out: &HeldOut<'_>,
    model: &Model,
    training: &[Step],
    rng: &mut Rng,
) -> FoldScores {
    let usual = usual_state(model, training);
    let windowed = &mut Windowed { model, usual: &usual, state: model.start() };
    FoldScores {
        losses: both_orders(held_out, model).await,
        windowed: [
            held_out.windowed_losses(windowed, 0).await,
            held_out.windowed_losses(windowed, FEW_STEPS).await,
        ],
        reach: reach::window_losses(held_out, windowed, rng).await,
        ..FoldScores::default()
    }
}

async fn score(folds: &Folds, candidate: Candidate, fold: usize, pace: &Pace) -> FoldScores {
    // The fit to the whole log is trial 1.
    let rng = |purpose| Rng::new(folds.seed, fold as u32 + 2, purpose);
    let task = Task { alphabet: folds.alphabet, rng: rng(Purpose::Learner), core_tests: None };
    let (held_out, training) = (HeldOut::new(folds, fold, pace), folds.training(fold));
    let models: Vec<Model> = match (candidate, Recurrent::START) {
        (Candidate::HiddenStates, _) => hidden_state_models(task, training.clone(), pace).await,
        (Candidate::Recurrent, Start::Batch(start)) => {
            let mut learner = start(&Recurrent::default(), task, Arc::new(Training::new(training.clone())));
            finish(&mut *learner, pace).await;
            learner.model().into_iter().collect()
        }
        _ => return score_last_steps(&held_out, task, &training).await,
    };
    let mut scores = score_with_windows(&held_out, &models[0], &training, &mut rng(Purpose::Test)).await;
    for model in &models {
        if let Some(states) = HiddenStates::of(model) {
            let losses = held_out.losses(model, &folds.steps).await;
            scores.sizes.push(SizeScores {
                states: states.count(),
                losses,
                decoded: decode(folds, &states, pace).await,
            });
        }
    }
    scores
}

/// Work under way.
pub struct Job<Results>(Paced<Results>);

impl Job<FoldScores> {
    /// Fits one kind of model without a fold, and scores it there. Folds are counted from 0.
    pub fn of_fold(folds: Arc<Folds>, candidate: Candidate, fold: usize) -> Self {
        Self(Paced::new(FoldScores::default(), |pace, mut shared| async move {
            let scores = score(&folds, candidate, fold, &pace).await;
            shared.update(|results| *results = scores);
        }))
    }
}

impl Job<Vec<(Model, Decoded)>> {
    /// Fits `auto` to all the steps that the folds were made from. It gives its own model, and then each that
    /// `auto.states` would give, down to one state.
    pub fn of_whole_log(folds: Arc<Folds>, task: Task, steps: Vec<Step>) -> Self {
        Self(Paced::new(Vec::new(), |pace, mut shared| async move {
            for model in hidden_state_models(task, steps, &pace).await {
                let Some(states) = HiddenStates::of(&model) else { continue };
                let decoded = decode(&folds, &states, &pace).await;
                shared.update(|results| results.push((model, decoded)));
            }
        }))
    }
}

impl<Results> Job<Results> {
    /// Does one short piece of work.
    pub fn work(&mut self) -> Progress {
        self.0.progress_after_slice()
    }

    /// They are complete once it has finished.
    pub fn results(&self) -> &Results {
        self.0.results()
    }
}
