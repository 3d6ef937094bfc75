//! Why a learner fails: the histories on which its model is most wrong, and its error in two parts.
//!
//! Rule: keep the model's kind of state, give it weights that are fitted to the truth, and score that on the test
//! run. The error that is left is what the state cannot express. The rest of `offline_mse` is what the weights get
//! wrong. [`StateKind`] says what is fitted for each kind of model.
//!
//! The first part is an error that was reached, and not a proof that no weights do better. So it is an upper
//! estimate, and the second part a lower one. Where the model beats the fitted weights, all its error is in the first.
//!
//! ```
//! use psr::methods::Markov;
//! use psr::{Experiment, Source};
//!
//! let experiment = Experiment::builder([Source::builtin("cheese")?]).learner(Markov { order: Some(1) });
//! let mut trial = experiment.steps(20_000).build()?.job(0).start();
//! trial.finish()?;
//! let split = trial.diagnose().expect("Cheese has exact predictions").split;
//! assert!(split.state > 10.0 * split.weights);
//! # Ok::<(), psr::Error>(())
//! ```

mod least_squares;
mod linear;
mod mistakes;
mod readout;
mod reference;
mod split;
mod words;

pub use mistakes::{Mistake, ReplayMoment};
pub(crate) use reference::Reference;
pub use split::{ErrorSplit, StateKind};

use crate::{Source, Trial};
use psr_core::model::ForwardFilter;
use psr_core::numeric::grouped;
use serde::Serialize;

/// Beyond these sizes of a world, a diagnosis could take minutes.
const MAX_STATES: usize = 1000;
const MAX_OBSERVATIONS: usize = 256;
const MAX_PAIRS: usize = 2000;
const MAX_OUTCOMES: usize = 200_000;

/// What is wrong with the model of a trial's latest checkpoint.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    /// How many steps the model learned from.
    pub steps: usize,
    /// Its `offline_mse`.
    pub error: f64,
    /// The error of the best predictions from the action alone, on the same test run.
    pub no_memory: f64,
    /// The two parts of `error`.
    pub split: ErrorSplit,
    /// The worst first. No two are alike.
    pub mistakes: Vec<Mistake>,
}

/// Why there is no diagnosis.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum NoDiagnosis {
    #[error(
        "A log holds what happened, and not the true probabilities. Without them, nothing tells an error of the \
         model from chance."
    )]
    Log,
    #[error(
        "This world has no exact predictions. Those shown are estimated from the hidden state, which no learner \
         sees, so even a perfect model would seem wrong."
    )]
    NoExactTruth,
    #[error(
        "This world is too large to measure here. The limits are {} hidden states, {} observations, {} pairs of an \
         action and an observation, and {} probabilities above 0.",
        grouped(MAX_STATES),
        grouped(MAX_OBSERVATIONS),
        grouped(MAX_PAIRS),
        grouped(MAX_OUTCOMES)
    )]
    TooLarge,
    #[error("There is no model to examine yet. It comes with the first point of the offline error.")]
    NoModel,
}

/// Whether models of a source can be diagnosed.
pub fn check(source: &Source) -> Result<(), NoDiagnosis> {
    let tables = source.domain().ok_or(NoDiagnosis::Log)?.tables().ok_or(NoDiagnosis::NoExactTruth)?;
    let fits = tables.state_count() <= MAX_STATES
        && tables.alphabet().observations <= MAX_OBSERVATIONS
        && tables.alphabet().pair_count() <= MAX_PAIRS
        && tables.outcome_count() <= MAX_OUTCOMES;
    if fits { Ok(()) } else { Err(NoDiagnosis::TooLarge) }
}

impl Trial {
    /// Examines the model of the latest checkpoint. That changes no result, and calls no external learner.
    pub fn diagnose(&self) -> Result<Diagnosis, NoDiagnosis> {
        check(&self.job().source)?;
        let steps = self.checkpoint_steps().ok_or(NoDiagnosis::NoModel)?;
        let reference = self.data().reference(steps);
        let model = self.checkpoint_model().filter(|_| !self.job().learner.is_external());
        let predictions = match model {
            Some(model) => {
                let mut filter = ForwardFilter::new(model);
                reference.rows(&mut |place, row| {
                    let step = reference.steps[place];
                    filter.take(step, |filter| filter.predict(step.pair.action, row));
                })
            }
            None => self.external_predictions().to_vec(),
        };
        let (error, no_memory) = (reference.error(&predictions), reference.no_memory);
        let (kind, left) = split::best_with_state_of(model, &self.job().learner, &predictions, reference);
        Ok(Diagnosis {
            steps,
            error,
            no_memory,
            split: ErrorSplit::new(kind, left, error, no_memory, &self.job().learner),
            mistakes: mistakes::worst(&predictions, reference, &self.job().source),
        })
    }
}
