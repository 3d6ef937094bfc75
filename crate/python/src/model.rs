//! Fitting a model, and applying it to a log.

use crate::columns::Table;
use crate::dataset::Dataset;
use crate::errors::raised;
use crate::work::{Background, SLICE, in_background};
use numpy::{IntoPyArray, PyArray1};
use psr::formats::frame::names;
use psr::formats::link::Pairs;
use psr::{Fit, FittedModel, Job, Registry, Replay};
use pyo3::prelude::*;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// A result, with the notes that `psr` would print beside it.
pub type Noted<Value> = (Value, Vec<String>);

#[pyclass(frozen, module = "psr_playground._native")]
pub struct Model(pub Arc<FittedModel>);

impl From<FittedModel> for Model {
    fn from(model: FittedModel) -> Self {
        Self(Arc::new(model))
    }
}

#[derive(IntoPyObject)]
struct HiddenState {
    name: String,
    group: usize,
    share: f64,
    mean_stay: Option<f64>,
    predictions: Vec<Vec<f64>>,
    emissions: Vec<f64>,
    moves: Vec<(usize, f64)>,
}

impl Model {
    fn with_replay<Value: Send + 'static>(
        &self,
        py: Python,
        data: &Dataset,
        work: impl FnOnce(&Replay) -> psr::Result<Value> + Send + 'static,
    ) -> PyResult<Noted<Value>> {
        let (model, data) = (self.0.clone(), data.0.clone());
        in_background(py, move || {
            let replay = model.replay(&data)?;
            Ok((work(&replay)?, replay.notes()))
        })
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn fit(
        py: Python,
        data: &Dataset,
        chosen: Pairs,
        progress: Option<Bound<PyAny>>,
    ) -> PyResult<Noted<Self>> {
        let data = data.0.clone();
        let work = Background::start(move |shared| {
            let (mut fit, mut meter) =
                (Fit::from_pairs(&data, &chosen, &Registry::default())?, shared.meter());
            let idle = Job::idle_settings(&chosen, std::slice::from_ref(fit.job()));
            loop {
                let report = fit.advance(SLICE)?;
                if report.finished {
                    return Ok(Some((
                        Self::from(fit.finish()?),
                        [data.notes(), idle, report.notes].concat(),
                    )));
                } else if !meter.reach(report.progress) {
                    return Ok(None);
                }
            }
        })?;
        Ok(work
            .wait(py, progress.as_ref(), 1)?
            .map_err(raised)?
            .expect("work that is waited for is finished"))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        in_background(py, move || FittedModel::load(path)).map(Self::from)
    }

    #[staticmethod]
    fn from_json(py: Python, text: String) -> PyResult<Self> {
        in_background(py, move || FittedModel::from_json(&text)).map(Self::from)
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(path)).map_err(raised)
    }

    fn to_json(&self, py: Python) -> PyResult<String> {
        py.detach(|| self.0.to_json()).map_err(raised)
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn labels(&self) -> (Vec<String>, Vec<String>) {
        (names(&self.0.labels().actions), names(&self.0.labels().observations))
    }

    fn settings(&self) -> BTreeMap<String, String> {
        self.0.settings().clone()
    }

    fn training_steps(&self) -> u64 {
        self.0.training_steps()
    }

    fn dimension(&self) -> Option<usize> {
        self.0.model().dimension()
    }

    fn core_tests(&self) -> Vec<String> {
        self.0.core_tests()
    }

    fn has_hidden_states(&self) -> bool {
        self.0.states().is_ok()
    }

    fn hidden_states(&self, py: Python) -> PyResult<Vec<HiddenState>> {
        let model = self.0.clone();
        in_background(py, move || {
            let states = model.states()?;
            let named = states.labels().into_iter().zip(states.grouping().list()).zip(states.summaries());
            let listed = named.map(|((name, &group), summary)| HiddenState {
                name,
                group: usize::from(group) + 1,
                share: summary.share,
                mean_stay: summary.mean_stay,
                predictions: summary.predictions,
                emissions: summary.emissions,
                moves: summary.moves,
            });
            Ok(listed.collect())
        })
    }

    fn with_state_names(&self, py: Python, names: Vec<String>) -> PyResult<Self> {
        let mut model = FittedModel::clone(&self.0);
        in_background(py, move || model.name_states(&names).and(Ok(model))).map(Self::from)
    }

    fn description(&self, py: Python) -> String {
        py.detach(|| self.0.description())
    }

    fn html(&self, py: Python) -> String {
        py.detach(|| self.0.summary_html())
    }

    fn predict(&self, py: Python, data: &Dataset) -> PyResult<Noted<Table>> {
        self.with_replay(py, data, |replay| Ok(Table(replay.prediction_columns())))
    }

    /// The table, and the bits per step.
    fn score(&self, py: Python, data: &Dataset) -> PyResult<Noted<(Table, f64)>> {
        let scored = |replay: &Replay| {
            let score = replay.score();
            Ok((Table(replay.score_columns(&score)), score.bits_per_step, score.note))
        };
        let ((table, bits, note), notes) = self.with_replay(py, data, scored)?;
        Ok(((table, bits), notes.into_iter().chain(note).collect()))
    }

    fn states(&self, py: Python, data: &Dataset, before: bool) -> PyResult<Noted<Table>> {
        self.with_replay(py, data, move |replay| replay.state_columns(before).map(Table))
    }

    fn state_vectors<'py>(
        &self,
        py: Python<'py>,
        data: &Dataset,
    ) -> PyResult<Noted<Bound<'py, PyArray1<f64>>>> {
        let (values, notes) = self.with_replay(py, data, |replay| replay.state_vectors())?;
        Ok((values.into_pyarray(py), notes))
    }

    fn forecast(&self, py: Python, data: &Dataset, ahead: usize) -> PyResult<Noted<Table>> {
        self.with_replay(py, data, move |replay| replay.forecast_columns(ahead).map(Table))
    }
}
