use crate::domain::{Domain, Hidden, Pair};
use crate::model::{Lookahead, Model, State};
use crate::numeric::Rng;
use crate::stream::{Sampler, Step};
use alloc::{sync::Arc, vec, vec::Vec};

/// An observation and its true probability. Lists of them leave out what cannot happen.
pub type Chance = (u16, f64);

/// How many times a step is replayed where a domain has no exact predictions.
const ROLLOUTS: usize = 100;

/// What is true of the present moment in a run.
#[derive(Clone)]
pub(super) enum Knowledge {
    /// The exact model's belief, given the history.
    Belief(State),
    /// The hidden state itself, to roll out from. No learner can know this much.
    Hidden(Hidden),
}

/// A simulated run, with the true prediction for each step on request.
pub struct WatchedRun {
    domain: Arc<Domain>,
    sampler: Sampler,
    /// The exact model and its state, where the domain has one.
    exact: Option<(Arc<Model>, State)>,
    rollout_rng: Rng,
    prediction: Vec<f64>,
}

impl WatchedRun {
    pub fn new(domain: Arc<Domain>, exact: Option<Arc<Model>>, sampler: Sampler, rollout_rng: Rng) -> Self {
        let exact = exact.map(|model| (model.clone(), model.start()));
        Self { prediction: vec![0.0; domain.labels.observations.len()], domain, sampler, exact, rollout_rng }
    }

    pub fn sampler(&self) -> &Sampler {
        &self.sampler
    }

    /// The exact model and its belief before the next step, where the domain has one.
    pub fn belief(&self) -> Option<(&Model, &State)> {
        self.exact.as_ref().map(|(model, state)| (&**model, state))
    }

    /// Draws the policy's next action.
    #[inline]
    pub fn choose(&mut self) -> u16 {
        self.sampler.choose(&self.domain)
    }

    #[inline]
    pub fn act(&mut self, action: u16) -> Step {
        let effect = self.sampler.effect(&self.domain, action);
        let step = self.sampler.act(&self.domain, action);
        if let Some((model, state)) = &mut self.exact {
            if self.sampler.at_episode_start() {
                *state = model.start();
            } else {
                model.update(state, Pair { action: effect, ..step.pair });
            }
        }
        step
    }

    /// The true distribution of the observation that the action would bring.
    pub fn truth(&mut self, action: u16) -> impl Iterator<Item = Chance> {
        let effect = self.sampler.effect(&self.domain, action);
        match &self.exact {
            Some((model, state)) => model.predict(state, effect, &mut self.prediction),
            None => {
                // Seeding by the step makes each answer independent of which others were asked for.
                let mut rng =
                    Rng::from_word(self.rollout_rng.clone().word() ^ self.sampler.steps_taken() as u64);
                roll_out(&self.domain, self.sampler.hidden(), &[effect], &mut rng, &mut self.prediction);
            }
        }
        (0..).zip(self.prediction.iter().copied()).filter(|&(_, probability)| probability > 0.0)
    }

    pub(super) fn knowledge(&self) -> Knowledge {
        match &self.exact {
            Some((_, state)) => Knowledge::Belief(state.clone()),
            None => Knowledge::Hidden(self.sampler.hidden().clone()),
        }
    }

    /// Gives a function for the true chance of the last of four steps' observations, from an earlier moment
    /// and the four actions. The world must not have changed since that moment.
    pub(super) fn far_truth(&mut self) -> impl FnMut(&Knowledge, &[Step; Lookahead::STEPS]) -> f64 {
        let Self { domain, sampler, exact, rollout_rng, prediction } = self;
        let mut lookahead = exact.as_ref().map(|(model, _)| Lookahead::new(model));
        move |knowledge, steps| {
            let effects = steps.map(|step| sampler.effect(domain, step.pair.action));
            let observation = steps[Lookahead::STEPS - 1].pair.observation;
            match (knowledge, &mut lookahead) {
                (Knowledge::Belief(state), Some(lookahead)) => {
                    lookahead.probability(state, effects, observation)
                }
                (Knowledge::Belief(_), None) => unreachable!("only an exact model has a belief"),
                (Knowledge::Hidden(hidden), _) => {
                    roll_out(domain, hidden, &effects, rollout_rng, prediction);
                    prediction[usize::from(observation)]
                }
            }
        }
    }
}

/// Writes how often each observation follows the last of the actions, in replays from a hidden state.
fn roll_out(domain: &Domain, hidden: &Hidden, actions: &[u16], rng: &mut Rng, shares: &mut [f64]) {
    shares.fill(0.0);
    for _ in 0..ROLLOUTS {
        let mut hidden = hidden.clone();
        let last = actions.iter().fold(0, |_, &action| domain.act(&mut hidden, action, rng).0);
        shares[usize::from(last)] += 1.0 / ROLLOUTS as f64;
    }
}
