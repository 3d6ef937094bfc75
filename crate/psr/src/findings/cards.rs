//! Each state, or group of states, in brief.

use super::Decoding;
use super::words::{percent, steps};
use crate::figures::{observation_colour, state_colour};
use crate::picture::GroupKind;
use crate::{FittedModel, Result};
use psr_core::cross_validation::{is_reliable, recovered};
use psr_core::states::StateSummary;
use psr_formats::quoted;
use serde::Serialize;

/// A card has the commonest actions, and the likeliest observations and moves that have at least the last share.
const MOST_ACTIONS: usize = 6;
const MOST_OUTCOMES: usize = 4;
const MOST_MOVES: usize = 3;
const LEAST_SHOWN: f64 = 0.02;

/// One state, or one group of them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StateCard {
    /// As it was given, or nothing.
    pub name: String,
    /// That name, or else its number.
    pub title: String,
    /// In every figure.
    pub colour: &'static str,
    /// How many states it holds.
    pub members: usize,
    /// Of all steps.
    pub share: f64,
    /// In steps. `None` if it is never left.
    pub mean_stay: Option<f64>,
    /// The same in words, such as "about 82 steps".
    pub stay: String,
    /// For the commonest actions.
    pub predictions: Vec<PredictionRow>,
    /// Where it leads when it ends, the likeliest first.
    pub moves: Vec<Move>,
    /// Its correlation with its match in each refit.
    pub recovery: Vec<f64>,
    /// In how many of them it comes back.
    pub recovered: usize,
}

/// What a state predicts for the next step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PredictionRow {
    /// `None` where there is only one.
    pub action: Option<String>,
    /// The likeliest observations, in the log's order.
    pub outcomes: Vec<Outcome>,
    /// Both, in words.
    pub words: String,
}

/// An observation of a [`PredictionRow`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outcome {
    /// Its label.
    pub observation: String,
    /// Its probability.
    pub chance: f64,
    /// As in the log's picture.
    pub colour: &'static str,
}

/// A way out of a state.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Move {
    /// The place of the card that it leads to.
    pub to: usize,
    /// Of the times that the state ends.
    pub share: f64,
}

/// The places of up to so many of the largest values, the largest first.
pub(crate) fn largest(values: &[f64], most: usize, least: f64) -> Vec<usize> {
    let mut chosen = Vec::new();
    for _ in 0..most {
        let left = (0..values.len()).filter(|place| values[*place] >= least && !chosen.contains(place));
        let next = left.reduce(|best, next| if values[next] > values[best] { next } else { best });
        chosen.extend(next);
    }
    chosen
}

fn moves(summary: &StateSummary, own: usize) -> Vec<Move> {
    let Some(stay) = summary.mean_stay else { return Vec::new() };
    let shares: Vec<f64> =
        summary.moves.iter().map(|&(to, chance)| if to == own { 0.0 } else { chance * stay }).collect();
    let chosen = largest(&shares, MOST_MOVES, LEAST_SHOWN).into_iter();
    chosen.map(|place| Move { to: summary.moves[place].0, share: shares[place] }).collect()
}

impl FittedModel {
    /// Its states in brief, or their groups if they are many.
    pub fn state_cards(&self) -> Result<Vec<StateCard>> {
        of_model(self, None)
    }
}

/// With its own log, a stay is set beside the episodes, and observations have the colours of the log's picture.
pub(super) fn of_model(model: &FittedModel, log: Option<&Decoding>) -> Result<Vec<StateCard>> {
    let (states, labels) = (model.states()?, model.labels());
    let summaries = log.map_or_else(|| states.group_summaries(), |log| log.summaries.clone());
    let taken =
        |action: usize| summaries.iter().map(|summary| summary.share * summary.action_shares[action]).sum();
    let commonest = largest(&(0..labels.actions.len()).map(taken).collect::<Vec<f64>>(), MOST_ACTIONS, 0.0);
    let colour = |observation: usize| match log {
        Some(log) => observation_colour(
            log.observation_groups[log.group_of(observation)].kind,
            log.group_of(observation),
        ),
        None => observation_colour(GroupKind::Single, observation),
    };
    let row = |action: usize, chances: &[f64]| {
        let outcome = |place: usize| Outcome {
            observation: labels.observations[place].label.clone(),
            chance: chances[place],
            colour: colour(place),
        };
        let least = chances.iter().fold(0.0, |most: f64, &chance| most.max(chance)).min(LEAST_SHOWN);
        let likeliest = largest(chances, MOST_OUTCOMES, least);
        let outcomes = (0..chances.len()).filter(|place| likeliest.contains(place)).map(outcome).collect();
        PredictionRow::new((labels.actions.len() > 1).then(|| labels.actions[action].label.clone()), outcomes)
    };
    let longest = log.map_or(f64::INFINITY, |log| log.longest_episode() as f64);
    let card = |(group, summary): (usize, &StateSummary)| {
        let shown = summary.predictions.iter().enumerate().filter(|(action, _)| commonest.contains(action));
        StateCard {
            name: states.name(group).into(),
            title: states.title(group),
            colour: state_colour(group),
            members: states.grouping().list().iter().filter(|&&own| usize::from(own) == group).count(),
            share: summary.share,
            mean_stay: summary.mean_stay,
            stay: match summary.mean_stay.filter(|&stay| stay < 2.0 * longest) {
                Some(stay) => format!("about {}", steps(stay)),
                None => "to the end of an episode".into(),
            },
            predictions: shown.map(|(action, chances)| row(action, chances)).collect(),
            moves: moves(summary, group),
            recovery: Vec::new(),
            recovered: 0,
        }
    };
    Ok(summaries.iter().enumerate().map(card).collect())
}

/// Gives the cards their correlations, and sums those up in a sentence.
pub(super) fn add_recovery(cards: &mut [StateCard], recovery: &[Vec<f64>]) -> String {
    if cards.len() == 1 {
        return "With one state, there is nothing that could fail to come back.".into();
    }
    for (card, correlations) in cards.iter_mut().zip(recovery) {
        card.recovery.clone_from(correlations);
        card.recovered = recovered(correlations);
    }
    let refits = recovery.first().map_or(0, Vec::len);
    let (least, each) = (
        cards.iter().map(|card| card.recovered).min().unwrap_or(0),
        if cards.iter().any(|card| card.members > 1) { "group" } else { "state" },
    );
    let doubtful: Vec<String> =
        cards.iter().filter(|card| !is_reliable(&card.recovery)).map(|card| card.title.clone()).collect();
    match doubtful.len() {
        0 if least == refits => format!("Each {each} comes back in all {refits} refits."),
        0 => format!("Each {each} comes back in at least {least} of the {refits} refits."),
        _ => format!(
            "Do not rely on these, which fail to come back in two or more of the {refits} refits: {}.",
            doubtful.join(", ")
        ),
    }
}

impl PredictionRow {
    fn new(action: Option<String>, outcomes: Vec<Outcome>) -> Self {
        let seen =
            outcomes.iter().map(|outcome| format!("{} ({})", outcome.observation, percent(outcome.chance)));
        let done = action.as_ref().map(|action| format!("do {action}, ")).unwrap_or_default();
        Self { words: format!("{done}see {}", seen.collect::<Vec<_>>().join(" or ")), action, outcomes }
    }
}

impl StateCard {
    /// What it predicts most, under up to three actions, in a sentence.
    pub(super) fn prediction_words(&self) -> String {
        let row = |row: &PredictionRow| {
            let likeliest = row.outcomes.iter().max_by(|left, right| left.chance.total_cmp(&right.chance))?;
            let after = row.action.as_ref().map(|action| format!(" after the action {}", quoted(action)));
            Some(format!(
                "{} ({}){}",
                quoted(&likeliest.observation),
                percent(likeliest.chance),
                after.unwrap_or_default()
            ))
        };
        format!(
            "It predicts {}.",
            self.predictions.iter().filter_map(row).take(3).collect::<Vec<_>>().join(", and ")
        )
    }
}
