//! A search's objective beside the true error, for the sets that it tried and for sets picked by hand.
//! The learner gives the sets and their models. Only the trial scores them.

use crate::Trial;
use crate::{Error, Result};
use psr_core::learner::{Learner, TestSearch};
use psr_core::score::OfflineError;
use serde::Serialize;

/// Fitting a set takes time in the cube of its size.
const MAX_PICKED: usize = 300;

/// The tests that a search chooses from. A set of them is a list of places in `candidates`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TestCandidates {
    /// In words, shortest first. Place 0 is the empty test, which is part of every set without being listed.
    pub candidates: Vec<String>,
    /// The name of what the search makes small.
    pub objective: &'static str,
    /// The search's own answer so far.
    pub chosen: Vec<usize>,
    /// Some of the sets that it has tried, from the best objective to the worst.
    pub tried: Vec<Vec<usize>>,
}

/// How good a set of tests is.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TestSetScore {
    /// By what the search makes small.
    pub objective: f64,
    /// By its model's true error.
    pub error: OfflineError,
}

impl Trial {
    fn test_search(&self) -> Option<&dyn TestSearch> {
        self.learner().and_then(Learner::test_search)
    }

    /// `None` unless the learner is a search that has begun. At most `samples` tried sets are listed.
    pub fn test_candidates(&self, samples: usize) -> Option<TestCandidates> {
        let (search, labels) = (self.test_search()?, self.job().source.labels());
        Some(TestCandidates {
            candidates: search.candidates().iter().map(|test| labels.words(test)).collect(),
            objective: search.objective_name(),
            chosen: search.chosen(),
            tried: search.tried(samples),
        })
    }

    /// Fits the model of a set of candidates, and scores it on the test run.
    pub fn score_tests(&self, picked: &[usize]) -> Result<TestSetScore> {
        let search = self.test_search().ok_or(Error::NoSearch)?;
        let count = search.candidates().len();
        if picked.len() > MAX_PICKED || picked.iter().any(|&test| test >= count) {
            return Err(Error::BadTestSet { limit: MAX_PICKED, candidates: count });
        }
        let is_new = |&(place, test): &(usize, &usize)| *test != 0 && !picked[..place].contains(test);
        let set: Vec<usize> = picked.iter().enumerate().filter(is_new).map(|(_, &test)| test).collect();
        Ok(TestSetScore { objective: search.objective(&set), error: self.score(&search.model_of(&set)) })
    }
}
