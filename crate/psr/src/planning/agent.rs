//! Acting in the real simulator, which is the only place where a return is measured.

use crate::analysis::Spread;
use psr_core::domain::Domain;
use psr_core::model::State;
use psr_core::numeric::Rng;
use psr_core::plan::Plan;
use psr_core::steps::{Conditions, Sampler, Step};
use std::sync::Arc;

/// Left to itself, measuring goes on until the standard error is this share of the return.
const PRECISION: f64 = 0.008;
const FEWEST_EPISODES: usize = 500;
const MOST_EPISODES: usize = 64_000;
/// It also stops after about this many multiplications.
const WORK_LIMIT: f64 = 4e9;

/// A plan, with the state of its model.
pub struct Controller {
    plan: Plan,
    state: State,
    spare: Vec<f64>,
}

impl Controller {
    pub fn new(plan: Plan) -> Self {
        Self { state: plan.model.start(), plan, spare: Vec::new() }
    }
}

/// Without a controller, it acts at random.
pub struct Agent {
    domain: Arc<Domain>,
    pub sampler: Sampler,
    controller: Option<Controller>,
}

impl Agent {
    /// `conditions` has the length of an episode.
    pub fn new(
        domain: Arc<Domain>,
        conditions: Conditions,
        rng: Rng,
        controller: Option<Controller>,
    ) -> Self {
        Self { sampler: Sampler::new(&domain, conditions, rng), domain, controller }
    }

    pub fn step(&mut self) -> Step {
        let Some(Controller { plan: Plan { model, policy, .. }, state, spare }) = &mut self.controller else {
            return self.sampler.step(&self.domain);
        };
        let step = self.sampler.act(&self.domain, policy.action(&state.vector, spare));
        if self.sampler.at_episode_start() {
            model.restart(state);
        } else {
            model.update(state, step.pair);
        }
        step
    }

    /// What the model thinks that each action is worth now.
    pub fn action_values(&self) -> Vec<f64> {
        self.controller
            .as_ref()
            .map(|controller| controller.plan.action_values(&controller.state.vector))
            .unwrap_or_default()
    }

    /// What the plan will do next.
    pub fn next_action(&self) -> Option<u16> {
        self.controller
            .as_ref()
            .map(|controller| controller.plan.policy.action(&controller.state.vector, &mut Vec::new()))
    }

    fn episode_return(&mut self, discount: f64) -> f64 {
        let (mut total, mut weight) = (0.0, 1.0);
        loop {
            total += weight * self.step().reward;
            weight *= discount;
            if self.sampler.at_episode_start() {
                return total;
            }
        }
    }

    /// The discounted return over so many episodes, or over as many as it takes to be precise.
    pub fn measure(&mut self, discount: f64, episodes: Option<usize>) -> Spread {
        let work_per_step = self.controller.as_ref().map_or(0, |Controller { state, plan, .. }| {
            state.vector.len() * (state.vector.len() + plan.policy.vector_count()).min(500)
        });
        let mut returns: Vec<f64> = Vec::new();
        loop {
            let batch = episodes.unwrap_or((returns.len() / 4).max(FEWEST_EPISODES));
            returns.extend((0..batch).map(|_| self.episode_return(discount)));
            let spread = Spread::of(&returns).expect("there is at least one episode");
            let is_at_limit = returns.len() >= MOST_EPISODES
                || self.sampler.steps_taken() as f64 * (work_per_step + 200) as f64 >= WORK_LIMIT;
            if episodes.is_some() || is_at_limit || spread.standard_error <= PRECISION * spread.mean.abs() {
                return spread;
            }
        }
    }
}
