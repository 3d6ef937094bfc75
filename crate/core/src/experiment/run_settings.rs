use crate::settings::{Setting, Values};
use crate::stream::{Conditions, Policy};
use alloc::vec::Vec;

const MAX_STEPS: u32 = 100_000_000;

pub(super) const STEPS: Setting = Setting::integer("steps", "Steps", [1, MAX_STEPS], 100_000)
    .help("How many actions and observations each learner gets to learn from.");
pub(super) const TRIALS: Setting = Setting::integer("trials", "Trials", [1, 10_000], 10)
    .help("How many times to repeat the experiment, each time on new data.");
const SEED: Setting = Setting::integer("seed", "Seed", [0, u32::MAX], 1)
    .help("Decides all the random draws. The same seed gives the same numbers on any machine.");
const POLICY: Setting = Setting::choice("policy", "Policy", &["uniform", "reactive"])
    .help("How actions are chosen in training: blindly, or half of the time from the last observation. Test runs stay uniform.")
    .advanced();
const EPISODE_LENGTH: Setting = Setting::optional("episode_length", "Episode length", [1, MAX_STEPS], "none")
    .help(
        "Put the world back in a start state after this many steps. With none, a run is one unbroken stream.",
    )
    .advanced();
const CHANGE_AT: Setting = Setting::optional(
    "change_at",
    "The world changes at step",
    [1, MAX_STEPS],
    "never",
)
.help("From this step on, each action does what the next one in the list used to do. Learners are not told.")
.advanced();
const CHECKPOINTS: Setting = Setting::choice("checkpoints", "Checkpoints", &["all", "last"])
    .help("Score the model at 1, 2 and 5 times each power of ten from 1,000 and at the end, or only at the end.")
    .advanced();

/// The settings that apply to every learner of an experiment.
pub static RUN_SETTINGS: &[Setting] = &[STEPS, TRIALS, SEED, POLICY, EPISODE_LENGTH, CHANGE_AT, CHECKPOINTS];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunSettings {
    pub steps: usize,
    pub seed: u32,
    pub conditions: Conditions,
    pub last_checkpoint_only: bool,
}

impl RunSettings {
    pub fn new(values: &Values) -> Self {
        let policy = if values.choice(&POLICY) == "reactive" { Policy::Reactive } else { Policy::Uniform };
        Self {
            steps: values.integer(&STEPS),
            seed: values.real(&SEED) as u32,
            conditions: Conditions {
                policy,
                episode_length: values.optional(&EPISODE_LENGTH),
                change_at: values.optional(&CHANGE_AT),
            },
            last_checkpoint_only: values.choice(&CHECKPOINTS) == "last",
        }
    }

    /// The steps at which the table has a row.
    pub fn checkpoints(&self) -> Vec<usize> {
        self.marks(&[10, 20, 50])
    }

    /// The checkpoints, and the steps between them at which a live chart draws online error.
    pub fn chart_points(&self) -> Vec<usize> {
        let mut points = self.marks(&[10, 15, 20, 30, 40, 50, 70]);
        if let Some(change) = self.conditions.change_at.filter(|_| !self.last_checkpoint_only) {
            // What happens just after a change would otherwise fall between two points.
            let after = [0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50].map(|thousands| change + thousands * 1000);
            points.extend(after.into_iter().filter(|&point| point < self.steps));
            points.sort_unstable();
            points.dedup();
        }
        points
    }

    /// So many tenths of each power of ten from 1,000, and the last step.
    fn marks(&self, tenths: &[u64]) -> Vec<usize> {
        let marks = (2..9).flat_map(|power| tenths.iter().map(move |tenths| tenths * 10u64.pow(power)));
        let early = marks.take_while(|&mark| !self.last_checkpoint_only && mark < self.steps as u64);
        early.map(|mark| mark as usize).chain([self.steps]).collect()
    }
}
