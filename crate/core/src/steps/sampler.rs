use super::Step;
use crate::domain::{Domain, Hidden, Pair};
use crate::numeric::Rng;

crate::choice! {
    /// How actions are chosen.
    #[derive(Default)]
    pub enum Policy {
        /// Each is equally likely.
        #[default]
        Uniform = "uniform",
        /// Half of the time the action whose index is the last observation's, modulo the number of actions,
        /// and otherwise a uniform one.
        Reactive = "reactive",
    }
}

/// How a run is simulated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// How its actions are chosen.
    pub policy: Policy,
    /// Without one, the run is a single stream.
    pub episode_length: Option<usize>,
    /// After this many steps the world changes: each action does what the next in the list did before.
    pub change_at: Option<usize>,
}

impl Conditions {
    /// What an action does after so many steps, as an action of the unchanged domain.
    #[inline]
    pub fn effect(&self, action: u16, actions: usize, steps_taken: usize) -> u16 {
        if self.has_changed(steps_taken) { (action + 1) % actions as u16 } else { action }
    }

    /// Whether the world has changed after so many steps.
    #[inline]
    pub fn has_changed(&self, steps_taken: usize) -> bool {
        self.change_at.is_some_and(|change_at| steps_taken >= change_at)
    }
}

/// An endless simulated run. Its steps depend only on the domain, the conditions and the generator.
#[derive(Clone, Debug)]
pub struct Sampler {
    conditions: Conditions,
    rng: Rng,
    hidden: Hidden,
    steps_taken: usize,
    steps_in_episode: usize,
    last_observation: u16,
}

impl Sampler {
    /// Draws the first hidden state.
    pub fn new(domain: &Domain, conditions: Conditions, mut rng: Rng) -> Self {
        let hidden = domain.begin(&mut rng);
        Self { conditions, rng, hidden, steps_taken: 0, steps_in_episode: 0, last_observation: 0 }
    }

    /// The state in which the next step will be taken.
    pub fn hidden(&self) -> &Hidden {
        &self.hidden
    }

    /// Over all episodes.
    pub fn steps_taken(&self) -> usize {
        self.steps_taken
    }

    /// Whether the next step starts an episode.
    #[inline]
    pub fn at_episode_start(&self) -> bool {
        self.steps_in_episode == 0
    }

    /// What the action would do at the next step, as an action of the unchanged domain.
    #[inline]
    pub fn effect(&self, domain: &Domain, action: u16) -> u16 {
        self.conditions.effect(action, domain.labels.actions.len(), self.steps_taken)
    }

    /// Takes the step that the policy chooses.
    #[inline]
    pub fn step(&mut self, domain: &Domain) -> Step {
        let action = self.choose(domain);
        self.act(domain, action)
    }

    /// Draws the policy's next action.
    #[inline]
    pub fn choose(&mut self, domain: &Domain) -> u16 {
        let actions = domain.labels.actions.len();
        let reacts =
            self.conditions.policy == Policy::Reactive && !self.at_episode_start() && self.rng.chance(0.5);
        (if reacts { usize::from(self.last_observation) % actions } else { self.rng.below(actions) }) as u16
    }

    /// Takes a step with an action chosen by the caller.
    #[inline]
    pub fn act(&mut self, domain: &Domain, action: u16) -> Step {
        let effect = self.effect(domain, action);
        let (observation, reward) = domain.act(&mut self.hidden, effect, &mut self.rng);
        let starts_episode = self.at_episode_start();
        self.last_observation = observation;
        self.steps_taken += 1;
        self.steps_in_episode += 1;
        if Some(self.steps_in_episode) == self.conditions.episode_length {
            self.steps_in_episode = 0;
            self.hidden = domain.begin(&mut self.rng);
        }
        Step { pair: Pair { action, observation }, reward, starts_episode }
    }
}
