//! Drawing steps from a learned model.

use super::FittedModel;
use crate::Source;
use psr_core::domain::{AugmentedAlphabet, Domain, Pair, Simulator, Symbol};
use psr_core::model::{Model, State};
use psr_core::numeric::Rng;
use psr_core::steps::Step;
use std::sync::Arc;

/// Draws each observation from the model's prediction.
struct ModelWorld {
    fitted: Arc<FittedModel>,
    /// By observation.
    rewards: Vec<f64>,
}

/// A model's state, and room for its prediction.
type Drawing = (State, Vec<f64>);

fn start(model: &Model) -> Drawing {
    (model.start(), vec![0.0; model.alphabet.observations])
}

fn draw(model: &Model, (state, totals): &mut Drawing, action: u16, rng: &mut Rng) -> u16 {
    model.predict(state, action, totals);
    (1..totals.len()).for_each(|place| totals[place] += totals[place - 1]);
    let observation = rng.pick(totals) as u16;
    model.update(state, Pair { action, observation });
    observation
}

impl Simulator for ModelWorld {
    type State = Drawing;

    fn begin(&self, _rng: &mut Rng) -> Drawing {
        start(self.fitted.model())
    }

    fn act(&self, state: &mut Drawing, action: u16, rng: &mut Rng) -> (u16, f64) {
        let observation = draw(self.fitted.model(), state, action, rng);
        (observation, self.rewards[usize::from(observation)])
    }
}

impl FittedModel {
    /// A world whose observations are drawn from this model. It has rewards only if the model observed its log's.
    pub fn into_world(self, name: &str) -> Source {
        let fitted = Arc::new(self);
        let has_rewards = fitted.schema().reading.observes_rewards();
        let reward = |symbol: &Symbol| {
            AugmentedAlphabet::parts(&symbol.label).filter(|_| has_rewards).map_or(0.0, |(_, reward)| reward)
        };
        let rewards = fitted.labels().observations.iter().map(reward).collect();
        let domain =
            Domain::sampled(fitted.labels().clone(), None, ModelWorld { fitted: fitted.clone(), rewards });
        Source::simulated(name, domain).drawn_from(fitted)
    }

    /// Steps with the same episodes, actions and gaps as these, and with observations drawn from the model.
    pub(crate) fn sample_like(&self, steps: &[Step], rng: &mut Rng) -> Vec<Step> {
        let (model, mut drawing) = (self.model(), start(self.model()));
        let redraw = |step: &Step| {
            if step.starts_episode {
                model.restart(&mut drawing.0);
            }
            let drawn = draw(model, &mut drawing, step.pair.action, rng);
            let observation = if step.pair.is_missing() { Pair::MISSING } else { drawn };
            Step { pair: Pair { observation, ..step.pair }, reward: 0.0, ..*step }
        };
        steps.iter().map(redraw).collect()
    }
}
