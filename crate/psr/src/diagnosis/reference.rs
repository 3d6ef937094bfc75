//! The truth that a diagnosis measures against. It depends on the trial, and not on its learner.

use psr_core::domain::{Hidden, Pair};
use psr_core::model::{Linear, Model};
use psr_core::numeric::vector::{add_scaled, normalise};
use psr_core::numeric::{Matrix, Rng};
use psr_core::score::{GroundTruthRun, WARM_UP};
use psr_core::steps::{Conditions, Step};
use std::sync::Arc;

const FITTING_STEPS: usize = 20_000;
/// In a large world only some of those steps count towards the moments, to keep within so many multiplications.
const MOMENT_WORK: f64 = 1e8;
/// Every hidden state counts this much besides, so that the weights are also right where the run never came.
const UNVISITED: f64 = 1e-6;
/// Smaller chances are left out of the moments, since arithmetic on numbers near underflow is very slow.
const NEGLIGIBLE: f64 = 1e-20;

/// The test run with its true predictions, and the true beliefs of another run, to which weights are fitted.
/// A table of predictions has a row for each test step, and a column for each observation.
pub(crate) struct Reference {
    pub exact: Arc<Model>,
    conditions: Conditions,
    pub steps: Vec<Step>,
    /// The state in which each step was taken.
    pub hidden: Vec<Hidden>,
    pub truth: Vec<f64>,
    /// The mean of bᵀ b over the beliefs b of the other run.
    pub moments: Matrix,
    /// For each place in an episode, the sum of the beliefs there. One stream has a single sum.
    belief_sums: Vec<Vec<f64>>,
    pub no_memory: f64,
}

impl Reference {
    /// Both runs are of a world with tables, under `conditions`.
    pub fn new(
        mut test: GroundTruthRun,
        length: usize,
        mut other: GroundTruthRun,
        exact: Arc<Model>,
        conditions: Conditions,
    ) -> Self {
        let (size, width) = (exact.dimension().expect("it is linear"), exact.alphabet.observations);
        let (mut steps, mut hidden, mut truth) = (Vec::new(), Vec::new(), vec![0.0; length * width]);
        for row in truth.chunks_mut(width) {
            let action = test.choose();
            test.truth(action).for_each(|(observation, chance)| row[usize::from(observation)] = chance);
            hidden.push(test.sampler().hidden().clone());
            steps.push(test.act(action));
        }

        let episode_length = conditions.episode_length.filter(|&length| length <= WARM_UP).unwrap_or(1);
        let (mut belief_sums, mut sums) = (vec![vec![0.0; size]; episode_length], vec![0.0; size * size]);
        let (share, mut samples) = (MOMENT_WORK / FITTING_STEPS as f64 / (size * size) as f64, 0.0);
        // Every nth step could fall on the same place of each episode.
        let mut rng = Rng::from_word(0);
        for place in 0..FITTING_STEPS {
            let belief = &other.belief().expect("the world has tables").1.vector;
            add_scaled(&mut belief_sums[place % episode_length], 1.0, belief);
            if rng.unit() < share {
                samples += 1.0;
                let belief: Vec<f64> =
                    belief.iter().map(|&chance| if chance > NEGLIGIBLE { chance } else { 0.0 }).collect();
                let rows = sums.chunks_mut(size).zip(&belief).filter(|(_, chance)| **chance > 0.0);
                rows.for_each(|(row, &chance)| add_scaled(row, chance, &belief));
            }
            let action = other.choose();
            other.act(action);
        }
        let moments = Matrix::from_fn(size, size, &|row, column| {
            sums[row * size + column] / samples + if row == column { UNVISITED / size as f64 } else { 0.0 }
        });
        let reference =
            Self { exact, conditions, steps, hidden, truth, moments, belief_sums, no_memory: 0.0 };
        Self { no_memory: reference.error_of_last_steps(0), ..reference }
    }

    pub fn operators(&self) -> &Linear {
        self.exact.as_linear().expect("it is linear")
    }

    pub fn width(&self) -> usize {
        self.exact.alphabet.observations
    }

    /// The pair of the unchanged world that does what this one does now.
    pub fn effect(&self, pair: Pair) -> Pair {
        Pair { action: self.conditions.effect(pair.action, self.exact.alphabet.actions, 0), ..pair }
    }

    /// A table of predictions, written in the order of the steps.
    pub fn rows(&self, write: &mut dyn FnMut(usize, &mut [f64])) -> Vec<f64> {
        let mut table = vec![0.0; self.truth.len()];
        table.chunks_mut(self.width()).enumerate().for_each(|(place, row)| write(place, row));
        table
    }

    pub fn row<'table>(&self, table: &'table [f64], place: usize) -> &'table [f64] {
        &table[place * self.width()..][..self.width()]
    }

    /// The squared gap to the truth at one step, averaged over the observations.
    pub fn error_at(&self, predictions: &[f64], place: usize) -> f64 {
        let gaps = self.row(predictions, place).iter().zip(self.row(&self.truth, place));
        gaps.map(|(learned, truth)| (learned - truth) * (learned - truth)).sum::<f64>() / self.width() as f64
    }

    /// As `offline_mse`.
    pub fn error(&self, predictions: &[f64]) -> f64 {
        let scored = WARM_UP..self.steps.len();
        scored.clone().map(|place| self.error_at(predictions, place)).sum::<f64>() / scored.len() as f64
    }

    /// How many steps of its episode come before a step, if that is at most `most`.
    pub fn steps_since_start(&self, place: usize, most: usize) -> Option<usize> {
        (0..=most.min(place)).find(|back| self.steps[place - back].starts_episode)
    }

    /// The mean belief before the steps that have at least `later` more after them in their episode.
    pub fn usual_belief(&self, later: usize) -> Vec<f64> {
        let places = self.belief_sums.len().saturating_sub(later).max(1);
        let mut belief = vec![0.0; self.operators().dimension()];
        self.belief_sums[..places].iter().for_each(|sums| add_scaled(&mut belief, 1.0, sums));
        normalise(&mut belief);
        belief
    }

    /// Writes the true prediction for a step, given only the `count` steps before it, or all of its episode if that
    /// is shorter. `usual` is [`Reference::usual_belief`] for that count.
    pub fn predict_from_last_steps(&self, place: usize, count: usize, usual: &[f64], prediction: &mut [f64]) {
        let mut state = self.exact.start();
        let since_start = self.steps_since_start(place, count).filter(|&steps| steps < count);
        if since_start.is_none() {
            state.vector.copy_from_slice(usual);
        }
        for step in &self.steps[place.saturating_sub(since_start.unwrap_or(count))..place] {
            self.exact.update(&mut state, self.effect(step.pair));
        }
        self.exact.predict(&state, self.effect(self.steps[place].pair).action, prediction);
    }

    /// The error of the best table of the last `count` steps.
    pub fn error_of_last_steps(&self, count: usize) -> f64 {
        let usual = self.usual_belief(count);
        self.error(&self.rows(&mut |place, row| self.predict_from_last_steps(place, count, &usual, row)))
    }
}
