use super::roles::{Role, offer};
use super::spellings::case_answers;
use super::{Case, LogError, Question, Recording, Topic};
use crate::error::{FormatError, quoted};
use crate::look_alike::{composed, difference, skeleton};
use psr_core::domain::{AugmentedAlphabet, Labels, Pair, Symbol};
use std::collections::HashMap;

/// For each of a log's symbols, its index in a model. A new one has the index after the last.
pub struct Alignment {
    /// By the log's index.
    pub actions: Vec<u16>,
    /// By the log's index.
    pub observations: Vec<u16>,
}

fn match_symbols(
    role: &str,
    found: &[Symbol],
    known: &[Symbol],
    case: Option<Case>,
    has_rewards: bool,
) -> Result<Vec<u16>, Question> {
    let index_by = |key: fn(&str) -> String| -> HashMap<String, u16> {
        known.iter().zip(0..=u16::MAX).map(|(symbol, index)| (key(&symbol.label), index)).collect()
    };
    let (exact, equivalent, alike) = (index_by(str::to_owned), index_by(composed), index_by(skeleton));
    let index = |Symbol { label, .. }: &Symbol| {
        // A log drawn from the model has the reward in its label already, and reading has added it again.
        let bare =
            || AugmentedAlphabet::parts(label).filter(|_| has_rewards).and_then(|(bare, _)| exact.get(bare));
        let same = exact.get(label).or_else(|| equivalent.get(&composed(label))).or_else(bare);
        match (same, alike.get(&skeleton(label)), case) {
            (Some(&index), ..) | (_, Some(&index), Some(Case::Merge)) => Ok(index),
            (_, Some(&index), None) => {
                let known = &known[usize::from(index)].label;
                let text = format!(
                    "The {role} {} differs only in {} from the model's {}. Are they the same?",
                    quoted(label),
                    difference(label, known),
                    quoted(known)
                );
                Err(Question { topic: Topic::Case, text, answers: case_answers() })
            }
            _ => Ok(known.len() as u16),
        }
    };
    found.iter().map(index).collect()
}

impl Alignment {
    /// Matches the labels of a log with those that a model knows.
    pub fn new(recording: &Recording, known: &Labels) -> Result<Self, FormatError> {
        let (found, case) = (&recording.log.labels, recording.schema.reading.case);
        let actions = match (recording.has_actions, known.actions.len()) {
            (true, _) => match_symbols("action", &found.actions, &known.actions, case, false),
            (false, 1) => Ok(vec![0]),
            (false, count) => Err(Question {
                topic: Topic::Action,
                text: format!("The model has {count} actions, and the log has no action column."),
                answers: offer(Role::Action, recording.unused_columns.clone()),
            }),
        };
        let has_rewards = recording.schema.reading.observes_rewards();
        match (
            actions,
            match_symbols("observation", &found.observations, &known.observations, case, has_rewards),
        ) {
            (Ok(actions), Ok(observations)) => Ok(Self { actions, observations }),
            (actions, observations) => {
                let mut questions: Vec<Question> =
                    actions.err().into_iter().chain(observations.err()).collect();
                questions.dedup_by_key(|question| question.topic);
                Err(LogError::Questions(questions).into())
            }
        }
    }

    /// One of the log's pairs, in the model's indices.
    #[inline]
    pub fn pair(&self, Pair { action, observation }: Pair) -> Pair {
        Pair {
            action: self.actions[usize::from(action)],
            observation: self.observations.get(usize::from(observation)).copied().unwrap_or(Pair::MISSING),
        }
    }
}
