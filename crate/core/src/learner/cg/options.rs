use super::columns::TestColumns;
use super::row::TINY;
use super::{Cg, CgPlus};
use crate::domain::Pair;
use crate::learner::{LearnError, Needs, Problem};
use alloc::vec;

/// The last rate in the paper's runs. Below it the ridge is damped too.
const LOW_RATE: f32 = 1.0 / 512.0;
const MAX_MATRIX_MEGABYTES: u64 = 200;
/// A rising threshold has risen by half after this many steps.
const RAISING_STEPS: f64 = 10_000.0;

/// The settings of either method, in the precision of the rows.
#[derive(Clone, Copy)]
pub struct Options {
    pub window: usize,
    threshold: f64,
    pub rate: f32,
    pub halving: usize,
    least_rate: f32,
    pub core_given: bool,
    pub discovery_interval: usize,
    pub max_tests: usize,
    pub floor: f32,
    pub no_peeking: bool,
    pub damp: bool,
    raise_threshold: bool,
    pub drop_dependent: bool,
    pub one_optimisation: bool,
}

impl From<Cg> for Options {
    fn from(settings: Cg) -> Self {
        Self {
            window: settings.window,
            threshold: settings.threshold,
            rate: settings.rate as f32,
            halving: settings.halving,
            least_rate: settings.least_rate as f32,
            core_given: settings.given,
            discovery_interval: settings.interval,
            max_tests: settings.max_tests,
            floor: settings.floor as f32,
            no_peeking: false,
            damp: false,
            raise_threshold: false,
            drop_dependent: false,
            one_optimisation: false,
        }
    }
}

impl From<CgPlus> for Options {
    fn from(settings: CgPlus) -> Self {
        Self {
            no_peeking: settings.no_peeking,
            damp: settings.damp,
            raise_threshold: settings.raise,
            drop_dependent: settings.drop,
            one_optimisation: settings.optimise,
            ..Cg::from(settings).into()
        }
    }
}

impl Options {
    pub fn halved(&self, rate: f32) -> f32 {
        // A rate that is too small to matter would still slow the arithmetic down.
        let half = if rate > TINY { rate / 2.0 } else { 0.0 };
        half.max(self.least_rate).min(rate)
    }

    /// A row that is damped afterwards follows the gradient all the way first.
    pub fn gradient_rate(&self, rate: f32) -> f32 {
        if self.damp { 1.0 } else { rate }
    }

    /// The ridge shrinks every new row a little, and the row is then learned from. That helps to forget the
    /// noise of the high rates, but wears the model away once the rate is too low to restore it.
    pub fn ridge_relief(&self, rate: f32) -> f64 {
        if self.damp && rate < LOW_RATE { 1.0 - f64::from(rate) } else { 0.0 }
    }

    pub fn threshold_after(&self, steps: usize) -> f64 {
        let rise = if self.raise_threshold { steps as f64 / (steps as f64 + RAISING_STEPS) } else { 0.0 };
        self.threshold * (1.0 + rise)
    }

    /// The most columns that fit in memory: each has an entry for every history and every core test.
    pub fn max_columns(&self, core_tests: usize) -> u64 {
        MAX_MATRIX_MEGABYTES * 1_000_000 / (size_of::<f32>() * (self.window + core_tests)) as u64
    }

    pub fn check(&self, problem: Problem) -> Result<Needs, LearnError> {
        let one_test = [vec![], vec![Pair::default()]];
        let core = problem.core_tests.unwrap_or(&one_test);
        let (columns, limit) = (TestColumns::count_for(problem.alphabet, core), self.max_columns(core.len()));
        if columns > limit {
            let (histories, megabytes) = (self.window, MAX_MATRIX_MEGABYTES);
            return Err(LearnError::TooManyColumns { columns, histories, megabytes, limit });
        }
        Ok(Needs { core_tests: self.core_given })
    }
}
