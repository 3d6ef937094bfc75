//! Which column of a table is which.

use super::context::Context;
use super::draft::START;
use super::filter::RowFilter;
use super::layouts::{other_layouts, wide_steps};
use super::table::{Table, USUAL_NAMES};
use super::{Answer, Layout, LogError, Preview, Reading, Schema, Topic, names};
use crate::delimited::same_name;
use crate::error::{FormatError, listed, quoted};
use serde::Serialize;
use std::ops::Range;

/// So many columns are offered as answers.
pub const COLUMNS_OFFERED: usize = 12;

/// What a column is read as. Each is named after its choice in [`Reading`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[expect(missing_docs, reason = "`Reading` describes each")]
pub enum Role {
    Observation,
    Action,
    Episode,
    Reward,
    NextObservation,
    Time,
    Done,
    Restart,
    Columns,
    Where,
}

/// The roles that take a list of columns, each with its topic and what it is called in a question.
const LISTED: [(Role, Topic, &str); 8] = [
    (Role::Observation, Topic::Observation, "observation"),
    (Role::Action, Topic::Action, "action"),
    (Role::Episode, Topic::Episode, "episode"),
    (Role::Reward, Topic::Reward, "reward"),
    (Role::NextObservation, Topic::NextObservation, "next observation"),
    (Role::Time, Topic::Time, "time"),
    (Role::Done, Topic::Done, "end flag"),
    (Role::Restart, Topic::Restart, "counter"),
];

impl Reading {
    fn column_list(&mut self, role: Role) -> &mut Option<String> {
        match role {
            Role::Observation => &mut self.observation,
            Role::Action => &mut self.action,
            Role::Episode => &mut self.episode,
            Role::Reward => &mut self.reward,
            Role::NextObservation => &mut self.next_observation,
            Role::Time => &mut self.time,
            Role::Done => &mut self.done,
            Role::Restart => &mut self.restart,
            Role::Columns | Role::Where => &mut self.columns,
        }
    }
}

/// An answer for each of these columns, which gives it the role.
pub fn offer(role: Role, names: impl IntoIterator<Item = String>) -> Vec<Answer> {
    let answer = |name: String| {
        let mut reading = Reading::default();
        let label =
            if name.is_empty() { "There is none".into() } else { format!("The column {}", quoted(&name)) };
        *reading.column_list(role) = Some(name);
        Answer { label, reading }
    };
    names.into_iter().take(COLUMNS_OFFERED + 1).map(answer).collect()
}

pub struct Roles {
    /// In the order of [`LISTED`].
    places: [Vec<usize>; 8],
    /// The steps of a wide table.
    pub wide: Option<Range<usize>>,
    pub filter: RowFilter,
}

impl std::ops::Index<Role> for Roles {
    type Output = [usize];

    fn index(&self, role: Role) -> &[usize] {
        &self.places[role as usize]
    }
}

/// To say "none" of a model's own log said nothing of columns that it lacked. Gives whether this log has any such.
fn reopen_answers(table: &Table, context: &mut Context) -> bool {
    let is_new = |earlier: &Schema, name: &String| {
        !name.is_empty() && !earlier.columns.iter().any(|known| same_name(known, name))
    };
    let is_changed = !context.reading.is_literal()
        && context.earlier.is_some_and(|earlier| {
            table.names.iter().take(Schema::COLUMNS_KEPT).any(|name| is_new(earlier, name))
        });
    for role in [Role::Episode, Role::Time, Role::Done, Role::Restart] {
        if is_changed && context.chosen.column_list(role).is_none() {
            context.reading.column_list(role).take_if(|list| list.is_empty());
        }
    }
    is_changed
}

impl Roles {
    /// A role has the columns that the user chose, or else those that it had in the model's own log if they are here
    /// too, or else the column of its usual name.
    pub fn find(table: &Table, context: &mut Context) -> Result<Self, FormatError> {
        let is_changed = reopen_answers(table, context);
        let is_wide =
            context.reading.layout.map_or(context.reading.columns.is_some(), |layout| layout == Layout::Wide);
        let wide = if is_wide { wide_steps(table, context)? } else { None };
        let mut roles =
            Self { places: Default::default(), wide, filter: RowFilter::new(table, is_changed, context)? };
        let (mut chosen, mut absent) = (context.chosen.clone(), Reading::default());
        for (role, ..) in LISTED {
            let Some(list) = context.reading.column_list(role) else { continue };
            match table.places(list, chosen.column_list(role).is_some())? {
                // A later log is matched by name, even where the user gave a number.
                Some(places) => (*list, roles.places[role as usize]) = (table.list(&places), places),
                None => *absent.column_list(role) = context.reading.column_list(role).take(),
            }
        }
        for (index, name) in USUAL_NAMES.into_iter().enumerate() {
            if context.reading.column_list(LISTED[index].0).is_none()
                && chosen.column_list(LISTED[index].0).is_none()
            {
                let is_free = |place: &usize| {
                    !roles.places[..USUAL_NAMES.len()].iter().flatten().any(|taken| taken == place)
                };
                let is_used = LISTED[index].0 != Role::Reward || context.reading.observes_rewards();
                let found =
                    table.place(name, false).or_else(|why| if is_used { Err(why) } else { Ok(None) })?;
                roles.places[index] = found.filter(is_free).into_iter().collect();
            }
        }
        if !table.has_header && table.names.len() == 1 && chosen.observation.is_none() {
            roles.places[0] = vec![0];
        }
        roles.find_next_observation(table, &chosen, context)?;
        if is_wide {
            let others = LISTED.iter().filter(|(role, ..)| *role != Role::Episode);
            others.for_each(|&(role, ..)| roles.places[role as usize].clear());
        }
        for (role, topic, noun) in LISTED.into_iter().filter(|&(role, ..)| !is_wide || role == Role::Episode)
        {
            let absent = absent.column_list(role).take();
            let is_needed = match role {
                Role::Observation => true,
                Role::Reward if context.reading.observes_rewards() => true,
                _ if absent.is_none() => false,
                _ if chosen.column_list(role).is_some() => true,
                // Without these, the reading of the model's own log would silently turn into another.
                Role::NextObservation => {
                    !roles[Role::Action].iter().any(|&place| table.cells(place).next() == Some(START))
                }
                Role::Done | Role::Restart => roles[Role::Episode].is_empty(),
                Role::Episode => is_changed,
                _ => false,
            };
            if is_needed && roles[role].is_empty() {
                roles.ask_for(role, (topic, noun), &absent.unwrap_or(noun.into()), table, context);
            } else if let Some(name) = absent.filter(|_| role == Role::Episode && roles[role].is_empty()) {
                context.notes.push(format!(
                    "The column {}, which named the episodes of the model's own log, is not here.",
                    quoted(&name)
                ));
            }
        }
        context.preview = Some(Preview::new(table, &roles));
        Ok(roles)
    }

    fn find_next_observation(
        &mut self,
        table: &Table,
        chosen: &Reading,
        context: &mut Context,
    ) -> Result<(), FormatError> {
        let reading = &mut context.reading;
        if reading.next_observation.is_none() && chosen.next_observation.is_none() && !reading.is_literal() {
            let next_of = |&place: &usize| {
                self.unused(table).find(|&other| names::is_next(&table.names[other], &table.names[place]))
            };
            let places: Vec<usize> =
                self[Role::Observation].iter().map(next_of).collect::<Option<_>>().unwrap_or_default();
            if !places.is_empty() {
                reading.next_observation = Some(table.list(&places));
            }
            self.places[Role::NextObservation as usize] = places;
        }
        match [Role::Observation, Role::NextObservation].map(|role| self[role].len()) {
            [observations, next] if observations != next && observations.min(next) > 0 => {
                Err(LogError::UnevenTransitions { observations, next }.into())
            }
            _ => Ok(()),
        }
    }

    fn ask_for(
        &self,
        role: Role,
        (topic, noun): (Topic, &str),
        name: &str,
        table: &Table,
        context: &mut Context,
    ) {
        let all: Vec<String> = (0..table.names.len().min(100)).map(|place| table.name(place)).collect();
        let text = match (table.has_header, table.is_regular() && all.len() > 1 || table.grid.is_some()) {
            (_, false) if role == Role::Observation && context.reading.split.is_none() => format!(
                "There is no column {}: the file begins with {}. What is a step?",
                quoted(name),
                quoted(context.text.trim_start().lines().next().unwrap_or_default())
            ),
            (true, _) => format!(
                "There is no column {}. The header has {}. Which is the {noun}?",
                quoted(name),
                listed(&all)
            ),
            (false, _) => {
                format!(
                    "Without a header, the columns are numbered from 1 to {}. Which is the {noun}?",
                    table.names.len()
                )
            }
        };
        let mut answers = match role {
            Role::Observation => other_layouts(table, self),
            _ => offer(
                role,
                self.unused(table)
                    .take(COLUMNS_OFFERED)
                    .map(|place| table.name(place))
                    .chain([String::new()]),
            ),
        };
        if role == Role::Reward
            && let Some(none) = answers.last_mut()
        {
            none.reading.observe_rewards = context.reading.observe_rewards.map(|_| false);
        }
        context.ask(topic, text, answers);
    }

    pub fn of_column(&self, place: usize) -> Vec<Role> {
        let listed = LISTED.iter().map(|&(role, ..)| (role, self[role].contains(&place)));
        let in_wide = self.wide.as_ref().is_some_and(|steps| steps.contains(&place));
        let all = listed
            .chain([(Role::Columns, in_wide), (Role::Where, self.filter.places().any(|own| own == place))]);
        all.filter_map(|(role, has)| has.then_some(role)).collect()
    }

    /// The columns that have no role.
    pub fn unused(&self, table: &Table) -> impl Iterator<Item = usize> {
        (0..table.names.len()).filter(|&place| self.of_column(place).is_empty())
    }

    /// The columns that every row must reach to.
    pub fn needed(&self, reading: &Reading) -> Vec<usize> {
        let roles = LISTED.iter().filter(|(role, ..)| *role != Role::Reward || reading.observes_rewards());
        roles.flat_map(|&(role, ..)| self[role].iter().copied()).chain(self.filter.places()).collect()
    }
}
