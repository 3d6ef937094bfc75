//! The learner with nothing to tune: a search over hidden-state models by splitting and merging states.
//!
//! Rule: in each of four families of models, split states, refit by EM, merge back what the data does not
//! tell apart, and pool alike actions; keep the model whose likelihood is highest after a penalty for
//! what it has to spell out. Source: the splitting and merging are after Petrov et al. 2006.

mod actions;
pub(super) mod export;
mod fit;
mod merge;
mod search;
mod split;
#[cfg(test)]
mod tests;

use super::figure::{Diagram, Figure, Series, Subject};
use super::hidden::{Family, Paced};
use super::{
    BatchLearner, LearnError, Learner, Method, Needs, Problem, Progress, Start, Task, TestNamer, Training,
};
use crate::domain::Alphabet;
use crate::model::Model;
use crate::settings;
use crate::settings::Setting;
use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};
use core::f64::consts::LN_2;
pub(super) use fit::{NEGLIGIBLE_BELIEF, SMOOTHING};
pub(super) use search::{Findings, Limits, search};
use spin::Mutex;

settings! {
    /// `auto`: a search over hidden-state models, with nothing to tune.
    pub struct Auto {
        /// Multiplies the work that the search may do, and its patience. More can help on worlds with dozens of
        /// states.
        effort: f64 = 1.0 => Setting::real("Effort", [0.1, 100.0]).advanced(),
    }
}

impl Method for Auto {
    const NAME: &str = "auto";
    const TITLE: &str = "Automatic";
    const ABOUT: &str = "Grows a model by splitting its states, and merges those that the data does not need. It has nothing to tune, and is the most accurate learner here.";
    const START: Start<Self> =
        Start::Batch(|settings, task, training| Box::new(AutoLearner::new(settings, task, training)));

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        problem.pairs_within(MAX_PAIRS).and(Ok(Needs::default()))
    }
}

/// The work allowed, in multiplications.
const WORK_PER_STEP: f64 = 5e6;
const MAX_WORK: f64 = 1.5e11;
/// Keeps a model quick to fit and to save.
const MAX_OPERATOR_ENTRIES: usize = 2_000_000;
const PATIENCE: f64 = 2.0;
const MAX_PAIRS: u64 = 1_000_000;
const MAX_CORE_TESTS: usize = 100;

const FAMILIES: [(Family, &str); 4] = [
    (Family::SharedViews, "The state sets the observation"),
    (Family::ActionViews, "State and action set it"),
    (Family::Joint, "The whole move sets it"),
    (Family::Clones, "Each state has one observation"),
];

struct AutoLearner {
    alphabet: Alphabet,
    findings: Arc<Mutex<Findings>>,
    search: Paced,
    finished: bool,
}

impl AutoLearner {
    fn new(&Auto { effort }: &Auto, task: Task, training: Arc<Training>) -> Self {
        let findings = Arc::<Mutex<Findings>>::default();
        let shared = findings.clone();
        let limits = Limits {
            work: (effort * (training.steps.len() as f64 * WORK_PER_STEP).min(MAX_WORK)) as u64,
            patience: libm::ceil(PATIENCE * libm::sqrt(effort)) as usize,
            operator_entries: MAX_OPERATOR_ENTRIES,
        };
        let search =
            Paced::new(|pace| async move { search(&training.steps, limits, task.rng, &pace, &shared).await });
        Self { alphabet: task.alphabet, findings, search, finished: false }
    }
}

impl BatchLearner for AutoLearner {
    fn work(&mut self) -> Result<Progress, LearnError> {
        self.finished = self.search.resume();
        Ok(if self.finished { Progress::Finished } else { Progress::Working(self.findings.lock().progress) })
    }
}

impl Learner for AutoLearner {
    fn model(&self) -> Option<Model> {
        let mut model = export::model(&self.findings.lock().best.as_ref()?.counts, self.alphabet);
        if let Some(linear) =
            model.as_linear().filter(|linear| self.finished && linear.dimension() <= MAX_CORE_TESTS)
        {
            model.core_tests = export::core_tests(linear);
        }
        Some(model)
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        let findings = self.findings.lock();
        let Some(latest) = findings.attempts.last() else { return Vec::new() };
        let series = |&(family, name): &(Family, &'static str)| {
            let attempts = findings
                .attempts
                .iter()
                .filter(|attempt| attempt.family == family && attempt.steps == latest.steps);
            let points =
                attempts.map(|attempt| [attempt.states as f64, -attempt.score / LN_2 / attempt.steps as f64]);
            Series { name, points: points.collect() }
        };
        let series = FAMILIES.iter().map(series).filter(|series| !series.points.is_empty()).collect();
        vec![Diagram {
            subject: Subject::ModelsTried,
            figure: Figure::Plot {
                x_axis: "States",
                y_axis: "Bits per step, with the charge",
                scatter: true,
                series,
            },
        }]
    }
}
