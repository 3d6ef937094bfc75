use crate::domain::Pair;
use crate::numeric::vector::argmax;
use alloc::{sync::Arc, vec::Vec};
use core::fmt;

/// A model of a kind that this crate does not have. It can be scored and questioned, but not saved or planned in.
pub trait Predictor: Send + Sync {
    /// The state before the first step of an episode.
    fn start(&self) -> Vec<f64>;

    /// Writes the probability of each observation after the action. The model's guard scales them to add up to 1.
    fn predict(&self, state: &[f64], action: u16, prediction: &mut [f64]);

    /// Moves the state past one step. Its action and observation are always in the model's alphabet.
    fn update(&self, state: &mut Vec<f64>, pair: Pair);

    /// Moves the state past a step whose observation is missing. `prediction` is what the model expected of it.
    /// By default it takes in the likeliest observation, the first of equals.
    fn update_missing(&self, state: &mut Vec<f64>, action: u16, prediction: &[f64]) {
        self.update(state, Pair::new(action.into(), argmax(prediction.iter().copied())));
    }
}

/// A shared [`Predictor`], which is equal only to itself.
#[derive(Clone)]
pub struct SharedPredictor(pub Arc<dyn Predictor>);

impl PartialEq for SharedPredictor {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for SharedPredictor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Predictor")
    }
}
