use super::{Case, LogError, Recording};
use crate::error::FormatError;
use crate::look_alike::{composed, skeleton};
use psr_core::domain::{Labels, Pair, Symbol};
use std::collections::HashMap;

/// For each of a log's symbols, its index in a model. A new one has the index after the last.
pub struct Alignment {
    /// By the log's index.
    pub actions: Vec<u16>,
    /// By the log's index.
    pub observations: Vec<u16>,
}

fn match_symbols(
    role: &'static str,
    found: &[Symbol],
    known: &[Symbol],
    case: Option<Case>,
) -> Result<Vec<u16>, LogError> {
    let index_by = |key: fn(&str) -> String| -> HashMap<String, u16> {
        known.iter().zip(0..=u16::MAX).map(|(symbol, index)| (key(&symbol.label), index)).collect()
    };
    let (exact, equivalent, alike) = (index_by(str::to_owned), index_by(composed), index_by(skeleton));
    let index = |Symbol { label, .. }: &Symbol| {
        let same = exact.get(label).or_else(|| equivalent.get(&composed(label)));
        match (same, alike.get(&skeleton(label)), case) {
            (Some(&index), ..) | (_, Some(&index), Some(Case::Merge)) => Ok(index),
            (_, Some(&index), None) => {
                let known = known[usize::from(index)].label.clone();
                Err(LogError::LookAlikeInModel { role, label: label.clone(), known })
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
            (true, _) => match_symbols("action", &found.actions, &known.actions, case)?,
            (false, 1) => vec![0],
            (false, count) => return Err(LogError::NoActionsForModel(count).into()),
        };
        let observations = match_symbols("observation", &found.observations, &known.observations, case)?;
        Ok(Self { actions, observations })
    }

    /// One of the log's pairs, in the model's indices.
    pub fn pair(&self, Pair { action, observation }: Pair) -> Pair {
        Pair {
            action: self.actions[usize::from(action)],
            observation: if observation == Pair::MISSING {
                observation
            } else {
                self.observations[usize::from(observation)]
            },
        }
    }
}
