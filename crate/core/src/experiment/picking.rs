//! A search's objective beside the true error, for the sets that it tried and for sets picked by hand.
//! The learner gives the sets and their models. Only the trial scores them.

use super::Trial;
use crate::learner::{Learner, TestSearch};
use crate::refusal;
use crate::score::OfflineError;
use crate::settings::Refusal;
use alloc::{string::String, vec::Vec};
use serde::Serialize;

/// Fitting a set takes time in the cube of its size.
const MAX_PICKED: usize = 300;

/// The tests that a search chooses from. A set of them is a list of places in `candidates`.
#[derive(Clone, Debug, Serialize)]
pub struct Menu {
    /// In words, shortest first. Place 0 is the empty test, which is part of every set without being listed.
    pub candidates: Vec<String>,
    /// The name of what the search makes small.
    pub objective: &'static str,
    /// The search's own answer so far.
    pub chosen: Vec<usize>,
    /// Some of the sets that it has tried, from the best objective to the worst.
    pub tried: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Verdict {
    pub objective: f64,
    pub error: OfflineError,
}

impl Trial {
    fn test_search(&self) -> Option<&dyn TestSearch> {
        self.learner().and_then(Learner::test_search)
    }

    /// `None` unless the learner is a search that has begun. At most `samples` tried sets are listed.
    pub fn test_menu(&self, samples: usize) -> Option<Menu> {
        let (search, labels) = (self.test_search()?, self.job().source.labels());
        Some(Menu {
            candidates: search.candidates().iter().map(|test| labels.words(test)).collect(),
            objective: search.objective_name(),
            chosen: search.chosen(),
            tried: search.tried(samples),
        })
    }

    /// Fits the model of a set from the menu, and scores it on the test run.
    pub fn judge_tests(&self, picked: &[usize]) -> Result<Verdict, Refusal> {
        let search =
            self.test_search().ok_or_else(|| refusal!("Only a search that has begun can judge tests."))?;
        let count = search.candidates().len();
        if picked.len() > MAX_PICKED || picked.iter().any(|&test| test >= count) {
            return Err(refusal!("A set holds up to {MAX_PICKED} tests, each numbered below {count}."));
        }
        let is_new = |&(place, test): &(usize, &usize)| *test != 0 && !picked[..place].contains(test);
        let set: Vec<usize> = picked.iter().enumerate().filter(is_new).map(|(_, &test)| test).collect();
        Ok(Verdict { objective: search.objective(&set), error: self.score(&search.model_of(&set)) })
    }
}
