//! The pieces of an analysis, each of which can be done on another thread or worker.

use crate::methods::Auto;
use crate::{FittedModel, Job, Result};
use psr_core::cross_validation::{self, Candidate, Decoded, FoldScores, Folds};
use psr_core::learner::Progress;
use psr_core::model::Model;
use psr_formats::{FormatError, JsonError};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// What a task is to do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plan {
    /// Fit a kind of model without a fold, and score it there.
    Fold(Candidate, usize),
    /// Fit hidden states to the whole log.
    Whole,
}

impl Plan {
    pub fn all() -> impl Iterator<Item = Self> {
        let folds = |candidate| (0..Folds::COUNT).map(move |fold| Self::Fold(candidate, fold));
        let [quick, states, network, far] = Candidate::ALL.map(folds);
        quick.chain([Self::Whole]).chain(states).chain(network).chain(far)
    }
}

enum Work {
    Fold(cross_validation::Job<FoldScores>),
    Whole(cross_validation::Job<Vec<(Model, Decoded)>>, Box<Job>),
}

/// A task under way. It can be paused between any two calls.
pub struct Task {
    work: Work,
    progress: Progress,
}

/// What a task gives to its [`Analysis`](super::Analysis).
#[derive(Default, Serialize, Deserialize)]
pub struct TaskResult {
    pub(super) scores: FoldScores,
    /// The largest first.
    pub(super) models: Vec<WholeFit>,
}

/// The hidden-state model of one size, fitted to the whole log.
#[derive(Serialize, Deserialize)]
pub(super) struct WholeFit {
    pub states: usize,
    /// It is read only if it is shown.
    pub file: String,
    pub decoded: Decoded,
}

impl Task {
    pub(super) fn new(plan: Plan, folds: Arc<Folds>, whole: &Job) -> Self {
        let steps = || whole.source.log().map(|log| log.steps.clone()).unwrap_or_default();
        let work = match plan {
            Plan::Fold(candidate, fold) => Work::Fold(cross_validation::Job::of_fold(folds, candidate, fold)),
            Plan::Whole => Work::Whole(
                cross_validation::Job::of_whole_log(folds, whole.task(), steps()),
                whole.clone().into(),
            ),
        };
        Self { work, progress: Progress::Working(0.0) }
    }

    /// Works for about this long, or to the end.
    pub fn advance(&mut self, duration: Duration) -> Progress {
        let began = Instant::now();
        while self.progress != Progress::Finished {
            self.progress = match &mut self.work {
                Work::Fold(job) => job.work(),
                Work::Whole(fit, _) => fit.work(),
            };
            if began.elapsed() >= duration {
                break;
            }
        }
        self.progress
    }

    /// Does whatever work is left, and gives the result.
    pub fn finish(mut self) -> Result<TaskResult> {
        self.advance(Duration::MAX);
        let mut result = TaskResult::default();
        match self.work {
            Work::Fold(job) => result.scores = job.results().clone(),
            Work::Whole(fit, mut job) => {
                for (model, decoded) in fit.results().iter().cloned() {
                    let count = model.dimension().unwrap_or(0);
                    job.learner =
                        Auto { states: result.models.first().map(|_| count), ..Auto::default() }.into();
                    let file = FittedModel::of_job(&job, model, job.run.steps).to_json()?;
                    result.models.push(WholeFit { states: count, file, decoded });
                }
            }
        }
        Ok(result)
    }
}

impl TaskResult {
    /// For another worker of the same release. It is no format to store.
    pub fn to_text(&self) -> String {
        serde_json::to_string(self).expect("it holds only lists of numbers and text")
    }

    /// Undoes [`Self::to_text`].
    pub fn from_text(text: &str) -> Result<Self> {
        let damaged = |why: serde_json::Error| {
            FormatError::from(JsonError::Malformed { kind: None, cause: why.to_string() })
        };
        Ok(serde_json::from_str(text).map_err(damaged)?)
    }
}
