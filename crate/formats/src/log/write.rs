//! Logs as tables.

use super::table::Table;
use super::{Case, Reading, read};
use crate::frame::{Cells, Part};
use crate::sheet::{self, text_cell};
use psr_core::domain::{Labels, Pair, Symbol};
use psr_core::steps::Step;

const HEADER: [&str; 5] = ["episode", "action", "observation", "reward", "origin"];
/// The origin of a simulated log that would otherwise be asked about.
const SIMULATED: &str = "psr simulate";
/// Rewards recur, so the first few different ones are spelled only once.
const REWARDS_REMEMBERED: usize = 16;

impl Reading {
    /// For steps that a program made: they are meant as they are spelled.
    pub(super) fn as_spelled() -> Self {
        let (none, zero) = (Some(String::new()), Some(0));
        Self {
            missing: Some(vec![String::new()]),
            case: Some(Case::Keep),
            bins: zero,
            action_bins: zero,
            step_separator: none,
            single_steps: Some(true),
            ..Self::default()
        }
    }
}

pub(super) fn is_simulated(table: &Table) -> bool {
    table.names == HEADER && table.cells(HEADER.len() - 1).next() == Some(SIMULATED)
}

/// The first `width` columns of [`HEADER`], in pieces.
fn columns(width: usize, labels: &Labels, steps: impl Iterator<Item = Step>) -> impl Iterator<Item = String> {
    let cells =
        |symbols: &[Symbol]| symbols.iter().map(|symbol| text_cell(&symbol.label)).collect::<Vec<_>>();
    let (actions, observations) = (cells(&labels.actions), cells(&labels.observations));
    let (mut episodes, mut episode, mut rewards) = (0u64, String::new(), Vec::<(u64, String)>::new());
    let mut row = csv::ByteRecord::new();
    sheet::in_pieces(&HEADER[..width], steps, move |Step { pair, reward, starts_episode }, table| {
        if starts_episode {
            episodes += 1;
            episode = episodes.to_string();
        }
        let known = rewards.iter().position(|(bits, _)| *bits == reward.to_bits()).unwrap_or_else(|| {
            rewards.truncate(REWARDS_REMEMBERED);
            rewards.push((reward.to_bits(), reward.to_string()));
            rewards.len() - 1
        });
        let observation = observations.get(usize::from(pair.observation)).map_or("", String::as_str);
        let cells = [&episode, &actions[usize::from(pair.action)], observation, &rewards[known].1, SIMULATED];
        row.clear();
        cells[..width].iter().for_each(|cell| row.push_field(cell.as_bytes()));
        table.push_spelled(&row);
    })
}

/// Steps as a table of `episode,action,observation,reward`, in pieces. Episodes are numbered from 1, and a missing
/// observation is an empty cell.
pub fn write(labels: &Labels, steps: impl Iterator<Item = Step>) -> impl Iterator<Item = String> {
    columns(4, labels, steps)
}

/// The same without the rewards.
pub fn write_tidy(labels: &Labels, steps: impl Iterator<Item = Step>) -> impl Iterator<Item = String> {
    columns(3, labels, steps)
}

/// The same steps, and how many columns of [`HEADER`] they need in order never to be asked about.
fn with_simulated_width(
    labels: &Labels,
    mut steps: impl Iterator<Item = Step>,
) -> (usize, impl Iterator<Item = Step>) {
    let is_asked = |steps: &[Step]| {
        let text: String = write(labels, steps.iter().copied()).collect();
        read(&text, &Reading::default(), None).is_err_and(|why| !why.questions().is_empty())
    };
    // With three steps to a label, labels no longer mostly differ, so a longer log raises no further question.
    let (actions, observations) = (labels.actions.len(), labels.observations.len());
    let enough = 3 * actions.max(observations).max(4);
    let first: Vec<Step> = steps.by_ref().take(enough).collect();
    let step = |index| Step {
        pair: Pair::new(index % actions, index % observations),
        reward: 0.0,
        starts_episode: index == 0,
    };
    let width = 4 + usize::from(is_asked(&first) || is_asked(&(0..enough).map(step).collect::<Vec<_>>()));
    (width, first.into_iter().chain(steps))
}

/// As [`write()`], for a log that is never to be asked about. Where it would be, as for a label such as `NA`, a fifth
/// column says that it is simulated.
pub fn write_simulated(labels: &Labels, steps: impl Iterator<Item = Step>) -> impl Iterator<Item = String> {
    let (width, steps) = with_simulated_width(labels, steps);
    columns(width, labels, steps)
}

/// The table of [`write()`], as columns.
pub fn step_columns(labels: &Labels, steps: &[Step]) -> Vec<Part> {
    let episodes = steps.iter().scan(0, |episode, step| {
        *episode += i64::from(step.starts_episode);
        Some(*episode)
    });
    let [actions, observations] = Cells::of_steps(labels, steps);
    let rewards = Cells::Numbers(steps.iter().map(|step| step.reward).collect());
    Part::columns(&HEADER, [Cells::Integers(episodes.collect()), actions, observations, rewards])
}

/// The table of [`write_simulated`], as columns.
pub fn simulated_columns(labels: &Labels, steps: impl Iterator<Item = Step>) -> Vec<Part> {
    let (width, steps) = with_simulated_width(labels, steps);
    let steps: Vec<Step> = steps.collect();
    let mut parts = step_columns(labels, &steps);
    parts.extend(Part::columns(
        &HEADER[4..width],
        std::iter::once_with(|| Cells::of_texts(steps.iter().map(|_| SIMULATED))),
    ));
    parts
}
