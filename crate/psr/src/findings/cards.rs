//! Each state, or group of states, in brief.

use super::Decoding;
use super::words::{percent, steps};
use crate::figures::{observation_colour, state_colour};
use crate::picture::GroupKind;
use crate::{FittedModel, Result};
use psr_core::cross_validation::{is_reliable, recovered};
use psr_core::states::StateSummary;
use psr_formats::{quoted, shortened};
use serde::Serialize;

/// A card has the commonest actions, and the likeliest observations and moves that have at least the last share.
const MOST_ACTIONS: usize = 6;
const MOST_OUTCOMES: usize = 4;
const MOST_MOVES: usize = 3;
const LEAST_SHOWN: f64 = 0.02;
/// A card gives a state's own observations too if the chance of one differs by this much from that of the next step.
const LEAST_DIFFERENCE: f64 = 0.15;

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
    /// The same for a figure.
    #[serde(skip)]
    pub(crate) short_stay: String,
    /// It is only where episodes start, and no step leads to it.
    pub is_start: bool,
    /// What is observed at the step that leads to it, where that is unlike what it predicts.
    pub emissions: Option<PredictionRow>,
    /// For the commonest actions.
    pub predictions: Vec<PredictionRow>,
    /// Where it leads when it ends, the likeliest first.
    pub moves: Vec<Move>,
    /// The same in a sentence or two.
    pub leads: String,
    /// Its correlation with its match in each refit.
    pub recovery: Vec<f64>,
    /// In how many of them it comes back.
    pub recovered: usize,
    /// It fails to come back too often to be relied on.
    pub is_doubtful: bool,
}

/// The chances of a step's observations.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PredictionRow {
    /// Such as `tone “high”`. `None` where there is only one.
    pub action: Option<String>,
    /// The likeliest observations, in the log's order.
    pub outcomes: Vec<Outcome>,
    /// Both in words, the likeliest first.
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
    let action_column = model.reading().action.as_deref().map_or("action".into(), shortened);
    let row = |heading: &str, action: Option<usize>, chances: &[f64]| {
        let outcome = |place: usize| Outcome {
            observation: labels.observations[place].label.clone(),
            chance: chances[place],
            colour: colour(place),
        };
        let least = chances.iter().fold(0.0, |most: f64, &chance| most.max(chance)).min(LEAST_SHOWN);
        let action = action.filter(|_| labels.actions.len() > 1);
        let likeliest = largest(chances, MOST_OUTCOMES, least);
        PredictionRow::new(
            heading,
            action.map(|action| format!("{action_column} {}", quoted(&labels.actions[action].label))),
            (0..chances.len()).filter(|place| likeliest.contains(place)).map(outcome).collect(),
        )
    };
    let leads = |moves: &[Move], ends_episodes: bool| {
        let ways = moves.iter().map(|way| format!("{} ({})", states.title(way.to), percent(way.share)));
        match (ways.collect::<Vec<_>>().join(", "), ends_episodes) {
            (ways, _) if ways.is_empty() => ways,
            (ways, false) => format!("Leads to {ways}."),
            (ways, true) => format!("Mostly its episode ends first. Otherwise it leads to {ways}."),
        }
    };
    let endings = log.map(Decoding::endings);
    let longest = log.map_or(f64::INFINITY, |log| log.longest_episode() as f64);
    let card = |(group, summary): (usize, &StateSummary)| {
        let shown = summary.predictions.iter().enumerate().filter(|(action, _)| commonest.contains(action));
        let stay = summary.mean_stay.filter(|&stay| stay < 2.0 * longest);
        let differs = |(observation, own): (usize, &f64)| {
            let next = summary.predictions.iter().zip(&summary.action_shares);
            (own - next.map(|(chances, share)| share * chances[observation]).sum::<f64>()).abs()
                >= LEAST_DIFFERENCE
        };
        let is_unlike = !states.is_start(group) && summary.emissions.iter().enumerate().any(differs);
        let ends_episodes = endings
            .as_ref()
            .zip(stay)
            .is_some_and(|(endings, stay)| endings[group] * stay > 1.0 - endings[group]);
        let moves = moves(summary, group);
        StateCard {
            name: states.name(group).into(),
            title: states.title(group),
            colour: state_colour(group),
            members: states.grouping().list().iter().filter(|&&own| usize::from(own) == group).count(),
            share: summary.share,
            mean_stay: summary.mean_stay,
            is_start: states.is_start(group),
            stay: match stay {
                _ if states.is_start(group) => "only until the first step".into(),
                Some(stay) => format!("about {}", steps(stay)),
                None => "to the end of an episode".into(),
            },
            short_stay: stay.map_or("to the end".into(), steps),
            emissions: is_unlike.then(|| row("Its own step", None, &summary.emissions)),
            predictions: shown.map(|(action, chances)| row("Next", Some(action), chances)).collect(),
            leads: leads(&moves, ends_episodes),
            moves,
            recovery: Vec::new(),
            recovered: 0,
            is_doubtful: false,
        }
    };
    Ok(summaries.iter().enumerate().map(card).collect())
}

/// Gives the cards their correlations, and sums those up in a sentence.
pub(super) fn add_recovery(cards: &mut [StateCard], recovery: &[Vec<f64>]) -> String {
    if cards.len() == 1 {
        return "With one state, there is nothing that could fail to come back.".into();
    }
    for (card, correlations) in cards.iter_mut().zip(recovery).filter(|(card, _)| !card.is_start) {
        card.recovery.clone_from(correlations);
        (card.recovered, card.is_doubtful) = (recovered(correlations), !is_reliable(correlations));
    }
    let refits = recovery.first().map_or(0, Vec::len);
    let (least, each) = (
        cards.iter().filter(|card| !card.is_start).map(|card| card.recovered).min().unwrap_or(0),
        if cards.iter().any(|card| card.members > 1) { "group" } else { "state" },
    );
    let doubtful: Vec<String> =
        cards.iter().filter(|card| card.is_doubtful).map(|card| card.title.clone()).collect();
    match doubtful.len() {
        0 if least == refits => format!("Each {each} comes back in all {refits} refits."),
        0 => format!("Each {each} comes back in at least {least} of the {refits} refits."),
        _ => format!(
            "Do not rely on these, which fail to come back in two or more of the {refits} refits: {}.",
            doubtful.join(", ")
        ),
    }
}

/// The likeliest first.
fn ranked(outcomes: &[Outcome]) -> impl Iterator<Item = &Outcome> {
    let chances: Vec<f64> = outcomes.iter().map(|outcome| outcome.chance).collect();
    largest(&chances, chances.len(), 0.0).into_iter().map(|place| &outcomes[place])
}

impl PredictionRow {
    /// The heading is for a row without an action.
    fn new(heading: &str, action: Option<String>, outcomes: Vec<Outcome>) -> Self {
        let seen = ranked(&outcomes)
            .map(|outcome| format!("{}\u{a0}{}", quoted(&outcome.observation), percent(outcome.chance)));
        let heading = action.as_ref().map_or(heading.into(), |action| format!("After {action}"));
        Self { words: format!("{heading}: {}", seen.collect::<Vec<_>>().join(", ")), action, outcomes }
    }

    fn likeliest_words(&self) -> Option<String> {
        let Outcome { observation, chance, .. } = ranked(&self.outcomes).next()?;
        let after = self.action.as_ref().map(|action| format!(" after {action}")).unwrap_or_default();
        Some(format!("{} ({}){after}", quoted(observation), percent(*chance)))
    }
}

impl StateCard {
    /// What it predicts most, under up to three actions.
    pub(super) fn prediction_words(&self) -> String {
        let own = self.emissions.as_ref().and_then(PredictionRow::likeliest_words);
        let rows = self.predictions.iter().filter_map(PredictionRow::likeliest_words).take(3);
        format!(
            "{}It predicts {}.",
            own.map(|own| format!("Its own step shows {own}. ")).unwrap_or_default(),
            rows.collect::<Vec<_>>().join(", and ")
        )
    }
}
