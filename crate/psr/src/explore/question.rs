use super::walk::Walk;
use crate::Trial;
use crate::{Error, Result};
use psr_core::domain::{Alphabet, Pair, Tables, Test};
use psr_core::model::{Model, State};
use psr_core::numeric::{Purpose, vector::add_scaled};
use serde::{Deserialize, Serialize};

/// "A random moment" is one of this many steps, after as many again from the start.
const SETTLING_STEPS: usize = 200;

/// After this history, how likely is this test to succeed?
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Question {
    /// The steps since the start.
    pub history: Test,
    /// The steps that are asked about.
    pub test: Test,
}

/// The probability that a test succeeds, under the model and in truth.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    /// Under the model.
    pub learned: Option<f64>,
    /// With the history beginning at the start of a run.
    pub from_start: Option<f64>,
    /// With the history beginning at a random moment of a run, which is all that a model of one unbroken
    /// stream can assume. There is none for a run in episodes.
    pub mid_run: Option<f64>,
    /// The world cannot produce the history.
    pub impossible: bool,
}

pub(super) fn check(alphabet: Alphabet, pairs: &[Pair]) -> Result<()> {
    match pairs.iter().find(|&&pair| !alphabet.contains(pair)) {
        Some(&Pair { action, observation }) => Err(Error::UnknownPair { action, observation }),
        None => Ok(()),
    }
}

impl Question {
    /// The answer of a model alone.
    pub fn ask_model(&self, model: &Model) -> Result<Answer> {
        self.check(model.alphabet)?;
        let mut state = model.start();
        self.history.iter().for_each(|&pair| model.update(&mut state, pair));
        Ok(Answer { learned: Some(model.probability(&state, &self.test)), ..Answer::default() })
    }

    /// The answer of a trial's model, if it has one yet, beside the true one where that is known.
    pub fn ask_trial(&self, trial: &Trial) -> Result<Answer> {
        let walk = Walk::new(trial, Purpose::Acting);
        self.check(walk.source.labels().alphabet())?;
        let mut answer = trial.model().map_or(Ok(Answer::default()), |model| self.ask_model(&model))?;
        if let Some((tables, (exact, start))) = walk.source.tables().zip(walk.belief()) {
            let real = Self { history: walk.effects(&self.history), test: walk.effects(&self.test) };
            answer.from_start = real.exactly(exact, start.clone());
            if walk.conditions.episode_length.is_none() {
                let mut settled = start.clone();
                settled.vector = settled_belief(tables);
                answer.mid_run = real.exactly(exact, settled);
            }
            answer.impossible = answer.from_start.or(answer.mid_run).is_none();
        }
        Ok(answer)
    }

    fn check(&self, alphabet: Alphabet) -> Result<()> {
        check(alphabet, &self.history).and(check(alphabet, &self.test))
    }

    /// `None` if the history cannot follow the belief.
    fn exactly(&self, exact: &Model, mut belief: State) -> Option<f64> {
        for &pair in &self.history {
            if exact.probability(&belief, &[pair]) <= 0.0 {
                return None;
            }
            exact.update(&mut belief, pair);
        }
        Some(exact.probability(&belief, &self.test))
    }
}

/// Where the world is at a random moment under random actions. Averaging over steps serves a world that cycles.
fn settled_belief(tables: &Tables) -> Vec<f64> {
    let (states, actions) = (tables.state_count(), tables.alphabet().actions);
    let (mut belief, mut mean) = (tables.start().to_vec(), vec![0.0; states]);
    for step in 0..2 * SETTLING_STEPS {
        let mut next = vec![0.0; states];
        for (action, state) in (0..actions).flat_map(|action| (0..states).map(move |state| (action, state))) {
            for outcome in tables.outcomes(action, state) {
                next[outcome.next as usize] += belief[state] * outcome.probability / actions as f64;
            }
        }
        belief = next;
        if step >= SETTLING_STEPS {
            add_scaled(&mut mean, 1.0 / SETTLING_STEPS as f64, &belief);
        }
    }
    mean
}
