//! Learning one model in order to keep it.

use crate::{
    Checkpoints, Dataset, Error, Experiment, FittedModel, Job, LearnerConfig, Link, Registry, Report,
};
use crate::{Result, RunSettings, Trial};
use psr_formats::link::Pairs;
use std::time::Duration;

/// Learns a model from every step of the data, with seed 1. [`Fit`] gives another seed, or progress.
pub fn fit(data: &Dataset, learner: impl Into<LearnerConfig>) -> Result<FittedModel> {
    Fit::new(data, learner, RunSettings::default().seed)?.finish()
}

/// A model that is being learned. It can be paused between any two calls, and moved to another thread.
#[derive(Debug)]
pub struct Fit(Trial);

impl Fit {
    /// Learns from every step of the data. The seed decides the learner's own random choices.
    pub fn new(data: &Dataset, learner: impl Into<LearnerConfig>, seed: u32) -> Result<Self> {
        Ok(Self(Trial::for_fit(Self::whole_log_job(data, learner, seed)?)))
    }

    pub(crate) fn whole_log_job(data: &Dataset, learner: impl Into<LearnerConfig>, seed: u32) -> Result<Job> {
        Ok(Experiment::builder([data]).learner(learner).seed(seed).for_fit().build()?.job(0))
    }

    /// The same, from keys and values as a link spells them. The learner is `auto` unless they name another.
    pub fn from_pairs(data: &Dataset, chosen: &Pairs, registry: &Registry) -> Result<Self> {
        let builder = Experiment::builder([data]).learner(LearnerConfig::default()).for_fit();
        Self::of_experiment(
            &Link::apply(builder, chosen, registry)?.trials(1).checkpoints(Checkpoints::Last).build()?,
        )
    }

    /// A job's learner with its settings, on every step of the job's log, the held-out part too.
    pub fn of_whole_log(job: &Job) -> Result<Self> {
        let builder = Experiment::builder([job.source.clone()]).learner(job.learner.clone());
        Self::of_experiment(&builder.settings(job.run).for_fit().build()?)
    }

    /// Learns again the model that a job had after so many steps.
    pub fn of_checkpoint(mut job: Job, steps: usize) -> Self {
        job.run.steps = steps.clamp(1, job.run.steps);
        Self(Trial::for_fit(job))
    }

    fn of_experiment(experiment: &Experiment) -> Result<Self> {
        if experiment.job_count() > 1 {
            return Err(Error::SeveralFits);
        }
        Ok(Self(Trial::for_fit(experiment.job(0))))
    }

    /// What is learned, and from what.
    pub fn job(&self) -> &Job {
        self.0.job()
    }

    /// Works for about this long, or to the end.
    pub fn advance(&mut self, duration: Duration) -> Result<Report> {
        self.0.advance(duration).map(|()| self.0.report())
    }

    /// Does whatever work is left, and gives the model.
    pub fn finish(mut self) -> Result<FittedModel> {
        self.0.finish()?;
        self.0.fitted_model()
    }
}
