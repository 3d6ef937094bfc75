//! Layouts that give one episode after another: wide tables, episodes in cells or on lines, FASTA and plain text.

use super::bins::Binning;
use super::column::{ColumnRole, LabelColumn};
use super::context::Context;
use super::draft::Draft;
use super::episodes::EpisodeColumns;
use super::missing::Missing;
use super::question::answer;
use super::roles::{Role, Roles};
use super::table::{Shape, Table};
use super::{Identifiers, LogError, Reading, Split, Topic, lists, names};
use crate::error::FormatError;
use crate::text::lines;

impl Draft {
    fn of_observations(separator: u8, context: &Context) -> Self {
        Self {
            observations: LabelColumn::for_role(ColumnRole::Observation, &[""], separator, context),
            ..Self::default()
        }
    }

    /// For text, whose numbers are words like any other.
    fn of_text(context: &Context) -> Self {
        let column =
            LabelColumn::new(ColumnRole::Observation, b' ', Binning::Never, Missing::new(&context.reading));
        Self { observations: vec![column], ..Self::default() }
    }

    fn observe(&mut self, label: &str, offset: usize) -> Result<(), FormatError> {
        let column = &mut self.observations[0];
        self.steps.push(column.entries(), column.push(label, offset)?)
    }

    /// Each part of a text is a step.
    fn observe_parts(&mut self, text: &str, reading: &Reading, context: &Context) -> Result<(), FormatError> {
        let offset_of = |part: &str| part.as_ptr().addr().wrapping_sub(context.text.as_ptr().addr());
        lists::parts(text, reading).try_for_each(|part| {
            // A blank has a label that is not in the text.
            let offset = Some(offset_of(part))
                .filter(|&offset| offset < context.text.len())
                .unwrap_or(offset_of(text));
            self.observe(part, offset).map_err(|why| context.locate(offset, why))
        })
    }

    /// Each cell holds all of an episode's observations or actions. One action may stand for all of its steps.
    fn observe_lists(
        &mut self,
        cells: [Vec<&str>; 2],
        offset: usize,
        table: &Table,
        roles: &Roles,
        reading: &Reading,
    ) -> Result<(), FormatError> {
        let [observations, actions] = cells.map(|cells| {
            cells.into_iter().map(|cell| lists::parts(cell, reading).collect()).collect::<Vec<Vec<&str>>>()
        });
        let length = observations[0].len();
        if let Some(list) = observations
            .iter()
            .chain(&actions)
            .find(|list| list.len() != length && list.len() != 1 && length > 0)
        {
            return Err(LogError::UnevenLists(length, list.len()).into());
        }
        for step in 0..length {
            let (entry, mut is_missing) = (self.observations[0].entries(), false);
            for (column, list) in self.observations.iter_mut().zip(&observations) {
                is_missing |= column.push(list[step % list.len()], offset)?;
            }
            for ((column, list), &place) in self.actions.iter_mut().zip(&actions).zip(&roles[Role::Action]) {
                if column.push(list[step % list.len()], offset)? {
                    return Err(LogError::NoAction(table.name(place)).into());
                }
            }
            self.steps.push(entry, is_missing)?;
        }
        Ok(())
    }
}

/// Each row is an episode, which lies in the columns of a wide table or else in one cell.
pub fn rows(table: &Table, mut roles: Roles, context: &mut Context) -> Result<Draft, FormatError> {
    if roles.wide.is_none() && (roles[Role::Observation].is_empty() || context.has_asked(Topic::Columns)) {
        return Ok(Draft::default());
    }
    let mut draft = match roles.wide {
        Some(_) => Draft::of_observations(table.separator, context),
        None => Draft::of_table(table, &roles, context),
    };
    draft.identifiers = Identifiers::new(table, &roles);
    let id = roles.unused(table).find(|&place| {
        names::is_subject(&table.names[place]) && table.cells(place).count() == table.sample.len()
    });
    let id = id.filter(|_| roles[Role::Episode].is_empty() && context.reading.episode.is_none());
    let mut episodes = EpisodeColumns::new(&roles[Role::Episode], context);
    let (mut shape, mut count) = (Shape::new(table, roles.needed(&context.reading), &[]), 0);
    shape.is_open_ended =
        !table.has_header && roles.wide.as_ref().is_some_and(|steps| steps.end == usize::MAX);
    table.each_row(context, &shape, |row| {
        let is_kept = roles.filter.keeps(row);
        episodes.push(row, is_kept, table)?;
        draft.identifiers.push(row, is_kept);
        if !is_kept {
            return Ok(());
        }
        draft.steps.start_episode(episodes.name(count).or(id.map(|place| row.cell(place).into())));
        count += 1;
        match &roles.wide {
            Some(steps) => (steps.start..steps.end.min(row.width()))
                .try_for_each(|place| draft.observe(row.cell(place), row.offset())),
            None => {
                let cells = [Role::Observation, Role::Action]
                    .map(|role| roles[role].iter().map(|&place| row.cell(place)).collect());
                draft.observe_lists(cells, row.offset(), table, &roles, &context.reading)
            }
        }?;
        draft.identifiers.cover(draft.observations[0].entries());
        if table.grid.is_some() {
            draft.rows.resize(draft.observations[0].entries(), row.offset() as u32);
        }
        Ok(())
    })?;
    roles.filter.finish(context);
    if roles.wide.is_none() {
        draft.other_readings.extend(lists::way_to_split(&draft.observations[0].first_labels(), true));
        draft.other_readings.push(answer!("Each row is a step", step_separator: ""));
    }
    Ok(draft)
}

/// Each line is an episode.
pub fn of_lines(context: &mut Context) -> Result<Draft, FormatError> {
    let mut draft = Draft::of_observations(b' ', context);
    context.reading.split = context.reading.split.or(Some(Split::Words));
    for (_, line) in lines(context.text) {
        // A spreadsheet fills each line up with separators.
        let line = line.trim().trim_end_matches([',', ';']);
        let unquoted = line
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|inner| !inner.contains('"'));
        draft.steps.start_episode(None);
        draft.observe_parts(unquoted.unwrap_or(line), &context.reading, context)?;
    }
    draft.other_readings.extend(lists::way_to_split(&draft.observations[0].first_labels(), true).map(
        |mut way| {
            way.reading.layout = None;
            way
        },
    ));
    Ok(draft)
}

/// The whole text is one episode.
pub fn plain_text(context: &mut Context) -> Result<Draft, FormatError> {
    let mut draft = Draft::of_text(context);
    draft.steps.start_episode(None);
    let reading = Reading { split: context.reading.split, ..Reading::default() };
    draft.observe_parts(context.text.trim(), &reading, context).and(Ok(draft))
}

/// Whether the text is records of letters, each under a line that begins with `>`.
pub fn is_fasta(text: &str) -> bool {
    let is_letters =
        |line: &str| line.trim().bytes().all(|byte| byte.is_ascii_alphabetic() || b"*-.".contains(&byte));
    let mut top = lines(text).map(|(_, line)| line).filter(|line| !line.starts_with(';')).take(100);
    top.next().is_some_and(|line| line.starts_with('>')) && {
        let mut sequences = top.filter(|line| !line.starts_with('>')).peekable();
        sequences.peek().is_some() && sequences.all(is_letters)
    }
}

/// Each record is an episode, named by the first word of its title.
pub fn fasta(context: &mut Context) -> Result<Draft, FormatError> {
    let (mut draft, by_letter) =
        (Draft::of_text(context), Reading { split: Some(Split::Characters), ..Reading::default() });
    for (_, line) in lines(context.text).filter(|(_, line)| !line.starts_with(';')) {
        match line.strip_prefix('>') {
            Some(title) => draft.steps.start_episode(title.split_whitespace().next().map(String::from)),
            None => line
                .split_whitespace()
                .try_for_each(|letters| draft.observe_parts(letters, &by_letter, context))?,
        }
    }
    Ok(draft)
}
