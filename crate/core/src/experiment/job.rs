use super::{Entrant, RunSettings, Source};
use crate::domain::Test;
use crate::learner::{Problem, Start, Task};
use crate::numeric::{Purpose, Rng};
use crate::refusal;
use crate::settings::{Refusal, grouped};
use alloc::{string::String, sync::Arc, vec::Vec};

/// A batch learner holds all of its steps in memory.
const MAX_BATCH_STEPS: usize = 10_000_000;
const MAX_STATES_FOR_CORE_TESTS: usize = 300;

/// One learner on one trial's data.
#[derive(Clone)]
pub struct Job {
    pub source: Arc<Source>,
    pub entrant: Entrant,
    pub run: RunSettings,
    pub sweep_value: Option<String>,
    /// Counted from 1.
    pub trial: u32,
    given_core_tests: Option<Vec<Test>>,
}

impl Job {
    /// The first trial of a learner on a source, or the reason why the two cannot work together. A run on
    /// a log ends where the held-out part begins, at the latest.
    pub fn new(
        source: Arc<Source>,
        entrant: Entrant,
        mut run: RunSettings,
        sweep_value: Option<String>,
    ) -> Result<Self, Refusal> {
        if let Some(log) = source.log() {
            run.steps = run.steps.min(log.training_length());
        }
        let mut job = Self { source, entrant, run, sweep_value, trial: 1, given_core_tests: None };
        job.given_core_tests = job.check().map_err(|reason| {
            refusal!("{} cannot run on {}: {reason}", job.entrant.label, job.source.name)
        })?;
        Ok(job)
    }

    /// Gives the true core tests if the learner needs them.
    fn check(&self) -> Result<Option<Vec<Test>>, Refusal> {
        let Entrant { method, values, .. } = &self.entrant;
        let problem =
            Problem { alphabet: self.source.labels().alphabet(), steps: self.run.steps, core_tests: None };
        if problem.steps == 0 {
            return Err(refusal!("the log is too short to leave any steps for training."));
        }
        if matches!(method.start, Start::Batch(_)) && problem.steps > MAX_BATCH_STEPS {
            return Err(refusal!(
                "it keeps every step in memory, so steps can be {} at most.",
                grouped(MAX_BATCH_STEPS as u64)
            ));
        }
        if self.run.conditions.change_at.is_some()
            && (self.source.domain().is_none() || problem.alphabet.actions < 2)
        {
            return Err(refusal!("change_at needs a simulated world with at least two actions to exchange."));
        }
        if !(method.check)(problem, values)?.core_tests {
            return Ok(None);
        }
        let tables = self.source.tables().filter(|tables| tables.state_count() <= MAX_STATES_FOR_CORE_TESTS).ok_or_else(|| {
            refusal!("it must be given the true core tests, which are known only for a domain of up to {MAX_STATES_FOR_CORE_TESTS} listed states.")
        })?;
        let core_tests = tables.core_tests();
        (method.check)(Problem { core_tests: Some(&core_tests), ..problem }, values)?;
        Ok(Some(core_tests))
    }

    /// What the learner is told.
    pub fn task(&self) -> Task {
        Task {
            alphabet: self.source.labels().alphabet(),
            rng: Rng::new(self.run.seed, self.trial, Purpose::Learner),
            core_tests: self.given_core_tests.clone(),
        }
    }
}
