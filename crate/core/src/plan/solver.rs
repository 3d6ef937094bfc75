//! Point-based value iteration over predictive states.
//!
//! Rule: the value of a state is the largest of its products with some vectors. A backup at a state b makes
//! the vector r(a) + γ Σₒ M(ao) v(o), where v(o) is the best vector after ao and a is the best action. Each
//! sweep backs up random points until all have been improved. Sources: Spaan and Vlassis 2005 (Perseus);
//! for PSRs, James, Wessling and Vlassis 2006.
//!
//! A learned model's operators can be slightly invalid, and a maximum seeks that out. So actions are compared
//! on guarded predictions, and a new vector is lowered until it claims no more than those promise at its own
//! point, and no more than the rewards allow at any point.

use super::lookahead::{ActionValue, OneStepLookahead, value_lower_bound};
use super::points::commonest_states;
use super::{AlphaVector, AlphaVectorPolicy, Plan, RewardModel};
use crate::domain::Pair;
use crate::model::{Linear, Model};
use crate::numeric::vector::{add_scaled, dot};
use crate::numeric::{Matrix, Rng};
use crate::steps::Step;
use alloc::{vec, vec::Vec};

/// Planning stops after about this many multiplications, or this many sweeps, if it has not converged.
const WORK_LIMIT: f64 = 4e9;
const MAX_SWEEPS: usize = 2000;
/// It has converged when no point gains this share of the range of a reward.
const TOLERANCE: f64 = 1e-5;

/// Point-based value iteration (Perseus; Spaan and Vlassis 2005), one sweep at a time.
pub struct Planner {
    model: Model,
    reward_model: RewardModel,
    value_lower_bound: f64,
    points: Vec<Vec<f64>>,
    /// A column for each point.
    point_table: Matrix,
    /// For each action: take it, then act at random. They stay in every policy.
    fallbacks: Vec<AlphaVector>,
    policy: AlphaVectorPolicy,
    /// The policy's value at each point.
    values: Vec<f64>,
    rng: Rng,
    sweeps: usize,
    work: f64,
    /// The last sweep gained little, but may have skipped a point that could gain more.
    check_all: bool,
    converged: bool,
}

fn operators(model: &Model) -> &Linear {
    model.as_linear().expect("the planner is given a linear model")
}

/// The value of each action when every later one is random.
fn random_play(linear: &Linear, reward_model: &RewardModel) -> Vec<AlphaVector> {
    let actions = reward_model.rewards.len();
    let unobserved: Vec<&Matrix> = (0..actions as u16).map(|action| linear.unobserved(action)).collect();
    let mut alphas: Vec<AlphaVector> = (0..)
        .zip(&reward_model.rewards)
        .map(|(action, rewards)| AlphaVector { action, values: rewards.clone() })
        .collect();
    let mut weight = reward_model.discount;
    while weight > TOLERANCE {
        let mut mean = vec![0.0; linear.dimension()];
        alphas.iter().for_each(|alpha| add_scaled(&mut mean, 1.0 / actions as f64, &alpha.values));
        for ((alpha, rewards), moves) in alphas.iter_mut().zip(&reward_model.rewards).zip(&unobserved) {
            alpha.values.copy_from_slice(rewards);
            moves.add_product(reward_model.discount, &mean, &mut alpha.values);
        }
        weight *= reward_model.discount;
    }
    alphas
}

impl Planner {
    /// `model` is linear, and `steps` are the data that it stands on.
    pub fn new(model: Model, reward_model: RewardModel, steps: &[Step], rng: Rng) -> Self {
        let points = commonest_states(&model, steps);
        let point_table = Matrix::from_fn(points[0].len(), points.len(), &|row, point| points[point][row]);
        let alphas = random_play(operators(&model), &reward_model);
        let mut planner = Self {
            policy: AlphaVectorPolicy::new(alphas.clone(), reward_model.value_range()),
            values: Vec::new(),
            fallbacks: Vec::new(),
            value_lower_bound: value_lower_bound(&reward_model, steps),
            model,
            reward_model,
            points,
            point_table,
            rng,
            sweeps: 0,
            work: 0.0,
            check_all: false,
            converged: false,
        };
        planner.fallbacks = alphas.into_iter().map(|alpha| planner.bounded(alpha)).collect();
        planner.adopt(planner.fallbacks.clone());
        planner
    }

    fn adopt(&mut self, alphas: Vec<AlphaVector>) {
        self.policy = AlphaVectorPolicy::new(alphas, self.reward_model.value_range());
        let mut spare = Vec::new();
        self.values = self.points.iter().map(|point| self.policy.best(point, &mut spare).1).collect();
    }

    fn values_at_points(&self, alpha: &AlphaVector) -> Vec<f64> {
        let mut values = vec![0.0; self.points.len()];
        self.point_table.apply(&alpha.values, &mut values);
        values
    }

    /// Takes the same amount off an alpha vector's value in every state.
    fn lower(&self, alpha: &mut AlphaVector, excess: f64) {
        add_scaled(&mut alpha.values, -excess.max(0.0), operators(&self.model).normaliser());
    }

    /// The alpha vector, lowered until it promises no more at any point than the rewards allow.
    fn bounded(&self, mut alpha: AlphaVector) -> AlphaVector {
        let [lowest, highest] = self.reward_model.value_range();
        let values = self.values_at_points(&alpha);
        // Operators that blow up leave a vector that says nothing.
        if !alpha.values.iter().chain(&values).all(|value| value.abs() < 1e12 * (highest - lowest)) {
            alpha.values = operators(&self.model).normaliser().iter().map(|entry| lowest * entry).collect();
            return alpha;
        }
        self.lower(&mut alpha, values.into_iter().fold(highest, f64::max) - highest);
        alpha
    }

    /// The best alpha vector at a point, and the work that finding it took.
    fn back_up(&self, point: usize) -> (AlphaVector, usize) {
        let (linear, vector, discount) =
            (operators(&self.model), &self.points[point], self.reward_model.discount);
        let OneStepLookahead { mut action_values, mut work } =
            OneStepLookahead::new(&self.model, &self.reward_model, &self.policy, vector, f64::NEG_INFINITY);
        let best = (1..action_values.len()).fold(0, |best, action| {
            if action_values[action].value > action_values[best].value { action } else { best }
        });
        let (action, ActionValue { value, successors }) = (best as u16, action_values.swap_remove(best));
        let mut alpha =
            AlphaVector { action, values: self.reward_model.rewards[usize::from(action)].clone() };
        for (observation, successor) in (0..).zip(successors) {
            if let Some(operator) = linear.operator(Pair { action, observation }) {
                operator.add_product(discount, &successor.values, &mut alpha.values);
                work += operator.stored();
            }
        }
        let excess = dot(&alpha.values, vector) - value;
        self.lower(&mut alpha, excess);
        (self.bounded(alpha), work + 3 * self.point_table.stored())
    }

    /// Backs up random points until the value at every point has been matched or improved.
    pub fn sweep(&mut self) {
        let [lowest, highest] = self.reward_model.reward_range;
        let tolerance = TOLERANCE * (highest - lowest);
        let mut alphas = self.fallbacks.clone();
        let mut reached = vec![f64::NEG_INFINITY; self.points.len()];
        let mut waiting: Vec<usize> = (0..self.points.len()).collect();
        while !waiting.is_empty() {
            let point = waiting.swap_remove(self.rng.below(waiting.len()));
            let (mut alpha, work) = self.back_up(point);
            self.work += work as f64;
            if dot(&alpha.values, &self.points[point]) < self.values[point] {
                alpha = self.policy.best(&self.points[point], &mut Vec::new()).0.clone();
            }
            let values = self.values_at_points(&alpha);
            if values[point] > reached[point] + tolerance {
                reached.iter_mut().zip(values).for_each(|(reached, value)| *reached = reached.max(value));
                alphas.push(alpha);
            }
            waiting.retain(|&point| self.check_all || reached[point] < self.values[point]);
        }
        let gained =
            reached.iter().zip(&self.values).any(|(reached, value)| reached - value > 2.0 * tolerance);
        (self.converged, self.check_all) = (self.check_all && !gained, !gained);
        self.sweeps += 1;
        self.work += (20 * alphas.len() * self.points[0].len()) as f64;
        self.adopt(alphas);
    }

    /// Whether it has converged, or has reached its limit on work.
    pub fn is_finished(&self) -> bool {
        self.converged || self.work >= WORK_LIMIT || self.sweeps >= MAX_SWEEPS
    }

    /// The model's own estimate of the return from the start.
    pub fn start_value(&self) -> f64 {
        self.values[0]
    }

    /// The policy as it stands.
    pub fn into_plan(self) -> Plan {
        let Self { model, reward_model, policy, value_lower_bound, .. } = self;
        Plan { model, reward_model, policy, value_lower_bound }
    }
}
