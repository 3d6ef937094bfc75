//! Predictive state representations (PSRs): models that describe a hidden world by predictions of what would be
//! observed next. This is the library under PSR Playground's page and its command line, and it gives the same bits.
//!
//! # Fit a model
//!
//! ```
//! use psr::{Dataset, methods::Auto};
//!
//! let day = [("press", "on"), ("wait", "on"), ("press", "off"), ("wait", "off"), ("press", "on")];
//! let data = Dataset::from_episodes([day; 200])?;
//! let model = psr::fit(&data, Auto::default())?;
//!
//! let mut filter = model.filter();
//! filter.observe("press", "on")?;
//! assert!(filter.probability(&[("wait", "on")])? > 0.99);
//! assert!(model.score(&data)?.bits_per_step < 0.05);
//! # Ok::<(), psr::Error>(())
//! ```
//!
//! # Find out what a log holds
//!
//! ```
//! use psr::findings::Conclusion;
//!
//! let data = psr::Dataset::from_sequences(["abcabcabcabc"; 30].map(str::chars))?;
//! let findings = psr::analyse(&data)?.findings();
//! assert_eq!(findings.answers.order_matters, Some(Conclusion::Yes));
//! assert_eq!(findings.answers.reach_steps, Some(1));
//! # Ok::<(), psr::Error>(())
//! ```
//!
//! # Compare learners
//!
//! ```
//! use psr::methods::{Cg, Markov};
//! use psr::{Experiment, Source};
//!
//! let experiment = Experiment::builder([Source::builtin("tiger")?])
//!     .learner(Cg { window: 500, ..Cg::default() })
//!     .learner(Markov { order: Some(0) })
//!     .steps(20_000)
//!     .trials(1)
//!     .build()?;
//! let rows = experiment.run()?;
//! assert_eq!((rows[4].learner.as_str(), rows[4].steps, rows[4].core_correct), ("cg", 20_000, Some(2)));
//! assert!(experiment.link().contains("&cg.window=500&"));
//! # Ok::<(), psr::Error>(())
//! ```
//!
//! # Add your own
//!
//! A learner is a struct of [settings](settings!) that implements [`learner::Method`]. A world implements
//! [`domain::Simulator`], or lists its tables in [`domain::Domain::explicit`]. The examples `own_learner` and
//! `own_world` each join an experiment. A learner in another language is [`external`].

#![warn(missing_docs)]

pub mod analysis;
pub mod builder;
pub mod catalogue;
mod data;
#[cfg(not(target_family = "wasm"))]
mod destination;
pub mod diagnosis;
mod display;
mod error;
mod experiment;
pub mod explore;
pub mod external;
pub mod figures;
pub mod findings;
mod fit;
mod fitted;
pub mod homework;
mod learner_config;
mod link;
mod missing_steps;
mod panels;
pub mod planning;
mod registry;
pub mod study;
pub mod worked;

pub use data::{
    Contents, Dataset, Origin, Overview, SampleLog, Source, picture, read_text, within_page_limit,
};
#[cfg(not(target_family = "wasm"))]
pub use destination::Destination;
pub use error::{Error, ErrorReport, Result};
pub use experiment::{
    Checkpoints, Combination, CoreTest, DataCache, Experiment, ExperimentBuilder, Job, Report, Rewards,
    RunSettings, Sweep, Trial,
};
pub use findings::{Analysis, analyse};
pub use fit::{Fit, fit};
pub use fitted::{EpisodeScore, Filter, FittedModel, Replay, Score, States, Surprise};
pub use learner_config::LearnerConfig;
pub use link::{Link, Outline};
pub use panels::Panel;
pub use psr_core::learner::methods;
pub use psr_core::{choice, domain, learner, model, numeric, score, settings, states, steps};
pub use psr_formats as formats;
pub use psr_formats::log::Reading;
pub use psr_formats::results::{Measure, Row};
pub use registry::Registry;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
