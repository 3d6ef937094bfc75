use super::{Checkpoints, Experiment, Job, Rewards, RunSettings};
use crate::external::Code;
use crate::{Error, LearnerConfig, Result, Source};
use psr_core::learner::methods::{Cg, Markov};
use psr_core::settings::Settings;
use psr_core::steps::{Holdout, Policy};
use psr_formats::{limits, link};
use serde::Serialize;
use std::cell::OnceCell;
use std::collections::HashMap;

/// Settings that take each of some values in turn, all together.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sweep {
    /// As a link spells them, such as `steps` or `cg.window`.
    pub keys: Vec<String>,
    /// As a link spells them.
    pub values: Vec<String>,
}

/// An experiment that has yet to be checked. [`Experiment::builder`] begins one.
#[derive(Clone, Debug)]
#[must_use]
pub struct ExperimentBuilder {
    pub(crate) sources: Vec<Source>,
    pub(crate) learners: Vec<LearnerConfig>,
    pub(crate) run: RunSettings,
    pub(crate) sweep: Option<Sweep>,
    /// Whether a part of a log is kept from the learners.
    holds_out: bool,
}

/// A learner and the run at one swept value.
type Variant = (LearnerConfig, RunSettings, Option<String>);

impl Experiment {
    /// Begins an experiment on some worlds or logs. Its defaults are those of a link. Logs are learned from in
    /// full, and once, since every trial would see the same steps. No sample of episodes leaves more to train on
    /// than the last fifth does, so that default of `steps` serves every seed.
    pub fn builder(sources: impl IntoIterator<Item = impl Into<Source>>) -> ExperimentBuilder {
        let sources: Vec<Source> = sources.into_iter().map(Into::into).collect();
        let lengths: Option<Vec<usize>> =
            sources.iter().map(|source| Some(source.log()?.training_length())).collect();
        let run = match lengths.and_then(|lengths| lengths.into_iter().max()) {
            Some(longest) => RunSettings { steps: longest.max(1), trials: 1, ..RunSettings::default() },
            None => RunSettings::default(),
        };
        ExperimentBuilder { sources, learners: Vec::new(), run, sweep: None, holds_out: true }
    }
}

impl ExperimentBuilder {
    /// Adds a learner. Without any, the experiment has `cg` and `markov`.
    pub fn learner(mut self, learner: impl Into<LearnerConfig>) -> Self {
        self.learners.push(learner.into());
        self
    }

    pub(crate) fn settings(self, run: RunSettings) -> Self {
        Self { run, ..self }
    }

    /// How many steps each learner learns from.
    pub fn steps(mut self, steps: usize) -> Self {
        self.run.steps = steps;
        self
    }

    /// How many times to repeat it, each time on new data.
    pub fn trials(mut self, trials: usize) -> Self {
        self.run.trials = trials;
        self
    }

    /// Decides all the random draws.
    pub fn seed(mut self, seed: u32) -> Self {
        self.run.seed = seed;
        self
    }

    /// How actions are chosen in training.
    pub fn policy(mut self, policy: Policy) -> Self {
        self.run.policy = policy;
        self
    }

    /// Puts a world back in a start state after this many steps. With `None`, a run is one stream.
    pub fn episode_length(mut self, steps: impl Into<Option<usize>>) -> Self {
        self.run.episode_length = steps.into();
        self
    }

    /// From this step on, each action does what the next one in the list used to do.
    pub fn change_at(mut self, step: impl Into<Option<usize>>) -> Self {
        self.run.change_at = step.into();
        self
    }

    /// Whether learners see a world's rewards.
    pub fn rewards(mut self, rewards: Rewards) -> Self {
        self.run.rewards = rewards;
        self
    }

    /// Which part of a log the learners are scored on.
    pub fn holdout(mut self, holdout: Holdout) -> Self {
        self.run.holdout = holdout;
        self
    }

    /// When the model is scored.
    pub fn checkpoints(mut self, checkpoints: Checkpoints) -> Self {
        self.run.checkpoints = checkpoints;
        self
    }

    /// Runs each value in turn for some keys, such as `steps` or `cg.window`.
    pub fn sweep(
        self,
        keys: impl IntoIterator<Item = impl ToString>,
        values: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let (keys, values) =
            (keys.into_iter().map(|key| key.to_string()), values.into_iter().map(|value| value.to_string()));
        Self { sweep: Some(Sweep { keys: keys.collect(), values: values.collect() }), ..self }
    }

    /// One trial on every step of a log.
    pub(crate) fn for_fit(self) -> Self {
        let steps = self.sources.iter().find_map(Source::log).map_or(self.run.steps, |log| log.steps.len());
        Self { holds_out: false, ..self }.steps(steps).trials(1).checkpoints(Checkpoints::Last)
    }

    pub(crate) fn add_default_learners(&mut self) {
        if self.learners.is_empty() {
            self.learners = vec![Cg::default().into(), Markov::default().into()];
        }
    }

    /// Checks every setting. A learner that cannot run on a source is [left out](Experiment::left_out) there, and
    /// it is an error only if none can run at all.
    pub fn build(mut self) -> Result<Experiment> {
        self.add_default_learners();
        self.validate()?;
        let variants =
            self.learners.iter().map(|learner| self.variants(learner)).collect::<Result<Vec<_>>>()?.concat();
        let (count, limit) = (self.sources.len() * variants.len(), limits::COMBINATIONS.most);
        if count > limit {
            return Err(Error::TooManyCombinations { count, limit });
        }
        let (mut first_jobs, mut reasons) = (Vec::new(), Vec::<(Error, Vec<String>)>::new());
        let sweeps_steps = self.sweep.iter().flat_map(|sweep| &sweep.keys).any(|key| key == "steps");
        for source in &self.sources {
            let (mut training_lengths, with_rewards) = (HashMap::new(), OnceCell::new());
            for (learner, mut run, value) in variants.iter().cloned() {
                let asked_steps = run.steps;
                match source.dataset() {
                    Some(data) if self.holds_out => {
                        let length = training_lengths.entry((run.holdout == Holdout::Last, run.seed));
                        run.steps = run.steps.min(*length.or_insert_with(|| data.training_length(&run)));
                    }
                    // The steps then stay in their order.
                    Some(data) => {
                        (run.steps, run.holdout) = (run.steps.min(data.steps().len()), Holdout::Last)
                    }
                    None => {}
                }
                let seen = match run.rewards {
                    Rewards::Hidden => Ok(source.clone()),
                    Rewards::Observed => with_rewards.get_or_init(|| source.with_rewards_observed()).clone(),
                };
                let seen =
                    seen.map_err(|cause| Error::CannotObserveRewards { domain: source.name().into(), cause });
                match seen.and_then(|seen| Job::new(seen, learner, run, value.clone())) {
                    Ok(mut job) => {
                        job.is_cut_short = sweeps_steps && run.steps < asked_steps;
                        first_jobs.push(job);
                    }
                    Err(reason) => {
                        match reasons.last_mut().filter(|(last, _)| last.to_string() == reason.to_string()) {
                            Some((_, values)) => values.extend(value),
                            None => reasons.push((reason, value.into_iter().collect())),
                        }
                    }
                }
            }
        }
        let explain = |(cause, values): (Error, Vec<String>)| match values[..] {
            [] => cause,
            _ => Error::CannotRunAtValues { values, cause: cause.into() },
        };
        let left_out = reasons.into_iter().map(explain).collect();
        if first_jobs.is_empty() {
            return Err(Error::NothingRuns(left_out));
        }
        Ok(Experiment { design: self, first_jobs, left_out })
    }

    /// Whatever passes can be written as a link.
    fn validate(&mut self) -> Result<()> {
        self.run.validate("")?;
        self.learners.iter_mut().try_for_each(LearnerConfig::validate)?;
        let labels: Vec<&str> = self.learners.iter().map(LearnerConfig::label).collect();
        link::check_list("domain", &self.sources.iter().map(Source::name).collect::<Vec<_>>())?;
        link::check_list("learner", &labels)?;
        let Some(Sweep { keys, values }) = &self.sweep else { return Ok(()) };
        for list in [keys, values] {
            link::check_list("sweep", &list.iter().map(String::as_str).collect::<Vec<_>>())?;
        }
        // The page shows, and asks consent for, the one source that a learner has.
        let can_vary = |key: &&String| {
            key.split_once('.')
                .map_or(*key != "trials", |(label, _)| labels.contains(&label) && !Code::is_source(key))
        };
        keys.iter().find(|key| !can_vary(key)).map_or(Ok(()), |key| Err(Error::CannotSweep(key.clone())))
    }

    /// The learner and the run at each swept value, or just once if the sweep does not touch them.
    fn variants(&self, learner: &LearnerConfig) -> Result<Vec<Variant>> {
        let applies = |key: &&String| key.split_once('.').is_none_or(|(label, _)| label == learner.label());
        let Some(sweep) = self.sweep.as_ref().filter(|sweep| sweep.keys.iter().any(|key| applies(&key)))
        else {
            return Ok(vec![(learner.clone(), self.run, None)]);
        };
        let vary = |value: &String| {
            let (mut learner, mut run) = (learner.clone(), self.run);
            for key in sweep.keys.iter().filter(applies) {
                match key.split_once('.') {
                    Some((_, own)) => learner.set(own, value)?,
                    None => run.set("", key, value)?,
                }
            }
            Ok((learner, run, Some(value.clone())))
        };
        sweep.values.iter().map(vary).collect()
    }
}
