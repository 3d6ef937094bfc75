use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// A row of the results table, with the fields in the order of its columns. `None` is an empty cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub domain: String,
    pub learner: String,
    pub sweep_value: Option<String>,
    pub trial: u32,
    pub steps: usize,
    pub dimension: Option<usize>,
    pub online_mse: Option<f64>,
    pub offline_mse: Option<f64>,
    pub abs_1: Option<f64>,
    pub abs_4: Option<f64>,
    pub online_bits: Option<f64>,
    pub bits: Option<f64>,
    pub core_correct: Option<usize>,
    pub last_core_step: Option<usize>,
    pub learn_seconds: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CoreTest {
    pub words: String,
    /// When it was chosen, for a learner that chooses as the steps come in.
    pub step: Option<usize>,
}

/// Where a trial stands, and what it has measured since the last report.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub rows: Vec<Row>,
    /// Online error between checkpoints, for a live chart. These are not part of the table.
    pub glimpses: Vec<Row>,
    /// The steps that the learner has been given.
    pub steps: usize,
    /// Roughly the share of the work that is done.
    pub progress: f64,
    pub finished: bool,
    /// Time spent since the last report on making the test run and scoring models on it.
    pub scoring_seconds: f64,
    /// Without the empty test.
    pub core_tests: Vec<CoreTest>,
    pub notes: Vec<String>,
}
