//! Experiments: checked settings, the jobs that they call for, and the trials that do the jobs.

mod comparison;
mod data;
mod definition;
pub mod explore;
mod job;
mod picking;
pub mod planning;
mod results;
mod run_settings;
mod source;
mod summary;
mod trial;

pub use comparison::{Comparison, Conclusion, Gain};
pub use data::{Session, TrialData};
pub use definition::{Entrant, Experiment, Sweep};
pub use job::Job;
pub use picking::{Menu, Verdict};
pub use results::{CoreTest, Report, Row};
pub use run_settings::{RUN_SETTINGS, RunSettings};
pub use source::{Library, Origin, Source};
pub use summary::{Measures, Point, Spread, summarise};
pub use trial::{Clock, Trial};
