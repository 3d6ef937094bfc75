//! Models: what every learner yields, and what the scorer, the exporter and the planner take.

mod automaton;
mod contexts;
mod filter;
mod guard;
mod linear;
mod lookahead;
pub(crate) mod network;
mod predictor;

pub use automaton::Automaton;
pub use contexts::{ContextTree, Recent};
pub use filter::ForwardFilter;
pub use guard::{Guard, GuardError};
pub use linear::Linear;
pub use lookahead::Lookahead;
pub use network::Network;
pub use predictor::{Predictor, SharedPredictor};

use crate::domain::{Alphabet, Pair, Tables, Test};
use crate::numeric::vector::add_scaled;
use alloc::{borrow::ToOwned, sync::Arc, vec, vec::Vec};

/// Predicts observations from the steps so far. [`ForwardFilter`] runs one along steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// How many actions and observations there are.
    pub alphabet: Alphabet,
    /// How its state moves and what it predicts.
    pub dynamics: Dynamics,
    /// What keeps those predictions valid.
    pub guard: Guard,
    /// The tests whose predictions serve as state, the empty one first. Empty for a model that has none.
    pub core_tests: Vec<Test>,
}

/// The kinds of model.
#[derive(Clone, Debug, PartialEq)]
pub enum Dynamics {
    /// Observable operators: a PSR, or a POMDP with its belief as the state.
    Linear(Linear),
    /// Counts after the last few steps. As operators they would be needlessly large.
    Markov(ContextTree),
    /// A gated recurrent network.
    Recurrent(Network),
    /// The weighted mean of other models' predictions.
    Mixture(Vec<Part>),
    /// A kind of model from another crate.
    Custom(SharedPredictor),
}

/// One model of a mixture, with the same alphabet.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// The weights of a mixture add up to 1.
    pub weight: f64,
    /// It follows the steps by itself.
    pub model: Model,
}

/// What a model remembers of the steps so far.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The state of any model but a Markov one or a mixture.
    pub vector: Vec<f64>,
    spare: Vec<f64>,
    recent: Recent,
    parts: Vec<State>,
}

impl Model {
    /// Without core tests.
    pub(crate) fn new(alphabet: Alphabet, dynamics: Dynamics, guard: Guard) -> Self {
        Self { alphabet, dynamics, guard, core_tests: Vec::new() }
    }

    /// A linear model without core tests.
    pub fn linear(linear: Linear, guard: Guard) -> Self {
        Self::new(linear.alphabet(), Dynamics::Linear(linear), guard)
    }

    /// A model of a kind that this crate does not have.
    pub fn custom(alphabet: Alphabet, predictor: impl Predictor + 'static) -> Self {
        let dynamics = Dynamics::Custom(SharedPredictor(Arc::new(predictor)));
        Self::new(alphabet, dynamics, Guard::default())
    }

    /// The true model of a domain. Its state is the belief over the hidden states.
    pub fn exact(tables: &Tables) -> Self {
        Self::linear(Linear::exact(tables), Guard::default())
    }

    /// `None` for any other kind of model.
    pub fn as_linear(&self) -> Option<&Linear> {
        match &self.dynamics {
            Dynamics::Linear(linear) => Some(linear),
            _ => None,
        }
    }

    /// The length of a linear model's state vector.
    pub fn dimension(&self) -> Option<usize> {
        self.as_linear().map(Linear::dimension)
    }

    /// The state before the first step of a run or an episode.
    pub fn start(&self) -> State {
        let mut state = State::default();
        self.restart(&mut state);
        state
    }

    /// Puts a state back to the start.
    pub fn restart(&self, state: &mut State) {
        match &self.dynamics {
            Dynamics::Linear(linear) => linear.start().clone_into(&mut state.vector),
            Dynamics::Markov(_) => state.vector.clear(),
            Dynamics::Recurrent(network) => network.update(&mut state.vector, None),
            Dynamics::Mixture(parts) => state.parts = parts.iter().map(|part| part.model.start()).collect(),
            Dynamics::Custom(custom) => state.vector = custom.0.start(),
        }
        state.spare.resize(state.vector.len(), 0.0);
        state.recent = Recent::default();
    }

    /// Writes the probability of each observation after the action. They are always a valid distribution.
    #[inline]
    pub fn predict(&self, state: &State, action: u16, prediction: &mut [f64]) {
        match &self.dynamics {
            Dynamics::Linear(linear) => linear.readout(action).apply(&state.vector, prediction),
            Dynamics::Markov(tree) => tree.predict(&state.recent, action, prediction),
            Dynamics::Recurrent(network) => network.predict(&state.vector, action, prediction),
            Dynamics::Mixture(parts) => predict_mixture(parts, &state.parts, action, prediction),
            Dynamics::Custom(custom) => custom.0.predict(&state.vector, action, prediction),
        }
        self.guard.make_valid(action, prediction);
    }

    /// Moves the state past one action and observation. Where that is missing, a linear model sums over it, and a
    /// Markov model goes by the steps that come after it.
    #[inline]
    pub fn update(&self, state: &mut State, pair: Pair) {
        match &self.dynamics {
            Dynamics::Linear(linear) => {
                let operator = linear.operator(pair);
                let apply = |from: &[f64], into: &mut [f64]| match operator {
                    Some(operator) => operator.apply(from, into),
                    None => into.fill(0.0),
                };
                self.guard.advance(
                    &mut state.vector,
                    &mut state.spare,
                    linear.start(),
                    linear.normaliser(),
                    apply,
                );
            }
            Dynamics::Markov(_) => state.recent.push(pair),
            Dynamics::Recurrent(network) => network.update(&mut state.vector, Some(pair)),
            Dynamics::Mixture(parts) => update_mixture(parts, &mut state.parts, pair),
            Dynamics::Custom(custom) if self.alphabet.contains(pair) => {
                custom.0.update(&mut state.vector, pair)
            }
            Dynamics::Custom(custom)
                if pair.is_missing() && usize::from(pair.action) < self.alphabet.actions =>
            {
                let mut prediction = vec![0.0; self.alphabet.observations];
                self.predict(state, pair.action, &mut prediction);
                custom.0.update_missing(&mut state.vector, pair.action, &prediction);
            }
            Dynamics::Custom(_) => self.restart(state),
        }
    }

    /// The chance that a test succeeds from a state: the product of its one-step predictions. Any
    /// observation will do for a missing one.
    pub fn probability(&self, state: &State, test: &[Pair]) -> f64 {
        let (mut state, mut prediction) = (state.clone(), vec![0.0; self.alphabet.observations]);
        test.iter().fold(1.0, |probability, &pair| {
            self.predict(&state, pair.action, &mut prediction);
            self.update(&mut state, pair);
            if pair.is_missing() {
                probability
            } else {
                probability * prediction[usize::from(pair.observation)]
            }
        })
    }
}

#[inline(never)]
fn predict_mixture(parts: &[Part], states: &[State], action: u16, prediction: &mut [f64]) {
    let mut own = vec![0.0; prediction.len()];
    prediction.fill(0.0);
    for (Part { weight, model }, state) in parts.iter().zip(states) {
        model.predict(state, action, &mut own);
        add_scaled(prediction, *weight, &own);
    }
}

#[inline(never)]
fn update_mixture(parts: &[Part], states: &mut [State], pair: Pair) {
    parts.iter().zip(states).for_each(|(part, state)| part.model.update(state, pair));
}
