//! Following one episode.

use crate::errors::raised;
use crate::model::Model;
use numpy::{PyArray1, ToPyArray};
use psr::FittedModel;
use psr::model::State;
use pyo3::prelude::*;
use std::sync::Arc;

#[pyclass(module = "psr_playground._native")]
pub struct Filter {
    model: Arc<FittedModel>,
    state: State,
}

impl Filter {
    fn with<Value>(&mut self, work: impl FnOnce(&mut psr::Filter) -> psr::Result<Value>) -> PyResult<Value> {
        let mut filter = psr::Filter::resume(&self.model, std::mem::take(&mut self.state));
        let outcome = work(&mut filter);
        self.state = filter.into_state();
        outcome.map_err(raised)
    }
}

#[pymethods]
impl Filter {
    #[new]
    fn new(model: &Model) -> Self {
        Self { model: model.0.clone(), state: model.0.filter().into_state() }
    }

    fn __deepcopy__(&self, _memo: Bound<PyAny>) -> Self {
        Self { model: self.model.clone(), state: self.state.clone() }
    }

    fn reset(&mut self) {
        self.state = self.model.filter().into_state();
    }

    /// An empty observation is a missing one.
    fn observe(&mut self, action: &str, observation: &str) -> PyResult<()> {
        self.with(|filter| match observation {
            "" => filter.observe_missing(action),
            _ => filter.observe(action, observation),
        })
    }

    fn observe_outcome(&mut self, action: &str, observation: &str, reward: f64) -> PyResult<bool> {
        self.with(|filter| filter.observe_outcome(action, observation, reward))
    }

    fn predict(&mut self, action: &str) -> PyResult<Vec<(String, f64)>> {
        self.with(|filter| {
            Ok(filter.predict(action)?.into_iter().map(|(label, chance)| (label.into(), chance)).collect())
        })
    }

    fn probability(&mut self, test: Vec<(String, String)>) -> PyResult<f64> {
        let test: Vec<_> = test.iter().map(|(action, observation)| (&**action, &**observation)).collect();
        self.with(|filter| filter.probability(&test))
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        match &self.state.vector[..] {
            [] => Err(raised(psr::Error::NoStateVector)),
            vector => Ok(vector.to_pyarray(py)),
        }
    }
}
