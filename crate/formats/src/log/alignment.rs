use super::{Case, Recording};
use crate::fault::{Decision, FormatError, fault, quoted};
use crate::look_alike::{decomposed, difference, skeleton};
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
    role: &str,
    found: &[Symbol],
    known: &[Symbol],
    case: Option<Case>,
) -> Result<Vec<u16>, FormatError> {
    let index_by = |key: fn(&str) -> String| -> HashMap<String, u16> {
        known.iter().zip(0..=u16::MAX).map(|(symbol, index)| (key(&symbol.label), index)).collect()
    };
    let (exact, folded) = (index_by(decomposed), index_by(skeleton));
    let index = |Symbol { label, .. }: &Symbol| match (
        exact.get(&decomposed(label)),
        folded.get(&skeleton(label)),
        case,
    ) {
        (Some(&index), ..) | (_, Some(&index), Some(Case::Merge)) => Ok(index),
        (_, Some(&index), None) => Err(fault!(
            "The {role} {} differs only in {} from the model's {}. They can be merged, or kept apart.",
            quoted(label),
            difference(label, &known[usize::from(index)].label),
            quoted(&known[usize::from(index)].label)
        )
        .offering(Decision::Case)),
        _ => Ok(known.len() as u16),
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
            (false, count) => {
                let why = fault!("The model has {count} actions, and the log has no action column.");
                return Err(why.offering(Decision::Columns));
            }
        };
        let observations = match_symbols("observation", &found.observations, &known.observations, case)?;
        Ok(Self { actions, observations })
    }

    /// One of the log's pairs, in the model's indices.
    pub fn pair(&self, Pair { action, observation }: Pair) -> Pair {
        Pair {
            action: self.actions[usize::from(action)],
            observation: self.observations[usize::from(observation)],
        }
    }
}
