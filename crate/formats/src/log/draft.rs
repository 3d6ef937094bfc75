//! From the entries of a file to its steps: episodes, gaps, padding, and several columns joined.

use super::column::{ColumnRole, IndexedLabels, LabelColumn};
use super::context::{Context, counted};
use super::question::answer;
use super::roles::{Role, Roles};
use super::spellings::{Spellings, sorted_places};
use super::table::Table;
use super::{Answer, Edges, Identifiers, LogError, Recording, Schema, Topic};
use crate::error::FormatError;
use crate::limits;
use foldhash::HashMap;
use psr_core::domain::{AugmentedAlphabet, Labels, Pair};
use psr_core::steps::{Holdout, Log, Step};

/// The label of the only action in a log that has none.
pub const ONLY_ACTION: &str = "step";
/// The action of the step that shows an episode's first observation.
pub const START: &str = "start";
const LEAST_EPISODES_TO_JUDGE: usize = 3;

/// The entries that are steps, in their order and cut into episodes.
#[derive(Default)]
pub struct StepList {
    entries: Vec<u32>,
    /// The first step of each episode, and its name. The last is still open.
    episodes: Vec<(usize, String)>,
    /// The count of steps up to the last that was observed.
    observed: usize,
    missing: usize,
    padding: usize,
}

impl StepList {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    fn close_episode(&mut self) {
        let padding = self.entries.len() - self.observed;
        (self.missing, self.padding) = (self.missing - padding, self.padding + padding);
        self.entries.truncate(self.observed);
        self.episodes.pop_if(|(first, _)| *first == self.observed);
    }

    /// By step, whether its episode is held out once the log is binned. Empty if none is.
    fn held_out(&self) -> Vec<bool> {
        let ends = self.episodes.iter().skip(1).map(|(first, _)| *first).chain([self.len()]);
        let lengths: Vec<usize> =
            self.episodes.iter().zip(ends).map(|((first, _), end)| end - first).collect();
        let episodes = Holdout::Episodes.sample(&lengths, Recording::SEED_WITH_BINS).unwrap_or_default();
        episodes
            .into_iter()
            .zip(lengths)
            .flat_map(|(held, length)| std::iter::repeat_n(held, length))
            .collect()
    }

    /// With no name, it is numbered.
    pub fn start_episode(&mut self, name: Option<String>) {
        self.close_episode();
        self.episodes.push((self.len(), name.unwrap_or_else(|| (self.episodes.len() + 1).to_string())));
    }

    #[inline]
    pub fn push(&mut self, entry: usize, is_missing: bool) -> Result<(), FormatError> {
        self.entries.push(entry as u32);
        if is_missing {
            self.missing += 1;
        } else {
            self.observed = self.entries.len();
        }
        limits::STEPS.check_so_far(self.entries.len())
    }
}

/// What the reader of one layout finds.
#[derive(Default)]
pub struct Draft {
    pub observations: Vec<LabelColumn>,
    pub actions: Vec<LabelColumn>,
    /// By entry. Empty if there are none.
    pub rewards: Vec<f64>,
    pub steps: StepList,
    /// Other readings to offer if every episode turns out to have one step.
    pub other_readings: Vec<Answer>,
    /// The columns that have no role.
    pub unused_columns: Vec<String>,
    pub identifiers: Identifiers,
    /// By entry. See [`Recording::rows`].
    pub rows: Vec<u32>,
}

/// Joins the labels of two columns, as in `hot+smoke`. A step that lacks either is missing.
fn join(role: ColumnRole, left: IndexedLabels, right: IndexedLabels) -> Result<IndexedLabels, FormatError> {
    let (mut pairs, mut joined) = (HashMap::<(u16, u16), u16>::default(), Spellings::default());
    let mut bytes = limits::LabelBytes::default();
    let mut code = |pair @ (first, second): (u16, u16)| {
        if first == Pair::MISSING || second == Pair::MISSING {
            return Ok(Pair::MISSING);
        } else if let Some(&code) = pairs.get(&pair) {
            return Ok(code);
        }
        let label = match [&*left.labels[usize::from(first)], &*right.labels[usize::from(second)]] {
            [START, START] if role == ColumnRole::Action => START.into(),
            parts => parts.join("+"),
        };
        role.limit().check_so_far(joined.len() + 1).and(bytes.add(&label))?;
        if joined.find(&label).is_some() {
            return Err(LogError::SameWhenJoined { role, label }.into());
        }
        Ok(*pairs.entry(pair).or_insert(joined.add(&label, 0) as u16))
    };
    let codes = left.codes.iter().copied().zip(right.codes.iter().copied()).map(&mut code);
    let mut codes = codes.collect::<Result<Vec<u16>, FormatError>>()?;
    let texts: Vec<&str> = joined.codes().map(|code| joined.text(code)).collect();
    let (order, mut indices) = (sorted_places(&texts), vec![0; texts.len()]);
    order.iter().zip(0..).for_each(|(&place, index)| indices[place] = index);
    codes
        .iter_mut()
        .filter(|code| **code != Pair::MISSING)
        .for_each(|code| *code = indices[usize::from(*code)]);
    Ok(IndexedLabels { labels: order.iter().map(|&place| texts[place].into()).collect(), codes, edges: None })
}

/// One role's labels, and the bins of each of its columns.
fn join_all(
    role: ColumnRole,
    parts: Vec<IndexedLabels>,
) -> Result<(Option<IndexedLabels>, Edges), FormatError> {
    let is_binned = parts.iter().any(|part| part.edges.is_some());
    let edges = parts.iter().filter(|_| is_binned).map(|part| part.edges.clone()).collect();
    let mut parts = parts.into_iter();
    let whole = parts.next().map(|first| parts.try_fold(first, |whole, part| join(role, whole, part)));
    Ok((whole.transpose()?, edges))
}

impl Draft {
    /// With no steps yet, and a column for each of the table's observations and actions.
    pub fn of_table(table: &Table, roles: &Roles, context: &Context) -> Self {
        let columns = |role, places: &[usize]| {
            let names: Vec<&str> = places.iter().map(|&place| &*table.names[place]).collect();
            LabelColumn::for_role(role, &names, table.separator, context)
        };
        Self {
            observations: columns(ColumnRole::Observation, &roles[Role::Observation]),
            actions: columns(ColumnRole::Action, &roles[Role::Action]),
            ..Self::default()
        }
    }

    fn ask_about_single_steps(&mut self, context: &mut Context) {
        let (episodes, reading) = (self.steps.episodes.len(), &context.reading);
        // A model can score single steps, unless they come of splitting that no longer applies.
        let is_scored =
            context.earlier.is_some() && reading.step_separator().is_none() && reading.split.is_none();
        let is_settled = reading.single_steps == Some(true) || reading.is_literal() || is_scored;
        if episodes >= LEAST_EPISODES_TO_JUDGE && episodes == self.steps.len() && !is_settled {
            let text = format!(
                "Each of the {} has just one step, so there is no past to learn from. Is that right?",
                counted(episodes, "episode")
            );
            self.other_readings.push(answer!("Each has one step", single_steps: true));
            context.ask(Topic::SingleSteps, text, std::mem::take(&mut self.other_readings));
        }
    }

    pub fn finish(mut self, context: &mut Context) -> Result<Recording, FormatError> {
        self.steps.close_episode();
        let chooses_bins = self.observations.iter().chain(&self.actions).any(LabelColumn::chooses_bins);
        let is_held_out =
            if chooses_bins && !context.reading.is_literal() { self.steps.held_out() } else { Vec::new() };
        let mut finish = |columns: Vec<LabelColumn>| {
            let parts =
                columns.into_iter().map(|column| column.finish(&self.steps.entries, &is_held_out, context));
            parts.collect::<Result<Vec<_>, _>>()
        };
        let parts = finish(std::mem::take(&mut self.observations))
            .and_then(|observations| Ok((observations, finish(std::mem::take(&mut self.actions))?)));
        // Either of these may be why the episodes are short.
        if !context.has_asked(Topic::StepSeparator) && !context.has_asked(Topic::Returning) {
            self.ask_about_single_steps(context);
        }
        context.settled()?;
        let (observations, actions) = parts?;
        let (observations, bins) = join_all(ColumnRole::Observation, observations)?;
        let (actions, action_bins) = join_all(ColumnRole::Action, actions)?;
        let observations = observations.unwrap_or_default();
        context.tell(self.steps.missing, "step", "The observation is missing, and not scored");
        context.tell(self.steps.padding, "missing step", "Dropped as padding at the end of an episode");
        let declared_labels = observations.edges.as_ref().map_or(0, |edges| edges.len() + 1);
        let rewards = self.steps.entries.iter().map_while(|&entry| self.rewards.get(entry as usize).copied());
        let identifiers = self.identifiers.by_step(&self.steps.entries).into();
        let rows =
            self.steps.entries.iter().map_while(|&entry| self.rows.get(entry as usize).copied()).collect();
        let steps = Steps {
            observations,
            actions,
            rewards: rewards.collect(),
            episodes: self.steps.episodes,
            declared_labels,
        };
        let mut recording = steps.record(context)?;
        (recording.schema.bins, recording.schema.action_bins) = (bins, action_bins);
        Ok(Recording { unused_columns: self.unused_columns, identifiers, rows, ..recording })
    }
}

/// Steps whose labels have their indices.
#[derive(Default)]
pub struct Steps {
    pub observations: IndexedLabels,
    pub actions: Option<IndexedLabels>,
    /// Empty if there are none.
    pub rewards: Vec<f64>,
    /// The first step of each episode, and its name.
    pub episodes: Vec<(usize, String)>,
    /// See [`Log::declared_labels`].
    pub declared_labels: usize,
}

impl Steps {
    pub fn record(mut self, context: &mut Context) -> Result<Recording, FormatError> {
        let (mut reading, has_actions) = (context.reading.clone(), self.actions.is_some());
        if !has_actions {
            reading.action = Some(String::new());
        }
        let actions =
            self.actions.unwrap_or(IndexedLabels { labels: vec![ONLY_ACTION.into()], ..Default::default() });
        let mut labels = Labels::plain(actions.labels, self.observations.labels);
        limits::check_alphabet(labels.alphabet())?;
        let step = |(index, &observation)| Step {
            pair: Pair { action: actions.codes.get(index).copied().unwrap_or(0), observation },
            reward: self.rewards.get(index).copied().unwrap_or(0.0),
            starts_episode: false,
        };
        let mut steps: Vec<Step> = self.observations.codes.iter().enumerate().map(step).collect();
        if steps.is_empty() {
            return Err(LogError::NoSteps.into());
        }
        if reading.observes_rewards() {
            if self.rewards.is_empty() {
                return Err(LogError::NoRewards.into());
            }
            (labels, self.declared_labels) = (with_rewards(&labels, &mut steps)?, 0);
        }
        self.episodes.iter().for_each(|&(first, _)| steps[first].starts_episode = true);
        Ok(Recording {
            log: Log::new(labels, steps).with_declared_labels(self.declared_labels),
            episode_names: self.episodes.into_iter().map(|(_, name)| name).collect(),
            schema: Schema { reading, ..Schema::default() },
            notes: std::mem::take(&mut context.notes),
            identifiers: Default::default(),
            rows: Vec::new(),
            has_actions,
            unused_columns: Vec::new(),
        })
    }
}

/// Makes each step's reward part of its observation, and gives the new labels.
fn with_rewards(labels: &Labels, steps: &mut [Step]) -> Result<Labels, FormatError> {
    let mut seen =
        steps.iter().filter(|step| !step.pair.is_missing()).map(|step| (step.pair.observation, step.reward));
    let augmented = AugmentedAlphabet::collect(&mut seen).map_err(LogError::Rewards)?;
    for step in steps.iter_mut().filter(|step| !step.pair.is_missing()) {
        step.pair.observation = augmented.index(step.pair.observation, step.reward);
    }
    let labels = augmented.labels(labels);
    limits::LabelBytes::check_all(labels.observations.iter().map(|symbol| &symbol.label))?;
    limits::check_alphabet(labels.alphabet()).and(Ok(labels))
}
