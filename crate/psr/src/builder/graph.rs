//! A few states, and arrows between them.

use super::error::{check_count, check_limit, check_noise, check_reward};
use super::rules::{Branch, Rules, Sight, State, StateSpot, symbol, total};
use super::{DesignError, LIMITS};
use psr_formats::listed;
use serde::{Deserialize, Serialize};

/// A world of named states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GraphDesign {
    /// Their names, which are also their phrases.
    pub actions: Vec<String>,
    /// The hidden states.
    pub states: Vec<DesignState>,
    /// Where the arrows of an action from a state add up to less than 100%, the agent otherwise stays. Where they
    /// add up to more, each has its share.
    pub arrows: Vec<DesignArrow>,
    /// The chance of seeing one of the other observations, in per cent.
    pub noise: u32,
}

/// A state of a graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DesignState {
    /// No other state has it.
    pub name: String,
    /// The name of the observation, which other states may share.
    pub shows: String,
    /// From the left, in per cent of the picture.
    pub x: u32,
    /// From the top.
    pub y: u32,
    /// A run begins in one of the starts, or in any state if there is none.
    pub is_start: bool,
}

/// A move that an action can make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DesignArrow {
    /// The index of a state.
    pub from: usize,
    /// The index of an action.
    pub action: usize,
    /// The index of a state.
    pub to: usize,
    /// In per cent.
    pub chance: u32,
    /// What it pays.
    pub reward: f64,
}

fn check_name(name: &str) -> Result<(), DesignError> {
    // A mark that is not a letter by itself, as in Hindi or Thai, is allowed with the rest of what is not ASCII.
    let is_allowed = |letter: char| match letter {
        '-' | '_' => true,
        _ if letter.is_ascii() => letter.is_ascii_alphanumeric(),
        _ => !letter.is_whitespace() && !letter.is_control(),
    };
    let fits = (1..=LIMITS.letters).contains(&name.chars().count()) && name.chars().all(is_allowed);
    if fits { Ok(()) } else { Err(DesignError::BadName(name.into())) }
}

fn check_names(things: [&'static str; 2], names: &[&String], limit: usize) -> Result<(), DesignError> {
    check_count(things, names.len(), limit)?;
    for (index, name) in names.iter().enumerate() {
        check_name(name)?;
        if names[..index].contains(name) {
            return Err(DesignError::RepeatedName { things: things[1], name: String::clone(name) });
        }
    }
    Ok(())
}

impl GraphDesign {
    fn check(&self) -> Result<(), DesignError> {
        let state_names: Vec<&String> = self.states.iter().map(|state| &state.name).collect();
        check_names(["state", "states"], &state_names, LIMITS.states)?;
        check_names(["action", "actions"], &self.actions.iter().collect::<Vec<_>>(), LIMITS.actions)?;
        check_noise(self.noise)?;
        for state in &self.states {
            check_name(&state.shows)?;
            check_limit("per cent for a state's position", state.x.max(state.y) as usize, 100, "")?;
        }
        let ends = |arrow: &DesignArrow| (arrow.from, arrow.action, arrow.to);
        for (index, arrow) in self.arrows.iter().enumerate() {
            let is_listed = arrow.from.max(arrow.to) < self.states.len() && arrow.action < self.actions.len();
            if !is_listed || !(1..=100).contains(&arrow.chance) {
                return Err(DesignError::BadArrow);
            }
            if self.arrows[..index].iter().any(|other| ends(other) == ends(arrow)) {
                return Err(DesignError::RepeatedArrow);
            }
            check_reward(arrow.reward)?;
        }
        Ok(())
    }

    fn moves(&self, from: usize, action: usize) -> Vec<Branch> {
        let arrows = self.arrows.iter().filter(|arrow| (arrow.from, arrow.action) == (from, action));
        let mut moves: Vec<Branch> = arrows
            .map(|arrow| Branch { index: arrow.to, weight: arrow.chance, reward: arrow.reward })
            .collect();
        let rest = 100u32.saturating_sub(total(&moves));
        match moves.iter_mut().find(|next| next.index == from) {
            Some(stay) => stay.weight += rest,
            None => moves.push(Branch::unpaid(from, rest)),
        }
        moves
    }

    pub(super) fn arrow_chances(&self) -> Vec<f64> {
        let chance = |arrow: &DesignArrow| {
            let moves = self.moves(arrow.from, arrow.action);
            let weight = moves.iter().find(|next| next.index == arrow.to).map_or(0, |next| next.weight);
            f64::from(weight) / f64::from(total(&moves))
        };
        self.arrows.iter().map(chance).collect()
    }

    pub(super) fn rules(&self) -> Result<Rules, DesignError> {
        self.check()?;
        let mut sights: Vec<&String> = Vec::new();
        for state in &self.states {
            if !sights.contains(&&state.shows) {
                sights.push(&state.shows);
            }
        }
        let has_start = self.states.iter().any(|state| state.is_start);
        let right = (100 - self.noise) * (sights.len() as u32 - 1).max(1);
        let state = |(index, state): (usize, &DesignState)| State {
            name: state.name.clone(),
            spot: StateSpot { place: Some(index), ..StateSpot::default() },
            is_start: state.is_start || !has_start,
            shows: (0..sights.len())
                .map(|code| {
                    Branch::unpaid(code, if *sights[code] == state.shows { right } else { self.noise })
                })
                .collect(),
            moves: (0..self.actions.len()).map(|action| self.moves(index, action)).collect(),
        };
        Rules::new(
            self.actions.iter().map(|name| symbol(name, name)).collect(),
            self.states.iter().enumerate().map(state).collect(),
            &|code| Sight::plain(sights[code], &format!("see {}", sights[code])),
        )
    }

    pub(super) fn notes(&self, spots: &[StateSpot]) -> Vec<String> {
        let lost = (0..self.states.len()).filter(|&state| spots.iter().all(|spot| spot.place != Some(state)));
        let names: Vec<String> = lost.map(|state| self.states[state].name.clone()).collect();
        (!names.is_empty())
            .then(|| format!("The agent can never reach {}.", listed(&names)))
            .into_iter()
            .collect()
    }
}
