use super::belief::LazyBelief;
use crate::domain::{Domain, Hidden, Pair};
use crate::model::{Lookahead, Model, State};
use crate::numeric::Rng;
use crate::steps::{Sampler, Step};
use alloc::{sync::Arc, vec, vec::Vec};

/// An observation and its true probability. Long lists of them leave out what cannot happen.
pub type ObservationProbability = (u16, f64);

/// How many times a step is replayed where a domain has no exact predictions.
const ROLLOUTS: usize = 100;
/// Up to this many observations, lists that are all equally long are quicker to read than shorter ones.
const SHORT_LIST: usize = 8;

/// A simulated run, with the true prediction for each step on request. The truth is the exact model's, given
/// the history. Without an exact model it is rolled out from the hidden state, which no learner can know.
pub struct GroundTruthRun {
    domain: Arc<Domain>,
    sampler: Sampler,
    belief: Option<LazyBelief>,
    rollout_seed: u64,
    four_step_rng: Rng,
    prediction: Vec<f64>,
}

impl GroundTruthRun {
    /// `exact` is the domain's true model, where it has one.
    pub fn new(domain: Arc<Domain>, exact: Option<Arc<Model>>, sampler: Sampler, rollout_rng: Rng) -> Self {
        Self {
            prediction: vec![0.0; domain.labels.observations.len()],
            domain,
            sampler,
            belief: exact.map(LazyBelief::new),
            rollout_seed: rollout_rng.clone().word(),
            four_step_rng: rollout_rng,
        }
    }

    /// The run itself.
    pub fn sampler(&self) -> &Sampler {
        &self.sampler
    }

    /// The exact model and its belief after the latest [`GroundTruthRun::act`], where the domain has one.
    pub fn belief(&self) -> Option<(&Model, &State)> {
        self.belief.as_ref().map(|belief| (&*belief.model, &belief.state))
    }

    /// Draws the policy's next action.
    #[inline]
    pub fn choose(&mut self) -> u16 {
        self.sampler.choose(&self.domain)
    }

    /// Takes a step, and brings the belief up to date.
    pub fn act(&mut self, action: u16) -> Step {
        self.take_step(action, |belief, pair| {
            belief.catch_up();
            belief.model.update(&mut belief.state, pair);
        })
    }

    /// Acts in a run whose truth is seldom asked for, and leaves the belief behind until it is.
    #[inline]
    pub fn act_lazily(&mut self, action: u16) -> Step {
        self.take_step(action, LazyBelief::postpone)
    }

    #[inline(always)]
    fn take_step(&mut self, action: u16, update: impl FnOnce(&mut LazyBelief, Pair)) -> Step {
        let effect = self.sampler.effect(&self.domain, action);
        let step = self.sampler.act(&self.domain, action);
        match &mut self.belief {
            Some(belief) if self.sampler.at_episode_start() => belief.restart(),
            Some(belief) => update(belief, Pair { action: effect, ..step.pair }),
            None => {}
        }
        step
    }

    /// The true distribution of the observation that the action would bring.
    pub fn truth(&mut self, action: u16) -> impl Iterator<Item = ObservationProbability> {
        let effect = self.sampler.effect(&self.domain, action);
        match &mut self.belief {
            Some(belief) => {
                belief.catch_up();
                belief.model.predict(&belief.state, effect, &mut self.prediction);
            }
            None => {
                // Seeding by the step makes each answer independent of which others were asked for.
                let mut rng = Rng::from_word(self.rollout_seed ^ self.sampler.steps_taken() as u64);
                roll_out(&self.domain, self.sampler.hidden(), &[effect], &mut rng, &mut self.prediction);
            }
        }
        let short = self.prediction.len() <= SHORT_LIST;
        (0..).zip(self.prediction.iter().copied()).filter(move |&(_, probability)| short || probability > 0.0)
    }

    /// The steps that the policy will take next.
    pub(super) fn preview(&self, count: usize) -> Vec<Step> {
        let mut sampler = self.sampler.clone();
        (0..count).map(|_| sampler.step(&self.domain)).collect()
    }

    pub(super) fn exact_model(&self) -> Option<Arc<Model>> {
        self.belief.as_ref().map(|belief| belief.model.clone())
    }

    /// The true chance of the last of the next four steps' observations, given their actions. `lookahead` is
    /// that of the exact model. The world must not change within the four.
    pub(super) fn four_step_truth(
        &mut self,
        lookahead: Option<&mut Lookahead>,
        steps: &[Step; Lookahead::STEPS],
    ) -> f64 {
        let effects = steps.map(|step| self.sampler.effect(&self.domain, step.pair.action));
        let observation = steps[Lookahead::STEPS - 1].pair.observation;
        if let Some((lookahead, belief)) = lookahead.zip(self.belief.as_ref()) {
            return lookahead.probability(&belief.state, effects, observation);
        }
        let (hidden, rng) = (self.sampler.hidden(), &mut self.four_step_rng);
        roll_out(&self.domain, hidden, &effects, rng, &mut self.prediction);
        self.prediction[usize::from(observation)]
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
