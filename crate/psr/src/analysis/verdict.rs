use super::{Comparison, Conclusion};
use crate::Trial;
use psr_core::learner::Method;
use psr_core::learner::methods::Markov;
use psr_core::numeric::grouped;
use serde::Serialize;
use std::fmt;

/// The answer, in words, to "Does the model beat simple memory?"
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Verdict {
    /// In brief. It is empty where the question does not arise.
    pub answer: &'static str,
    /// Why.
    pub reason: String,
    /// The figures behind it.
    pub figures: Option<String>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [self.answer, &self.reason, self.figures.as_deref().unwrap_or_default()];
        write!(formatter, "Does the model beat simple memory? {}", parts.join(" ").trim())
    }
}

fn last_steps(order: usize) -> String {
    match order {
        0 => "no past step at all".into(),
        1 => "the last step".into(),
        _ => format!("the last {order} steps"),
    }
}

impl Verdict {
    /// There is one for a finished trial on a log.
    pub fn of(trial: &Trial) -> Option<Self> {
        let log = trial.job().source.log().filter(|_| trial.is_finished())?;
        let (learner, unasked) = (&trial.job().learner, |reason| Self { answer: "", reason, figures: None });
        let title = learner.title();
        if learner.name() == Markov::NAME {
            return Some(unasked(format!(
                "{title} is the simple memory. Choose another learner to compare with it."
            )));
        }
        let unscored = if log.training_length() < log.steps.len() {
            "Every held-out observation is missing."
        } else {
            "The log is too short to hold any steps out."
        };
        Some(
            Comparison::of(trial)
                .map_or_else(|| unasked(unscored.into()), |comparison| Self::new(&comparison, &title)),
        )
    }

    /// `title` is what to call the model's learner.
    pub fn new(comparison: &Comparison, title: &str) -> Self {
        use Conclusion::{Better, NoBetter, Unsure};
        let Comparison { bits, memory_bits, memory_order, gain, memory_gain, held_out_steps } = *comparison;
        let memory = last_steps(memory_order);
        let longer = format!("It would take a longer log to say whether {title} does better.");
        let (answer, reason) = match (gain.conclusion, memory_gain.conclusion) {
            _ if gain.needed.is_none() => ("Can't tell.", "Too few steps are held out.".into()),
            (Better, _) => {
                ("Yes.", format!("{title} predicts this log better than simple memory, by more than chance."))
            }
            (Unsure, Better) => ("Can't tell.", format!("Remembering {memory} helps. {longer}")),
            (Unsure, _) => ("Can't tell.", longer),
            (NoBetter, Better) => (
                "The past helps, but simple memory does at least as well.",
                format!("{title} does no better than remembering {memory}."),
            ),
            (NoBetter, NoBetter) => (
                "No memory was found.",
                format!("Neither {title} nor the last few steps do better than ignoring the past."),
            ),
            (NoBetter, Unsure) => (
                "No.",
                format!(
                    "{title} does no better than simple memory. Whether the past helps at all is unclear."
                ),
            ),
        };
        let steps = format!(
            "{} held-out step{}",
            grouped(held_out_steps),
            if held_out_steps == 1 { "" } else { "s" }
        );
        let needed = gain
            .needed
            .map(|needed| format!(" To beat it clearly, a model's must be at least {needed:.3} lower."));
        let figures = format!(
            "On {steps} its log loss is {bits:.3} bits per step. Simple memory, which may ignore the actions, did best \
             with {memory}, and its log loss is {memory_bits:.3}.{}",
            needed.unwrap_or_default()
        );
        Self { answer, reason, figures: Some(figures) }
    }
}
