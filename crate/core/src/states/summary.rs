//! What each state, or group of states, is like.

use super::{HiddenStates, Usage};
use crate::numeric::vector::normalise;
use alloc::{collections::BTreeMap, vec, vec::Vec};

/// A state that is left less often than this is taken to last for ever.
const LEAST_LEAVING: f64 = 1e-7;

/// One state, or one group of them.
#[derive(Clone, Debug, PartialEq)]
pub struct StateSummary {
    /// Of all steps.
    pub share: f64,
    /// How many steps it lasts once it is entered, unless its episode ends. `None` if it is never left.
    pub mean_stay: Option<f64>,
    /// For each action, the probability of each observation at the next step.
    pub predictions: Vec<Vec<f64>>,
    /// The probability of each observation at the step that led to it.
    pub emissions: Vec<f64>,
    /// The states that the next step can lead to, itself among them, each with its probability. They are in order.
    pub moves: Vec<(usize, f64)>,
    /// How often each action is taken in it.
    pub action_shares: Vec<f64>,
}

impl HiddenStates<'_> {
    /// `group_of` gives each state's group, or its own number. Whatever `usage` lacks, the shares are the model's usual
    /// belief, and all actions are taken equally often.
    ///
    /// Rule: a group is its states, weighted by the usual belief. Its mean stay is 1 over its chance of being left.
    pub fn summaries(&self, group_of: &dyn Fn(usize) -> usize, usage: &Usage) -> Vec<StateSummary> {
        let (actions, observations) = (self.model.alphabet.actions, self.model.alphabet.observations);
        let count = (0..self.count()).map(group_of).max().map_or(0, |last| last + 1);
        let taken = |state: usize, action: usize| {
            self.usual[state]
                * usage.action_shares.get(state).map_or(1.0 / actions as f64, |shares| shares[action])
        };
        let blank = StateSummary {
            share: 0.0,
            mean_stay: None,
            predictions: vec![vec![0.0; observations]; actions],
            emissions: vec![0.0; observations],
            moves: Vec::new(),
            action_shares: vec![0.0; actions],
        };
        let (mut summaries, mut moves) = (vec![blank; count], BTreeMap::<u64, f64>::new());
        for (state, usual) in self.usual.iter().enumerate() {
            summaries[group_of(state)].share += usage.shares.get(state).unwrap_or(usual);
        }
        for action in 0..actions {
            for state in 0..self.count() {
                summaries[group_of(state)].action_shares[action] += taken(state, action);
            }
            for (state, observation, chance) in self.linear.readout(action as u16).entries() {
                summaries[group_of(state as usize)].predictions[action][observation as usize] +=
                    self.usual[state as usize] * chance;
            }
            for (from, to, chance) in self.linear.unobserved(action as u16).entries() {
                let key = (group_of(from as usize) as u64) << 32 | group_of(to as usize) as u64;
                *moves.entry(key).or_default() += taken(from as usize, action) * chance;
            }
        }
        for (pair, operator) in self.linear.operators() {
            for (from, to, chance) in operator.entries() {
                summaries[group_of(to as usize)].emissions[usize::from(pair.observation)] +=
                    taken(from as usize, pair.action.into()) * chance;
            }
        }
        for (key, flow) in moves.into_iter().filter(|&(_, flow)| flow > 0.0) {
            summaries[(key >> 32) as usize].moves.push((key as u32 as usize, flow));
        }
        for (group, summary) in summaries.iter_mut().enumerate() {
            normalise(&mut summary.action_shares);
            normalise(&mut summary.emissions);
            for (action, prediction) in (0..).zip(&mut summary.predictions) {
                normalise(prediction);
                self.model.guard.make_valid(action, prediction);
            }
            let total: f64 = summary.moves.iter().map(|(_, flow)| flow).sum();
            summary.moves.iter_mut().for_each(|(_, flow)| *flow /= total);
            let leaving: f64 =
                summary.moves.iter().filter(|(to, _)| *to != group).map(|(_, chance)| chance).sum();
            summary.mean_stay = (leaving >= LEAST_LEAVING).then(|| 1.0 / leaving);
        }
        summaries
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::builtin;
    use crate::model::Model;

    /// Listening leaves the tiger where it is, and hears it 85 times in 100. Opening a door puts it anywhere.
    #[test]
    fn tiger_is_summed_up_as_by_hand() {
        let model = Model::exact((builtin("tiger").unwrap().build)().tables().unwrap());
        let states = HiddenStates::of(&model).unwrap();
        let near =
            |found: f64, expected: f64| assert!((found - expected).abs() < 1e-9, "{found} for {expected}");
        let left = &states.summaries(&|state| state, &Usage::default())[0];
        near(left.share, 0.5);
        near(left.predictions[0][0], 0.85);
        near(left.predictions[1][0], 0.5);
        near(left.emissions[0], (0.85 + 0.5 + 0.5) / 3.0);
        near(left.moves[1].1, 1.0 / 3.0);
        near(left.mean_stay.unwrap(), 3.0);

        let listening =
            Usage { action_shares: vec![vec![0.9, 0.1, 0.0], vec![1.0, 0.0, 0.0]], ..Usage::default() };
        let both = states.summaries(&|state| state, &listening);
        near(both[0].mean_stay.unwrap(), 20.0);
        assert_eq!(both[1].mean_stay, None);
        let whole = &states.summaries(&|_| 0, &Usage::default())[0];
        near(whole.predictions[0][0], 0.5);
        assert_eq!(whole.mean_stay, None);
    }
}
