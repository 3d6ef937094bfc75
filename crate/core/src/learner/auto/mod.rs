//! The learner with nothing to tune: a search over hidden-state models.
//!
//! Rule: find by counting what the past says at any distance, and make an automaton of it. Then in that automaton, and
//! in four families of models that start small, split states, refit by EM, merge back what the data does not tell
//! apart, and tie the parameters of alike actions. Keep the model that should predict new steps best.
//! Source: the splitting and merging are after Petrov et al. 2006.

mod actions;
pub(super) mod automata;
pub(super) mod export;
mod family;
mod fewer;
mod fit;
mod merge;
mod search;
mod sharing;
mod simplify;
mod split;
mod standing;
#[cfg(test)]
mod tests;

use super::figure::{Diagram, Figure, Series, Subject};
use super::hidden::Family;
use super::paced::Paced;
use super::{LearnError, Learner, Method, Needs, Problem, Start, Task, TestNamer, Training};
use crate::domain::Alphabet;
use crate::model::Model;
use crate::numeric::Rng;
use crate::settings;
use crate::settings::Setting;
use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};
use core::f64::consts::LN_2;
pub(crate) use fewer::Fewer;
use fit::ScoredModel;
pub(super) use fit::{NEGLIGIBLE_BELIEF, SMOOTHING};
use search::Attempt;
pub(super) use search::Budget;

settings! {
    /// `auto`: a search over hidden-state models, with nothing to tune.
    pub struct Auto {
        /// Multiplies the work that the search may do, and its patience. More can help on worlds with dozens of
        /// states.
        effort: f64 = 1.0 => Setting::real("Effort", [0.1, 100.0]).advanced(),
        /// The most hidden states that the model may have. If the search finds more, they are merged.
        states: Option<usize> = None => Setting::optional("Most states", [1, 100_000], "auto").advanced(),
    }
}

impl Method for Auto {
    const NAME: &str = "auto";
    const TITLE: &str = "Automatic";
    const ABOUT: &str = "Looks for memory by counting, then grows a model by splitting its states, and merges those that the data does not need. It has nothing to tune.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> = Start::Batch(|settings, task, training| {
        Box::new(settings.start(task, training, settings.states.map(Fewer::AtMost)))
    });

    fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        problem.pairs_within(MAX_PAIRS).and(Ok(Needs::default()))
    }
}

/// The work allowed at effort 1, in multiplications. More finds larger models, and takes longer.
const WORK_PER_STEP: f64 = 5e6;
const MAX_WORK: f64 = 7.5e10;
/// Keeps a model quick to fit and to save.
const MAX_OPERATOR_ENTRIES: usize = 2_000_000;
/// Rounds without a gain before the search stops, at effort 1. Splits are random, so one failure proves little.
const PATIENCE: f64 = 3.0;
/// A model holds a few numbers for each pair, whether it was seen or not.
const MAX_PAIRS: u64 = 1_000_000;
/// Core tests are only for show, and the work of finding them grows steeply with the dimension.
const MAX_CORE_TESTS: usize = 100;

const FAMILIES: [(Family, &str); 4] = [
    (Family::SharedEmissions, "Emission depends on the state"),
    (Family::ActionEmissions, "Emission depends on state and action"),
    (Family::Joint, "Emission depends on the transition"),
    (Family::Clones, "Each state is tied to recent steps"),
];

impl Auto {
    pub(crate) fn start(
        self,
        task: Task,
        training: Arc<Training>,
        fewer: Option<Fewer>,
    ) -> Paced<AutoLearner> {
        let budget = Budget {
            work: (self.effort * (training.steps.len() as f64 * WORK_PER_STEP).min(MAX_WORK)) as u64,
            patience: libm::ceil(PATIENCE * libm::sqrt(self.effort)) as usize,
            operator_entries: MAX_OPERATOR_ENTRIES,
            is_provisional: false,
            fewer,
        };
        AutoLearner::start(task.alphabet, training, budget, task.rng)
    }
}

/// What the search has found so far.
pub(crate) struct AutoLearner {
    alphabet: Alphabet,
    pub(super) best: Option<ScoredModel>,
    /// Those with fewer states, if all were asked for. The largest comes first.
    smaller: Vec<ScoredModel>,
    /// The share of the steps that the automata were counted from.
    known_share: f64,
    attempts: Vec<Attempt>,
    finished: bool,
}

impl AutoLearner {
    /// There is at least one step.
    pub(super) fn start(
        alphabet: Alphabet,
        training: Arc<Training>,
        budget: Budget,
        rng: Rng,
    ) -> Paced<Self> {
        let known_share = (automata::MAX_COUNTED_STEPS as f64 / training.steps.len() as f64).min(1.0);
        let learner = Self {
            alphabet,
            best: None,
            smaller: Vec::new(),
            known_share,
            attempts: Vec::new(),
            finished: false,
        };
        Paced::new(learner, |pace, shared| async move {
            search::search(Task { alphabet, rng, core_tests: None }, &training.steps, budget, &pace, shared)
                .await
        })
    }

    fn exported(&self, fit: &ScoredModel) -> Model {
        let mut model = export::model(&fit.counts, self.alphabet, self.known_share);
        if let Some(linear) =
            model.as_linear().filter(|linear| self.finished && linear.dimension() <= MAX_CORE_TESTS)
        {
            model.core_tests = export::core_tests(linear);
        }
        model
    }

    /// The best model, and then each with fewer states.
    pub fn models(&self) -> impl Iterator<Item = Model> {
        self.best.iter().chain(&self.smaller).map(|fit| self.exported(fit))
    }
}

impl Learner for AutoLearner {
    fn model(&self) -> Option<Model> {
        self.models().next()
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        let Some(latest) = self.attempts.last() else { return Vec::new() };
        let series = |&(family, name): &(Family, &'static str)| {
            let attempts = self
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
                x_axis: "Hidden states",
                y_axis: "Bits per step, plus a penalty for size",
                scatter: true,
                series,
            },
        }]
    }
}
