use super::{DataCache, RunSettings, Trial};
use crate::{Error, LearnerConfig, Result, Source};
use psr_core::domain::Test;
use psr_core::learner::{LearnError, OnlineLearner, Problem, Task};
use psr_core::numeric::{Purpose, Rng};
use psr_formats::link::Pairs;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A batch learner holds all of its steps in memory.
const MAX_BATCH_STEPS: usize = 10_000_000;
const MAX_STATES_FOR_CORE_TESTS: usize = 300;

/// One learner on one trial's data.
#[derive(Clone, Debug)]
pub struct Job {
    pub(crate) source: Source,
    pub(crate) learner: LearnerConfig,
    pub(crate) run: RunSettings,
    pub(crate) sweep_value: Option<String>,
    pub(crate) trial: u32,
    /// A sweep asked for more steps than its log has.
    pub(crate) is_cut_short: bool,
    given_core_tests: Option<Vec<Test>>,
}

/// What the jobs of one curve have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Combination {
    /// The name of the world or log.
    pub domain: String,
    /// The learner's label.
    pub learner: String,
    /// The swept value, if the sweep touches this learner.
    pub sweep_value: Option<String>,
    /// How many steps are learned from in the end.
    pub steps: usize,
    /// Whether the world's observations tell its rewards too. A results table does not say.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub rewards_observed: bool,
}

impl fmt::Display for Combination {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.sweep_value.as_ref().map(|value| format!(" at {value}")).unwrap_or_default();
        write!(formatter, "{}{value} on {}", self.learner, self.domain)
    }
}

impl Job {
    /// The first trial of a learner on a source, or the reason why the two cannot work together.
    pub(crate) fn new(
        source: Source,
        learner: LearnerConfig,
        run: RunSettings,
        sweep_value: Option<String>,
    ) -> Result<Self> {
        let mut job =
            Self { source, learner, run, sweep_value, trial: 1, is_cut_short: false, given_core_tests: None };
        job.given_core_tests = job.check().map_err(|cause| Error::CannotRun {
            learner: job.learner.label().into(),
            domain: job.source.name().into(),
            cause,
        })?;
        Ok(job)
    }

    /// Gives the true core tests if the learner needs them.
    fn check(&self) -> Result<Option<Vec<Test>>, LearnError> {
        let problem =
            Problem { alphabet: self.source.labels().alphabet(), steps: self.run.steps, core_tests: None };
        if problem.steps == 0 {
            return Err(LearnError::NoSteps);
        }
        if !self.learner.is_online() && problem.steps > MAX_BATCH_STEPS {
            return Err(LearnError::TooManyStepsToKeep { limit: MAX_BATCH_STEPS });
        }
        if self.run.change_at.is_some() && (self.source.domain().is_none() || problem.alphabet.actions < 2) {
            return Err(LearnError::NothingToChange);
        }
        if !self.learner.method.needs(problem)?.core_tests {
            return Ok(None);
        }
        let tables = self.source.tables().filter(|tables| tables.state_count() <= MAX_STATES_FOR_CORE_TESTS);
        let core_tests =
            tables.ok_or(LearnError::CoreTestsUnknown { limit: MAX_STATES_FOR_CORE_TESTS })?.core_tests();
        self.learner.method.needs(Problem { core_tests: Some(&core_tests), ..problem })?;
        Ok(Some(core_tests))
    }

    /// Begins the job on data of its own. [`DataCache::start`] shares the data with the job before.
    pub fn start(self) -> Trial {
        DataCache::default().start(self)
    }

    /// What is learned, with its rewards observed if the settings say so.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The learner, at the job's swept value.
    pub fn learner(&self) -> &LearnerConfig {
        &self.learner
    }

    /// The shared settings, at the job's swept value. On a log, `steps` ends where the held-out part begins.
    pub fn settings(&self) -> &RunSettings {
        &self.run
    }

    /// Counted from 1.
    pub fn trial(&self) -> u32 {
        self.trial
    }

    /// What it has in common with its other trials.
    pub fn combination(&self) -> Combination {
        let (domain, learner) = (self.source.name().into(), self.learner.label().into());
        Combination {
            domain,
            learner,
            sweep_value: self.sweep_value.clone(),
            steps: self.run.steps,
            rewards_observed: self.source.augmented.is_some(),
        }
    }

    /// Its settings, as a link to it alone would spell them.
    pub(crate) fn pairs(&self) -> Pairs {
        let names =
            [("domain".into(), self.source.name().into()), ("learner".into(), self.learner.label().into())];
        [names.into(), self.run.link_pairs(self.source.log().is_some()), self.learner.pairs()].concat()
    }

    pub(crate) fn rng(&self, purpose: Purpose) -> Rng {
        Rng::new(self.run.seed, self.trial, purpose)
    }

    /// A new learner, for a caller that gives it steps itself. `None` for a batch learner.
    pub fn online_learner(&self) -> Option<Box<dyn OnlineLearner>> {
        self.learner.method.start_online(self.task())
    }

    /// All that the learner is told.
    pub(crate) fn task(&self) -> Task {
        let core_tests = self.given_core_tests.clone();
        Task { alphabet: self.source.labels().alphabet(), rng: self.rng(Purpose::Learner), core_tests }
    }
}
