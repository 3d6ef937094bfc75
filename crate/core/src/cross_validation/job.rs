//! The pieces of work: one kind of model on one fold, and the hidden states of the whole log.

use super::recovery::{Decoded, decode};
use super::scoring::{HeldOut, Windowed, usual_state};
use super::{FAR_LAG, FEW_STEPS, Folds, MAX_LAG, reach};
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
    /// Counts after single steps that may lie far back. No other model finds such a memory.
    FarSteps,
}

impl Candidate {
    /// In the order in which they are fitted.
    pub const ALL: [Self; 4] = [Self::LastSteps, Self::HiddenStates, Self::Recurrent, Self::FarSteps];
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

/// A model's losses on the held-out steps as they were recorded, and on those of shuffled episodes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct BothOrders {
    pub recorded: Losses,
    pub shuffled: Losses,
}

/// What one kind of model scored on one fold. What a kind does not have is empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FoldScores {
    pub(super) losses: BothOrders,
    /// For counts: how far back they look, the scored steps of each block, and the losses without memory.
    pub(super) lags: usize,
    pub(super) counts: Vec<f64>,
    pub(super) memoryless: BothOrders,
    /// For a model with a state vector: its losses when it is told no earlier step, and only the last few.
    pub(super) told_nothing: Losses,
    pub(super) told_few: Losses,
    /// And what each window loses, as in `reach`.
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

async fn both_orders(held_out: &HeldOut<'_>, model: &Model) -> BothOrders {
    BothOrders {
        recorded: held_out.losses(model, &held_out.folds.blocks.steps).await,
        shuffled: held_out.losses(model, &held_out.folds.shuffled).await,
    }
}

async fn score(folds: &Folds, candidate: Candidate, fold: usize, pace: &Pace) -> FoldScores {
    // The fit to the whole log is trial 1.
    let rng = |purpose| Rng::new(folds.seed, fold as u32 + 2, purpose);
    let task = Task { alphabet: folds.alphabet, rng: rng(Purpose::Learner), core_tests: None };
    let (held_out, training) = (HeldOut::new(folds, fold, pace), folds.training(fold));
    let most_lags = if candidate == Candidate::FarSteps { FAR_LAG } else { MAX_LAG };
    let (counts, lags) = last_steps::fit(task.clone(), &training, most_lags, pace).await;
    let models: Vec<Model> = match (candidate, Recurrent::START) {
        (Candidate::HiddenStates, _) => hidden_state_models(task, training.clone(), pace).await,
        (Candidate::Recurrent, Start::Batch(start)) => {
            let mut learner = start(&Recurrent::default(), task, Arc::new(Training::new(training.clone())));
            finish(&mut *learner, pace).await;
            learner.model().into_iter().collect()
        }
        _ => {
            let (memoryless, _) = last_steps::fit(task, &training, 0, pace).await;
            let (losses, memoryless) =
                (both_orders(&held_out, &counts).await, both_orders(&held_out, &memoryless).await);
            return FoldScores {
                losses,
                lags,
                counts: held_out.counts(),
                memoryless,
                ..FoldScores::default()
            };
        }
    };
    let (model, usual) = (&models[0], usual_state(&models[0], &training));
    let windowed = &mut Windowed { model, usual: &usual, state: model.start() };
    // A network adds up weak influences of recent steps that counts leave out. That is no memory beyond those steps.
    let few_steps = if candidate == Candidate::Recurrent { MAX_LAG } else { lags.max(FEW_STEPS) };
    let mut scores = FoldScores {
        losses: both_orders(&held_out, model).await,
        told_nothing: held_out.windowed_losses(windowed, 0).await,
        told_few: held_out.windowed_losses(windowed, few_steps).await,
        reach: reach::window_losses(&held_out, windowed, &mut rng(Purpose::Test)).await,
        ..FoldScores::default()
    };
    for model in &models {
        if let Some(states) = HiddenStates::of(model) {
            let losses = held_out.losses(model, &folds.blocks.steps).await;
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
