//! One step of the forward pass, and one of the backward pass.

use super::HiddenStates;
use crate::domain::{Alphabet, Pair};
use crate::numeric::Matrix;
use crate::numeric::vector::{add_scaled, clear, dot, normalise};
use crate::steps::Step;
use alloc::{vec, vec::Vec};

/// Before each step, the state is drawn afresh with this chance. That matters only where the step is otherwise impossible.
const JUMP: f64 = 1e-60;
/// A model with at most so many states and pairs gets operators that have the jump in them.
const FEW_STATES: usize = 16;
const FEW_PAIRS: usize = 1000;
/// With those, a vector is normalised only once its sum is below this, so that a step seldom waits for a division.
const LEAST_SUM: f64 = 1e-30;

/// α or β, which an operator changes in place. `spare` is as long.
pub(super) trait Message: Clone + AsRef<[f64]> + AsMut<[f64]> {
    fn pass_forward(&mut self, operator: &Matrix, spare: &mut Vec<f64>);
    fn pass_backward(&mut self, operator: &Matrix, spare: &mut Vec<f64>);
}

impl Message for Vec<f64> {
    fn pass_forward(&mut self, operator: &Matrix, spare: &mut Vec<f64>) {
        operator.apply(self, spare);
        core::mem::swap(self, spare);
    }

    fn pass_backward(&mut self, operator: &Matrix, spare: &mut Vec<f64>) {
        clear(spare);
        operator.add_product(1.0, self, spare);
        core::mem::swap(self, spare);
    }
}

impl<const SIZE: usize> Message for [f64; SIZE] {
    #[inline(always)]
    fn pass_forward(&mut self, operator: &Matrix, _: &mut Vec<f64>) {
        *self = operator.apply_to_array(*self);
    }

    #[inline(always)]
    fn pass_backward(&mut self, operator: &Matrix, _: &mut Vec<f64>) {
        *self = operator.times_array(*self);
    }
}

/// It gives α and β up to a factor.
pub(super) struct Passes<'both> {
    states: &'both HiddenStates<'both>,
    /// The model's, with one more observation that stands for all others.
    alphabet: Alphabet,
    /// By pair, or empty: M + JUMP · 1 (usual M).
    with_jump: Vec<Option<Matrix>>,
}

#[inline(always)]
fn keep_in_range(message: &mut [f64]) {
    if message.iter().sum::<f64>() < LEAST_SUM {
        normalise(message);
    }
}

impl<'both> Passes<'both> {
    pub fn new(states: &'both HiddenStates<'both>) -> Self {
        let (size, own) = (states.count(), states.model.alphabet);
        let alphabet = Alphabet { observations: own.observations + 1, ..own };
        let mut passes = Self { states, alphabet, with_jump: Vec::new() };
        let with_jump = |operator: &Matrix| {
            let mut after_jump = vec![0.0; size];
            operator.apply(&states.usual, &mut after_jump);
            let jumps = Matrix::from_fn(size, size, &|_, column| JUMP * after_jump[column]);
            Matrix::from_entries(size, size, [operator.entries(), jumps.entries()].concat())
        };
        if size <= FEW_STATES && alphabet.pair_count() <= FEW_PAIRS {
            passes.with_jump = alphabet.pairs().map(|pair| passes.operator(pair).map(with_jump)).collect();
        }
        passes
    }

    /// `None` for an action that the model cannot take.
    #[inline(always)]
    fn operator(&self, pair: Pair) -> Option<&Matrix> {
        let filled = |pair| self.states.linear.operator(pair).filter(|operator| operator.stored() > 0);
        filled(pair).or_else(|| filled(Pair { observation: Pair::MISSING, ..pair }))
    }

    #[inline(always)]
    fn operator_with_jump(&self, pair: Pair) -> Option<&Matrix> {
        let observation = pair.observation.min((self.alphabet.observations - 1) as u16);
        self.with_jump.get(self.alphabet.index(Pair { observation, ..pair }))?.as_ref()
    }

    #[inline(always)]
    pub fn step_on(&self, step: &Step, forward: &mut impl Message, spare: &mut Vec<f64>) {
        if step.starts_episode {
            forward.as_mut().copy_from_slice(self.states.linear.start());
        }
        if let Some(operator) = self.operator_with_jump(step.pair) {
            forward.pass_forward(operator, spare);
            keep_in_range(forward.as_mut());
        } else if let Some(operator) = self.operator(step.pair) {
            let usual = &self.states.usual[..forward.as_ref().len()];
            add_scaled(forward.as_mut(), JUMP, usual);
            forward.pass_forward(operator, spare);
            normalise(forward.as_mut());
        }
    }

    /// From β after a step to β after the one before it.
    #[inline(always)]
    pub fn step_back(&self, step: &Step, backward: &mut impl Message, spare: &mut Vec<f64>) {
        if step.starts_episode {
            backward.as_mut().fill(1.0);
        } else if let Some(operator) = self.operator_with_jump(step.pair) {
            backward.pass_backward(operator, spare);
            keep_in_range(backward.as_mut());
        } else if let Some(operator) = self.operator(step.pair) {
            backward.pass_backward(operator, spare);
            let backward = backward.as_mut();
            normalise(backward);
            let jump = JUMP * dot(&self.states.usual[..backward.len()], backward);
            backward.iter_mut().for_each(|backward| *backward += jump);
        }
    }
}
