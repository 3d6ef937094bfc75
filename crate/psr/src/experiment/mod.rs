//! Experiments: checked settings, the jobs that they call for, and the trials that do the jobs.

mod builder;
mod data;
mod definition;
mod job;
mod report;
mod settings;
mod trial;

pub use builder::{ExperimentBuilder, Sweep};
pub use data::DataCache;
pub use definition::Experiment;
pub use job::{Combination, Job};
pub use report::{CoreTest, Report};
pub use settings::{Checkpoints, Rewards, RunSettings};
pub use trial::Trial;
