//! Columns from NumPy's arrays, and to them.

use numpy::{Element, IntoPyArray, PyReadonlyArray1};
use psr::formats::frame::{Cells, Column, Digits, Part};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

/// A column as `_columns.py` sends it.
#[derive(FromPyObject)]
pub enum GivenCells<'py> {
    Integers(PyReadonlyArray1<'py, i64>),
    Numbers(PyReadonlyArray1<'py, f64>),
    Labels(Vec<String>, PyReadonlyArray1<'py, i32>),
}

fn copied<Cell: Element + Clone>(array: PyReadonlyArray1<Cell>) -> Vec<Cell> {
    array.as_array().to_vec()
}

/// They are copied, since Python may change its arrays once the GIL is released.
pub fn from_python(columns: Vec<(String, GivenCells)>) -> Vec<Column> {
    let cells = |given| match given {
        GivenCells::Integers(array) => Cells::Integers(copied(array)),
        GivenCells::Numbers(array) => Cells::Numbers(copied(array)),
        GivenCells::Labels(labels, codes) => Cells::Labels { labels, codes: copied(codes) },
    };
    columns.into_iter().map(|(name, given)| (name, cells(given))).collect()
}

/// A table of results. NumPy takes over its memory.
pub struct Table(pub Vec<Part>);

impl<'py> IntoPyObject<'py> for Table {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    /// A list of each part's kind, its name or names, and its cells.
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let part = |part| match part {
            Part::Matrix { names, values } => {
                ("matrix", names, values.into_pyarray(py)).into_bound_py_any(py)
            }
            Part::Column((name, cells)) => match cells {
                Cells::Integers(cells) => ("array", name, cells.into_pyarray(py)).into_bound_py_any(py),
                Cells::Numbers(cells) => ("array", name, cells.into_pyarray(py)).into_bound_py_any(py),
                Cells::Counts(cells) => ("counts", name, cells).into_bound_py_any(py),
                Cells::Labels { labels, codes } => {
                    ("labels", name, (labels, codes.into_pyarray(py))).into_bound_py_any(py)
                }
            },
        };
        self.0.into_iter().map(part).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    }
}

/// The label that a number has in a column.
#[pyfunction]
pub fn spell_number(value: f64) -> String {
    Digits::default().number(value).into()
}
