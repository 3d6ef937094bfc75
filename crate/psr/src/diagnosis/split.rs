//! The two parts of a model's error.

use super::{Reference, linear, readout, words};
use crate::LearnerConfig;
use psr_core::learner::Method;
use psr_core::learner::methods::Auto;
use psr_core::model::{Dynamics, ForwardFilter, Model};
use psr_core::states::HiddenStates;
use serde::Serialize;

/// What a model's state is, which decides what is kept of it and what is fitted to the truth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StateKind {
    /// Predictions of core tests. The tests are kept, and the weights that predict and update are fitted.
    Tests,
    /// A belief over so many hidden states. Only their number is kept: a linear state of that size is fitted.
    HiddenStates(usize),
    /// Any other vector of this size, such as a spectral model's. Again only the size is kept.
    Numbers(usize),
    /// So many of the latest steps. Their table is worked out from the world's rules.
    LastSteps(usize),
    /// A network's units. Their values are kept, and a linear correction of the predictions is fitted to them.
    Network,
    /// Those of several models. The least error of any of them counts.
    Mixture,
    /// One that cannot be seen. The predictions are kept, and a linear correction is fitted to them.
    Unknown,
}

/// An error in two parts, which add up to it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ErrorSplit {
    /// What the state is.
    #[serde(skip)]
    pub kind: StateKind,
    /// What the state cannot express.
    pub state: f64,
    /// What the weights get wrong.
    pub weights: f64,
    /// What to call those two, for this kind of state.
    pub names: [String; 2],
    /// Which of them is larger, and what would help.
    pub verdict: String,
    /// How they were measured.
    pub method: String,
}

impl ErrorSplit {
    /// `left` is the error with weights that are fitted to the truth.
    pub(super) fn new(
        kind: StateKind,
        left: f64,
        error: f64,
        no_memory: f64,
        learner: &LearnerConfig,
    ) -> Self {
        let state = left.min(error);
        Self {
            kind,
            state,
            weights: error - state,
            names: words::names(kind),
            verdict: words::verdict(kind, left, error, no_memory, learner),
            method: words::method(kind, left > error),
        }
    }
}

/// The kind of a model's state, and the error that is left with the best weights for it. An external learner has
/// only its predictions.
pub(super) fn best_with_state_of(
    model: Option<&Model>,
    learner: &LearnerConfig,
    predictions: &[f64],
    reference: &Reference,
) -> (StateKind, f64) {
    let corrected = |states: &[Vec<f64>]| readout::error_after_correction(predictions, states, reference);
    let Some(model) = model else { return (StateKind::Unknown, corrected(&[])) };
    match &model.dynamics {
        // The core tests of `auto` only describe its hidden states.
        Dynamics::Linear(_) if !model.core_tests.is_empty() && learner.name() != Auto::NAME => {
            (StateKind::Tests, linear::error_of_tests(&model.core_tests, reference))
        }
        Dynamics::Linear(own) => {
            let kind =
                if HiddenStates::of(model).is_some() { StateKind::HiddenStates } else { StateKind::Numbers };
            (kind(own.dimension()), linear::error_of_size(own.dimension(), reference))
        }
        Dynamics::Markov(tree) => {
            (StateKind::LastSteps(tree.order()), reference.error_of_last_steps(tree.order()))
        }
        Dynamics::Recurrent(_) => {
            let mut filter = ForwardFilter::new(model);
            let before = |&step| filter.take(step, |filter| filter.state().vector.clone());
            (StateKind::Network, corrected(&reference.steps.iter().map(before).collect::<Vec<_>>()))
        }
        Dynamics::Mixture(parts) => {
            let left = |part: &Model| best_with_state_of(Some(part), learner, predictions, reference).1;
            (StateKind::Mixture, parts.iter().map(|part| left(&part.model)).fold(f64::INFINITY, f64::min))
        }
        Dynamics::Custom(_) => (StateKind::Unknown, corrected(&[])),
    }
}
