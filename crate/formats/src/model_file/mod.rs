//! Model files. docs/files.md describes the fields.

mod error;
mod states;

pub use error::{ModelDamage, SaveError};
pub use states::StateNotes;

use crate::error::FormatError;
use crate::file::FileKind;
use crate::json;
use crate::limits;
use crate::log::{Edges, Reading, Schema};
use psr_core::domain::{Alphabet, Labels, Pair, Symbol, Test};
use psr_core::model::{ContextTree, Dynamics, Guard, Linear, Model, Network, Part};
use psr_core::numeric::{Matrix, Triplet, vector::is_distribution};
use psr_core::score::KnownLabels;
use serde::{Deserialize, Serialize, Serializer};
use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

/// A model, with all that is needed to use it on a log.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelFile {
    /// The mathematics, in indices.
    pub model: Model,
    /// What the indices stand for.
    pub labels: Labels,
    /// What made it, as a link spells it.
    pub settings: BTreeMap<String, String>,
    /// How many steps it learned from.
    pub training_steps: u64,
    /// The observations that training showed, and the probability of any other.
    pub known: KnownLabels,
    /// How its log was read.
    pub schema: Schema,
    /// The names of its hidden states, and how they were used.
    pub states: StateNotes,
}

#[derive(Serialize, Deserialize)]
struct StoredOperator {
    action: u16,
    observation: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<Triplet>>,
    /// Row by row, as other programs find it easier to write.
    #[serde(skip_serializing)]
    matrix: Option<Vec<Vec<f64>>>,
}

/// Lists one operator's entries at a time, since all together take more memory than the model.
struct OperatorsOf<'model>(&'model Linear);

impl Serialize for OperatorsOf<'_> {
    fn serialize<Target: Serializer>(&self, target: Target) -> Result<Target::Ok, Target::Error> {
        target.collect_seq(self.0.operators().iter().map(|&(Pair { action, observation }, ref matrix)| {
            StoredOperator { action, observation, entries: Some(matrix.entries()), matrix: None }
        }))
    }
}

/// A [`Schema`] of any version.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredSchema {
    reading: Reading,
    columns: Vec<String>,
    bins: Edges,
    action_bins: Edges,
    /// In version 1, a role had one column, and these were its bins.
    #[serde(skip_serializing)]
    edges: Option<Vec<f64>>,
    #[serde(skip_serializing)]
    action_edges: Option<Vec<f64>>,
}

impl StoredSchema {
    fn migrated(self, version: u32) -> Schema {
        let Self { reading, columns, bins, action_bins, edges, action_edges } = self;
        if version >= 2 {
            return Schema { reading, columns, bins, action_bins };
        }
        let [bins, action_bins] = [edges, action_edges].map(|edges| edges.into_iter().map(Some).collect());
        Schema { reading: reading.from_version_1(), columns, bins, action_bins }
    }
}

/// The file's fields, in their order.
#[derive(Serialize, Deserialize)]
struct StoredModel<'model, Operators> {
    #[serde(default)]
    settings: BTreeMap<String, String>,
    training_steps: Option<u64>,
    escape: Option<f64>,
    #[serde(default)]
    unseen: Vec<u16>,
    #[serde(default)]
    log: StoredSchema,
    actions: Vec<String>,
    observations: Vec<String>,
    #[serde(default)]
    core_tests: Vec<Vec<(u16, u16)>>,
    #[serde(default, skip_serializing_if = "StateNotes::is_empty")]
    states: StateNotes,
    #[serde(default)]
    guard: Cow<'model, Guard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normaliser: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    operators: Option<Operators>,
    #[serde(skip_serializing_if = "Option::is_none")]
    markov: Option<Cow<'model, ContextTree>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recurrent: Option<StoredNetwork>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blend: Option<Vec<StoredPart<'model, Operators>>>,
}

#[derive(Serialize, Deserialize)]
struct StoredNetwork {
    action_classes: Vec<u16>,
    observation_classes: Vec<u16>,
    priors: Vec<f64>,
    weights: Vec<f64>,
}

/// A model that is no mixture. serde could share these fields with the file's only by holding them in memory twice.
#[derive(Serialize, Deserialize)]
struct StoredPart<'model, Operators> {
    weight: f64,
    guard: Cow<'model, Guard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normaliser: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    operators: Option<Operators>,
    #[serde(skip_serializing_if = "Option::is_none")]
    markov: Option<Cow<'model, ContextTree>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recurrent: Option<StoredNetwork>,
}

fn require(holds: bool, otherwise: ModelDamage) -> Result<(), FormatError> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn check_labels(labels: &[String]) -> Result<(), FormatError> {
    limits::LabelBytes::check_all(labels.iter())?;
    let distinct = labels.iter().collect::<HashSet<_>>().len();
    require(distinct > 0 && distinct == labels.len(), ModelDamage::Labels)
}

fn linear(
    alphabet: Alphabet,
    start: Vec<f64>,
    normaliser: Vec<f64>,
    stored: Vec<StoredOperator>,
) -> Result<Linear, FormatError> {
    let dimension = start.len();
    require(dimension > 0 && normaliser.len() == dimension, ModelDamage::Normaliser)?;
    let (mut operators, mut given) = (Vec::new(), vec![false; alphabet.pair_count()]);
    for StoredOperator { action, observation, entries, matrix } in stored {
        let pair = Pair { action, observation };
        let is_new = alphabet.contains(pair) && !std::mem::replace(&mut given[alphabet.index(pair)], true);
        require(is_new, ModelDamage::OperatorPair)?;
        let operator = match (entries, matrix) {
            (Some(entries), None) => {
                let inside = entries.iter().all(|&(row, column, _)| (row.max(column) as usize) < dimension);
                require(inside, ModelDamage::OperatorEntry)?;
                Matrix::from_entries(dimension, dimension, entries)
            }
            (None, Some(rows))
                if rows.len() == dimension && rows.iter().all(|row| row.len() == dimension) =>
            {
                Matrix::from_fn(dimension, dimension, &|row, column| rows[row][column])
            }
            _ => return Err(ModelDamage::OperatorForm.into()),
        };
        operators.push((pair, operator));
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

impl StoredPart<'_, Vec<StoredOperator>> {
    /// It needs either dynamics of its own, or the parts of a mixture.
    fn read(self, alphabet: Alphabet, parts: Option<Vec<Self>>) -> Result<Model, FormatError> {
        let dynamics = match (self.start, self.normaliser, self.operators, self.markov, self.recurrent, parts)
        {
            (Some(start), Some(normaliser), Some(operators), None, None, None) => {
                Dynamics::Linear(linear(alphabet, start, normaliser, operators)?)
            }
            (None, None, None, Some(tree), None, None) => {
                require(tree.is_sound(alphabet), ModelDamage::MarkovTable)?;
                Dynamics::Markov(tree.into_owned())
            }
            (None, None, None, None, Some(stored), None) => {
                let StoredNetwork { action_classes, observation_classes, priors, weights } = stored;
                let network =
                    Network::from_parts(alphabet, action_classes, observation_classes, priors, &weights);
                Dynamics::Recurrent(network.ok_or(ModelDamage::Network)?)
            }
            (None, None, None, None, None, Some(stored)) => {
                limits::BLEND_PARTS.check(stored.len() as u64)?;
                require(is_distribution(stored.iter().map(|part| part.weight)), ModelDamage::BlendWeights)?;
                let mut parts = Vec::new();
                for part in stored {
                    parts.push(Part { weight: part.weight, model: part.read(alphabet, None)? });
                }
                Dynamics::Mixture(parts)
            }
            _ => return Err(ModelDamage::NoDynamics.into()),
        };
        let model = Model { alphabet, dynamics, guard: self.guard.into_owned(), core_tests: Vec::new() };
        model.check_guard().map_err(ModelDamage::Guard)?;
        Ok(model)
    }
}

impl<'model> StoredPart<'model, OperatorsOf<'model>> {
    /// Of a mixture it holds only the guard.
    fn new(weight: f64, model: &'model Model) -> Result<Self, SaveError> {
        let (linear, markov, network) = match &model.dynamics {
            _ if !is_finite(model) => return Err(SaveError::Overflow),
            Dynamics::Linear(linear) => (Some(linear), None, None),
            Dynamics::Markov(tree) => (None, Some(Cow::Borrowed(tree)), None),
            Dynamics::Recurrent(network) => (None, None, Some(network.parts())),
            Dynamics::Mixture(parts) if parts.iter().all(|part| parts_of(&part.model).is_none()) => {
                (None, None, None)
            }
            Dynamics::Mixture(_) | Dynamics::Custom(_) => return Err(SaveError::CustomModel),
        };
        Ok(Self {
            weight,
            guard: Cow::Borrowed(&model.guard),
            start: linear.map(|linear| linear.start().to_vec()),
            normaliser: linear.map(|linear| linear.normaliser().to_vec()),
            operators: linear.map(OperatorsOf),
            markov,
            recurrent: network.map(|(actions, observations, priors, weights)| StoredNetwork {
                action_classes: actions.into(),
                observation_classes: observations.into(),
                priors: priors.into(),
                weights: weights.iter().map(|&weight| weight.into()).collect(),
            }),
        })
    }
}

fn parts_of(model: &Model) -> Option<&[Part]> {
    if let Dynamics::Mixture(parts) = &model.dynamics { Some(parts) } else { None }
}

impl ModelFile {
    /// From the file's text, with every field checked.
    pub fn read(text: &str) -> Result<Self, FormatError> {
        let (stored, version): (StoredModel<Vec<StoredOperator>>, _) = json::read(FileKind::Model, text)?;
        let schema = stored.log.migrated(version);
        check_labels(&stored.actions)?;
        check_labels(&stored.observations)?;
        let labels = Labels::plain(stored.actions, stored.observations);
        let alphabet = labels.alphabet();
        limits::check_alphabet(alphabet)?;

        let StoredModel { guard, start, normaliser, operators, markov, recurrent, blend, .. } = stored;
        let whole = StoredPart { weight: 1.0, guard, start, normaliser, operators, markov, recurrent };
        let model = whole.read(alphabet, blend)?;
        let test = |pairs: Vec<_>| {
            pairs.into_iter().map(|(action, observation)| Pair { action, observation }).collect()
        };
        let core_tests: Vec<Test> = stored.core_tests.into_iter().map(test).collect();
        require(core_tests.iter().flatten().all(|&pair| alphabet.contains(pair)), ModelDamage::CoreTest)?;
        let model = Model { core_tests, ..model };
        for edges in schema.bins.iter().chain(&schema.action_bins).flatten() {
            require(
                edges.len() < limits::BINS.most && edges.is_sorted_by(|low, high| low < high),
                ModelDamage::BinEdges,
            )?;
        }
        let escape = stored.escape.unwrap_or_else(|| match stored.training_steps {
            Some(steps) => KnownLabels::escape_after(steps, alphabet.observations, 0),
            None => KnownLabels::of_world(alphabet.observations).escape,
        });
        require(escape > 0.0 && escape < 1.0, ModelDamage::Escape)?;
        let is_listed = |&observation: &u16| usize::from(observation) < alphabet.observations;
        require(stored.unseen.iter().all(is_listed), ModelDamage::Unseen)?;
        require(stored.states.fit(&model), ModelDamage::StateNotes)?;
        Ok(Self {
            states: stored.states,
            known: KnownLabels::new(alphabet.observations, &stored.unseen, escape),
            model,
            labels,
            settings: stored.settings,
            training_steps: stored.training_steps.unwrap_or(0),
            schema,
        })
    }

    /// Refuses a model that could not be read back, since JSON has no way to write an overflow.
    pub fn write(&self) -> Result<String, FormatError> {
        let StoredPart { guard, start, normaliser, operators, markov, recurrent, .. } =
            StoredPart::new(1.0, &self.model)?;
        let blend = parts_of(&self.model)
            .map(|parts| parts.iter().map(|part| StoredPart::new(part.weight, &part.model)).collect())
            .transpose()?;
        let labels = |symbols: &[Symbol]| symbols.iter().map(|symbol| symbol.label.clone()).collect();
        let test = |test: &Test| test.iter().map(|pair| (pair.action, pair.observation)).collect();
        let Schema { reading, columns, bins, action_bins } = self.schema.clone();
        let stored = StoredModel {
            settings: self.settings.clone(),
            training_steps: Some(self.training_steps),
            escape: Some(self.known.escape),
            unseen: self.known.unseen(),
            log: StoredSchema { reading, columns, bins, action_bins, ..StoredSchema::default() },
            actions: labels(&self.labels.actions),
            observations: labels(&self.labels.observations),
            core_tests: self.model.core_tests.iter().map(test).collect(),
            states: self.states.clone(),
            guard,
            start,
            normaliser,
            operators,
            markov,
            recurrent,
            blend,
        };
        Ok(json::write(FileKind::Model, &stored, limits::FILE_BYTES.most).ok_or(SaveError::TooLarge)?)
    }
}
