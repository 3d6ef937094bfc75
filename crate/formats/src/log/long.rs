//! Long tables: a step in each row.

use super::column::{LabelColumn, repeat_entries};
use super::context::{Context, counted};
use super::doubts::Doubts;
use super::draft::{Draft, START};
use super::episodes::EpisodeColumns;
use super::order::{self, Order};
use super::question::answer;
use super::roles::{Role, Roles};
use super::table::{Shape, Table};
use super::time::{Moment, TimeColumn};
use super::unused::UnusedColumn;
use super::{EmptyLines, Identifiers, LogError, Recording, Returning, Topic, lists, names};
use crate::delimited::RowReader;
use crate::error::{FormatError, listed};
use crate::limits;
use crate::text::{line_at, spreadsheet_number};

/// What a row is.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Step,
    /// A step without its observation.
    Missing,
    /// It has neither an action nor an observation, so nothing is carried across it.
    Gap,
}

/// The empty lines between the rows of a table of one column.
#[derive(Default)]
struct EmptyLineCount {
    /// Where the row before ends.
    end: Option<usize>,
    lines: usize,
    first_offset: usize,
    /// Whether any two rows have other than one empty line between them.
    is_uneven: bool,
}

impl EmptyLineCount {
    /// Gives how many lie before this row.
    fn before(&mut self, row: &RowReader, text: &str) -> usize {
        let span = row.span();
        let Some(end) = self.end.replace(span.end) else {
            let header_end = text[..span.start].trim_end().len();
            self.is_uneven =
                header_end > 0 && line_at(&text[header_end..span.start], span.start - header_end) != 3;
            return 0;
        };
        let count = line_at(&text[end..span.start], span.start - end).saturating_sub(2);
        if self.lines == 0 {
            self.first_offset = span.start;
        }
        (self.lines, self.is_uneven) = (self.lines + count, self.is_uneven || count != 1);
        count
    }

    /// One after every row comes from a doubled line ending, and means nothing.
    fn ask(&self, context: &mut Context) {
        if self.lines > 0 && self.is_uneven && context.reading.empty_lines.is_none() {
            let text = format!(
                "There are empty lines between the steps: {}, the first just above line {}. What does one mean?",
                counted(self.lines, "line"),
                context.line(self.first_offset)
            );
            let answers = vec![
                answer!("A step is missing", empty_lines: EmptyLines::Missing),
                answer!("An episode ends", empty_lines: EmptyLines::End),
                answer!("Nothing", empty_lines: EmptyLines::Ignore),
            ];
            context.ask(Topic::EmptyLines, text, answers);
        }
    }
}

/// The columns of the rows that are kept, in the file's order. In a table of transitions each row makes two entries
/// of the draft: what was seen before, and then the step.
struct Rows<'table> {
    table: &'table Table<'table>,
    draft: Draft,
    kinds: Vec<Kind>,
    /// In a table of transitions, whether what was seen before is missing.
    lacks_start: Vec<bool>,
    offsets: Vec<u32>,
    episodes: EpisodeColumns,
    /// The columns of the time, and then that of the counter that restarts.
    times: Vec<(usize, TimeColumn)>,
    /// The rows after which an episode ends, in order.
    ends: Vec<usize>,
    /// The column of a flag on each episode's first row, and the rows that have it.
    start_flag: Option<usize>,
    firsts: Vec<usize>,
    unused: Vec<UnusedColumn>,
    observes_rewards: bool,
}

/// Gives the first of the columns whose cell is missing.
#[inline]
fn push_cells(
    columns: &mut [LabelColumn],
    places: &[usize],
    row: &RowReader,
) -> Result<Option<usize>, FormatError> {
    let mut missing = None;
    for (column, &place) in columns.iter_mut().zip(places) {
        missing = missing.or(column.push(row.cell(place), row.offset())?.then_some(place));
    }
    Ok(missing)
}

/// Whether any of these flags is true.
#[inline]
fn is_set(places: &[usize], row: &RowReader, table: &Table) -> Result<bool, LogError> {
    places.iter().try_fold(false, |is_set, &place| {
        let bad_flag = || LogError::BadFlag { column: table.name(place), cell: row.cell(place).into() };
        Ok(names::truth(row.cell(place)).ok_or_else(bad_flag)? || is_set)
    })
}

impl<'table> Rows<'table> {
    fn new(table: &'table Table, roles: &Roles, context: &Context) -> Self {
        let named = roles.unused(table).filter(|&place| !table.names[place].is_empty());
        let start_flag = roles[Role::Restart].first().copied().filter(|&place| {
            names::is_start_flag(&table.names[place])
                && table.cells(place).all(|cell| names::truth(cell).is_some())
        });
        let times =
            roles[Role::Time].iter().chain(roles[Role::Restart].first().filter(|_| start_flag.is_none()));
        Self {
            table,
            draft: Draft {
                unused_columns: named.take(100).map(|place| table.name(place)).collect(),
                identifiers: Identifiers::new(table, roles),
                ..Draft::of_table(table, roles, context)
            },
            kinds: Vec::new(),
            lacks_start: Vec::new(),
            offsets: Vec::new(),
            episodes: EpisodeColumns::new(&roles[Role::Episode], context),
            times: times.map(|&place| (place, TimeColumn::new(table.separator))).collect(),
            ends: Vec::new(),
            start_flag,
            firsts: Vec::new(),
            unused: if context.reading.is_literal() || table.has_one_column() {
                Vec::new()
            } else {
                UnusedColumn::worth_watching(table, roles)
            },
            observes_rewards: context.reading.observes_rewards(),
        }
    }

    #[inline]
    fn push(&mut self, row: &RowReader, roles: &Roles) -> Result<(), FormatError> {
        let (Draft { observations, actions, rewards, .. }, table) = (&mut self.draft, self.table);
        let mut seen = &roles[Role::Observation];
        if !roles[Role::NextObservation].is_empty() {
            self.lacks_start.push(push_cells(observations, seen, row)?.is_some());
            actions.iter_mut().try_for_each(|column| column.push(START, row.offset()).map(drop))?;
            rewards.extend(roles[Role::Reward].first().map(|_| 0.0));
            seen = &roles[Role::NextObservation];
        }
        let kind =
            match (push_cells(observations, seen, row)?, push_cells(actions, &roles[Role::Action], row)?) {
                (None, None) => Kind::Step,
                (Some(_), None) => Kind::Missing,
                (None, Some(place)) if !seen.is_empty() => {
                    return Err(LogError::NoAction(table.name(place)).into());
                }
                (_, Some(_)) => Kind::Gap,
            };
        if let Some(cell) = roles[Role::Reward].first().map(|&place| row.cell(place)) {
            let reward = spreadsheet_number(cell, table.separator);
            if reward.is_none() && self.observes_rewards && kind == Kind::Step {
                return Err(LogError::BadReward(cell.into()).into());
            }
            rewards.push(reward.unwrap_or(0.0));
        }
        for (place, column) in &mut self.times {
            if row.cell(*place).is_empty() {
                return Err(LogError::NoTime(table.name(*place)).into());
            } else if !column.push(row.cell(*place)) || !column.is_sure() {
                return Err(
                    LogError::BadTime { column: table.name(*place), cell: row.cell(*place).into() }.into()
                );
            }
        }
        self.ends.extend(is_set(&roles[Role::Done], row, table)?.then_some(self.kinds.len()));
        self.firsts.extend(is_set(self.start_flag.as_slice(), row, table)?.then_some(self.kinds.len()));
        self.unused.iter_mut().for_each(|column| column.push(row));
        self.add(kind, row.offset())
    }

    fn add(&mut self, kind: Kind, offset: usize) -> Result<(), FormatError> {
        self.kinds.push(kind);
        self.offsets.push(offset as u32);
        self.draft.identifiers.cover(self.kinds.len() + self.lacks_start.len());
        limits::STEPS.check_so_far(self.kinds.len())
    }

    /// See [`Grid::earlier_rows`](crate::delimited::Grid::earlier_rows). It is empty unless a row's labels, reward and
    /// episode are all that is read of it.
    fn earlier_rows(&self, roles: &Roles) -> Vec<u32> {
        let others = [Role::NextObservation, Role::Time, Role::Done, Role::Restart];
        let is_simple = self.unused.is_empty() && others.into_iter().all(|role| roles[role].is_empty());
        let varying = [&roles[Role::Observation], &roles[Role::Action], &roles[Role::Reward]].concat();
        let is_steady = |place: &usize| !varying.contains(place) || roles[Role::Episode].contains(place);
        let steady: Vec<usize> = (0..self.table.names.len()).filter(is_steady).collect();
        let grid = self.table.grid.filter(|_| is_simple);
        grid.map(|grid| grid.earlier_rows(&varying, &steady)).unwrap_or_default()
    }

    /// Adds the rows below this one for as long as each repeats an earlier step, which spares spelling and looking up
    /// their cells. It needs each row so far to have become the entry of its own number.
    #[inline]
    fn push_repeats(&mut self, row: &mut RowReader, earlier_rows: &[u32]) {
        let next = self.kinds.len();
        let below = earlier_rows.get(next..earlier_rows.len().min(limits::STEPS.most));
        let Some(below) = below.filter(|_| row.offset() + 1 == next) else { return };
        let is_step = |earlier: &&u32| self.kinds.get(**earlier as usize) == Some(&Kind::Step);
        let repeats = &below[..below.iter().take_while(is_step).count()];
        let Draft { observations, actions, rewards, identifiers, .. } = &mut self.draft;
        observations.iter_mut().chain(actions).for_each(|column| column.repeat(repeats));
        repeat_entries(rewards, repeats);
        identifiers.repeat(repeats.len());
        self.episodes.repeat(repeats.len());
        self.kinds.resize(next + repeats.len(), Kind::Step);
        self.offsets.extend(next as u32..self.kinds.len() as u32);
        row.skip(repeats.len());
    }

    fn read(&mut self, roles: &mut Roles, context: &mut Context) -> Result<(), FormatError> {
        let (table, needed, meaning) =
            (self.table, roles.needed(&context.reading), context.reading.empty_lines);
        let counts_empty_lines = table.has_one_column()
            && needed == [0]
            && roles[Role::Observation] == [0]
            && (meaning.is_some() || !context.reading.is_literal());
        let (mut empty_lines, earlier_rows) = (EmptyLineCount::default(), self.earlier_rows(roles));
        let shape = Shape::new(table, needed, &[&roles[Role::Observation], &roles[Role::Action]].concat());
        table.each_row(context, &shape, |row| {
            match (if counts_empty_lines { empty_lines.before(row, context.text) } else { 0 }, meaning) {
                (count, Some(EmptyLines::Missing)) => (0..count).try_for_each(|_| {
                    self.draft.observations[0].push("", row.offset())?;
                    self.add(Kind::Missing, row.offset())
                })?,
                (1.., Some(EmptyLines::End)) => self.ends.push(self.kinds.len() - 1),
                _ => {}
            }
            // Such a row has no place in time, and nothing to put there.
            let is_blank = |role| roles[role].iter().all(|&place| row.cell(place).is_empty());
            let is_void = !self.times.is_empty()
                && [Role::Time, Role::Restart, Role::Observation, Role::Action].into_iter().all(is_blank);
            let is_kept = !is_void && roles.filter.keeps(row);
            self.episodes.push(row, is_kept, table)?;
            self.draft.identifiers.push(row, is_kept);
            if is_kept {
                return self.push(row, roles).map(|()| self.push_repeats(row, &earlier_rows));
            }
            // A row that is left out still ends or starts its episode.
            if self.episodes.goes_on() {
                let is_set = |places| is_set(places, row, table).unwrap_or(false);
                self.ends.extend(self.kinds.len().checked_sub(1).filter(|_| is_set(&roles[Role::Done])));
                self.firsts.extend(is_set(self.start_flag.as_slice()).then_some(self.kinds.len()));
            }
            Ok(())
        })?;
        empty_lines.ask(context);
        roles.filter.finish(context);
        Ok(())
    }

    /// Gives the order, and the moments that it goes by.
    fn arrange(
        &mut self,
        episodes: &[u32],
        roles: &Roles,
        context: &mut Context,
    ) -> (Order, Option<Vec<Moment>>) {
        let columns = std::mem::take(&mut self.times).into_iter();
        let mut times: Vec<_> = columns
            .map(|(place, column)| order::settle_dates(column, &self.table.name(place), context))
            .collect();
        let counter = times.pop_if(|_| !roles[Role::Restart].is_empty() && self.start_flag.is_none());
        let moments = times.into_iter().reduce(order::then_by);
        let [is_last, is_first] = [&self.ends, &self.firsts].map(|rows| {
            let mut is_among = vec![false; rows.last().map_or(0, |last| last + 1)];
            rows.iter().for_each(|&row| is_among[row] = true);
            is_among
        });
        let has_cuts = !is_last.is_empty() || !is_first.is_empty() || counter.is_some();
        let is_cut = |before: usize, row: usize| {
            is_last.get(before) == Some(&true)
                || is_first.get(row) == Some(&true)
                || counter.as_ref().is_some_and(|counter| counter[row] < counter[before])
        };
        let arranged = |moments| {
            let mut order = Order::new(episodes, moments, &self.episodes);
            if has_cuts {
                order.cut(&is_cut);
            }
            order
        };
        // A time that starts again after each end flag is in order already, and sorting would mix the episodes.
        let as_they_lie = (moments.is_some() && has_cuts).then(|| arranged(None));
        let as_they_lie = as_they_lie
            .filter(|order| order.backward_pairs(moments.as_deref().unwrap_or_default()).is_empty());
        (as_they_lie.unwrap_or_else(|| arranged(moments.as_deref())), moments)
    }

    /// Lists the steps. Gives the rows of a table of transitions that do not begin where the one before ended.
    fn list(&mut self, order: &Order, context: &mut Context) -> Result<Vec<usize>, FormatError> {
        let Draft { observations, steps, .. } = &mut self.draft;
        let (mut gaps, mut breaks, mut before) = (0, Vec::new(), None);
        let is_transitions = !self.lacks_start.is_empty();
        for (&row, &starts) in order.rows.iter().zip(&order.starts) {
            let kind = self.kinds[row as usize];
            before = before.filter(|_| !starts);
            let is_broken =
                |before: u32| observations.iter().any(|column| column.differ(2 * before + 1, 2 * row));
            if is_transitions && before.take_if(|before| is_broken(*before)).is_some() {
                breaks.push(row as usize);
            }
            if kind == Kind::Gap {
                (gaps, before) = (gaps + 1, None);
                continue;
            }
            if before.replace(row).is_none() {
                steps.start_episode(self.episodes.name(row));
                if is_transitions {
                    steps.push(2 * row as usize, self.lacks_start[row as usize])?;
                }
            }
            steps.push(if is_transitions { 2 * row + 1 } else { row } as usize, kind == Kind::Missing)?;
        }
        context.tell(gaps, "row", "With no action and no observation, and so the end of an episode");
        context.tell(
            breaks.len(),
            "row",
            "The observation is not the next observation of the row before, and so starts an episode",
        );
        Ok(breaks)
    }
}

pub fn read(table: &Table, mut roles: Roles, context: &mut Context) -> Result<Draft, FormatError> {
    let mut rows = Rows::new(table, &roles, context);
    rows.read(&mut roles, context)?;
    let mut episodes = rows.episodes.numbers(rows.kinds.len(), context);
    let returns = order::first_return(&episodes);
    let is_timed = !roles[Role::Time].is_empty();
    let returning =
        context.reading.returning.or((context.reading.is_literal() && !is_timed).then_some(Returning::New));
    if returning == Some(Returning::New) {
        let named = episodes.iter().max().copied();
        order::number_runs(&mut episodes);
        let returned = episodes.last().zip(named).map_or(0, |(runs, named)| runs - named);
        context.tell(returned as usize, "episode", "Counted as new, though the name was used before");
    }
    let is_time_of_day = roles[Role::Time].len() == 1 && rows.times[0].1.is_time_of_day();
    let (order, moments) = rows.arrange(&episodes, &roles, context);
    if !roles[Role::NextObservation].is_empty() {
        context.notes.push(format!(
            "Each row is a transition. An episode's first observation is a step with the action “{START}”."
        ));
    }
    let breaks = rows.list(&order, context)?;
    if !context.reading.is_literal() {
        let may_compare = rows.lacks_start.is_empty() && !rows.unused.is_empty();
        let observations = rows.draft.observations.first().filter(|_| may_compare).map(LabelColumn::hashes);
        let doubts = Doubts {
            table,
            roles: &roles,
            unused: &rows.unused,
            episodes: &episodes,
            names: &rows.episodes,
            offsets: &rows.offsets,
            order: &order,
            observations: observations.as_deref(),
            moments: moments.as_deref(),
            is_time_of_day,
            returns: returns.filter(|_| returning.is_none() && !is_timed),
            breaks: &breaks,
        };
        doubts.ask(context);
    }

    let mut draft = rows.draft;
    if table.grid.is_some() {
        draft.rows = if rows.lacks_start.is_empty() {
            rows.offsets
        } else {
            rows.offsets.iter().flat_map(|&row| [Recording::NO_ROW, row]).collect()
        };
    }
    let labels = draft.observations.first().map(LabelColumn::first_labels).unwrap_or_default();
    draft.other_readings.extend(lists::way_to_split(&labels, true));
    let cut_by = [
        (Role::Episode, answer!("It is all one episode", episode: "")),
        (Role::Done, answer!("No column ends the episodes", done: "")),
        (Role::Restart, answer!("No counter starts the episodes", restart: "")),
    ];
    let has_episodes = cut_by.iter().any(|(role, _)| !roles[*role].is_empty());
    draft
        .other_readings
        .extend(returns.map(|_| answer!("Rows with one name are one episode", returning: Returning::Gather)));
    draft
        .other_readings
        .extend(cut_by.into_iter().filter(|(role, _)| !roles[*role].is_empty()).map(|(_, answer)| answer));
    let lacking = [(draft.actions.is_empty(), "actions"), (!has_episodes, "episodes")];
    let lacking: Vec<&str> = lacking.into_iter().filter_map(|(lacks, role)| lacks.then_some(role)).collect();
    if !lacking.is_empty() && !draft.unused_columns.is_empty() {
        context.notes.push(format!(
            "The log is read without {}. Columns left out: {}.",
            lacking.join(" or "),
            listed(&draft.unused_columns)
        ));
    }
    Ok(draft)
}
