use crate::Row;
use serde::Serialize;

/// A test whose prediction is part of the state.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CoreTest {
    /// Such as "listen, hear left".
    pub words: String,
    /// When it was chosen, for a learner that chooses as the steps come in.
    pub step: Option<usize>,
}

/// Where a trial stands, and what it has measured since the last report.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Rows of the results table.
    pub rows: Vec<Row>,
    /// Online error between checkpoints, for a live chart. These are not part of the table.
    pub interim_rows: Vec<Row>,
    /// The steps that the learner has been given.
    pub steps: usize,
    /// Roughly the share of the work that is done.
    pub progress: f64,
    /// Whether it has reached its last checkpoint.
    pub finished: bool,
    /// Time spent since the last report on making the test run and scoring models on it.
    pub scoring_seconds: f64,
    /// Without the empty test.
    pub core_tests: Vec<CoreTest>,
    /// Sentences that explain an odd result.
    pub notes: Vec<String>,
}
