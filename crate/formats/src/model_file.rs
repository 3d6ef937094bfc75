//! Model files. docs/files.md describes the fields.

use crate::fault::{FormatError, fault};
use crate::file::FileKind;
use crate::json::{self, json};
use crate::limits;
use crate::log::Schema;
use psr_core::domain::{Alphabet, Labels, Pair, Symbol, Test};
use psr_core::model::{ContextTree, Dynamics, Guard, Linear, Model};
use psr_core::numeric::{Matrix, Triplet};
use psr_core::score::KnownLabels;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// A model, with all that is needed to use it on a log.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelFile {
    pub model: Model,
    pub labels: Labels,
    /// What made it, as a link spells it.
    pub settings: BTreeMap<String, String>,
    pub training_steps: u64,
    pub known: KnownLabels,
    pub schema: Schema,
}

#[derive(Serialize, Deserialize)]
struct Operator {
    action: u16,
    observation: u16,
    entries: Vec<Triplet>,
}

#[derive(Deserialize)]
struct Stored {
    settings: BTreeMap<String, String>,
    training_steps: u64,
    escape: Option<f64>,
    #[serde(default)]
    unseen: Vec<u16>,
    #[serde(default)]
    log: Schema,
    actions: Vec<String>,
    observations: Vec<String>,
    core_tests: Vec<Vec<(u16, u16)>>,
    guard: Guard,
    start: Option<Vec<f64>>,
    normaliser: Option<Vec<f64>>,
    operators: Option<Vec<Operator>>,
    markov: Option<ContextTree>,
}

fn require(holds: bool, what: &str) -> Result<(), FormatError> {
    if holds { Ok(()) } else { Err(fault!("The model file is damaged: {what}.")) }
}

fn check_labels(labels: &[String]) -> Result<(), FormatError> {
    limits::LabelBytes::check_all(labels.iter())?;
    let distinct = labels.iter().collect::<HashSet<_>>().len();
    require(
        distinct > 0 && distinct == labels.len(),
        "the actions and the observations each need a list of different labels",
    )
}

fn check_guard(guard: &Guard, alphabet: Alphabet, dimension: usize) -> Result<(), FormatError> {
    let is_share = |value: &f64| (0.0..=1.0).contains(value);
    let adds_up = |row: &[f64]| row.iter().all(is_share) && (row.iter().sum::<f64>() - 1.0).abs() < 1e-6;
    let can_mix = guard.memoryless.len() == alphabet.pair_count()
        && guard.memoryless.chunks(alphabet.observations).all(adds_up);
    require(
        [guard.floor, guard.mix, guard.restart_below].iter().all(is_share),
        "the guard's floor, mix and restart_below must lie between 0 and 1",
    )?;
    require(guard.mix == 0.0 || can_mix, "the guard's memoryless must hold a distribution for each action")?;
    require(guard.clip.is_none_or(|[low, high]| low <= high), "the guard's clip must run from low to high")?;
    require(
        guard.restart_state.as_ref().is_none_or(|state| state.len() == dimension),
        "the guard's restart_state must be as long as start",
    )
}

fn linear(
    alphabet: Alphabet,
    start: Vec<f64>,
    normaliser: Vec<f64>,
    stored: Vec<Operator>,
) -> Result<Linear, FormatError> {
    let dimension = start.len();
    require(
        dimension > 0 && normaliser.len() == dimension,
        "start and normaliser must be equally long, and not empty",
    )?;
    let (mut operators, mut given) = (Vec::new(), vec![false; alphabet.pair_count()]);
    for Operator { action, observation, entries } in stored {
        let pair = Pair { action, observation };
        let is_new = alphabet.contains(pair) && !std::mem::replace(&mut given[alphabet.index(pair)], true);
        require(is_new, "each operator needs a listed action and observation of its own")?;
        let inside = entries.iter().all(|&(row, column, _)| (row.max(column) as usize) < dimension);
        require(inside, "an operator has an entry beyond the length of start")?;
        operators.push((pair, Matrix::from_entries(dimension, dimension, entries)));
    }
    Ok(Linear::new(alphabet, start, normaliser, operators))
}

fn is_finite(model: &Model) -> bool {
    let all = |numbers: &[f64]| numbers.iter().all(|number| number.is_finite());
    let is_sound = |linear: &Linear| {
        let mut entries = linear.operators().iter().flat_map(|(_, matrix)| matrix.entries());
        all(linear.start()) && all(linear.normaliser()) && entries.all(|entry| entry.2.is_finite())
    };
    model.as_linear().is_none_or(is_sound) && model.guard.restart_state.as_deref().is_none_or(all)
}

fn check_length(text: &str) -> Result<(), FormatError> {
    limits::FILE_BYTES.check_so_far(text.len()).map_err(|why| fault!("The model is too large to save. {why}"))
}

/// An operator on each line. It stops at the limit, since the whole text of a larger model may not fit in memory.
fn write_operators(linear: &Linear) -> Result<String, FormatError> {
    let mut text = String::from("[");
    for (place, &(Pair { action, observation }, ref matrix)) in linear.operators().iter().enumerate() {
        text += if place == 0 { "\n    " } else { ",\n    " };
        text += &json(&Operator { action, observation, entries: matrix.entries() });
        check_length(&text)?;
    }
    Ok(text + "\n  ]")
}

impl ModelFile {
    pub fn read(text: &str) -> Result<Self, FormatError> {
        let stored: Stored = json::read(FileKind::Model, text)?;
        check_labels(&stored.actions)?;
        check_labels(&stored.observations)?;
        let labels = Labels::plain(stored.actions, stored.observations);
        let alphabet = labels.alphabet();
        limits::check_alphabet(alphabet)?;

        let dynamics = match (stored.start, stored.normaliser, stored.operators, stored.markov) {
            (Some(start), Some(normaliser), Some(operators), None) => {
                Dynamics::Linear(linear(alphabet, start, normaliser, operators)?)
            }
            (None, None, None, Some(tree)) => {
                require(tree.is_sound(alphabet), "the markov table does not hang together")?;
                Dynamics::Markov(tree)
            }
            _ => {
                return Err(fault!(
                    "The model file is damaged: it needs start, normaliser and operators, or else markov."
                ));
            }
        };
        let test = |pairs: Vec<_>| {
            pairs.into_iter().map(|(action, observation)| Pair { action, observation }).collect()
        };
        let core_tests: Vec<Test> = stored.core_tests.into_iter().map(test).collect();
        require(
            core_tests.iter().flatten().all(|&pair| alphabet.contains(pair)),
            "a core test has an action or observation that is not listed",
        )?;
        let model = Model { alphabet, dynamics, guard: stored.guard, core_tests };
        check_guard(&model.guard, alphabet, model.dimension().unwrap_or(0))?;
        for edges in [&stored.log.edges, &stored.log.action_edges].into_iter().flatten() {
            require(
                edges.len() < limits::BINS.most && edges.is_sorted_by(|low, high| low < high),
                "the edges of the bins must be few, and rise",
            )?;
        }
        let escape = stored.escape.unwrap_or(KnownLabels::escape_after(
            stored.training_steps,
            alphabet.observations,
            0,
        ));
        require(escape > 0.0 && escape < 1.0, "escape must lie between 0 and 1")?;
        let is_listed = |&observation: &u16| usize::from(observation) < alphabet.observations;
        require(stored.unseen.iter().all(is_listed), "unseen has an observation that is not listed")?;
        Ok(Self {
            known: KnownLabels::new(alphabet.observations, &stored.unseen, escape),
            model,
            labels,
            settings: stored.settings,
            training_steps: stored.training_steps,
            schema: stored.log,
        })
    }

    /// Refuses a model that could not be read back, since JSON has no way to write an overflow.
    pub fn write(&self) -> Result<String, FormatError> {
        if !is_finite(&self.model) {
            return Err(fault!("The model cannot be saved, because some of its numbers have overflowed."));
        }
        let labels =
            |symbols: &[Symbol]| json(&symbols.iter().map(|symbol| &symbol.label).collect::<Vec<_>>());
        let test = |test: &Test| test.iter().map(|pair| (pair.action, pair.observation)).collect::<Vec<_>>();
        let mut fields = vec![
            ("settings", json(&self.settings)),
            ("training_steps", json(&self.training_steps)),
            ("escape", json(&self.known.escape)),
            ("unseen", json(&self.known.unseen())),
            ("log", json(&self.schema)),
            ("actions", labels(&self.labels.actions)),
            ("observations", labels(&self.labels.observations)),
            ("core_tests", json(&self.model.core_tests.iter().map(test).collect::<Vec<_>>())),
            ("guard", json(&self.model.guard)),
        ];
        match &self.model.dynamics {
            Dynamics::Linear(linear) => {
                fields.extend([
                    ("start", json(&linear.start())),
                    ("normaliser", json(&linear.normaliser())),
                    ("operators", write_operators(linear)?),
                ]);
            }
            Dynamics::Markov(tree) => fields.push(("markov", json(tree))),
            Dynamics::Custom(_) => {
                return Err(fault!(
                    "A model file holds a linear or a Markov model, and this is of another kind."
                ));
            }
        }
        let text = json::write(FileKind::Model, &fields);
        check_length(&text)?;
        Ok(text)
    }
}
