use super::{Automaton, Dynamics, Linear, Model, State};
use crate::domain::Pair;
use crate::numeric::{Matrix, vector::unit_vector};
use alloc::{vec, vec::Vec};

/// With no more runs of four actions and a last observation than this, a test run meets each several times,
/// so it pays to multiply their operators together once.
const MAX_REMEMBERED: usize = 3000;

/// A model that is not linear must follow each run of three observations, so it may have only this many.
const MAX_ENUMERATED: usize = 3;

/// Predicts several steps ahead, with the observations on the way summed out.
pub struct Lookahead<'model> {
    model: &'model Model,
    propagator: Propagator<'model>,
}

enum Propagator<'model> {
    Operators(Operators<'model>),
    Contexts(Automaton<'model>),
    /// Follows every run of observations.
    Enumeration,
}

struct Operators<'model> {
    linear: &'model Linear,
    unobserved: Vec<&'model Matrix>,
    /// For each run of actions, once it has been met: what takes a state to the raw prediction.
    remembered: Vec<Option<Matrix>>,
    vectors: [Vec<f64>; 2],
    prediction: Vec<f64>,
}

impl<'model> Lookahead<'model> {
    /// How far it looks.
    pub const STEPS: usize = 4;

    /// `None` for a custom model, and for a network or a mixture with many observations.
    pub fn new(model: &'model Model) -> Option<Self> {
        let propagator = match &model.dynamics {
            Dynamics::Linear(linear) => Propagator::Operators(Operators::new(linear)),
            Dynamics::Markov(tree) => Propagator::Contexts(Automaton::new(tree, model.alphabet)),
            Dynamics::Recurrent(_) | Dynamics::Mixture(_)
                if model.alphabet.observations <= MAX_ENUMERATED =>
            {
                Propagator::Enumeration
            }
            _ => return None,
        };
        Some(Self { model, propagator })
    }

    /// The chance of seeing `observation` after the last of the actions.
    pub fn probability(&mut self, state: &State, actions: [u16; 4], observation: u16) -> f64 {
        let [unseen @ .., action] = actions;
        match &mut self.propagator {
            Propagator::Contexts(automaton) => {
                automaton.probability_after(state.recent, &unseen, Pair { action, observation })
            }
            Propagator::Enumeration => enumerate(self.model, state, &unseen, Pair { action, observation }),
            Propagator::Operators(operators) => {
                let prediction = operators.predict(&state.vector, actions);
                self.model.guard.make_valid(action, prediction);
                prediction[usize::from(observation)]
            }
        }
    }
}

/// The chance of `last`'s observation, after some actions whose observations are summed out.
fn enumerate(model: &Model, state: &State, unseen: &[u16], last: Pair) -> f64 {
    let (action, prediction) = (*unseen.first().unwrap_or(&last.action), &mut [0.0; MAX_ENUMERATED]);
    let prediction = &mut prediction[..model.alphabet.observations];
    model.predict(state, action, prediction);
    let [_, later @ ..] = unseen else { return prediction[usize::from(last.observation)] };
    let through = |(observation, probability): (u16, &f64)| {
        let mut next = state.clone();
        model.update(&mut next, Pair { action, observation });
        probability * enumerate(model, &next, later, last)
    };
    (0..).zip(&*prediction).map(through).sum()
}

impl<'model> Operators<'model> {
    fn new(linear: &'model Linear) -> Self {
        let alphabet = linear.alphabet();
        let runs = alphabet.actions.saturating_pow(Lookahead::STEPS as u32);
        let worth_remembering = runs.saturating_mul(alphabet.observations) <= MAX_REMEMBERED;
        Self {
            linear,
            unobserved: (0..alphabet.actions as u16).map(|action| linear.unobserved(action)).collect(),
            remembered: vec![None; if worth_remembering { runs } else { 0 }],
            vectors: [vec![0.0; linear.dimension()], vec![0.0; linear.dimension()]],
            prediction: vec![0.0; alphabet.observations],
        }
    }

    fn predict(&mut self, state: &[f64], actions: [u16; 4]) -> &mut [f64] {
        let [first, second, third, last] = actions.map(usize::from);
        if self.remembered.is_empty() {
            let [one, other] = &mut self.vectors;
            self.unobserved[first].apply(state, one);
            self.unobserved[second].apply(one, other);
            self.unobserved[third].apply(other, one);
            self.linear.readout(last as u16).apply(one, &mut self.prediction);
        } else {
            let run = [first, second, third, last]
                .iter()
                .fold(0, |run, action| run * self.unobserved.len() + action);
            let factors = [
                self.linear.readout(last as u16),
                self.unobserved[third],
                self.unobserved[second],
                self.unobserved[first],
            ];
            let product = self.remembered[run]
                .get_or_insert_with(|| multiply(factors, state.len(), self.prediction.len()));
            product.apply(state, &mut self.prediction);
        }
        &mut self.prediction
    }
}

/// The product of some matrices, given from right to left.
fn multiply(factors: [&Matrix; 4], rows: usize, columns: usize) -> Matrix {
    let column_of_product = |column| {
        factors.iter().fold(unit_vector(columns, column), |column: Vec<f64>, factor| {
            let mut product = vec![0.0; rows];
            factor.add_product(1.0, &column, &mut product);
            product
        })
    };
    let product: Vec<Vec<f64>> = (0..columns).map(column_of_product).collect();
    Matrix::from_fn(rows, columns, &|row, column| product[column][row])
}
