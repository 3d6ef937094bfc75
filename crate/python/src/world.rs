//! A world that an agent acts in, one step at a time.

use crate::errors::raised;
use psr::domain::{BUILTINS, Domain};
use psr::formats::frame::names;
use psr::numeric::{Purpose, Rng};
use psr::steps::{Conditions, Sampler};
use psr::{Error, Origin, Source};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use std::sync::Arc;

#[pyclass(module = "psr_playground._native")]
pub struct World {
    domain: Arc<Domain>,
    sampler: Sampler,
}

fn sampler(domain: &Domain, seed: u32) -> Sampler {
    Sampler::new(domain, Conditions::default(), Rng::new(seed, 1, Purpose::Acting))
}

impl World {
    pub fn of(source: &Source) -> PyResult<Self> {
        let Origin::Simulated { domain, .. } = source.origin() else {
            return Err(raised(Error::NotSimulated(source.name().into())));
        };
        Ok(Self { domain: domain.clone(), sampler: sampler(domain, 0) })
    }
}

#[pymethods]
impl World {
    fn __deepcopy__(&self, _memo: Bound<PyAny>) -> Self {
        Self { domain: self.domain.clone(), sampler: self.sampler.clone() }
    }

    fn labels(&self) -> (Vec<String>, Vec<String>) {
        (names(&self.domain.labels.actions), names(&self.domain.labels.observations))
    }

    fn reset(&mut self, seed: u32) {
        self.sampler = sampler(&self.domain, seed);
    }

    /// Gives the observation and the reward.
    fn act(&mut self, action: i64) -> PyResult<(u16, f64)> {
        let count = self.domain.labels.actions.len();
        if !(0..count as i64).contains(&action) {
            return Err(PyIndexError::new_err(format!(
                "There is no action {action}. They go from 0 to {}.",
                count - 1
            )));
        }
        let step = self.sampler.act(&self.domain, action as u16);
        Ok((step.pair.observation, step.reward))
    }
}

/// The names of the built-in ones.
#[pyfunction]
pub fn worlds() -> Vec<&'static str> {
    BUILTINS.iter().map(|builtin| builtin.name).collect()
}
