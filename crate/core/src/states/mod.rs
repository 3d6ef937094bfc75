//! The hidden states of a model: what each is like, and when a log was in it.

mod groups;
mod smoothing;
mod summary;

pub use groups::Grouping;
pub use smoothing::Smoother;
pub use summary::StateSummary;

use crate::model::{Linear, Model};
use crate::numeric::vector::{add_scaled, is_distribution, normalise};
use crate::steps::{Step, spread_sample};
use alloc::{vec, vec::Vec};

/// A model that does not say how its states are shared is run for so many steps.
const SETTLING_STEPS: usize = 200;
/// The actions of each state are counted in about so many multiplications.
const MOST_COUNTING_WORK: usize = 200_000_000;
/// No state's share is taken to be smaller.
const LEAST_SHARE: f64 = 1e-12;

/// A model whose state vector is a belief: a probability for each hidden state.
pub struct HiddenStates<'model> {
    model: &'model Model,
    linear: &'model Linear,
    /// The share of the steps that each state has.
    shares: Vec<f64>,
}

impl<'model> HiddenStates<'model> {
    /// `None` unless the model is linear and all its numbers are probabilities, which those of most PSRs are not.
    pub fn of(model: &'model Model) -> Option<Self> {
        let linear = model.as_linear()?;
        let is_belief = |vector: &[f64]| is_distribution(vector.iter().copied());
        let has_probabilities = linear.normaliser().iter().all(|&weight| weight == 1.0)
            && is_belief(linear.start())
            && linear.operators().iter().flat_map(|(_, matrix)| matrix.entries()).all(|entry| entry.2 >= 0.0);
        has_probabilities.then(|| {
            let usual = model.guard.restart_state.clone().filter(|usual| is_belief(usual));
            let mut shares = usual.unwrap_or_else(|| mean_belief(linear));
            shares.iter_mut().for_each(|share| *share = share.max(LEAST_SHARE));
            Self { model, linear, shares }
        })
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.shares.len()
    }

    /// The share of the training steps that each state had.
    pub fn shares(&self) -> &[f64] {
        &self.shares
    }

    /// For each state, how often each action was taken in it, as shares. Where there is much to count, it goes by
    /// a sample of the steps.
    pub fn action_shares(&self, steps: &[Step]) -> Vec<Vec<f64>> {
        let (model, states) = (self.model, self.count());
        let operators = self.linear.operators();
        let stored: usize = operators.iter().map(|(_, matrix)| matrix.stored()).sum();
        let work_per_step = stored / operators.len().max(1) + 4 * states;
        let (mut counts, mut state) = (vec![vec![0.0; states]; model.alphabet.actions], model.start());
        for step in spread_sample(steps, MOST_COUNTING_WORK / work_per_step) {
            if step.starts_episode {
                model.restart(&mut state);
            }
            add_scaled(&mut counts[usize::from(step.pair.action)], 1.0, &state.vector);
            model.update(&mut state, step.pair);
        }
        let of_state = |state: usize| {
            let mut shares: Vec<f64> = counts.iter().map(|counts| counts[state] + LEAST_SHARE).collect();
            normalise(&mut shares);
            shares
        };
        (0..states).map(of_state).collect()
    }
}

/// The mean belief over the first steps of an episode, under random actions.
fn mean_belief(linear: &Linear) -> Vec<f64> {
    let mut belief = linear.start().to_vec();
    let (mut total, mut moved) = (belief.clone(), belief.clone());
    for _ in 0..SETTLING_STEPS {
        let mut next = vec![0.0; belief.len()];
        for action in 0..linear.alphabet().actions as u16 {
            linear.unobserved(action).apply(&belief, &mut moved);
            add_scaled(&mut next, 1.0, &moved);
        }
        if !normalise(&mut next).is_normal() {
            break;
        }
        add_scaled(&mut total, 1.0, &next);
        belief = next;
    }
    normalise(&mut total);
    total
}
