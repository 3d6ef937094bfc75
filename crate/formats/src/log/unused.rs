//! Columns that have no role, and what their names and cells suggest that they are.

use super::missing::is_blank_or_mark;
use super::names;
use super::order::Order;
use super::roles::Roles;
use super::spellings::hash;
use super::table::Table;
use super::time::{self, Moment, NO_MOMENT, TimeColumn, TimeKind};
use crate::delimited::RowReader;
use foldhash::{HashMap, HashSet};
use std::cell::LazyCell;

/// So many columns are watched, those with telling names first, and so many of them as times.
const COLUMNS_WATCHED: usize = 32;
const TIMES_WATCHED: usize = 8;
/// The texts of a column are kept while it has no more different ones than this.
const FEW_VALUES: usize = 20;
/// With fewer rows, the cells of a column say too little.
const LEAST_ROWS_TO_JUDGE: usize = 7;
/// The seconds from 1970 to 2001 and to 2039.
const UNIX_SECONDS: std::ops::Range<f64> = 1e9..2.2e9;

pub struct UnusedColumn {
    place: usize,
    pub name: String,
    header: String,
    /// By row.
    pub hashes: Vec<u32>,
    /// Its different cells with their hashes, unless they are many.
    values: Option<Vec<(u32, String)>>,
    has_blanks: bool,
    /// An empty cell continues the one above, as it would if the column named the episodes.
    continues: bool,
    pub times: Option<TimeColumn>,
}

/// Whether the first cells of a column could be times or a counter.
fn may_be_times(table: &Table, place: usize) -> bool {
    let cells: Vec<&str> = table.cells(place).filter(|cell| !is_blank_or_mark(cell)).collect();
    let mut column = TimeColumn::new(table.separator);
    let is_timed = cells.iter().filter(|cell| column.push(cell)).count() * 2 > cells.len();
    let moments = &column.readings[0].1;
    let is_whole_or_large =
        |&moment: &Moment| time::value(moment).fract() == 0.0 || time::value(moment) >= UNIX_SECONDS.start;
    let falls = moments.windows(2).filter(|pair| pair[1] <= pair[0]).count() * 5 > moments.len() * 3;
    is_timed
        && match column.kind {
            _ if names::is_clock(&table.names[place]) => true,
            Some(TimeKind::Number) => {
                (falls || moments.iter().all(is_whole_or_large))
                    && cells.iter().any(|cell| !["0", "1"].contains(cell))
            }
            kind => matches!(
                kind,
                Some(TimeKind::Date | TimeKind::TimeOfDay { .. } | TimeKind::Digits { is_sure: true, .. })
            ),
        }
}

/// Whether the first column has a new name now and then, from the first row on, and is empty between.
fn is_merged(table: &Table, place: usize) -> bool {
    let names: Vec<&str> = table.cells(place).collect();
    place == 0
        && names.len() * 3 <= table.sample.len()
        && table.sample.first().is_some_and(|row| !row[0].is_empty())
        && names.iter().collect::<HashSet<_>>().len() == names.len()
}

impl UnusedColumn {
    pub fn worth_watching(table: &Table, roles: &Roles) -> Vec<Self> {
        let is_telling = |&place: &usize| {
            [names::is_subject, names::is_clock, names::is_end_flag, names::is_start_flag, names::is_action]
                .iter()
                .any(|is| is(&table.names[place]))
        };
        let (telling, others): (Vec<usize>, Vec<usize>) = roles.unused(table).partition(is_telling);
        let mut timed = 0;
        let watch = |place: usize| {
            let is_timed = timed < TIMES_WATCHED && may_be_times(table, place);
            timed += usize::from(is_timed);
            let header = if table.has_header { table.names[place].clone() } else { "?".into() };
            Self {
                place,
                name: table.name(place),
                continues: names::is_subject(&header) || names::is_period(&header) || is_merged(table, place),
                header,
                hashes: Vec::new(),
                values: Some(Vec::new()),
                has_blanks: false,
                times: is_timed.then(|| TimeColumn::new(table.separator)),
            }
        };
        let mut columns: Vec<Option<Self>> = Vec::from_iter((0..table.names.len()).map(|_| None));
        for column in telling.into_iter().chain(others).take(COLUMNS_WATCHED).map(watch) {
            let place = column.place;
            columns[place] = Some(column);
        }
        columns.into_iter().flatten().collect()
    }

    #[inline]
    pub fn push(&mut self, row: &RowReader) {
        let cell = row.cell(self.place);
        if let Some(times) = &mut self.times
            && (cell.is_empty() || !times.push(cell))
        {
            times.push_moment(NO_MOMENT);
        }
        self.has_blanks |= cell.is_empty() && !self.continues;
        if let Some(&above) = self.hashes.last().filter(|_| cell.is_empty() && self.continues) {
            return self.hashes.push(above);
        }
        let hash = hash(cell);
        self.hashes.push(hash);
        if let Some(values) =
            self.values.as_mut().filter(|values| values.iter().all(|(other, _)| *other != hash))
        {
            values.push((hash, cell.chars().take(100).collect()));
            self.values.take_if(|values| values.len() > FEW_VALUES);
        }
    }

    pub fn changes(&self, (before, row): (usize, usize)) -> bool {
        self.hashes[before] != self.hashes[row]
    }

    /// How many different cells it has.
    pub fn kinds(&self) -> usize {
        self.values.as_ref().map_or_else(|| self.hashes.iter().collect::<HashSet<_>>().len(), Vec::len)
    }

    /// How many runs of equal cells it has, in the file's order.
    pub fn runs(&self) -> usize {
        self.hashes.chunk_by(PartialEq::eq).count()
    }

    pub fn is_dates(&self) -> bool {
        self.times.as_ref().is_some_and(|times| {
            matches!(times.kind, Some(TimeKind::Date | TimeKind::TimeOfDay { .. } | TimeKind::Digits { .. }))
        })
    }

    /// By its name, or where nothing else cuts the log, by lying in blocks that never return or by taking turns.
    pub fn looks_like_subject(&self, is_uncut: bool) -> bool {
        // Counting the kinds hashes every row, and most columns are ruled out without it.
        let (rows, runs, kinds) = (self.hashes.len(), self.runs(), LazyCell::new(|| self.kinds()));
        let lies_in_blocks = runs * 3 <= rows;
        if names::is_period(&self.header) {
            // The day of the month only counts time.
            return lies_in_blocks && (is_uncut || !self.is_dates() && runs > *kinds || runs * 10 <= rows);
        } else if names::is_subject(&self.header) {
            return *kinds * 10 <= rows * 9
                && (is_uncut || lies_in_blocks || names::is_known_subject(&self.header));
        }
        let takes_turns = || {
            let repeats = self
                .hashes
                .iter()
                .zip(&self.hashes[*kinds..])
                .filter(|(earlier, later)| earlier == later)
                .count();
            runs == rows
                && repeats >= LEAST_ROWS_TO_JUDGE.max(2 * *kinds)
                && repeats * 10 >= (rows - *kinds) * 9
                && self.start_value().is_none()
        };
        is_uncut
            && !self.has_blanks
            && !names::is_clock(&self.header)
            && !names::is_action(&self.header)
            && !self.is_dates()
            && !self.is_flag()
            && (lies_in_blocks && runs == *kinds || takes_turns())
    }

    fn is_flag(&self) -> bool {
        let is_word = |text: &str| names::truth(text).is_some() && text.len() > 2;
        self.values.as_ref().is_some_and(|values| values.iter().all(|(_, text)| is_word(text)))
    }

    /// The hashes of its true cells, if it is a flag that is ever set.
    fn set_hashes(&self) -> Option<Vec<u32>> {
        let truths =
            self.values.as_ref()?.iter().map(|(hash, text)| Some(names::truth(text)?.then_some(*hash)));
        let set: Vec<u32> = truths.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
        (!set.is_empty()).then_some(set)
    }

    /// Whether it is named as one, and is set on a row that is not the first of its episode.
    pub fn looks_like_start_flag(&self, order: &Order) -> bool {
        let set = names::is_start_flag(&self.header).then(|| self.set_hashes()).flatten();
        set.is_some_and(|set| order.pairs().any(|(_, row)| set.contains(&self.hashes[row])))
    }

    /// Whether it is set on a row that is not the last of its episode. A name that says nothing needs flags that
    /// are rare, and that end the log.
    pub fn looks_like_end_flag(&self, order: &Order, is_uncut: bool) -> bool {
        let Some(set) = self.set_hashes() else { return false };
        let is_set = |row: usize| set.contains(&self.hashes[row]);
        let inside = order.pairs().filter(|&(before, _)| is_set(before)).count();
        inside > 0
            && (names::is_end_flag(&self.header)
                || is_uncut
                    && inside * 5 < order.rows.len()
                    && order.rows.last().is_some_and(|&last| is_set(last as usize))
                    && !order.pairs().any(|(before, row)| is_set(before) && is_set(row)))
    }

    /// The value of a column such as an ethogram's, which has a row for the start of each event and one for its end.
    pub fn start_value(&self) -> Option<&str> {
        let find = |words: &[&str]| {
            let values = self.values.iter().flatten().map(|(_, text)| text.as_str());
            values.into_iter().find(|text| words.iter().any(|word| word.eq_ignore_ascii_case(text)))
        };
        find(&["stop", "end", "complete"])
            .and(find(&["start", "begin"]))
            .filter(|_| self.kinds() <= 4 && self.runs() * 4 > self.hashes.len())
    }

    pub fn is_named_action(&self) -> bool {
        names::is_action(&self.header) && self.kinds() > 1
    }

    /// Whether it has a few values that change often.
    pub fn changes_among_few(&self) -> bool {
        self.values.is_some()
            && !self.has_blanks
            && self.kinds() > 1
            && self.kinds() * 2 <= self.hashes.len()
            && self.runs() * 10 >= self.hashes.len()
    }

    /// Whether it has a few values that change often, and that tell something of the observation without merely
    /// restating it. The test is Pearson's chi-squared, at far beyond chance.
    pub fn may_be_action(&self, observations: &[u32]) -> bool {
        if !self.changes_among_few() || names::is_clock(&self.header) || names::is_state(&self.header) {
            return false;
        }
        let mut counts: [HashMap<(u32, u32), f64>; 3] = Default::default();
        for (&own, &seen) in self.hashes.iter().zip(observations).take(100_000) {
            counts
                .iter_mut()
                .zip([(own, seen), (own, 0), (0, seen)])
                .for_each(|(counts, key)| *counts.entry(key).or_default() += 1.0);
        }
        let [both, own, seen] = &counts;
        let ratio = |(&(left, right), count): (&(u32, u32), &f64)| {
            count * count / (own[&(left, 0)] * seen[&(0, right)])
        };
        let statistic = own.values().sum::<f64>() * (both.iter().map(ratio).sum::<f64>() - 1.0);
        let freedom = (own.len().saturating_sub(1) * seen.len().saturating_sub(1)) as f64;
        both.len() > own.len().max(seen.len()) && statistic > freedom + 5.0 * (2.0 * freedom).sqrt() + 5.0
    }

    pub fn is_named_clock(&self) -> bool {
        names::is_clock(&self.header)
    }

    /// Whether its order shows that of the steps, and not just that in which the rows were saved.
    pub fn vouches_for_order(&self) -> bool {
        self.is_named_clock() && !names::is_index(&self.header)
    }

    /// Whether it holds the observation of the row after, wherever that differs from its own row's.
    pub fn is_next_of(&self, observations: &[u32], order: &Order) -> bool {
        let changes = || order.pairs().filter(|&(before, row)| observations[before] != observations[row]);
        let matches = changes().filter(|&(before, row)| self.hashes[before] == observations[row]).count();
        matches >= LEAST_ROWS_TO_JUDGE && matches * 10 >= changes().count() * 9
    }

    /// Whether it starts again whenever a longer unit of time moves on.
    pub fn is_cyclic(&self) -> bool {
        names::is_cycle(&self.header) || self.times.as_ref().is_some_and(TimeColumn::is_time_of_day)
    }

    /// Its moments, if it looks like a time or a counter: by its name, by holding dates, by counting up in ones, by
    /// only falling, or by numbering the rows of each episode in some order.
    pub fn clock(&self, order: &Order) -> Option<&[Moment]> {
        let readings = self.times.as_ref()?.readings.iter().map(|(_, moments)| &moments[..]);
        // Where dates can be read in two ways, the likelier is that in which they go forwards.
        let is_ambiguous = self.is_dates() && readings.len() > 1;
        let moments = readings
            .min_by_key(|moments| if is_ambiguous { order.backward_pairs(moments).len() } else { 0 })?;
        if self.times.as_ref().is_some_and(|times| !times.is_sure()) {
            return (order.backward_pairs(moments).len() * 4 > moments.len()).then_some(moments);
        } else if self.is_named_clock() || self.is_dates() {
            return Some(moments);
        }
        let value = |row: usize| time::value(moments[row]);
        let (mut pairs, mut ones, mut falls, mut rises) = (0, 0, 0, 0);
        for change in order.pairs().map(|(before, row)| value(row) - value(before)) {
            pairs += 1;
            (ones, falls, rises) = (
                ones + usize::from(change == 1.0),
                falls + usize::from(change < 0.0),
                rises + usize::from(change > 0.0),
            );
        }
        let is_unix =
            |row: usize| [1.0, 1e3, 1e6, 1e9].iter().any(|unit| UNIX_SECONDS.contains(&(value(row) / unit)));
        let numbers_rows = |rows: &[u32]| {
            let mut is_taken = vec![false; rows.len() + 1];
            let least = rows.iter().map(|&row| value(row as usize)).fold(f64::INFINITY, f64::min);
            rows.iter().all(|&row| {
                let place = value(row as usize) - least;
                place.fract() == 0.0
                    && is_taken.get_mut(place as usize).is_some_and(|taken| !std::mem::replace(taken, true))
            })
        };
        let is_clock = ones * 5 >= pairs * 4 && self.kinds() > 7
            || rises * 10 <= pairs && falls * 10 >= pairs * 9 && !names::is_quantity(&self.header)
            || (0..moments.len()).all(is_unix)
            || order.episodes().all(numbers_rows);
        (pairs >= LEAST_ROWS_TO_JUDGE && is_clock).then_some(moments)
    }
}
