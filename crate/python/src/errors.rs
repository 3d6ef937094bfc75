//! The library's errors as the classes of `psr_playground.errors`.

use crate::to_json;
use psr::Error;
use pyo3::prelude::*;
use std::io;

pyo3::import_exception!(psr_playground.errors, SettingError);

/// What the user has to change.
fn class_of(error: &Error) -> &'static str {
    match error {
        Error::InFile { cause, .. } => class_of(cause),
        Error::Format(_)
        | Error::Rewards(_)
        | Error::NotALog(_)
        | Error::OtherBins
        | Error::UnknownLabel { .. }
        | Error::PredictionCount { .. }
        | Error::BadPrediction { .. }
        | Error::UnusedColumns { .. }
        | Error::TooShortToJudge(_) => "DataError",
        Error::CannotRun { .. }
        | Error::CannotRunAtValues { .. }
        | Error::NothingRuns(_)
        | Error::ProgramFailed { .. }
        | Error::LearnerFailed { .. } => "LearnerError",
        Error::NoHiddenStates | Error::NoStateVector | Error::NoLongForecast | Error::NoModelYet(_) => {
            "ModelError"
        }
        _ => "SettingError",
    }
}

pub fn raised(error: Error) -> PyErr {
    if let Error::Read { cause, .. } | Error::Write { cause, .. } = &error {
        return io::Error::new(cause.kind(), error.to_string()).into();
    }
    Python::attach(|py| {
        let arguments = (class_of(&error), to_json(error.report()));
        let made = py
            .import("psr_playground.errors")
            .and_then(|errors| errors.call_method1("_from_report", arguments));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

/// Reads keywords that Python has sent as a JSON object. A refusal names the keyword at fault.
pub fn keywords<Options: serde::de::DeserializeOwned>(json: &str) -> PyResult<Options> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|why| {
        let (key, cause) = (why.path().to_string(), why.inner().to_string());
        let cause =
            cause.split(" at line ").next().unwrap_or_default().replace("usize", "a whole number from 0");
        SettingError::new_err((format!("{key} is refused: {cause}."), key))
    })
}
