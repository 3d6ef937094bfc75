//! The automata whose contexts the clone families begin with.

use crate::learner::hidden::contexts::{History, ScoredAutomaton};
use crate::learner::methods::Markov;
use crate::learner::paced::Pace;
use crate::learner::{Method, Start, Task};
use crate::model::Dynamics;
use crate::steps::Step;

/// Steps beyond these only refine an automaton's predictions.
pub const MAX_COUNTED_STEPS: usize = 250_000;
/// An automaton may have so many contexts, and one more for each observation.
const MAX_CONTEXTS: usize = 3000;
/// That of `markov` may have more, since nothing is searched for in it.
const MAX_MARKOV_CONTEXTS: usize = 20_000;
/// `markov` is given so many steps at a time, and each counts as so many multiplications.
const MARKOV_STEPS_AT_ONCE: usize = 5000;
const MARKOV_WORK: u64 = 5000;
/// On a log of so many steps, any other model must beat that of `markov` by so many nats. So short a log says too
/// little of what is to come to justify less smoothing. The margin falls with the square of the steps.
const SHORT_LOG: f64 = 200.0;
const MARKOV_MARGIN: f64 = 50.0;

pub async fn markov_order(task: Task, steps: &[Step], pace: &Pace) -> u16 {
    let Start::Online(start) = Markov::START else { return 0 };
    let mut markov = start(&Markov::default(), task);
    for steps in steps[..steps.len().min(MAX_COUNTED_STEPS)].chunks(MARKOV_STEPS_AT_ONCE) {
        markov.observe(steps);
        pace.spend(MARKOV_WORK * steps.len() as u64).await;
    }
    match markov.model().map(|model| model.dynamics) {
        Some(Dynamics::Markov(tree)) => tree.order() as u16,
        _ => 0,
    }
}

/// The better of `markov`'s model and the automaton whose questions were chosen freely.
pub async fn best_automaton(
    mut task: Task,
    steps: &[Step],
    mut history: History,
    pace: &Pace,
) -> ScoredAutomaton {
    let limit = MAX_CONTEXTS + task.alphabet.observations;
    let grown = ScoredAutomaton::grown(&mut history, Some(limit), &mut task.rng, pace).await;
    let order = markov_order(task, steps, pace).await;
    let limit = limit.max(MAX_MARKOV_CONTEXTS);
    let mut markov = ScoredAutomaton::markov(&history, order, Some(limit), pace).await;
    let shortness = SHORT_LOG / steps.len() as f64;
    markov.margin = MARKOV_MARGIN * shortness * shortness;
    let steps = grown.step_count();
    if grown.score(steps) > markov.score(steps) { grown } else { markov }
}
