use super::FittedModel;
use crate::{Error, Result};
use psr_core::domain::{AugmentedAlphabet, Pair, Symbol};
use psr_core::model::State;

/// A model's state as one episode unfolds. It takes only labels that the model knows.
#[derive(Clone, Debug)]
pub struct Filter<'model> {
    fitted: &'model FittedModel,
    state: State,
}

fn index(role: &'static str, symbols: &[Symbol], label: &str) -> Result<usize> {
    let place = symbols.iter().position(|symbol| symbol.label == label);
    let known = || symbols.iter().map(|symbol| symbol.label.clone()).collect();
    place.ok_or_else(|| Error::UnknownLabel { role, label: label.into(), known: known() })
}

impl<'model> Filter<'model> {
    pub(super) fn new(fitted: &'model FittedModel) -> Self {
        Self { fitted, state: fitted.model().start() }
    }

    /// Goes on from a state that [`Self::into_state`] gave for the same model.
    pub fn resume(fitted: &'model FittedModel, state: State) -> Self {
        Self { fitted, state }
    }

    /// What it remembers, for a caller that cannot keep the model borrowed.
    pub fn into_state(self) -> State {
        self.state
    }

    fn pair(&self, action: &str, observation: &str) -> Result<Pair> {
        let labels = self.fitted.labels();
        Ok(Pair::new(
            index("action", &labels.actions, action)?,
            index("observation", &labels.observations, observation)?,
        ))
    }

    /// Starts a new episode.
    pub fn reset(&mut self) {
        self.fitted.model().restart(&mut self.state);
    }

    /// Takes in a step. The one action of data without actions is called `step`.
    pub fn observe(&mut self, action: &str, observation: &str) -> Result<()> {
        let pair = self.pair(action, observation)?;
        self.fitted.model().update(&mut self.state, pair);
        Ok(())
    }

    /// Takes in a step whose observation is missing.
    pub fn observe_missing(&mut self, action: &str) -> Result<()> {
        let action = index("action", &self.fitted.labels().actions, action)? as u16;
        self.fitted.model().update(&mut self.state, Pair { action, observation: Pair::MISSING });
        Ok(())
    }

    /// Takes in a step with its reward, which counts only if the model learned with rewards observed. Gives whether the
    /// model knows the outcome. If not, the observation is taken as missing.
    pub fn observe_outcome(&mut self, action: &str, observation: &str, reward: f64) -> Result<bool> {
        let is_known =
            |label: &&str| self.fitted.labels().observations.iter().any(|symbol| symbol.label == *label);
        match [&AugmentedAlphabet::label(observation, reward), observation].into_iter().find(is_known) {
            Some(label) => self.observe(action, label).and(Ok(true)),
            None => self.observe_missing(action).and(Ok(false)),
        }
    }

    /// Each observation, with its probability if the action is taken now.
    pub fn predict(&self, action: &str) -> Result<Vec<(&'model str, f64)>> {
        let labels = self.fitted.labels();
        let mut prediction = vec![0.0; labels.observations.len()];
        self.fitted.model().predict(
            &self.state,
            index("action", &labels.actions, action)? as u16,
            &mut prediction,
        );
        Ok(labels.observations.iter().map(|symbol| symbol.label.as_str()).zip(prediction).collect())
    }

    /// The probability of a test: that its observations are seen, if its actions are taken from now.
    pub fn probability(&self, test: &[(&str, &str)]) -> Result<f64> {
        let pairs = test.iter().map(|(action, observation)| self.pair(action, observation));
        Ok(self.fitted.model().probability(&self.state, &pairs.collect::<Result<Vec<Pair>>>()?))
    }

    /// The state vector. A Markov model and a mixture have none.
    pub fn state(&self) -> &[f64] {
        &self.state.vector
    }
}
