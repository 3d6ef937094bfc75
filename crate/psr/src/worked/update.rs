//! A belief and a predictive state after the same history, and the working of the last update of each.

use super::weights::closest;
use super::{NotWorkable, WorkedWorld};
use psr_core::domain::Pair;
use psr_core::numeric::vector::{add_scaled, dot};
use serde::Serialize;

/// The two states after a history.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "WorkedStates"))]
pub struct States {
    /// The probability of each hidden state.
    pub belief: Vec<f64>,
    /// The core tests in words. The empty test is first.
    pub tests: Vec<String>,
    /// One for each core test.
    pub predictions: Vec<f64>,
    /// For each action, the probability of each observation.
    pub next: Vec<Vec<f64>>,
    /// That of the last step, if there is one.
    pub update: Option<Update>,
}

/// The working of one step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "WorkedUpdate"))]
pub struct Update {
    /// One for each hidden state.
    pub bayes: Vec<BayesRow>,
    /// The sum of their products, by which each is divided.
    pub total: f64,
    /// The core tests' predictions before the step.
    pub before: Vec<f64>,
    /// For each core test, the prediction of the step followed by that test. The first is thus that of the step
    /// alone, by which each is divided.
    pub sums: Vec<WeightedSum>,
}

/// Bayes' rule for one hidden state.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BayesRow {
    /// Its probability before the step.
    pub before: f64,
    /// Its probability after the action, whatever is observed.
    pub moved: f64,
    /// The probability of the observation, if the action led to this state.
    pub likelihood: f64,
    /// `moved` times `likelihood`.
    pub product: f64,
}

/// A prediction, made from those of the core tests.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WeightedSum {
    /// One for each core test. They are the same after every history.
    pub weights: Vec<f64>,
    /// The prediction.
    pub value: f64,
}

impl WorkedWorld<'_> {
    /// Rules: b'(s') ∝ Σ b(s) Pr(s', o | s, a) for the belief, and p(q | hao) = p(aoq | h) / p(ao | h) for the core
    /// tests. Source: Littman, Sutton and Singh 2001.
    pub fn states_after(&self, history: &[Pair]) -> Result<States, NotWorkable> {
        let (mut belief, mut earlier) = (self.tables.start().to_vec(), Vec::new());
        for (index, &step) in history.iter().enumerate() {
            let next = self.belief_after(&belief, step).ok_or(NotWorkable::Impossible(index + 1))?;
            earlier = std::mem::replace(&mut belief, next);
        }
        let alphabet = self.tables.alphabet();
        let chance = |action, seen| self.joint(&belief, Pair::new(action, seen)).iter().sum();
        Ok(States {
            tests: self.core_tests.iter().map(|test| self.labels.words(test)).collect(),
            predictions: self.predictions(&belief),
            next: (0..alphabet.actions)
                .map(|action| (0..alphabet.observations).map(|seen| chance(action, seen)).collect())
                .collect(),
            update: history.last().map(|&step| self.update(&earlier, step)),
            belief,
        })
    }

    fn predictions(&self, belief: &[f64]) -> Vec<f64> {
        self.core_tests.iter().map(|test| dot(belief, &self.tables.outcome_vector(test))).collect()
    }

    fn update(&self, belief: &[f64], step: Pair) -> Update {
        let (joint, mut moved) = (self.joint(belief, step), vec![0.0; belief.len()]);
        for seen in 0..self.tables.alphabet().observations {
            add_scaled(&mut moved, 1.0, &self.joint(belief, Pair::new(step.action.into(), seen)));
        }
        let row = |state: usize| BayesRow {
            before: belief[state],
            moved: moved[state],
            likelihood: if moved[state] > 0.0 { joint[state] / moved[state] } else { 0.0 },
            product: joint[state],
        };
        let before = self.predictions(belief);
        let core: Vec<_> = self.core_tests.iter().map(|test| self.column(&self.moments, test)).collect();
        let sums = self.core_tests.iter().map(|test| {
            let weights = closest(&core, &self.column(&self.moments, &[&[step], &test[..]].concat())).weights;
            WeightedSum { value: dot(&weights, &before), weights }
        });
        Update {
            bayes: (0..belief.len()).map(row).collect(),
            total: joint.iter().sum(),
            sums: sums.collect(),
            before,
        }
    }
}
