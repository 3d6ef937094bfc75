//! What each action is worth, found by looking one step ahead.

use super::{AlphaVector, AlphaVectorPolicy, RewardModel};
use crate::domain::Pair;
use crate::model::Model;
use crate::numeric::vector::dot;
use crate::steps::Step;
use alloc::{vec, vec::Vec};

/// An observation less likely than this is not looked into.
const UNLIKELY: f64 = 1e-4;

/// The value of taking an action and then following the policy.
pub(super) struct ActionValue<'policy> {
    pub value: f64,
    /// The best alpha vector after each observation.
    pub successors: Vec<&'policy AlphaVector>,
}

pub(super) struct OneStepLookahead<'policy> {
    /// One for each action.
    pub action_values: Vec<ActionValue<'policy>>,
    /// About how many multiplications it took.
    pub work: usize,
}

impl<'policy> OneStepLookahead<'policy> {
    /// From the state `vector`, on guarded predictions. No next state counts for less than `least_value`.
    pub fn new(
        model: &Model,
        reward_model: &RewardModel,
        policy: &'policy AlphaVectorPolicy,
        vector: &[f64],
        least_value: f64,
    ) -> Self {
        let (mut spare, mut prediction) = (Vec::new(), vec![0.0; model.alphabet.observations]);
        let (mut here, mut work) = (model.start(), 0);
        here.vector.copy_from_slice(vector);
        let (mut next, usual) = (here.clone(), policy.best(vector, &mut spare));

        let mut action_values = Vec::new();
        for (action, rewards) in (0..).zip(&reward_model.rewards) {
            model.predict(&here, action, &mut prediction);
            let [lowest, highest] = reward_model.reward_range;
            let (mut value, mut successors) = (dot(rewards, vector).max(lowest).min(highest), Vec::new());
            for (observation, &probability) in (0..).zip(&prediction) {
                let mut successor = usual;
                if probability >= UNLIKELY {
                    next.vector.copy_from_slice(vector);
                    model.update(&mut next, Pair { action, observation });
                    successor = policy.best(&next.vector, &mut spare);
                    let filled = next.vector.iter().filter(|&&entry| entry != 0.0).count();
                    work += filled * (filled + spare.len()) + 8 * vector.len();
                }
                value += reward_model.discount * probability * successor.1.max(least_value);
                successors.push(successor.0);
            }
            action_values.push(ActionValue { value, successors });
        }
        Self { action_values, work }
    }
}

/// The return that is certain from any state, as far as the steps show: repeat the action whose worst
/// reward is the least bad.
pub(super) fn value_lower_bound(reward_model: &RewardModel, steps: &[Step]) -> f64 {
    let mut worst_rewards = vec![None::<f64>; reward_model.rewards.len()];
    for step in steps {
        let worst = &mut worst_rewards[usize::from(step.pair.action)];
        *worst = Some(worst.map_or(step.reward, |worst| worst.min(step.reward)));
    }
    worst_rewards.into_iter().flatten().fold(reward_model.reward_range[0], f64::max)
        / (1.0 - reward_model.discount)
}

/// A policy, with the model and the rewards that it was made for.
pub struct Plan {
    /// Tracks the state that the policy acts on.
    pub model: Model,
    /// Chooses the actions.
    pub policy: AlphaVectorPolicy,
    pub(super) reward_model: RewardModel,
    pub(super) value_lower_bound: f64,
}

impl Plan {
    /// The model's own estimate of each action, with the best way of going on after it. The policy's
    /// alpha vectors cannot give this, since it keeps good ones only for the actions that it would choose.
    pub fn action_values(&self, state: &[f64]) -> Vec<f64> {
        let lookahead = OneStepLookahead::new(
            &self.model,
            &self.reward_model,
            &self.policy,
            state,
            self.value_lower_bound,
        );
        lookahead.action_values.iter().map(|action_value| action_value.value).collect()
    }
}
