//! Logs as tables: a header, and then a step in each row.

use super::bins::Binning;
use super::column::{ColumnRole, LabelColumn, look_alike_error};
use super::{Case, LogError, ParsedLog, Reading, Schema, strings};
use crate::delimited::{RowReader, SheetLayout, same_name};
use crate::error::FormatError;
use crate::limits;
use crate::look_alike::{composed, skeleton};
use crate::text::{TextError, locate, spreadsheet_number};
use serde::Serialize;

const ROLES: [&str; 4] = ["observation", "action", "episode", "reward"];
const PREVIEW_ROWS: usize = 8;

/// For each of [`ROLES`], something about its column.
type ByRole<Value> = [Option<Value>; 4];

fn chosen(reading: &Reading) -> ByRole<&str> {
    [&reading.observation, &reading.action, &reading.episode, &reading.reward].map(Option::as_deref)
}

struct LogTable {
    layout: SheetLayout,
    names: Vec<String>,
}

impl LogTable {
    fn find(text: &str, chosen: ByRole<&str>, earlier: ByRole<&str>) -> Result<Self, FormatError> {
        let wanted = chosen.into_iter().chain(earlier).flatten().chain(ROLES).filter(|name| !name.is_empty());
        let Some(layout) = SheetLayout::find(text, &wanted.collect::<Vec<_>>()) else {
            // The first row may only look empty, because it is too long to be searched.
            RowReader::new(text, b',').advance()?;
            return Err(LogError::NoSteps.into());
        };
        limits::COLUMNS.check_so_far(layout.header.len())?;
        // Only a part of a very long header has been searched.
        layout.rows(text)?;
        Ok(Self { names: layout.names(), layout })
    }

    fn missing(&self, name: &str) -> FormatError {
        LogError::NoColumn { name: name.into(), header: self.names.clone() }.into()
    }

    /// The column that the user chose, or else the one that the model's own log had, or else the usual one.
    fn place(
        &self,
        role: usize,
        chosen: ByRole<&str>,
        earlier: ByRole<&str>,
    ) -> Result<Option<usize>, FormatError> {
        let place_of = |name, typed| Ok::<_, FormatError>(self.layout.place_of(name, typed)?);
        match (chosen[role], earlier[role]) {
            (Some(""), _) | (None, Some("")) => Ok(None),
            (Some(name), _) => place_of(name, true)?.map(Some).ok_or_else(|| self.missing(name)),
            (None, Some(name)) if place_of(name, true)?.is_some() => place_of(name, true),
            _ if chosen.iter().flatten().any(|name| same_name(name, ROLES[role])) => Ok(None),
            _ => place_of(ROLES[role], false),
        }
    }

    /// The header again, as in files that were joined, or the rule or fence of a table in Markdown.
    fn is_markup_or_header(&self, rows: &RowReader, is_first: bool) -> bool {
        let header = &self.layout.header;
        let is_rule =
            |cell: &str| cell.is_empty() || cell.len() > 2 && cell.bytes().all(|byte| b"-:=".contains(&byte));
        rows.cell(0) == "```"
            || self.layout.is_header(rows) && (header.len() > 1 || same_name(&header[0], ROLES[0]))
            || is_first && header.len() > 1 && (0..rows.width()).all(|place| is_rule(rows.cell(place)))
    }

    fn check_shape(&self, rows: &RowReader) -> Result<(), FormatError> {
        if rows.has_open_quote() {
            return Err(TextError::OpenQuote.into());
        }
        match (self.names.len()..rows.width()).rfind(|&place| !rows.cell(place).is_empty()) {
            Some(last) => Err(LogError::TooManyCells { cells: last + 1, columns: self.names.len() }.into()),
            None => Ok(()),
        }
    }

    fn cell<'row>(&self, rows: &'row RowReader, place: usize) -> Result<&'row str, FormatError> {
        let cell = rows.cell(place);
        if cell.is_empty() {
            return Err(LogError::EmptyCell(self.names[place].clone()).into());
        }
        Ok(cell)
    }

    fn reward(&self, cell: &str) -> Result<f64, FormatError> {
        spreadsheet_number(cell, self.layout.separator).ok_or_else(|| LogError::BadReward(cell.into()).into())
    }
}

fn binning(bins: Option<usize>, earlier: Option<&Option<Vec<f64>>>) -> Binning {
    match (earlier, bins) {
        (Some(Some(edges)), _) => Binning::Edges(edges.clone()),
        (Some(None), _) | (_, Some(0)) => Binning::Never,
        (None, Some(count)) => Binning::Count(count),
        (None, None) => Binning::Undecided,
    }
}

/// The episodes so far, and where in the file the latest began.
#[derive(Default)]
struct EpisodeStarts {
    starts: Vec<(usize, String)>,
    offset: usize,
}

impl EpisodeStarts {
    fn note(
        &mut self,
        name: &str,
        step: usize,
        (text, offset): (&str, usize),
        case: Option<Case>,
    ) -> Result<(), FormatError> {
        let current = self.starts.last().map_or("", |(_, current)| current);
        match case {
            _ if current == name => return Ok(()),
            Some(Case::Merge) if skeleton(current) == skeleton(name) => return Ok(()),
            None if skeleton(current) == skeleton(name) => {
                if composed(current) == composed(name) {
                    return Ok(());
                }
                return Err(look_alike_error(text, "episode", (current, self.offset), (name, offset)));
            }
            _ => self.starts.push((step, name.into())),
        }
        self.offset = offset;
        Ok(())
    }
}

pub(super) fn read(text: &str, reading: &Reading, schema: Option<&Schema>) -> Result<ParsedLog, FormatError> {
    let (chosen, earlier) =
        (chosen(reading), schema.map(|earlier| chosen(&earlier.reading)).unwrap_or_default());
    let table = LogTable::find(text, chosen, earlier)?;
    let place = |role| table.place(role, chosen, earlier);
    let places @ [observation, action, episode, reward] = [place(0)?, place(1)?, place(2)?, place(3)?];
    let needed =
        |role: usize| table.missing(earlier[role].filter(|name| !name.is_empty()).unwrap_or(ROLES[role]));
    let observation = observation.ok_or_else(|| needed(0))?;
    if reading.observe_rewards && reward.is_none() {
        return Err(needed(3));
    }

    let column =
        |role, bins, edges| LabelColumn::new(text, table.layout.separator, role, binning(bins, edges));
    let mut observations =
        column(ColumnRole::Observation, reading.bins, schema.map(|earlier| &earlier.edges));
    let mut actions =
        column(ColumnRole::Action, reading.action_bins, schema.map(|earlier| &earlier.action_edges));
    let (mut episodes, mut rewards, mut rows) =
        (EpisodeStarts::default(), Vec::new(), table.layout.rows(text)?);
    while rows.advance()? {
        let (step, offset) = (observations.steps(), rows.offset());
        if table.is_markup_or_header(&rows, step == 0) {
            continue;
        }
        let here = |why: FormatError| locate(text, offset, why);
        let cell = |place| table.cell(&rows, place).map_err(here);
        table.check_shape(&rows).map_err(here)?;
        observations.push(cell(observation)?, offset)?;
        if let Some(place) = action {
            actions.push(cell(place)?, offset)?;
        }
        if let Some(place) = episode {
            episodes.note(cell(place)?, step, (text, offset), reading.case)?;
        }
        if let Some(place) = reward {
            rewards.push(table.reward(cell(place)?).map_err(here)?);
        }
    }
    if observations.steps() == 0 {
        return Err(LogError::NoSteps.into());
    }
    let unused = table
        .layout
        .header
        .iter()
        .enumerate()
        .filter(|(place, name)| !name.is_empty() && !places.contains(&Some(*place)));
    Ok(ParsedLog {
        observations: observations.finish(reading.case)?,
        actions: action.map(|_| actions.finish(reading.case)).transpose()?,
        rewards,
        episodes: episodes.starts,
        ignored: unused.map(|(_, name)| name.clone()).collect(),
        declares_labels: false,
    })
}

/// The top of a table, for choosing its columns.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Preview {
    /// The header's names.
    pub names: Vec<String>,
    /// The first rows, with long cells cut short.
    pub rows: Vec<Vec<String>>,
    /// The places of the observation, action, episode and reward columns.
    pub places: ByRole<usize>,
}

/// `None` for a log that is no table.
pub fn preview(text: &str, reading: &Reading) -> Option<Preview> {
    if reading.split.is_some() || strings::counts(text).is_some() || text.contains('\0') {
        return None;
    }
    let (chosen, earlier) = (chosen(reading), [None; 4]);
    let table = LogTable::find(text, chosen, earlier).ok()?;
    let mut rows = table.layout.rows(text).ok()?;
    let shown = |rows: &RowReader| {
        (0..table.names.len()).map(|place| rows.cell(place).chars().take(100).collect()).collect()
    };
    Some(Preview {
        rows: std::iter::from_fn(|| rows.advance().ok()?.then(|| shown(&rows))).take(PREVIEW_ROWS).collect(),
        places: [0, 1, 2, 3].map(|role| table.place(role, chosen, earlier).ok().flatten()),
        names: table.names,
    })
}
