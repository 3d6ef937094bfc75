use super::{ContextTree, Dynamics, Model, Recent, State};
use crate::domain::Pair;
use crate::numeric::{Matrix, vector::add_scaled};
use alloc::{collections::BTreeMap, vec, vec::Vec};

/// Summing out a Markov model's observations follows only this many of the likeliest contexts.
const MAX_BRANCHES: usize = 64;
/// A branch less likely than this is not followed.
const NEGLIGIBLE: f64 = 1e-4;

/// Predicts several steps ahead, with the observations on the way summed out.
pub struct Lookahead {
    unobserved: Vec<Matrix>,
    vectors: [Vec<f64>; 2],
    /// A Markov model meets the same contexts and actions again and again.
    remembered: BTreeMap<(Recent, [u16; Self::STEPS], u16), f64>,
    prediction: Vec<f64>,
}

impl Lookahead {
    pub const STEPS: usize = 4;

    pub fn new(model: &Model) -> Self {
        let actions = 0..model.alphabet.actions as u16;
        let unobserved =
            model.as_linear().map(|linear| actions.map(|action| linear.unobserved(action)).collect());
        Self {
            unobserved: unobserved.unwrap_or_default(),
            vectors: [model.start().vector, model.start().vector],
            remembered: BTreeMap::new(),
            prediction: vec![0.0; model.alphabet.observations],
        }
    }

    /// The chance of seeing `observation` after the last of the actions, for the model given to `new`.
    pub fn probability(
        &mut self,
        model: &Model,
        state: &State,
        actions: [u16; Self::STEPS],
        observation: u16,
    ) -> f64 {
        let [first, second, third, last] = actions;
        match &model.dynamics {
            Dynamics::Linear(linear) => {
                let [one, other] = &mut self.vectors;
                self.unobserved[usize::from(first)].apply(&state.vector, one);
                self.unobserved[usize::from(second)].apply(one, other);
                self.unobserved[usize::from(third)].apply(other, one);
                linear.readout(last).apply(one, &mut self.prediction);
                model.guard.make_valid(last, &mut self.prediction);
                self.prediction[usize::from(observation)]
            }
            Dynamics::Markov(tree) => {
                let recent = state.recent.last(tree.order());
                *self.remembered.entry((recent, actions, observation)).or_insert_with(|| {
                    sum_over_branches(tree, recent, &actions, &mut self.prediction)[usize::from(observation)]
                })
            }
        }
    }
}

fn sum_over_branches(
    tree: &ContextTree,
    recent: Recent,
    actions: &[u16; 4],
    prediction: &mut [f64],
) -> Vec<f64> {
    let [unseen @ .., last] = actions;
    let mut branches = vec![(recent, 1.0)];
    for &action in unseen {
        let mut reached: BTreeMap<Recent, f64> = BTreeMap::new();
        for (recent, weight) in branches {
            tree.predict(&recent, action, prediction);
            let least =
                prediction.iter().fold(0.0, |most: f64, &next| most.max(next)).min(NEGLIGIBLE / weight);
            for (observation, &probability) in prediction.iter().enumerate().filter(|entry| *entry.1 >= least)
            {
                let mut next = recent;
                next.push(Pair { action, observation: observation as u16 });
                *reached.entry(next.last(tree.order())).or_default() += weight * probability;
            }
        }
        branches = reached.into_iter().collect();
        branches.sort_by(|left, right| right.1.total_cmp(&left.1));
        branches.truncate(MAX_BRANCHES);
    }
    let followed: f64 = branches.iter().map(|branch| branch.1).sum();
    let mut total = vec![0.0; prediction.len()];
    for (recent, weight) in branches {
        tree.predict(&recent, *last, prediction);
        add_scaled(&mut total, weight / followed, prediction);
    }
    total
}
