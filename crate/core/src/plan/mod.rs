//! Planning in any linear model, learned or true.

mod lookahead;
mod points;
mod solver;

pub use lookahead::Plan;
pub use points::STEPS_FOR_POINTS;
pub use solver::Planner;

use crate::model::Linear;
use crate::numeric::Matrix;
use alloc::{vec, vec::Vec};

/// What is to be made as large as possible: the discounted sum of rewards.
#[derive(Clone, Debug)]
pub struct RewardModel {
    /// For each action, the vector whose product with a state is the expected reward.
    pub rewards: Vec<Vec<f64>>,
    /// The lowest and the highest reward of a step.
    pub reward_range: [f64; 2],
    /// Below 1.
    pub discount: f64,
}

impl RewardModel {
    /// For a model whose every observation tells a reward.
    pub fn from_observed_rewards(linear: &Linear, rewards: &[f64], discount: f64) -> Self {
        let expected = |action| {
            let mut expected = vec![0.0; linear.dimension()];
            linear.readout(action).add_product(1.0, rewards, &mut expected);
            expected
        };
        let range = |[low, high]: [f64; 2], &reward: &f64| [low.min(reward), high.max(reward)];
        Self {
            rewards: (0..linear.alphabet().actions as u16).map(expected).collect(),
            reward_range: rewards.iter().fold([f64::INFINITY, f64::NEG_INFINITY], range),
            discount,
        }
    }

    /// The lowest and the highest return that the rewards allow.
    fn value_range(&self) -> [f64; 2] {
        self.reward_range.map(|reward| reward / (1.0 - self.discount))
    }
}

/// A conditional plan: its first action, and the vector whose product with a state is its value there.
#[derive(Clone, Debug)]
struct AlphaVector {
    action: u16,
    values: Vec<f64>,
}

/// Chooses, in each state, the first action of the alpha vector that is worth most there.
#[derive(Clone, Debug)]
pub struct AlphaVectorPolicy {
    alphas: Vec<AlphaVector>,
    /// A column for each alpha vector.
    table: Matrix,
    value_range: [f64; 2],
}

impl AlphaVectorPolicy {
    fn new(alphas: Vec<AlphaVector>, value_range: [f64; 2]) -> Self {
        let table =
            Matrix::from_fn(alphas[0].values.len(), alphas.len(), &|row, alpha| alphas[alpha].values[row]);
        Self { alphas, table, value_range }
    }

    /// The number of alpha vectors.
    pub fn vector_count(&self) -> usize {
        self.alphas.len()
    }

    /// The best alpha vector and its value. `values` is working space.
    fn best(&self, state: &[f64], values: &mut Vec<f64>) -> (&AlphaVector, f64) {
        values.resize(self.alphas.len(), 0.0);
        self.table.apply(state, values);
        let best =
            (1..values.len()).fold(0, |best, alpha| if values[alpha] > values[best] { alpha } else { best });
        (&self.alphas[best], self.allowed(values[best]))
    }

    fn allowed(&self, value: f64) -> f64 {
        value.max(self.value_range[0]).min(self.value_range[1])
    }

    /// `values` is working space.
    pub fn action(&self, state: &[f64], values: &mut Vec<f64>) -> u16 {
        self.best(state, values).0.action
    }
}
