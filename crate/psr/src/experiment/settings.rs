use crate::{Error, Result};
use psr_core::numeric::sort_by;
use psr_core::settings::{Setting, SettingError, Settings};
use psr_core::steps::{Conditions, Holdout, Policy};
use psr_core::{choice, settings};
use psr_formats::link::Pairs;

const MAX_STEPS: u32 = 100_000_000;

settings! {
    /// The settings that apply to every learner of an experiment.
    pub struct RunSettings {
        /// How many actions and observations each learner gets to learn from.
        steps: usize = 100_000 => Setting::integer("Steps", [1, MAX_STEPS]),
        /// How many times to repeat the experiment, each time on new data.
        trials: usize = 10 => Setting::integer("Trials", [1, 10_000]),
        /// Decides all the random draws. The same seed gives the same numbers on any machine.
        seed: u32 = 1 => Setting::integer("Seed", [0, u32::MAX]),
        /// How actions are chosen in training: blindly, or half of the time from the last observation. Test runs
        /// stay uniform.
        policy: Policy = Policy::Uniform => Setting::choice::<Policy>("Policy").advanced(),
        /// Put the world back in a start state after this many steps. With none, a run is one unbroken stream.
        episode_length: Option<usize> = None =>
            Setting::optional("Episode length", [1, MAX_STEPS], "none").advanced(),
        /// From this step on, each action does what the next one in the list used to do. Learners are not told.
        change_at: Option<usize> = None =>
            Setting::optional("The world changes at step", [1, MAX_STEPS], "never").advanced(),
        /// Whether learners see a world's rewards. If they do, each pair of an observation and a reward is one observation.
        rewards: Rewards = Rewards::Hidden => Setting::choice::<Rewards>("Rewards").advanced(),
        /// Which part of a log is kept from the learners to score them: a sample of whole episodes, drawn by the seed,
        /// or the last fifth.
        holdout: Holdout = Holdout::Episodes => Setting::choice::<Holdout>("Held-out part").advanced(),
        /// Score the model at 1, 2 and 5 times each power of ten from 1,000 and at the end, or only at the end.
        checkpoints: Checkpoints = Checkpoints::All => Setting::choice::<Checkpoints>("Checkpoints").advanced(),
    }
}

choice! {
    /// Whether learners see a world's rewards.
    pub enum Rewards {
        /// They see only its observations.
        Hidden = "hidden",
        /// Each observation also tells the reward.
        Observed = "observed",
    }
}

choice! {
    /// When a model is scored.
    pub enum Checkpoints {
        /// At 1, 2 and 5 times each power of ten from 1,000, and at the end.
        All = "all",
        /// Only at the end.
        Last = "last",
    }
}

impl RunSettings {
    /// Sets a key of a link that belongs to no learner.
    pub(crate) fn set_key(&mut self, key: &str, text: &str) -> Result<()> {
        self.set("", key, text).map_err(|why| match why {
            SettingError::Unknown { key, allowed } => Error::UnknownKey { key, allowed },
            other => other.into(),
        })
    }

    /// As a link spells them. Only a log has a held-out part.
    pub(crate) fn link_pairs(&self, has_log: bool) -> Pairs {
        self.pairs("").into_iter().filter(|(key, _)| has_log || key != "holdout").collect()
    }

    /// How the training run is simulated.
    pub fn conditions(&self) -> Conditions {
        Conditions { policy: self.policy, episode_length: self.episode_length, change_at: self.change_at }
    }

    /// The steps at which the table has a row.
    pub fn checkpoint_steps(&self) -> Vec<usize> {
        self.marks(&[10, 20, 50])
    }

    /// The checkpoints, and the steps between them at which a live chart draws online error.
    pub(crate) fn chart_points(&self) -> Vec<usize> {
        let mut points = self.marks(&[10, 15, 20, 30, 40, 50, 70]);
        if let Some(change) = self.change_at.filter(|_| self.checkpoints == Checkpoints::All) {
            // What happens just after a change would otherwise fall between two points.
            let after = [0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50].map(|thousands| change + thousands * 1000);
            points.extend(after.into_iter().filter(|&point| point < self.steps));
            sort_by(&mut points, usize::cmp);
            points.dedup();
        }
        points
    }

    /// So many tenths of each power of ten from 1,000, and the last step.
    fn marks(&self, tenths: &[u64]) -> Vec<usize> {
        let marks = (2..9).flat_map(|power| tenths.iter().map(move |tenths| tenths * 10u64.pow(power)));
        let early =
            marks.take_while(|&mark| self.checkpoints == Checkpoints::All && mark < self.steps as u64);
        early.map(|mark| mark as usize).chain([self.steps]).collect()
    }
}
