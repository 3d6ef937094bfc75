//! The analysis of a log.

use crate::columns::Table;
use crate::dataset::Dataset;
use crate::errors::{keywords, raised};
use crate::model::Model;
use crate::to_json;
use crate::work::{Background, Meter, SLICE, in_background};
use psr::figures::FigureOptions;
use psr::findings::TaskResult;
use psr::formats::tables::figure_columns;
use psr::learner::Progress;
use psr::{Destination, Reading};
use pyo3::prelude::*;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

#[pyclass(frozen, module = "psr_playground._native")]
pub struct Analysis(Arc<Mutex<psr::Analysis>>);

/// `None` if it is abandoned.
fn do_task(analysis: &psr::Analysis, index: usize, mut meter: Meter) -> psr::Result<Option<TaskResult>> {
    let mut task = analysis.start(index)?;
    while let Progress::Working(share) = task.advance(SLICE) {
        if !meter.reach(share) {
            return Ok(None);
        }
    }
    meter.reach(1.0);
    task.finish().map(Some)
}

impl Analysis {
    fn with<Value: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&mut psr::Analysis) -> psr::Result<Value> + Send + 'static,
    ) -> PyResult<Value> {
        let analysis = self.0.clone();
        in_background(py, move || work(&mut analysis.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

#[pymethods]
impl Analysis {
    /// Does every task whose result is not `known`.
    #[new]
    fn new(
        py: Python,
        data: &Dataset,
        seed: u32,
        known: Vec<(usize, String)>,
        workers: Option<NonZero<usize>>,
        progress: Option<Bound<PyAny>>,
    ) -> PyResult<Self> {
        let data = data.0.clone();
        let mut analysis = in_background(py, move || psr::Analysis::new(&data, seed))?;
        let count = analysis.task_count();
        let work = Background::start(move |shared| {
            for (index, text) in known {
                analysis.add(index, TaskResult::from_text(&text)?);
            }
            let tasks: Vec<usize> = (0..count).filter(|&index| !analysis.has(index)).collect();
            let task = |index, _: &mut _, meter: Meter| do_task(&analysis, index, meter).transpose();
            for (index, result) in shared.share_out(&tasks, workers, task) {
                analysis.add(index, result?);
            }
            Ok(Self(Arc::new(Mutex::new(analysis))))
        })?;
        work.wait(py, progress.as_ref(), count)?.map_err(raised)
    }

    fn results(&self, py: Python) -> PyResult<Vec<(usize, String)>> {
        self.with(py, |analysis| {
            Ok(analysis.results().map(|(index, result)| (index, result.to_text())).collect())
        })
    }

    fn show(&self, py: Python, states: Option<usize>) -> PyResult<()> {
        self.with(py, move |analysis| analysis.show(states))
    }

    fn name_states(&self, py: Python, names: Vec<String>) -> PyResult<()> {
        self.with(py, move |analysis| analysis.name_states(&names))
    }

    fn findings(&self, py: Python) -> PyResult<String> {
        self.with(py, |analysis| Ok(to_json(analysis.findings())))
    }

    fn statistics(&self, py: Python) -> PyResult<String> {
        self.with(py, |analysis| Ok(to_json(analysis.simulation()?.statistics)))
    }

    fn model(&self, py: Python) -> PyResult<Model> {
        self.with(py, |analysis| Ok(analysis.model()?.clone().into()))
    }

    fn figure(&self, py: Python, options: &str) -> PyResult<Option<(String, Table)>> {
        let options: FigureOptions = keywords(options)?;
        let drawing = self.with(py, move |analysis| Ok(analysis.figure(&options)))?;
        Ok(drawing
            .map(|drawing| (drawing.svg, Table(figure_columns(&drawing.numbers.0, &drawing.numbers.1)))))
    }

    /// Also saves it, if there is a path.
    fn report(&self, py: Python, path: Option<PathBuf>) -> PyResult<String> {
        self.with(py, move |analysis| {
            let report = analysis.report(analysis.data().name())?;
            path.iter()
                .try_for_each(|path| Destination::for_model(path, &Reading::default())?.write(&report))?;
            Ok(report)
        })
    }

    fn html(&self, py: Python) -> PyResult<String> {
        self.with(py, |analysis| Ok(analysis.summary_html()))
    }

    fn link(&self, py: Python) -> PyResult<String> {
        self.with(py, |analysis| Ok(analysis.link()))
    }
}
