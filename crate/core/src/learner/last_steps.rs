//! The strongest model that we have of the last few steps, for an analysis to compare others with.
//!
//! Rule: take the better, by leave-one-out likelihood, of `markov` and of `auto`'s tree of questions, where each
//! question is about the action or the observation of one recent step. The tree asks only what pays, so it ignores
//! idle actions and skips lags.

use super::Task;
use super::auto::automata::markov_order;
use super::hidden::contexts::{ContextAutomaton, FAR_LAGS, History, PAIRED_LAGS, ScoredAutomaton};
use super::paced::Pace;
use crate::domain::Pair;
use crate::model::{Guard, Model, Predictor};
use crate::steps::Step;
use alloc::{sync::Arc, vec::Vec};

/// The tree can ask about two steps together up to the first lag, and about one up to the second.
pub const MAX_LAG: usize = PAIRED_LAGS as usize;
pub const FAR_LAG: usize = FAR_LAGS as usize;

/// Its state is the latest steps, the newest first, each as an action and an observation.
struct LastSteps {
    tree: Arc<ContextAutomaton>,
    lags: usize,
}

impl Predictor for LastSteps {
    fn start(&self) -> Vec<f64> {
        Vec::new()
    }

    fn predict(&self, state: &[f64], action: u16, prediction: &mut [f64]) {
        let earlier = |lag: usize| match lag.checked_sub(1) {
            None => Some(Pair { action, observation: Pair::MISSING }),
            Some(age) => {
                state.as_chunks().0.get(age).map(|&[did, saw]| Pair::new(did as usize, saw as usize))
            }
        };
        self.tree.predict_after(&earlier, prediction);
    }

    fn update(&self, state: &mut Vec<f64>, pair: Pair) {
        state.insert(0, pair.observation.into());
        state.insert(0, pair.action.into());
        state.truncate(2 * self.lags);
    }

    fn update_missing(&self, state: &mut Vec<f64>, action: u16, _prediction: &[f64]) {
        self.update(state, Pair { action, observation: Pair::MISSING });
    }
}

/// A model that looks up to `most` steps back, and how far back it does look. With 0 it has no memory.
pub async fn fit(mut task: Task, steps: &[Step], most: usize, pace: &Pace) -> (Model, usize) {
    let alphabet = task.alphabet;
    let mut history = History::new(alphabet, steps, pace).await.limited_to(most as u16);
    let grown = ScoredAutomaton::grown(&mut history, None, &mut task.rng, pace).await;
    let order = if most > 0 { markov_order(task, steps, pace).await } else { 0 };
    let markov = ScoredAutomaton::markov(&history, order, None, pace).await;
    let tree = if grown.score(steps.len()) >= markov.score(steps.len()) { grown } else { markov }.automaton;
    let (lags, guard) = (tree.longest_lag(), Guard::with_floor_after(steps.len(), alphabet));
    (Model { guard, ..Model::custom(alphabet, LastSteps { tree, lags }) }, lags)
}
