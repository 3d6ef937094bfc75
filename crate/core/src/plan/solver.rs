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

use super::outlook::{Outlook, Prospect, assured_value};
use super::points::commonest_states;
use super::{Course, Plan, Policy, RewardModel};
use crate::domain::Pair;
use crate::model::{Linear, Model};
use crate::numeric::vector::{add_scaled, dot};
use crate::numeric::{Matrix, Rng};
use crate::steps::Step;
use alloc::{vec, vec::Vec};

/// Planning stops after about this many multiplications, or this many sweeps, if it has not settled.
const WORK_LIMIT: f64 = 4e9;
const MAX_SWEEPS: usize = 2000;
/// It has settled when no point gains this share of the range of a reward.
const TOLERANCE: f64 = 1e-5;

pub struct Planner {
    model: Model,
    goal: RewardModel,
    assured_value: f64,
    points: Vec<Vec<f64>>,
    /// A column for each point.
    point_table: Matrix,
    /// For each action: take it, then act at random. They stay in every policy.
    fallbacks: Vec<Course>,
    policy: Policy,
    /// The policy's value at each point.
    values: Vec<f64>,
    rng: Rng,
    sweeps: usize,
    work: f64,
    /// The last sweep gained little, but may have skipped a point that could gain more.
    check_all: bool,
    settled: bool,
}

fn operators(model: &Model) -> &Linear {
    model.as_linear().expect("the planner is given a linear model")
}

/// The value of each action when every later one is random.
fn random_play(linear: &Linear, goal: &RewardModel) -> Vec<Course> {
    let actions = goal.rewards.len();
    let unobserved: Vec<Matrix> = (0..actions as u16).map(|action| linear.unobserved(action)).collect();
    let mut courses: Vec<Course> = (0..)
        .zip(&goal.rewards)
        .map(|(action, rewards)| Course { action, values: rewards.clone() })
        .collect();
    let mut weight = goal.discount;
    while weight > TOLERANCE {
        let mut mean = vec![0.0; linear.dimension()];
        courses.iter().for_each(|course| add_scaled(&mut mean, 1.0 / actions as f64, &course.values));
        for ((course, rewards), moves) in courses.iter_mut().zip(&goal.rewards).zip(&unobserved) {
            course.values.copy_from_slice(rewards);
            moves.add_product(goal.discount, &mean, &mut course.values);
        }
        weight *= goal.discount;
    }
    courses
}

impl Planner {
    /// `model` is linear, and `steps` are the data that it stands on.
    pub fn new(model: Model, goal: RewardModel, steps: &[Step], rng: Rng) -> Self {
        let points = commonest_states(&model, steps);
        let point_table = Matrix::from_fn(points[0].len(), points.len(), &|row, point| points[point][row]);
        let courses = random_play(operators(&model), &goal);
        let mut planner = Self {
            policy: Policy::new(courses.clone(), goal.value_range()),
            values: Vec::new(),
            fallbacks: Vec::new(),
            assured_value: assured_value(&goal, steps),
            model,
            goal,
            points,
            point_table,
            rng,
            sweeps: 0,
            work: 0.0,
            check_all: false,
            settled: false,
        };
        planner.fallbacks = courses.into_iter().map(|course| planner.restrained(course)).collect();
        planner.adopt(planner.fallbacks.clone());
        planner
    }

    fn adopt(&mut self, courses: Vec<Course>) {
        self.policy = Policy::new(courses, self.goal.value_range());
        let mut spare = Vec::new();
        self.values = self.points.iter().map(|point| self.policy.best(point, &mut spare).1).collect();
    }

    fn values_at_points(&self, course: &Course) -> Vec<f64> {
        let mut values = vec![0.0; self.points.len()];
        self.point_table.apply(&course.values, &mut values);
        values
    }

    /// Takes the same amount off a course's value in every state.
    fn lower(&self, course: &mut Course, excess: f64) {
        add_scaled(&mut course.values, -excess.max(0.0), operators(&self.model).normaliser());
    }

    /// The course, lowered until it promises no more at any point than the rewards allow.
    fn restrained(&self, mut course: Course) -> Course {
        let [lowest, highest] = self.goal.value_range();
        let values = self.values_at_points(&course);
        // Operators that blow up leave a vector that says nothing.
        if !course.values.iter().chain(&values).all(|value| value.abs() < 1e12 * (highest - lowest)) {
            course.values = operators(&self.model).normaliser().iter().map(|entry| lowest * entry).collect();
            return course;
        }
        self.lower(&mut course, values.into_iter().fold(highest, f64::max) - highest);
        course
    }

    /// The best course at a point, and the work that finding it took.
    fn back_up(&self, point: usize) -> (Course, usize) {
        let (linear, vector, discount) = (operators(&self.model), &self.points[point], self.goal.discount);
        let Outlook { mut prospects, mut work } =
            Outlook::new(&self.model, &self.goal, &self.policy, vector, f64::NEG_INFINITY);
        let best = (1..prospects.len()).fold(0, |best, action| {
            if prospects[action].value > prospects[best].value { action } else { best }
        });
        let (action, Prospect { value, sequels }) = (best as u16, prospects.swap_remove(best));
        let mut course = Course { action, values: self.goal.rewards[usize::from(action)].clone() };
        for (observation, sequel) in (0..).zip(sequels) {
            if let Some(operator) = linear.operator(Pair { action, observation }) {
                operator.add_product(discount, &sequel.values, &mut course.values);
                work += operator.stored();
            }
        }
        let excess = dot(&course.values, vector) - value;
        self.lower(&mut course, excess);
        (self.restrained(course), work + 3 * self.point_table.stored())
    }

    pub fn sweep(&mut self) {
        let [lowest, highest] = self.goal.reward_range;
        let tolerance = TOLERANCE * (highest - lowest);
        let mut courses = self.fallbacks.clone();
        let mut reached = vec![f64::NEG_INFINITY; self.points.len()];
        let mut waiting: Vec<usize> = (0..self.points.len()).collect();
        while !waiting.is_empty() {
            let point = waiting.swap_remove(self.rng.below(waiting.len()));
            let (mut course, work) = self.back_up(point);
            self.work += work as f64;
            if dot(&course.values, &self.points[point]) < self.values[point] {
                course = self.policy.best(&self.points[point], &mut Vec::new()).0.clone();
            }
            let values = self.values_at_points(&course);
            if values[point] > reached[point] + tolerance {
                reached.iter_mut().zip(values).for_each(|(reached, value)| *reached = reached.max(value));
                courses.push(course);
            }
            waiting.retain(|&point| self.check_all || reached[point] < self.values[point]);
        }
        let gained =
            reached.iter().zip(&self.values).any(|(reached, value)| reached - value > 2.0 * tolerance);
        (self.settled, self.check_all) = (self.check_all && !gained, !gained);
        self.sweeps += 1;
        self.work += (20 * courses.len() * self.points[0].len()) as f64;
        self.adopt(courses);
    }

    pub fn is_finished(&self) -> bool {
        self.settled || self.work >= WORK_LIMIT || self.sweeps >= MAX_SWEEPS
    }

    /// The model's own estimate of the return from the start.
    pub fn start_value(&self) -> f64 {
        self.values[0]
    }

    pub fn into_plan(self) -> Plan {
        let Self { model, goal, policy, assured_value, .. } = self;
        Plan { model, goal, policy, assured_value }
    }
}
