use super::{DataCache, ExperimentBuilder, Job, RunSettings, Sweep};
use crate::{Error, LearnerConfig, Result, Row, Source};
use psr_core::numeric::sort_by_key;
use psr_formats::link::{LITERAL_KEY, Pairs};
use std::collections::HashMap;

/// Some learners, compared on equal data. It can only be made from valid settings, with which at least one will run.
#[derive(Clone, Debug)]
pub struct Experiment {
    pub(super) design: ExperimentBuilder,
    pub(super) first_jobs: Vec<Job>,
    pub(super) left_out: Vec<Error>,
}

impl Experiment {
    /// Its worlds and logs.
    pub fn sources(&self) -> &[Source] {
        &self.design.sources
    }

    /// Its learners, before any sweep.
    pub fn learners(&self) -> &[LearnerConfig] {
        &self.design.learners
    }

    /// The settings that the learners share, before any sweep.
    pub fn settings(&self) -> &RunSettings {
        &self.design.run
    }

    /// What it varies.
    pub fn sweep(&self) -> Option<&Sweep> {
        self.design.sweep.as_ref()
    }

    /// Why each learner that cannot run on a source, or at some swept values, has no jobs there.
    pub fn left_out(&self) -> &[Error] {
        &self.left_out
    }

    /// Every setting that affects the result, defaults included, as a link spells them.
    pub fn pairs(&self) -> Pairs {
        let names: Vec<&str> = self.sources().iter().map(Source::name).collect();
        let labels: Vec<&str> = self.learners().iter().map(LearnerConfig::label).collect();
        let lists = [("domain".into(), names.join(",")), ("learner".into(), labels.join(","))];
        let sweep = self.sweep().map(|Sweep { keys, values }| {
            ("sweep".into(), format!("{}:{}", keys.join(","), values.join(",")))
        });
        let own = self.learners().iter().flat_map(LearnerConfig::pairs);
        let logs = || self.sources().iter().filter_map(Source::dataset);
        let is_literal =
            logs().next().is_some() && logs().all(|data| data.recording.schema.reading.literal == Some(true));
        let literal = is_literal.then(|| (LITERAL_KEY.into(), "1".into()));
        let shared = self.settings().link_pairs(logs().next().is_some());
        lists.into_iter().chain(shared).chain(literal).chain(sweep).chain(own).collect()
    }

    /// The jobs of the first trial, in the order of the results table.
    pub fn first_jobs(&self) -> &[Job] {
        &self.first_jobs
    }

    /// How many jobs there are, over all trials.
    pub fn job_count(&self) -> usize {
        self.first_jobs.len() * self.settings().trials
    }

    /// Jobs go trial by trial, so that every curve has an early start and jobs that share data lie together.
    /// An index beyond [`Experiment::job_count`] gives a further trial.
    pub fn job(&self, index: usize) -> Job {
        let mut job = self.first_jobs[index % self.first_jobs.len()].clone();
        job.trial = (index / self.first_jobs.len()) as u32 + 1;
        job
    }

    /// Runs every job on this thread, and gives the results table. For more threads, share out [`Experiment::job`].
    pub fn run(&self) -> Result<Vec<Row>> {
        let (mut cache, mut rows) = (DataCache::default(), Vec::new());
        for index in 0..self.job_count() {
            rows.extend(cache.start(self.job(index)).finish()?.rows);
        }
        self.sort(&mut rows);
        Ok(rows)
    }

    /// Puts rows in the order of the domains, learners and swept values, then by trial and steps.
    pub fn sort(&self, rows: &mut [Row]) {
        let combinations =
            self.first_jobs.iter().map(|job| (job.source.name(), job.learner.label(), &job.sweep_value));
        let places: HashMap<_, usize> = combinations.zip(0..).collect();
        sort_by_key(rows, |row| {
            (places.get(&(&*row.domain, &*row.learner, &row.sweep_value)).copied(), row.trial, row.steps)
        });
    }
}
