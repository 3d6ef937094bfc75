//! A user's class as a learner. The library decides which calls are made, and checks what they give.

use psr::LearnerConfig;
use psr::domain::Pair;
use psr::external::{Call, Fault, Instance, Program, Setup};
use psr::formats::shortened;
use psr::steps::{Step, episodes};
use pyo3::intern;
use pyo3::prelude::*;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

/// Keeps the exception that the user's code raised, since the library carries only its text.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    fn keep(&self, error: PyErr) -> Fault {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
        String::from("It raised an exception.").into()
    }

    pub fn raise_again(&self) -> PyResult<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

/// A class, or an instance of it.
struct Object(Py<PyAny>, Raised);

/// A learner's name lasts as long as the program, so each different one is kept once.
fn lasting(name: String) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = names.get(&*name).copied().unwrap_or_else(|| name.leak());
    names.insert(kept);
    kept
}

pub fn config(name: String, class: Py<PyAny>, raised: &Raised) -> LearnerConfig {
    LearnerConfig::external(lasting(name), Object(class, raised.clone()))
}

fn arguments(pair: Pair) -> (u16, Option<u16>) {
    (pair.action, (!pair.is_missing()).then_some(pair.observation))
}

impl Program for Object {
    fn fit(&self, setup: Setup, steps: &[Step]) -> Result<Box<dyn Instance>, Fault> {
        let episodes: Vec<Vec<_>> =
            episodes(steps).map(|steps| steps.iter().map(|step| arguments(step.pair)).collect()).collect();
        let fitted = Python::attach(|py| {
            let instance = self.0.call1(py, (setup.alphabet.actions, setup.alphabet.observations))?;
            instance.call_method1(py, "fit", (episodes,)).and(Ok(instance))
        });
        Ok(Box::new(Object(fitted.map_err(|error| self.1.keep(error))?, self.1.clone())))
    }
}

impl Instance for Object {
    fn call(&mut self, calls: &[Call]) -> Result<Vec<Vec<f64>>, Fault> {
        Python::attach(|py| {
            let (instance, mut predictions) = (self.0.bind(py), Vec::new());
            for &call in calls {
                let outcome = match call {
                    Call::Reset => instance.call_method0(intern!(py, "reset")),
                    Call::Predict(action) => instance.call_method1(intern!(py, "predict"), (action,)),
                    Call::Observe(pair) => instance.call_method1(intern!(py, "observe"), arguments(pair)),
                };
                let returned = outcome.map_err(|error| self.1.keep(error))?;
                if let Call::Predict(action) = call {
                    predictions.push(returned.extract().map_err(|_| {
                        let shown = shortened(&format!("{returned:?}"));
                        format!("predict({action}) returned {shown}. It must return a list of numbers, with a probability for each observation.")
                    })?);
                }
            }
            Ok(predictions)
        })
    }
}
