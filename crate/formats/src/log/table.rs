//! Logs as tables: a header, and then a step in each row.

use super::bins::{Binning, spreadsheet_number};
use super::column::{ACTION, Column, OBSERVATION, case_fault};
use super::layout::{Layout, Rows, same_name};
use super::{Case, Columns, Reading, Schema, no_steps, strings};
use crate::fault::{Decision, FormatError, fault, listed, quoted};
use crate::limits;
use crate::look_alike::skeleton;
use crate::text::line_at;
use serde::Serialize;

const ROLES: [&str; 4] = ["observation", "action", "episode", "reward"];
const PREVIEW_ROWS: usize = 8;

/// For each of [`ROLES`], something about its column.
type ByRole<Value> = [Option<Value>; 4];

fn chosen(reading: &Reading) -> ByRole<&str> {
    [&reading.observation, &reading.action, &reading.episode, &reading.reward].map(Option::as_deref)
}

struct Table {
    layout: Layout,
    names: Vec<String>,
}

impl Table {
    fn find(text: &str, chosen: ByRole<&str>, earlier: ByRole<&str>) -> Result<Self, FormatError> {
        let wanted = chosen.into_iter().chain(earlier).flatten().chain(ROLES).filter(|name| !name.is_empty());
        let Some(layout) = Layout::find(text, &wanted.collect::<Vec<_>>()) else {
            // The first row may only look empty, because it is too long to be searched.
            Rows::new(text, b',').advance()?;
            return Err(no_steps());
        };
        limits::COLUMNS.check_so_far(layout.header.len())?;
        // Only a part of a very long header has been searched.
        layout.rows(text)?;
        Ok(Self { names: layout.names(), layout })
    }

    fn missing(&self, name: &str) -> FormatError {
        fault!(
            "There is no column {}. The header, which must be above the steps, has {}.",
            quoted(name),
            listed(&self.names)
        )
        .offering(Decision::Columns)
    }

    /// A name spelled exactly as in the header settles a tie between letter cases.
    fn place_of(&self, name: &str, typed: bool) -> Result<Option<usize>, FormatError> {
        let mut places: Vec<usize> =
            (0..self.names.len()).filter(|&place| same_name(&self.names[place], name)).collect();
        if typed && places.iter().any(|&place| self.names[place] == name) {
            places.retain(|&place| self.names[place] == name);
        }
        match places[..] {
            [first, second, ..] => Err(fault!(
                "Columns {} and {} are both called {}. Rename one of them.",
                first + 1,
                second + 1,
                quoted(name)
            )),
            _ => Ok(places.first().copied()),
        }
    }

    /// The column that the user chose, or else the one that the model's own log had, or else the usual one.
    fn place(
        &self,
        role: usize,
        chosen: ByRole<&str>,
        earlier: ByRole<&str>,
    ) -> Result<Option<usize>, FormatError> {
        match (chosen[role], earlier[role]) {
            (Some(""), _) | (None, Some("")) => Ok(None),
            (Some(name), _) => self.place_of(name, true)?.map(Some).ok_or_else(|| self.missing(name)),
            (None, Some(name)) if self.place_of(name, true)?.is_some() => self.place_of(name, true),
            _ if chosen.iter().flatten().any(|name| same_name(name, ROLES[role])) => Ok(None),
            _ => self.place_of(ROLES[role], false),
        }
    }

    /// The header again, as in files that were joined, or the rule or fence of a table in Markdown.
    fn is_furniture(&self, rows: &Rows, is_first: bool) -> bool {
        let header = &self.layout.header;
        let is_rule =
            |cell: &str| cell.is_empty() || cell.len() > 2 && cell.bytes().all(|byte| b"-:=".contains(&byte));
        let repeats = header.iter().enumerate().all(|(place, name)| rows.cell(place) == name);
        rows.cell(0) == "```"
            || repeats && (header.len() > 1 || same_name(&header[0], ROLES[0]))
            || is_first && header.len() > 1 && (0..rows.width()).all(|place| is_rule(rows.cell(place)))
    }

    fn check_shape(&self, rows: &Rows) -> Result<(), FormatError> {
        if rows.has_open_quote() {
            return Err(fault!("A quote opens here and is never closed."));
        }
        match (self.names.len()..rows.width()).rfind(|&place| !rows.cell(place).is_empty()) {
            Some(last) => Err(fault!(
                "This row has {} cells, and the header has {}. Name every column, and put quotes around a label that holds the separator.",
                last + 1,
                self.names.len()
            )),
            None => Ok(()),
        }
    }

    fn cell<'row>(&self, rows: &'row Rows, place: usize) -> Result<&'row str, FormatError> {
        let cell = rows.cell(place);
        if cell.is_empty() {
            return Err(fault!(
                "The cell in column {} is empty. Fill it in, since dropping the row would join two steps that were not adjacent.",
                quoted(&self.names[place])
            ));
        }
        Ok(cell)
    }

    fn reward(&self, cell: &str) -> Result<f64, FormatError> {
        spreadsheet_number(cell, self.layout.separator).ok_or_else(|| {
            fault!("The reward {} is not a plain number. Correct it, or use no reward column.", quoted(cell))
                .offering(Decision::Columns)
        })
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
struct Episodes {
    starts: Vec<(usize, String)>,
    offset: usize,
}

impl Episodes {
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
                return Err(case_fault(text, "episode", (current, self.offset), (name, offset)));
            }
            _ => self.starts.push((step, name.into())),
        }
        self.offset = offset;
        Ok(())
    }
}

pub(super) fn read(text: &str, reading: &Reading, schema: Option<&Schema>) -> Result<Columns, FormatError> {
    let (chosen, earlier) =
        (chosen(reading), schema.map(|earlier| chosen(&earlier.reading)).unwrap_or_default());
    let table = Table::find(text, chosen, earlier)?;
    let place = |role| table.place(role, chosen, earlier);
    let places @ [observation, action, episode, reward] = [place(0)?, place(1)?, place(2)?, place(3)?];
    let needed =
        |role: usize| table.missing(earlier[role].filter(|name| !name.is_empty()).unwrap_or(ROLES[role]));
    let observation = observation.ok_or_else(|| needed(0))?;
    if reading.observe_rewards && reward.is_none() {
        return Err(needed(3));
    }

    let column = |role, bins, edges| Column::new(text, table.layout.separator, role, binning(bins, edges));
    let mut observations = column(OBSERVATION, reading.bins, schema.map(|earlier| &earlier.edges));
    let mut actions = column(ACTION, reading.action_bins, schema.map(|earlier| &earlier.action_edges));
    let (mut episodes, mut rewards, mut rows) = (Episodes::default(), Vec::new(), table.layout.rows(text)?);
    while rows.advance()? {
        let (step, offset) = (observations.steps(), rows.offset());
        if table.is_furniture(&rows, step == 0) {
            continue;
        }
        let here = |why: FormatError| why.at(line_at(text, offset));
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
        return Err(no_steps());
    }
    let unused = table
        .layout
        .header
        .iter()
        .enumerate()
        .filter(|(place, name)| !name.is_empty() && !places.contains(&Some(*place)));
    Ok(Columns {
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
    pub names: Vec<String>,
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
    let table = Table::find(text, chosen, earlier).ok()?;
    let mut rows = table.layout.rows(text).ok()?;
    let shown = |rows: &Rows| {
        (0..table.names.len()).map(|place| rows.cell(place).chars().take(100).collect()).collect()
    };
    Some(Preview {
        rows: std::iter::from_fn(|| rows.advance().ok()?.then(|| shown(&rows))).take(PREVIEW_ROWS).collect(),
        places: [0, 1, 2, 3].map(|role| table.place(role, chosen, earlier).ok().flatten()),
        names: table.names,
    })
}
