//! Predictive state representations (PSRs): worlds to simulate, ways to learn them, and one scorer for all.
//!
//! The crate needs only `alloc`, and gives the same bits on every target. Each module imports only from
//! those before it in this list: [`numeric`], [`settings`], [`domain`], [`stream`], [`model`],
//! [`learner`], [`score`], [`plan`], [`experiment`].
//!
//! ```
//! use psr_core::experiment::{Experiment, Library, Session};
//!
//! let settings = [("domain", "tiger"), ("learner", "cg"), ("steps", "5000"), ("trials", "1")];
//! let experiment = Experiment::new(&settings, &mut Library::default())?;
//! let mut trial = Session::default().start(experiment.job(0));
//!
//! // The clock only fills in `learn_seconds`, and ends a slice of work.
//! let clock = || 0.0;
//! trial.advance(&clock, f64::INFINITY)?;
//! let last = trial.report().rows.pop().unwrap();
//! assert_eq!((last.steps, last.core_correct), (5000, Some(2)));
//! assert!(last.offline_mse.unwrap() < 0.01);
//! # Ok::<(), psr_core::settings::Refusal>(())
//! ```

#![cfg_attr(not(test), no_std)]

extern crate alloc;

pub mod domain;
pub mod experiment;
pub mod learner;
pub mod model;
pub mod numeric;
pub mod plan;
pub mod score;
pub mod settings;
pub mod stream;

#[doc(hidden)]
pub use alloc::format as __format;
