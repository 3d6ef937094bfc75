//! A log's table: its separator, its header, its columns' names and its rows.

use super::context::{Context, Lines};
use super::question::answer;
use super::time::TimeKind;
use super::{Layout, LogError, Reading, Topic, lists, names};
use crate::delimited::{RowReader, SEPARATORS, SheetLayout, is_even, same_name, sample};
use crate::error::{FormatError, listed, quoted};
use crate::limits;
use crate::text::{TextError, line_at, number};
use std::collections::HashSet;

/// Columns of these names are found by themselves.
pub const USUAL_NAMES: [&str; 4] = ["observation", "action", "episode", "reward"];

pub struct Table<'file> {
    text: &'file str,
    pub separator: u8,
    /// Empty for a column that has none. Without a header they are numbers.
    pub names: Vec<String>,
    pub has_header: bool,
    /// How many rows come before the first of the data.
    above: usize,
    /// The row to pass over wherever it comes again, as in files that were joined.
    repeated: Option<Vec<String>>,
    /// Rows may end early, since the reader itself wrote them.
    is_ragged: bool,
    /// The first rows of the data.
    pub sample: Vec<Vec<String>>,
}

fn cell(row: &[String], place: usize) -> &str {
    row.get(place).map_or("", String::as_str)
}

/// NumPy writes the header as the last of the comments at the top. This starts the text there, or below it.
fn skip_comments(context: &mut Context) {
    let (text, mut start, mut offset) = (context.text, 0, 0);
    for line in text.split_inclusive(['\n', '\r']).take(1000) {
        match line
            .strip_prefix('#')
            .filter(|rest| rest.starts_with(|letter: char| letter == ' ' || letter.is_alphabetic()))
        {
            Some(_) if line.trim().eq_ignore_ascii_case("#N/A") => break,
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

/// The names that a reading mentions, whole and in parts.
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
    named.chain(conditions).chain(USUAL_NAMES).filter(|name| !name.is_empty()).collect()
}

impl<'file> Table<'file> {
    /// Rows of CSV that the reader made itself, with no header among them.
    pub fn of_records(text: &'file str, names: Vec<String>) -> Self {
        let sample = sample(text, b',');
        Self {
            text,
            separator: b',',
            names,
            has_header: true,
            above: 0,
            repeated: None,
            is_ragged: true,
            sample,
        }
    }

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
        Self { text, separator, names, has_header: false, above, repeated: None, is_ragged: false, sample }
    }

    fn with_header(text: &'file str, reading: &Reading) -> Result<Self, FormatError> {
        let wanted = wanted_names(reading);
        let layout = SheetLayout::find(text, &wanted).ok_or(LogError::NoSteps)?;
        let layout = if reading.is_literal() { layout } else { layout.reconsidered(text, &wanted) };
        let SheetLayout { separator, header: names, above } = layout;
        let repeated = (names.len() > 1 || same_name(&names[0], USUAL_NAMES[0])).then(|| names.clone());
        let mut title = sample(text, separator);
        let sample = title.split_off(title.len().min(above + 1));
        let is_data = |row: &&Vec<String>| {
            let recurs = |place: usize| {
                !row[place].is_empty() && sample.iter().any(|other| cell(other, place) == row[place])
            };
            row.len() == names.len() && (0..row.len()).filter(|&place| recurs(place)).count() * 2 > row.len()
        };
        // Sorting a file moves its header down among the steps.
        let has_observations = names.iter().any(|name| same_name(name, USUAL_NAMES[0]));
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
            is_ragged: false,
            sample,
        })
    }

    /// Asks about a header that looks like data, and makes room for row names.
    fn checked(mut self, context: &mut Context) -> Self {
        // NumPy's mark may have been quoted, or put below a title.
        for name in self.names.iter_mut().filter(|name| name.starts_with("# ")) {
            name.drain(..2);
        }
        if self.sample.len() > 1 && self.has_row_names(context) {
            self.names.insert(0, String::new());
        }
        // “reward” alone may well be a label.
        let is_here = |usual: &&&str| self.names.iter().any(|name| same_name(name, usual));
        if USUAL_NAMES.iter().filter(is_here).count() > usize::from(!is_here(&&USUAL_NAMES[0])) {
            return self;
        }
        let others = || self.sample.iter().filter(|row| **row != self.names || row.len() == 1);
        let is_like_its_cells = |&(place, name): &(usize, &String)| {
            let kind = |text: &str| {
                TimeKind::of(text, self.separator).filter(|kind| !matches!(kind, TimeKind::Counter(_)))
            };
            let own = kind(name);
            others().any(|row| cell(row, place) == name)
                || own.is_some()
                    && others().filter(|row| kind(cell(row, place)) == own).count() * 2 > self.sample.len()
        };
        let named = || self.names.iter().enumerate().filter(|(_, name)| !name.is_empty());
        let alike = named().filter(is_like_its_cells).count();
        let recurs = (self.sample.len() - others().count()) * 20 > self.sample.len();
        if alike * 2 >= named().count() && alike > 0 {
            self.repeated = None;
        } else if !recurs {
            return self;
        }
        let reading = &context.reading;
        let is_named = reading
            .observation
            .as_ref()
            .is_some_and(|name| self.names.iter().any(|own| same_name(own, name)));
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
        let text =
            format!("The first row ({}) looks like the rows below it. Is it a header?", listed(&self.names));
        context.ask(
            Topic::Header,
            text,
            vec![answer!("It is data", header: false), answer!("It is a header", header: true)],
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
        let are_numbers = first_cells.iter().all(|name| number(name).is_some());
        if rows().any(|row| !row[width].is_empty()) {
            // In a table of one column, it could as well be a decimal comma.
            return width > 1
                || self.separator != b','
                || rows().zip(1..).all(|(row, number)| row[0] == number.to_string());
        }
        let is_wanted = |name| wanted_names(&context.reading).iter().any(|wanted| same_name(name, wanted));
        if !are_numbers || is_wanted(&self.names[width - 1]) {
            return false;
        } else if USUAL_NAMES.iter().any(|usual| same_name(&self.names[0], usual)) {
            return true;
        }
        let text = format!(
            "Each row has one cell more than the header, and the last is empty. Does the first cell belong to the column {}?",
            quoted(&self.names[0])
        );
        let answers =
            vec![answer!("It does", row_names: false), answer!("It is the row's name", row_names: true)];
        context.ask(Topic::RowNames, text, answers);
        false
    }

    /// A name that finds this column and no other.
    pub fn name(&self, place: usize) -> String {
        let name = &self.names[place];
        let is_own = !name.is_empty() && self.names.iter().filter(|other| *other == name).count() == 1;
        if is_own { name.clone() } else { format!("column {}", place + 1) }
    }

    /// The column with a name, in any letter case. Where the user `typed` it, its exact spelling settles a tie, and
    /// it may be a number.
    pub fn place(&self, name: &str, typed: bool) -> Result<Option<usize>, TextError> {
        let found = SheetLayout::place_among(&self.names, name, typed)?;
        let uncommented = || SheetLayout::place_among(&self.names, name.strip_prefix('#')?, typed).ok()?;
        let numbered = || name.trim().trim_start_matches("column ").parse::<usize>().ok()?.checked_sub(1);
        Ok(found.or_else(uncommented).or_else(numbered).filter(|&place| place < self.names.len()))
    }

    /// The columns of a list of names, which may themselves hold commas. `None` if one is not there.
    pub fn places(&self, list: &str) -> Result<Option<Vec<usize>>, TextError> {
        let (mut rest, mut places) = (list, Vec::new());
        'names: while !rest.is_empty() {
            for end in [rest.len()].into_iter().chain(rest.rmatch_indices(',').map(|(end, _)| end)) {
                if let Some(place) = self.place(&rest[..end], true)? {
                    places.extend((!places.contains(&place)).then_some(place));
                    rest = rest.get(end + 1..).unwrap_or_default();
                    continue 'names;
                }
            }
            return Ok(None);
        }
        Ok(Some(places))
    }

    /// The cells of a column in the sample that hold something.
    pub fn cells(&self, place: usize) -> impl Iterator<Item = &str> {
        self.sample.iter().map(move |row| cell(row, place)).filter(|cell| !cell.is_empty())
    }

    /// Whether nearly all of its rows are as long as its header.
    pub fn is_regular(&self) -> bool {
        let even = self.sample.iter().filter(|row| row.len() == self.names.len() || self.is_ragged).count();
        even > 0 && even * 10 >= self.sample.len() * 9
    }

    /// Whether an empty line could be one of its rows.
    pub fn has_one_column(&self) -> bool {
        !self.is_ragged && self.names.iter().skip(1).all(String::is_empty)
    }

    /// The header again, or the rule or fence of a table in Markdown.
    #[inline]
    fn is_markup_or_header(&self, row: &RowReader, is_first: bool) -> bool {
        let is_rule =
            |cell: &str| cell.is_empty() || cell.len() > 2 && cell.bytes().all(|byte| b"-:=".contains(&byte));
        let first = row.cell(0);
        first == "```"
            || self.repeated.as_ref().is_some_and(|header| {
                first.trim_start_matches(['#', ' ']) == header[0].trim_start_matches(['#', ' '])
                    && header.iter().enumerate().skip(1).all(|(place, name)| row.cell(place) == name)
            })
            || is_first
                && self.has_header
                && !self.is_ragged
                && self.names.len() > 1
                && (0..row.width()).all(|place| is_rule(row.cell(place)))
    }

    #[inline]
    fn check_shape(&self, row: &RowReader, used: &[usize], is_open_ended: bool) -> Result<(), FormatError> {
        let columns = self.names.len();
        if row.has_open_quote() {
            return Err(TextError::OpenQuote.into());
        } else if row.width() == columns || self.is_ragged {
            return Ok(());
        } else if let Some(&place) = used.iter().filter(|&&place| place >= row.width()).min() {
            return Err(LogError::TooFewCells(self.name(place)).into());
        }
        // A comment that is not read may hold the separator.
        let ends_in_text = || !used.contains(&(columns - 1)) && names::is_free_text(&self.names[columns - 1]);
        match (columns..row.width()).rfind(|&place| !row.cell(place).is_empty()) {
            Some(last) if !is_open_ended && !ends_in_text() => {
                Err(LogError::TooManyCells { cells: last + 1, columns }.into())
            }
            _ => Ok(()),
        }
    }

    /// Visits each row of the data, which must reach to the `used` columns. Rows of an `open_ended` table may be
    /// longer than its first.
    pub fn each_row(
        &self,
        context: &Context,
        (used, is_open_ended): (&[usize], bool),
        mut visit: impl FnMut(&RowReader) -> Result<(), FormatError>,
    ) -> Result<(), FormatError> {
        let (mut row, mut count) = (RowReader::new(self.text, self.separator), 0);
        let is_lenient = context.is_shape_in_question();
        let relocate =
            |why: FormatError| FormatError { line: why.line.map(|line| context.line_in_file(line)), ..why };
        while row.advance().map_err(relocate)? {
            count += 1;
            if count <= self.above || self.is_markup_or_header(&row, count == self.above + 1) {
                continue;
            }
            match self.check_shape(&row, used, is_open_ended) {
                Err(_) if is_lenient => continue,
                shape => shape.and_then(|()| visit(&row)).map_err(|why| context.locate(row.offset(), why))?,
            }
        }
        Ok(())
    }
}
