//! The layouts that a table may have, where it has no column of observations.

use super::context::Context;
use super::question::answer;
use super::roles::{COLUMNS_OFFERED, Role, Roles, offer};
use super::table::Table;
use super::{Answer, Case, Layout, Split, Topic, names};
use crate::error::{FormatError, listed, quoted};
use std::collections::HashSet;
use std::ops::Range;

const LEAST_WIDE_STEPS: usize = 3;

/// A column's name without its digits.
fn stem(table: &Table, place: usize) -> String {
    table.names[place].replace(|letter: char| letter.is_ascii_digit(), "")
}

/// The longest run of columns that are numbered alike, or that draw on the same values.
fn likely_steps(table: &Table) -> Option<Range<usize>> {
    let values = |place| table.cells(place).collect::<HashSet<_>>();
    let continues = |place: usize| {
        let (before, own) = (values(place - 1), values(place));
        table.has_header && !table.names[place].is_empty() && stem(table, place - 1) == stem(table, place)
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
pub fn other_layouts(table: &Table, roles: &Roles) -> Vec<Answer> {
    let is_table = table.is_regular() && table.names.len() > 1 || table.grid.is_some();
    let recurs =
        |&place: &usize| table.cells(place).collect::<HashSet<_>>().len() * 2 <= table.cells(place).count();
    let steps = likely_steps(table).filter(|_| is_table);
    let surely_steps = steps.clone().filter(|steps| steps.len() > 2 * LEAST_WIDE_STEPS).unwrap_or_default();
    let is_offered =
        |place: &usize| !surely_steps.contains(place) && (is_table || table.is_regular() && recurs(place));
    let has_other_role = |&place: &usize| {
        let tests = [names::is_subject, names::is_clock, names::is_action, names::is_end_flag];
        table.names[place].is_empty() || tests.iter().any(|is| is(&table.names[place]))
    };
    let (unlikely, likely): (Vec<usize>, Vec<usize>) =
        roles.unused(table).filter(is_offered).partition(has_other_role);
    let names = |places: &[usize]| {
        places.iter().take(COLUMNS_OFFERED).map(|&place| table.name(place)).collect::<Vec<_>>()
    };
    let mut answers = Vec::from_iter(steps.map(|steps| wide_answer(table, steps)));
    answers.extend(offer(
        Role::Observation,
        names(if likely.is_empty() && surely_steps.is_empty() { &unlikely } else { &likely }),
    ));
    if table.has_header && (2..=3).contains(&likely.len()) {
        answers.push(
            answer!(format!("{} together", listed(&names(&likely))), observation: names(&likely).join(",")),
        );
    }
    let is_prose = table.names[0].matches(' ').count() > 1 && table.cells(0).all(|cell| cell.contains(' '));
    if is_table && table.separator != b' ' && !is_prose || table.grid.is_some() {
        return answers;
    }
    let rows = || table.sample.iter().chain([&table.names]);
    if !is_table && rows().filter(|row| row.len() > 1).count() * 2 > table.sample.len() {
        let separator = char::from(table.separator).to_string();
        let label = format!("Each line is an episode, split at {}", quoted(&separator));
        answers.push(answer!(label, layout: Layout::Lines, step_separator: separator));
    }
    if table.sample.is_empty() && table.names[0].contains('\t') {
        answers.push(answer!("The row is an episode", layout: Layout::Lines, step_separator: "\t"));
    }
    if table.has_header
        && table.names.len() == 1
        && !table.sample.is_empty()
        && !rows().flatten().any(|cell| cell.contains(' '))
    {
        answers.push(answer!("Each line is a step", header: false));
    }
    let has_words = is_table || rows().flatten().any(|cell| cell.contains(' '));
    let splits = [(Split::Words, "word"), (Split::Characters, "character")];
    for (split, noun) in splits.into_iter().skip(usize::from(!has_words)) {
        if !table.sample.is_empty() {
            answers.push(
                answer!(format!("Each line is an episode of {noun}s"), layout: Layout::Lines, split: split),
            );
        }
        // Capitals are no slip in prose, as they may be in a column of labels.
        answers.push(
            answer!(format!("It is one text, and each {noun} is a step"), split: split, case: Case::Keep),
        );
    }
    answers
}

/// The columns of a wide table that hold its steps, unless that must be asked.
pub fn wide_steps(table: &Table, context: &mut Context) -> Result<Option<Range<usize>>, FormatError> {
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
        let end = |name: &str, open| {
            if name.is_empty() { Ok(Some(open)) } else { table.place(name, context.chosen.columns.is_some()) }
        };
        if let (Some(first), Some(last)) =
            (end(&range[..colon], 0)?, end(&range[colon + 1..], usize::MAX - 1)?)
            && first <= last
        {
            let is_numbered_alike =
                |place: &usize| table.has_header && stem(table, *place) == stem(table, first);
            let alike = first + (first..table.names.len()).take_while(is_numbered_alike).count();
            // Numbered steps that run to the end of the table may run further in a later log.
            if last.saturating_add(1) == table.names.len() && alike > last {
                context.reading.columns = Some(format!("{}:", table.name(first)));
            }
            let is_inherited = context.chosen.columns.is_none()
                && colon + 1 == range.len()
                && colon > 0
                && alike > first + 1;
            return Ok(Some(first..if is_inherited { alike } else { last + 1 }));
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
