//! The hidden states of a model: what each is like, and when a log was in it.

mod groups;
mod passes;
mod smoothing;
mod summary;

pub use groups::Grouping;
pub use smoothing::Smoother;
pub use summary::StateSummary;

use crate::model::{Linear, Model};
use crate::numeric::vector::{add_scaled, is_distribution, normalise};
use crate::steps::{Step, sample_of};
use alloc::{vec, vec::Vec};
use serde::{Deserialize, Serialize};

/// A model that does not say how its states are shared is run for so many steps.
const SETTLING_STEPS: usize = 200;
/// A pass that counts how the states were used takes about so many multiplications at most.
const MOST_COUNTING_WORK: usize = 100_000_000;
/// The actions of each state are kept only if that takes no more numbers than this.
const MOST_ACTION_SHARES: usize = 200_000;
/// No state's share is taken to be smaller.
const LEAST_SHARE: f64 = 1e-12;

/// How a log used a model's states. Either list may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// For each state, the share of the steps that led to it.
    pub shares: Vec<f64>,
    /// For each state, the share of each action among those that were taken in it.
    pub action_shares: Vec<Vec<f64>>,
}

/// A model whose state vector is a belief: a probability for each hidden state.
pub struct HiddenStates<'model> {
    model: &'model Model,
    linear: &'model Linear,
    /// The belief where nothing is known of the past. None of it is 0.
    usual: Vec<f64>,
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
            let mut usual = usual.unwrap_or_else(|| mean_belief(linear));
            usual.iter_mut().for_each(|share| *share = share.max(LEAST_SHARE));
            Self { model, linear, usual }
        })
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.usual.len()
    }

    /// How some steps used the states. Where there is much to count, it goes by a sample of them.
    pub fn usage(&self, steps: &[Step]) -> Usage {
        let (model, states, operators) = (self.model, self.count(), self.linear.operators());
        let stored: usize = operators.iter().map(|(_, matrix)| matrix.stored()).sum();
        let steps = sample_of(steps, MOST_COUNTING_WORK / (stored / operators.len().max(1) + 4 * states));
        let (mut shares, mut smoother) = (vec![0.0; states], Smoother::new(self, &steps));
        while let Some(probabilities) = smoother.next_step() {
            add_scaled(&mut shares, 1.0, probabilities);
        }
        normalise(&mut shares);
        if model.alphabet.actions == 1 || states * model.alphabet.actions > MOST_ACTION_SHARES {
            return Usage { shares, action_shares: Vec::new() };
        }
        let (mut counts, mut state) = (vec![vec![0.0; states]; model.alphabet.actions], model.start());
        for step in &steps {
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
        Usage { shares, action_shares: (0..states).map(of_state).collect() }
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
