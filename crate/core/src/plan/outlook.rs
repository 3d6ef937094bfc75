//! What each action is worth, found by looking one step ahead.

use super::{Course, Policy, RewardModel};
use crate::domain::Pair;
use crate::model::Model;
use crate::numeric::vector::dot;
use crate::steps::Step;
use alloc::{vec, vec::Vec};

/// An observation less likely than this is not looked into.
const UNLIKELY: f64 = 1e-4;

/// The value of taking an action and then following the policy.
pub(super) struct Prospect<'policy> {
    pub value: f64,
    /// The best course after each observation.
    pub sequels: Vec<&'policy Course>,
}

pub(super) struct Outlook<'policy> {
    /// One for each action.
    pub prospects: Vec<Prospect<'policy>>,
    /// About how many multiplications it took.
    pub work: usize,
}

impl<'policy> Outlook<'policy> {
    /// From the state `vector`, on guarded predictions. No next state counts for less than `least_value`.
    pub fn new(
        model: &Model,
        goal: &RewardModel,
        policy: &'policy Policy,
        vector: &[f64],
        least_value: f64,
    ) -> Self {
        let (mut spare, mut prediction) = (Vec::new(), vec![0.0; model.alphabet.observations]);
        let (mut here, mut work) = (model.start(), 0);
        here.vector.copy_from_slice(vector);
        let (mut next, usual) = (here.clone(), policy.best(vector, &mut spare));

        let mut prospects = Vec::new();
        for (action, rewards) in (0..).zip(&goal.rewards) {
            model.predict(&here, action, &mut prediction);
            let [lowest, highest] = goal.reward_range;
            let (mut value, mut sequels) = (dot(rewards, vector).max(lowest).min(highest), Vec::new());
            for (observation, &probability) in (0..).zip(&prediction) {
                let mut sequel = usual;
                if probability >= UNLIKELY {
                    next.vector.copy_from_slice(vector);
                    model.update(&mut next, Pair { action, observation });
                    sequel = policy.best(&next.vector, &mut spare);
                    let filled = next.vector.iter().filter(|&&entry| entry != 0.0).count();
                    work += filled * (filled + spare.len()) + 8 * vector.len();
                }
                value += goal.discount * probability * sequel.1.max(least_value);
                sequels.push(sequel.0);
            }
            prospects.push(Prospect { value, sequels });
        }
        Self { prospects, work }
    }
}

/// The return that is certain from any state, as far as the steps show: repeat the action whose worst
/// reward is the least bad.
pub(super) fn assured_value(goal: &RewardModel, steps: &[Step]) -> f64 {
    let mut worst_rewards = vec![None::<f64>; goal.rewards.len()];
    for step in steps {
        let worst = &mut worst_rewards[usize::from(step.pair.action)];
        *worst = Some(worst.map_or(step.reward, |worst| worst.min(step.reward)));
    }
    worst_rewards.into_iter().flatten().fold(goal.reward_range[0], f64::max) / (1.0 - goal.discount)
}

/// A policy, with the model and the goal that it was made for.
pub struct Plan {
    pub model: Model,
    pub policy: Policy,
    pub(super) goal: RewardModel,
    pub(super) assured_value: f64,
}

impl Plan {
    /// The model's own estimate of each action, with the best way of going on after it. The policy's
    /// courses cannot give this, since it keeps good ones only for the actions that it would choose.
    pub fn action_values(&self, state: &[f64]) -> Vec<f64> {
        let outlook = Outlook::new(&self.model, &self.goal, &self.policy, state, self.assured_value);
        outlook.prospects.iter().map(|prospect| prospect.value).collect()
    }
}
