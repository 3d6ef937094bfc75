//! Small worlds worked out exactly, for the lessons: one update of a belief beside one of a predictive state, and a
//! corner of the prediction matrix in which core tests can be picked. Nothing here is learned.
//!
//! ```
//! use psr::{Source, domain::Pair, worked::WorkedWorld};
//!
//! let tiger = Source::builtin("tiger")?;
//! let hear_left = Pair::new(0, 0);
//! let states = WorkedWorld::new(&tiger)?.states_after(&[hear_left])?;
//! assert!((states.belief[0] - 0.85).abs() < 1e-12 && (states.predictions[1] - 0.745).abs() < 1e-12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod matrix;
mod update;
mod weights;

pub use matrix::{Column, SmallMatrix};
pub use update::{BayesRow, States, Update, WeightedSum};

use crate::Source;
use psr_core::domain::{Labels, Pair, Tables, Test};
use psr_core::numeric::vector::{dot, normalise};
use weights::is_explained;

/// Larger worlds give tables that nobody can check by hand.
const MAX_STATES: usize = 30;
const MAX_PAIRS: usize = 60;
const MAX_DIMENSION: usize = 16;

/// Why an example cannot be worked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NotWorkable {
    /// A log, or a world that can only be sampled.
    #[error("This figure needs exact probabilities, and {0} has none.")]
    NoTables(String),
    /// The limit, and what it counts.
    #[error("This figure is for small worlds, with up to {0} {1}.")]
    TooLarge(usize, &'static str),
    /// The step's number, counted from 1.
    #[error("Step {0} of this history cannot happen.")]
    Impossible(usize),
    /// The column's place, counted from 0.
    #[error("The matrix has no column {0}.")]
    NoColumn(usize),
}

/// A history from the start, and the belief that it leaves.
#[derive(Clone, Debug)]
struct Moment {
    history: Test,
    belief: Vec<f64>,
}

/// A small world, with its shortest core tests.
#[derive(Clone, Debug)]
pub struct WorkedWorld<'source> {
    tables: &'source Tables,
    labels: &'source Labels,
    /// Their beliefs span those after all histories, so weights that hold after these hold after any.
    moments: Vec<Moment>,
    /// The empty test is first.
    core_tests: Vec<Test>,
}

impl<'source> WorkedWorld<'source> {
    /// Rule: extend each history that is kept by one step at its end, and each test by one at its front, shortest
    /// first, and keep those that are independent of the earlier ones. Source: Littman, Sutton and Singh 2001.
    pub fn new(source: &'source Source) -> Result<Self, NotWorkable> {
        let tables = source.tables().ok_or_else(|| NotWorkable::NoTables(source.name().into()))?;
        let within = |count, limit, things| match count > limit {
            true => Err(NotWorkable::TooLarge(limit, things)),
            false => Ok(()),
        };
        within(tables.state_count(), MAX_STATES, "hidden states")?;
        within(tables.alphabet().pair_count(), MAX_PAIRS, "pairs of an action and an observation")?;
        let start = Moment { history: Test::new(), belief: tables.start().into() };
        let mut world =
            Self { tables, labels: source.labels(), moments: vec![start], core_tests: vec![Test::new()] };

        let (mut beliefs, mut extended) = (vec![tables.start().to_vec()], 0);
        while extended < world.moments.len() {
            for moment in world.followers(&world.moments[extended]) {
                if !is_explained(&beliefs, &moment.belief) {
                    beliefs.push(moment.belief.clone());
                    world.moments.push(moment);
                }
            }
            extended += 1;
        }

        let (mut columns, mut extended) = (vec![world.column(&world.moments, &[])], 0);
        while extended < world.core_tests.len() {
            for test in world.extensions(&world.core_tests[extended]) {
                let column = world.column(&world.moments, &test);
                if !is_explained(&columns, &column) {
                    columns.push(column);
                    world.core_tests.push(test);
                    within(columns.len(), MAX_DIMENSION, "core tests")?;
                }
            }
            extended += 1;
        }
        Ok(world)
    }

    /// For each next state, the chance of arriving there and seeing the step's observation.
    fn joint(&self, belief: &[f64], step: Pair) -> Vec<f64> {
        let mut joint = vec![0.0; belief.len()];
        for (state, chance) in belief.iter().enumerate() {
            for outcome in self.tables.outcomes(step.action.into(), state) {
                if outcome.observation == step.observation {
                    joint[outcome.next as usize] += chance * outcome.probability;
                }
            }
        }
        joint
    }

    /// Bayes' rule. `None` if the step cannot happen.
    fn belief_after(&self, belief: &[f64], step: Pair) -> Option<Vec<f64>> {
        let mut next = self.tables.alphabet().contains(step).then(|| self.joint(belief, step))?;
        next.iter().any(|&chance| chance > 0.0).then(|| {
            normalise(&mut next);
            next
        })
    }

    fn followers(&self, moment: &Moment) -> Vec<Moment> {
        let follow = |step| {
            let belief = self.belief_after(&moment.belief, step)?;
            Some(Moment { history: [&moment.history[..], &[step]].concat(), belief })
        };
        self.tables.alphabet().pairs().filter_map(follow).collect()
    }

    fn extensions(&self, test: &[Pair]) -> Vec<Test> {
        self.tables.alphabet().pairs().map(|step| [&[step], test].concat()).collect()
    }

    /// The test's prediction at each moment.
    fn column(&self, moments: &[Moment], test: &[Pair]) -> Vec<f64> {
        let outcomes = self.tables.outcome_vector(test);
        moments.iter().map(|moment| dot(&moment.belief, &outcomes)).collect()
    }
}
