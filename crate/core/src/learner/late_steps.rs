//! Chooses, for all the learners that count, whether to keep the late steps of episodes.
//!
//! Leaving them out gives a smaller and better model of a world that is the same at all times and is merely cut
//! off. Keeping them is the only way to learn what happens at the end alone.
//!
//! Rule: fit `tpsr` both ways to the first training steps, and keep them if that predicts the next ones clearly better.

use super::counts::{LateSteps, MAX_TEST_LENGTH, SuffixArray, leading_steps};
use super::methods::Tpsr;
use super::{Progress, Task, Training};
use crate::domain::Alphabet;
use crate::model::ForwardFilter;
use crate::numeric::Rng;
use crate::steps::{Step, observed_places};
use alloc::{vec, vec::Vec};

/// The choice is made on this many observations at most, of which a fifth judge it.
const TRIAL_STEPS: usize = 20_000;
/// Keeping them must gain this many bits a step, and this many standard errors.
const LEAST_GAIN: f64 = 0.02;
const STANDARD_ERRORS: f64 = 2.0;

/// Long episodes are spared the trial unless their late steps stand out.
pub fn count(alphabet: Alphabet, steps: &[Step]) -> SuffixArray {
    let counts = SuffixArray::new(alphabet, steps, LateSteps::LeftOut);
    let may_matter = counts.has_short_episodes()
        || counts.has_episodes() && counts.has_late_string(MAX_TEST_LENGTH as usize);
    if may_matter && keeping_pays(alphabet, leading_steps(steps, TRIAL_STEPS)) {
        drop(counts);
        return SuffixArray::new(alphabet, steps, LateSteps::Kept);
    }
    counts
}

fn keeping_pays(alphabet: Alphabet, steps: &[Step]) -> bool {
    let observed = observed_places(steps).count();
    let Some(fitted) = observed_places(steps).nth(observed - observed / 5) else { return false };
    let [left_out, kept] =
        [LateSteps::LeftOut, LateSteps::Kept].map(|late_steps| losses(alphabet, steps, fitted, late_steps));
    let gains = || left_out.iter().zip(&kept).map(|(left_out, kept)| left_out - kept);
    let gain: f64 = gains().sum();
    gain > LEAST_GAIN * kept.len() as f64
        && gain > STANDARD_ERRORS * libm::sqrt(gains().map(|gain| gain * gain).sum())
}

/// The bits lost on each observation after the `fitted` steps.
fn losses(alphabet: Alphabet, steps: &[Step], fitted: usize, late_steps: LateSteps) -> Vec<f64> {
    let task = Task { alphabet, rng: Rng::from_word(0), core_tests: None };
    let mut learner = Tpsr::default().start(task, Training::with_late_steps(&steps[..fitted], late_steps));
    while matches!(learner.work(), Ok(Progress::Working(_))) {}
    let model = learner.model().expect("a spectral learner ends with a model");
    let (mut filter, mut prediction) = (ForwardFilter::new(&model), vec![0.0; alphabet.observations]);
    let episode_start = steps[..=fitted].iter().rposition(|step| step.starts_episode).unwrap_or(fitted);
    steps[episode_start..fitted].iter().for_each(|&step| filter.take(step, |_| ()));
    let loss = |step: &Step| {
        filter.take(*step, |filter| filter.predict(step.pair.action, &mut prediction));
        (!step.pair.is_missing()).then(|| -libm::log2(prediction[usize::from(step.pair.observation)]))
    };
    steps[fitted..].iter().filter_map(loss).collect()
}
