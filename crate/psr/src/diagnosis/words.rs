//! A split, in words.

use super::StateKind;
use crate::LearnerConfig;
use psr_core::learner::Method;
use psr_core::learner::methods::{Cg, CgPlus, Em, Mcts, MctsPlus};

/// A part with at least this share of the error is named as the cause.
const MOST: f64 = 2.0 / 3.0;
/// An error under this share of that with no memory is called small.
const SMALL: f64 = 0.02;
/// An error under this is only rounding.
pub(super) const ROUNDING: f64 = 1e-12;

const MORE_DATA: &str = "more steps of data";

/// The state, as the subject of a sentence.
fn state(kind: StateKind) -> String {
    match kind {
        StateKind::Tests => "its tests".into(),
        StateKind::HiddenStates(1) => "one hidden state".into(),
        StateKind::HiddenStates(count) => format!("{count} hidden states"),
        StateKind::Numbers(size) => format!("a state of dimension {size}"),
        StateKind::LastSteps(0) => "a table with no memory".into(),
        StateKind::LastSteps(1) => "the last step".into(),
        StateKind::LastSteps(count) => format!("the last {count} steps"),
        StateKind::Network => "the network's state".into(),
        StateKind::Mixture => "its best model's state".into(),
        StateKind::Unknown => "its predictions".into(),
    }
}

/// Each completes "what".
fn parts(kind: StateKind) -> [String; 2] {
    let [lack, rest] = match kind {
        StateKind::LastSteps(_) => ["cannot express", "its counts get wrong"],
        StateKind::Network => ["does not hold", "its output weights get wrong"],
        StateKind::Unknown => ["do not tell apart", "rescaling them would correct"],
        _ => ["cannot express", "its weights get wrong"],
    };
    [format!("{} {lack}", state(kind)), rest.into()]
}

pub(super) fn names(kind: StateKind) -> [String; 2] {
    parts(kind).map(|part| format!("What {part}"))
}

/// What would lower each part.
fn remedies(kind: StateKind, learner: &LearnerConfig) -> [String; 2] {
    let for_state = match kind {
        StateKind::Tests => "more tests, or better ones",
        StateKind::HiddenStates(_) => "more hidden states",
        StateKind::Numbers(_) => "a higher rank",
        StateKind::LastSteps(_) => "a longer memory",
        // These learn their states from the data.
        StateKind::Network | StateKind::Mixture => MORE_DATA,
        StateKind::Unknown => "a change in what it remembers, or in how it updates that",
    };
    let for_weights = match (kind, learner.name()) {
        (_, Cg::NAME) => &format!("more steps of data, or the learner “{}”", CgPlus::TITLE),
        (_, Mcts::NAME) => &format!("more steps of data, or the learner “{}”", MctsPlus::TITLE),
        (_, Em::NAME) => "more iterations, and then more steps of data",
        (StateKind::LastSteps(2..), _) => "more steps of data, or a shorter memory",
        (StateKind::Numbers(2..), _) => "more steps of data, or a lower rank",
        (StateKind::Unknown, _) => "better estimates of its probabilities",
        _ => MORE_DATA,
    };
    [for_state.into(), for_weights.into()]
}

/// `left` is the error with weights that are fitted to the truth.
pub(super) fn verdict(
    kind: StateKind,
    left: f64,
    error: f64,
    no_memory: f64,
    learner: &LearnerConfig,
) -> String {
    if error < ROUNDING {
        return "The model's predictions are exact on the test run.".into();
    }
    let (parts, remedies) = (parts(kind), remedies(kind, learner));
    if left > error {
        return format!("Weights fitted to the truth do no better than its own, so try {}.", remedies[0]);
    }
    let opening =
        if error < SMALL * no_memory { "The error is small, and most of it" } else { "Most of the error" };
    match [left, error - left].iter().position(|&part| part >= MOST * error) {
        Some(larger) => format!("{opening} is what {}, so try {}.", parts[larger], remedies[larger]),
        None if remedies[0] == MORE_DATA => format!("Both parts matter, so try {MORE_DATA}."),
        None => format!("Both parts matter, so try {}, together with {MORE_DATA}.", remedies[0]),
    }
}

pub(super) fn method(kind: StateKind, is_beaten: bool) -> String {
    let fitted = match kind {
        StateKind::Tests => "the same tests, with weights fitted to their true predictions on another run",
        StateKind::HiddenStates(_) | StateKind::Numbers(_) => {
            "a linear model of the same size, fitted to the true predictions on another run"
        }
        StateKind::LastSteps(_) => "a table of as many steps, filled with the true probabilities",
        StateKind::Network => {
            "the same network, with a correction from its state that is fitted to the truth"
        }
        StateKind::Mixture => "the best of its models, once that model's weights are fitted to the truth",
        StateKind::Unknown => {
            "the same predictions, after a linear correction that is fitted to the truth (this learner's state \
             cannot be seen)"
        }
    };
    let rest = if is_beaten {
        "The learner's own weights do better than those, so all of its error counts there."
    } else {
        "The second part is the rest."
    };
    format!("The first part is the error of {fitted}. {rest}")
}
