//! Logs.

use crate::columns::{self, GivenCells, Table};
use crate::errors::keywords;
use crate::model::Model;
use crate::work::in_background;
use numpy::{PyArray1, ToPyArray};
use psr::formats::frame::names;
use psr::formats::text::decode_as;
use psr::{Error, Reading, SampleLog};
use pyo3::prelude::*;

#[pyclass(frozen, module = "psr_playground._native")]
pub struct Dataset(pub psr::Dataset);

#[pymethods]
impl Dataset {
    /// With a model, both this and the next read as its own log was read.
    #[staticmethod]
    fn of_columns(
        py: Python,
        name: String,
        columns: Vec<(String, GivenCells)>,
        reading: &str,
        like: Option<&Model>,
    ) -> PyResult<Self> {
        let (columns, reading) = (columns::from_python(columns), keywords(reading)?);
        let like = like.map(|model| model.0.clone());
        let read = move || match like {
            Some(model) => model.read_columns(&columns, &reading),
            None => psr::Dataset::from_columns(&columns, &reading),
        };
        in_background(py, read).map(|data| Self(data.named(&name)))
    }

    #[staticmethod]
    fn of_file(
        py: Python,
        name: String,
        content: &[u8],
        reading: &str,
        like: Option<&Model>,
    ) -> PyResult<Self> {
        let (content, reading): (_, Reading) = (content.to_vec(), keywords(reading)?);
        let like = like.map(|model| model.0.clone());
        let read = move || {
            let data = match like {
                Some(model) => model
                    .parse_log(&decode_as(content, &reading.clone().or(&model.schema().reading))?, &reading),
                None => psr::Dataset::parse(&name, &decode_as(content, &reading)?, &reading),
            };
            Ok(data?.named(&name))
        };
        in_background(py, read).map(Self)
    }

    #[staticmethod]
    fn sample(py: Python, name: String) -> PyResult<Self> {
        in_background(py, move || SampleLog::named(&name).ok_or(Error::UnknownDomain(name))?.dataset())
            .map(Self)
    }

    fn steps(&self) -> usize {
        self.0.steps().len()
    }

    fn episodes(&self) -> usize {
        self.0.episode_names().len()
    }

    fn labels(&self) -> (Vec<String>, Vec<String>) {
        (names(&self.0.labels().actions), names(&self.0.labels().observations))
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes()
    }

    fn rows<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u32>> {
        self.0.rows().to_pyarray(py)
    }

    fn table(&self, py: Python) -> Table {
        Table(py.detach(|| self.0.to_columns()))
    }
}

#[pyfunction]
pub fn reading_keys() -> Vec<&'static str> {
    Reading::keys()
}

#[pyfunction]
pub fn sample_logs() -> Vec<&'static str> {
    SampleLog::ALL.iter().map(|sample| sample.name).collect()
}
