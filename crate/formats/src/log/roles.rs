//! Which column of a table is which.

use super::context::Context;
use super::filter::RowFilter;
use super::question::answer;
use super::table::{Table, USUAL_NAMES};
use super::{Answer, Layout, LogError, Reading, Split, Topic, names};
use crate::error::{FormatError, listed, quoted, shortened};
use serde::Serialize;
use std::collections::HashSet;
use std::ops::Range;

/// So many columns are offered as answers.
const COLUMNS_OFFERED: usize = 12;
const PREVIEW_ROWS: usize = 12;
const PREVIEW_COLUMNS: usize = 200;
const PREVIEW_LETTERS: usize = 100;
const LEAST_WIDE_STEPS: usize = 3;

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

/// One column of a [`Preview`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PreviewColumn {
    /// What a [`Reading`] calls it.
    pub name: String,
    /// What it is read as, whether that was chosen or found.
    pub roles: Vec<Role>,
}

/// The top of a table, for choosing its columns.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// The first 200 columns.
    pub columns: Vec<PreviewColumn>,
    /// The first rows, with long cells cut short.
    pub rows: Vec<Vec<String>>,
    /// Whether the columns have names, and not numbers.
    pub has_header: bool,
    /// Whether it has rows and columns at all, and is not some other text.
    pub is_regular: bool,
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

/// The longest run of columns that are numbered alike, or that draw on the same values.
fn likely_steps(table: &Table) -> Option<Range<usize>> {
    let stem = |place: usize| table.names[place].replace(|letter: char| letter.is_ascii_digit(), "");
    let values = |place| table.cells(place).collect::<HashSet<_>>();
    let continues = |place: usize| {
        let (before, own) = (values(place - 1), values(place));
        table.has_header && !table.names[place].is_empty() && stem(place - 1) == stem(place)
            || own.intersection(&before).count() * 2 >= own.len().min(before.len())
                && !(table.has_header && own.is_empty())
    };
    let (mut longest, mut first) = (0..0, 0);
    for place in 1..=table.names.len() {
        if place == table.names.len() || !continues(place) {
            longest = std::cmp::max_by_key(first..place, longest, Range::len);
            first = place;
        }
    }
    (longest.len() >= LEAST_WIDE_STEPS).then_some(longest)
}

fn wide_answer(table: &Table, steps: Range<usize>) -> Answer {
    let [first, last] = [steps.start, steps.end - 1].map(|place| table.name(place));
    let is_open = !table.has_header && steps.end == table.names.len();
    let label = format!(
        "Each row is an episode, from {} to {}",
        quoted(&first),
        if is_open { "its end".into() } else { quoted(&last) }
    );
    let mut answer = answer!(label, layout: Layout::Wide, columns: format!("{first}:{}", if is_open { "" } else { &last }));
    answer.reading.header = (!table.has_header).then_some(false);
    answer
}

/// The ways to read a file in which no observation was found.
fn other_layouts(table: &Table) -> Vec<Answer> {
    let is_table = table.is_regular() && table.names.len() > 1;
    let cells: Vec<&str> = table.cells(0).collect();
    let recur = cells.iter().collect::<HashSet<_>>().len() * 2 <= cells.len();
    let columns = (0..table.names.len()).filter(|_| is_table || recur && table.is_regular());
    let mut answers =
        Vec::from_iter(likely_steps(table).filter(|_| is_table).map(|steps| wide_answer(table, steps)));
    answers.extend(offer(Role::Observation, columns.map(|place| table.name(place))));
    if is_table && table.separator != b' ' {
        return answers;
    }
    let rows = || table.sample.iter().chain([&table.names]);
    if !is_table && rows().filter(|row| row.len() > 1).count() * 2 > table.sample.len() {
        let separator = char::from(table.separator).to_string();
        let label = format!("Each line is an episode, split at {}", quoted(&separator));
        answers.push(answer!(label, layout: Layout::Lines, step_separator: separator));
    }
    let has_words = is_table || rows().flatten().any(|cell| cell.contains(' '));
    let splits = [(Split::Words, "word"), (Split::Characters, "character")];
    for (split, noun) in splits.into_iter().skip(usize::from(!has_words)) {
        if !table.sample.is_empty() {
            answers.push(
                answer!(format!("Each line is an episode of {noun}s"), layout: Layout::Lines, split: split),
            );
        }
        answers.push(answer!(format!("It is one text, and each {noun} is a step"), split: split));
    }
    answers
}

fn wide_steps(table: &Table, context: &mut Context) -> Result<Option<Range<usize>>, FormatError> {
    let (likely, all) = (likely_steps(table), 0..table.names.len());
    let Some(range) = context.reading.columns.clone() else {
        if likely.as_ref() == Some(&all) {
            context.reading.columns = Some(":".into());
            return Ok(Some(0..usize::MAX));
        }
        let answers = likely.into_iter().chain([all]).map(|steps| wide_answer(table, steps)).collect();
        context.ask(Topic::Columns, "Which columns hold the steps?".into(), answers);
        return Ok(None);
    };
    for (colon, _) in range.match_indices(':') {
        let end = |name: &str, open| if name.is_empty() { Ok(Some(open)) } else { table.place(name, true) };
        if let (Some(first), Some(last)) =
            (end(&range[..colon], 0)?, end(&range[colon + 1..], usize::MAX - 1)?)
            && first <= last
        {
            return Ok(Some(first..last + 1));
        }
    }
    let text = format!(
        "{} is no range of columns from left to right, as FIRST:LAST. The table has {}. Which columns hold the steps?",
        quoted(&range),
        listed(&table.names)
    );
    context.ask(Topic::Columns, text, vec![wide_answer(table, likely.unwrap_or(all))]);
    Ok(None)
}

impl Roles {
    /// A role has the columns that the user chose, or else those that it had in the model's own log if they are here
    /// too, or else the column of its usual name. `chosen` is what the user said of this log.
    pub fn find(table: &Table, chosen: &Reading, context: &mut Context) -> Result<Self, FormatError> {
        let is_wide =
            context.reading.layout.map_or(context.reading.columns.is_some(), |layout| layout == Layout::Wide);
        let wide = if is_wide { wide_steps(table, context)? } else { None };
        let mut roles =
            Self { places: Default::default(), wide, filter: RowFilter::new(table, chosen, context)? };
        let (mut chosen, mut absent) = (chosen.clone(), Reading::default());
        for (role, ..) in LISTED {
            let Some(list) = context.reading.column_list(role) else { continue };
            match table.places(list)? {
                Some(places) => roles.places[role as usize] = places,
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
                roles.places[index] = table.place(name, false)?.filter(is_free).into_iter().collect();
            }
        }
        if !table.has_header && table.names.len() == 1 && chosen.observation.is_none() {
            roles.places[0] = vec![0];
        }
        roles.find_next_observation(table, &chosen, context)?;
        if is_wide {
            roles.places = [0, 1, 2, 3, 4, 5, 6, 7].map(|index| {
                if index == Role::Episode as usize { roles.places[index].clone() } else { Vec::new() }
            });
        }
        for (role, topic, noun) in LISTED.into_iter().filter(|&(role, ..)| !is_wide || role == Role::Episode)
        {
            let absent = absent.column_list(role).take();
            let is_needed = match role {
                Role::Observation => true,
                Role::Reward if context.reading.observes_rewards() => true,
                // Without these, the model's own reading would silently turn into another.
                Role::NextObservation | Role::Done | Role::Restart => {
                    absent.is_some() && (role == Role::NextObservation || roles[Role::Episode].is_empty())
                        || absent.is_some() && chosen.column_list(role).is_some()
                }
                _ => absent.is_some() && chosen.column_list(role).is_some(),
            };
            if is_needed && roles[role].is_empty() {
                roles.ask_for(role, (topic, noun), &absent.unwrap_or(noun.into()), table, context);
            }
        }
        context.preview = Some(roles.preview(table));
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
                reading.next_observation =
                    Some(places.iter().map(|&place| table.name(place)).collect::<Vec<_>>().join(","));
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
        let all: Vec<String> =
            (0..table.names.len().min(PREVIEW_COLUMNS)).map(|place| table.name(place)).collect();
        let text = match (table.has_header, table.is_regular() && all.len() > 1) {
            (_, false) if role == Role::Observation && context.reading.split.is_none() => format!(
                "There is no column {}: the file begins with {}. How do the steps lie in it?",
                quoted(name),
                quoted(context.text.trim_start().lines().next().unwrap_or_default())
            ),
            (true, _) => format!(
                "There is no column {}. The header has {}. Which is the {noun}?",
                quoted(name),
                listed(&all)
            ),
            (false, _) => {
                format!("The columns are numbered from 1 to {}. Which is the {noun}?", table.names.len())
            }
        };
        let mut answers = match role {
            Role::Observation => other_layouts(table),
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
        answers.retain(|answer| {
            answer.reading.observation.as_ref().is_none_or(|name| !self.has_role(table, name))
        });
        context.ask(topic, text, answers);
    }

    fn has_role(&self, table: &Table, name: &str) -> bool {
        let is_taken =
            |place: usize| self[Role::Episode].contains(&place) || self[Role::Time].contains(&place);
        table.place(name, true).ok().flatten().is_some_and(is_taken)
    }

    fn of_column(&self, place: usize) -> Vec<Role> {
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

    fn preview(&self, table: &Table) -> Preview {
        let shown = 0..table.names.len().min(PREVIEW_COLUMNS);
        let cell = |row: &[String], place| {
            row.get(place).map_or(String::new(), |cell: &String| cell.chars().take(PREVIEW_LETTERS).collect())
        };
        let column = |place| PreviewColumn { name: table.name(place), roles: self.of_column(place) };
        Preview {
            columns: shown.clone().map(column).collect(),
            rows: table
                .sample
                .iter()
                .take(PREVIEW_ROWS)
                .map(|row| shown.clone().map(|place| cell(row, place)).collect())
                .collect(),
            has_header: table.has_header,
            is_regular: table.is_regular(),
        }
    }
}

/// An answer that keeps the rows with a value.
pub fn keeping(column: &str, value: &str, others: &[String]) -> Answer {
    let conditions = others.iter().cloned().chain([format!("{column}={value}")]).collect::<Vec<_>>();
    answer!(format!("Keep {}", shortened(&conditions.join(", "))), r#where: conditions)
}
