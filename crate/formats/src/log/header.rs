//! Finds a log's table: its separator, and its header if it has one.

use super::context::{Context, Lines};
use super::missing::is_blank_or_mark;
use super::question::answer;
use super::table::{Table, USUAL_NAMES, cell};
use super::time::TimeKind;
use super::{Layout, LogError, Reading, Topic, lists, names};
use crate::delimited::{RowReader, SEPARATORS, SheetLayout, has_any, is_among, is_even, same_name, sample};
use crate::error::{FormatError, listed, quoted};
use crate::limits;
use crate::text::{line_at, number};
use std::collections::HashSet;

/// With fewer rows, a first row unlike the others says little.
const LEAST_ROWS_TO_JUDGE: usize = 5;

/// NumPy writes the header as the last of the comments at the top. This starts the text there, or below it.
fn skip_comments(context: &mut Context) {
    let (text, mut start, mut offset) = (context.text, 0, 0);
    for line in text.split_inclusive(['\n', '\r']).take(1000) {
        match line
            .strip_prefix('#')
            .filter(|rest| rest.starts_with(|letter: char| letter == ' ' || letter.is_alphabetic()))
        {
            Some(_) if line.trim().eq_ignore_ascii_case("#N/A") => break,
            Some(rest) if context.reading.header == Some(false) && !rest.starts_with(' ') => break,
            Some(_) if context.reading.header == Some(false) => start = offset + line.len(),
            Some(rest) => start = offset + line.len() - rest.trim_start_matches(' ').len(),
            None if line.trim().is_empty() => {}
            None => break,
        }
        offset += line.len();
    }
    // Cutting between the two halves of a line ending would add a line.
    start += usize::from(text[..start].ends_with('\r') && text[start..].starts_with('\n'));
    (context.text, context.lines) = (&text[start..], Lines::After(line_at(&text[..start], start) - 1));
}

/// The names that a reading mentions, whole and in parts. A number is left out, since any row may hold it.
fn wanted_names(reading: &Reading) -> Vec<&str> {
    let roles = [
        &reading.observation,
        &reading.action,
        &reading.episode,
        &reading.reward,
        &reading.time,
        &reading.columns,
    ];
    let conditions =
        reading.r#where.iter().flatten().filter_map(|condition| Some(condition.split_once('=')?.0));
    let named = roles.into_iter().flatten().flat_map(|names| {
        let parts = names.split([',', ':']).filter(move |part| part != names && !reading.is_literal());
        parts.chain([names.as_str()])
    });
    named
        .chain(conditions)
        .chain(USUAL_NAMES)
        .filter(|name| !name.is_empty() && (reading.is_literal() || number(name).is_none()))
        .collect()
}

fn ask_about_header(text: String, context: &mut Context) {
    context.ask(
        Topic::Header,
        text,
        vec![answer!("It is data", header: false), answer!("It is a header", header: true)],
    );
}

impl<'file> Table<'file> {
    pub fn find(context: &mut Context<'file>) -> Result<Self, FormatError> {
        if !context.reading.is_literal() {
            skip_comments(context);
        }
        let (text, reading) = (context.text, &context.reading);
        // The first row may only look empty, because it is too long to be searched.
        RowReader::new(text, b',').advance()?;
        let table = match reading.header {
            Some(false) => Self::without_header(text, reading),
            _ => Self::with_header(text, reading)?,
        };
        limits::COLUMNS.check_so_far(table.names.len())?;
        context.tell(if table.has_header { 0 } else { table.above }, "row", "Left out as a title");
        if let [first, others @ ..] = &table.sample[..]
            && !table.has_header
            && context.chosen.header.is_none()
            && others.len() >= LEAST_ROWS_TO_JUDGE
            && first
                .iter()
                .all(|name| number(name).is_none() && !others.iter().flatten().any(|cell| cell == name))
        {
            let text = format!(
                "The model's own log had no header, but this first row ({}) is unlike the others. Is it a header?",
                listed(first)
            );
            ask_about_header(text, context);
        }
        Ok(if table.has_header && !context.reading.is_literal() { table.checked(context) } else { table })
    }

    fn without_header(text: &'file str, reading: &Reading) -> Self {
        let splits = |(separator, rows): &(u8, Vec<Vec<String>>)| match separator {
            b' ' if reading.layout != Some(Layout::Wide) => is_even(rows),
            _ => rows.iter().filter(|row| row.len() > 1).count() * 2 > rows.len(),
        };
        let tried = |separator| (separator, sample(text, separator));
        // A decimal comma splits rows too, but another separator is never there by chance.
        let (separator, mut sample) =
            b"\t;".iter().chain(&SEPARATORS).copied().map(tried).find(splits).unwrap_or_else(|| tried(b','));
        // A title is a lone cell that comes nowhere else.
        let is_title = |row: &&Vec<String>| {
            row.iter().skip(1).all(String::is_empty)
                && sample.iter().flatten().filter(|cell| **cell == row[0]).count() == 1
        };
        let is_table = sample.iter().filter(|row| row.iter().skip(1).any(|cell| !cell.is_empty())).count()
            * 10
            > sample.len() * 5;
        let above =
            sample.iter().take_while(|row| row[0].starts_with("```") || is_table && is_title(row)).count();
        sample.drain(..above);
        let rows = if reading.layout == Some(Layout::Wide) { sample.len() } else { 1 };
        let width = sample.iter().take(rows).map(Vec::len).max().unwrap_or(1);
        let names = (1..=width).map(|number| number.to_string()).collect();
        Self {
            text,
            separator,
            names,
            has_header: false,
            above,
            repeated: None,
            grid: None,
            is_ragged: false,
            is_literal: false,
            sample,
        }
    }

    fn with_header(text: &'file str, reading: &Reading) -> Result<Self, FormatError> {
        let wanted = wanted_names(reading);
        let layout = SheetLayout::find(text, &wanted).ok_or(LogError::NoSteps)?;
        let layout = if reading.is_literal() { layout } else { layout.reconsidered(text, &wanted) };
        let SheetLayout { separator, header: names, above } = layout;
        let repeated = (!reading.is_literal() || names.len() > 1 || same_name(&names[0], USUAL_NAMES[0]))
            .then(|| names.clone());
        let mut title = sample(text, separator);
        let sample = title.split_off(title.len().min(above + 1));
        let is_data = |row: &&Vec<String>| {
            let recurs = |place: usize| {
                !row[place].is_empty() && sample.iter().any(|other| cell(other, place) == row[place])
            };
            row.len() == names.len() && (0..row.len()).filter(|&place| recurs(place)).count() * 2 > row.len()
        };
        // Sorting a file moves its header down among the steps.
        let has_observations = has_any(&names, &USUAL_NAMES[..1]);
        if has_observations && !reading.is_literal() && title.iter().take(above).filter(is_data).count() > 1 {
            return Err(LogError::StepsAboveHeader(above).into());
        }
        Ok(Self {
            text,
            separator,
            names,
            has_header: true,
            above: above + 1,
            repeated,
            grid: None,
            is_ragged: false,
            is_literal: reading.is_literal(),
            sample,
        })
    }

    /// Asks about a header that looks like data, and makes room for row names.
    fn checked(mut self, context: &mut Context) -> Self {
        // NumPy's mark may have been quoted, or put below a title.
        for name in self.names.iter_mut().filter(|name| name.starts_with("# ")) {
            name.drain(..2);
        }
        // Its header is free text, which may have commas though the rows have spaces.
        for name in self.names.iter_mut().filter(|_| self.separator == b' ') {
            name.truncate(name.trim_end_matches(',').len());
        }
        if self.sample.len() > 1 && self.has_row_names(context) {
            self.names.insert(0, String::new());
        }
        // “reward” alone may well be a label.
        let is_here = USUAL_NAMES.map(|usual| has_any(&self.names, &[usual]));
        if is_here.iter().filter(|&&is_here| is_here).count() > usize::from(!is_here[0]) {
            return self;
        }
        let others = || self.sample.iter().filter(|row| **row != self.names || row.len() == 1);
        let is_wide = context.reading.layout == Some(Layout::Wide) || context.reading.columns.is_some();
        let anywhere: HashSet<&String> = others().flatten().filter(|_| is_wide).collect();
        let kind = |text: &str| {
            TimeKind::of(text, self.separator)
                .filter(|kind| !matches!(kind, TimeKind::Counter(..) | TimeKind::Digits { .. }))
        };
        let is_like_its_cells = |&(place, name): &(usize, &String)| {
            let own = kind(name);
            anywhere.contains(name)
                || others().any(|row| cell(row, place) == name)
                || own.is_some()
                    && others().filter(|row| kind(cell(row, place)) == own).count() * 2 > self.sample.len()
        };
        let heads_numbers = |(place, name): (usize, &String)| {
            name.starts_with(char::is_alphabetic)
                && !is_blank_or_mark(name)
                && kind(name).is_none()
                && self.sample.len() > 1
                && self.sample.iter().all(|row| number(cell(row, place)).is_some())
        };
        if self.names.iter().enumerate().any(heads_numbers) {
            return self;
        }
        let named = || self.names.iter().enumerate().filter(|(_, name)| !name.is_empty());
        let alike = named().filter(is_like_its_cells).count();
        let recurs = (self.sample.len() - others().count()) * 20 > self.sample.len();
        if alike * 2 >= named().count() && alike > 0 {
            self.repeated = None;
        } else if !recurs {
            return self;
        }
        let reading = &context.reading;
        let is_named = reading.observation.as_ref().is_some_and(|name| has_any(&self.names, &[name]));
        // Lines of words are asked about their layout instead.
        let has_no_roles =
            reading.observation.is_none() && reading.layout.is_none() && reading.columns.is_none();
        let is_text = || {
            !self.is_regular()
                || self.names.len() == 1
                    && lists::way_to_split(&self.cells(0).collect::<Vec<_>>(), true).is_some()
        };
        if reading.header.is_some() || has_no_roles && reading.step_separator.is_none() && is_text() {
            return self;
        }
        ask_about_header(
            format!("The first row ({}) looks like the rows below it. Is it a header?", listed(&self.names)),
            context,
        );
        // The other questions are asked of the likelier table.
        if is_named { self } else { Self::without_header(self.text, &context.reading) }
    }

    /// R writes a name before each row, and no cell for it in the header. A separator at the end of each row gives
    /// the same counts, so a last cell that is always empty needs a closer look.
    fn has_row_names(&self, context: &mut Context) -> bool {
        let (width, rows) = (self.names.len(), || self.sample.iter().filter(|row| **row != self.names));
        let first_cells: HashSet<&str> = rows().map(|row| cell(row, 0)).collect();
        if let Some(answer) = context.reading.row_names {
            return answer;
        } else if rows().any(|row| row.len() != width + 1) || first_cells.len() < rows().count() {
            return false;
        }
        let is_whole = |name: &&str| number(name).is_some_and(|value| value.fract() == 0.0);
        let (are_whole, are_words) =
            (first_cells.iter().all(is_whole), first_cells.iter().all(|name| number(name).is_none()));
        // Labels and episodes recur, and these cells do not.
        let cannot_be_first = is_among(&self.names[0], &USUAL_NAMES);
        if rows().any(|row| !row[width].is_empty()) {
            let fits_second = !names::is_clock(&self.names[0])
                || TimeKind::of(&self.sample[0][1], self.separator).is_some();
            if width == 1 && self.separator == b',' {
                // It could as well be a decimal comma.
                return rows().zip(1..).all(|(row, number)| row[0] == number.to_string());
            } else if are_whole && fits_second || are_words && cannot_be_first {
                return true;
            }
        } else if is_among(&self.names[width - 1], &wanted_names(&context.reading))
            || !are_whole && !cannot_be_first
        {
            return false;
        } else if cannot_be_first && (are_whole || rows().count() >= LEAST_ROWS_TO_JUDGE) {
            return true;
        }
        let text = format!(
            "Each row has one cell more than the header. Does the first cell belong to the column {}?",
            quoted(&self.names[0])
        );
        let answers =
            vec![answer!("It does", row_names: false), answer!("It is the row's name", row_names: true)];
        context.ask(Topic::RowNames, text, answers);
        false
    }
}
