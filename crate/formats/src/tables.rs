//! The tables of a model's predictions, scores, states and forecasts: as CSV, and as columns.

use crate::frame::{Cells, Part, names};
use crate::log::Recording;
use crate::sheet::{self, Decimal, text_cell};
use psr_core::domain::Symbol;
use psr_core::steps::episodes;

const SCORES_HEADER: [&str; 3] = ["episode", "steps", "log2_probability"];
const FORECASTS_HEADER: [&str; 3] = ["episode", "action", "ahead"];

/// A column for each observation, and a row for each step, in pieces.
pub fn predictions(
    observations: &[Symbol],
    rows: impl Iterator<Item = Vec<f64>>,
) -> impl Iterator<Item = String> {
    // zmij spells a probability as csv would, in less time.
    let (mut digits, mut cells) = (zmij::Buffer::new(), csv::ByteRecord::new());
    sheet::in_pieces(observations.iter().map(|symbol| &symbol.label), rows, move |row, table| {
        cells.clear();
        row.into_iter().for_each(|probability| cells.push_field(digits.format(probability).as_bytes()));
        table.push_spelled(&cells);
    })
}

/// A row for each episode: its name, its steps and its log probability.
pub fn scores<'names>(episodes: impl Iterator<Item = (&'names str, usize, f64)>) -> String {
    let rows =
        episodes.map(|(name, steps, log2_probability)| (text_cell(name), steps, Decimal(log2_probability)));
    sheet::table(SCORES_HEADER, rows)
}

/// The same, as columns.
pub fn score_columns<'names>(episodes: impl Iterator<Item = (&'names str, usize, f64)>) -> Vec<Part> {
    let (names, steps, logs): (Vec<_>, _, _) =
        episodes.map(|(name, steps, log)| (name, steps as i64, log)).collect();
    Part::columns(
        &SCORES_HEADER,
        [Cells::of_texts(names.into_iter()).typed(), Cells::Integers(steps), Cells::Numbers(logs)],
    )
}

/// The numbers of a figure. Each row has a name.
pub fn figure(header: &[String], rows: &[(String, Vec<f64>)]) -> String {
    sheet::table(header, rows.iter().map(|(name, numbers)| (text_cell(name), numbers)))
}

/// The same, as columns.
pub fn figure_columns(header: &[String], rows: &[(String, Vec<f64>)]) -> Vec<Part> {
    let mut parts = Part::columns(header, [Cells::of_texts(rows.iter().map(|(name, _)| &**name)).typed()]);
    let values = rows.iter().flat_map(|(_, numbers)| numbers).copied().collect();
    parts.extend(header.get(1..).map(|names| Part::Matrix { names: names.into(), values }));
    parts
}

/// The table of `psr states`.
pub struct StatesTable<'log> {
    /// The steps and the file's own columns.
    pub recording: &'log Recording,
    /// One for each number of a row.
    pub columns: Vec<String>,
}

/// The first columns of [`StatesTable`].
pub const STATES_HEADER: [&str; 5] = ["episode", "step", "action", "observation", "state"];

impl<'log> StatesTable<'log> {
    /// The file's identifying columns come last, but one that is called `step` takes the place of the count. Gives the
    /// header, and the places among the identifiers of that one and of the others.
    fn layout(&self) -> (Vec<String>, Option<usize>, Vec<usize>) {
        let named = || self.recording.identifiers.names().enumerate();
        let own_step = named().find(|(_, name)| *name == STATES_HEADER[1]).map(|(place, _)| place);
        let (mut places, mut header) =
            (Vec::new(), [&STATES_HEADER.map(String::from)[..], &self.columns].concat());
        for (place, name) in named().filter(|(_, name)| !STATES_HEADER[..2].contains(name)) {
            places.push(place);
            header.push(if header.iter().any(|taken| taken == name) {
                format!("column {name}")
            } else {
                name.into()
            });
        }
        (header, own_step, places)
    }

    /// The table of [`Self::write`], as columns. `values` has the numbers row by row, and `state_of` gives a row's state.
    pub fn to_columns(self, values: Vec<f64>, state_of: impl Fn(&[f64]) -> Option<usize>) -> Vec<Part> {
        let Recording { log, episode_names, identifiers, .. } = self.recording;
        let (header, own_step, places) = self.layout();
        let own =
            |place| Cells::of_texts((0..log.steps.len()).map(|step| identifiers.cell(place, step))).typed();
        let lengths: Vec<usize> = episodes(&log.steps).map(<[_]>::len).collect();
        let counts = || Cells::Integers(lengths.iter().flat_map(|&length| 1..length as i64 + 1).collect());
        let episode = Cells::of_texts(episode_names.iter().map(String::as_str)).typed().repeated(&lengths);
        let [actions, observations] = Cells::of_steps(&log.labels, &log.steps);
        let rows = values.chunks_exact(self.columns.len());
        let codes = rows.map(|row| state_of(row).map_or(-1, |state| state as i32)).collect();
        let state = Cells::Labels { labels: self.columns.clone(), codes }.typed();

        let mut parts = Part::columns(
            &header,
            [episode, own_step.map_or_else(counts, own), actions, observations, state],
        );
        parts.push(Part::Matrix { names: self.columns, values });
        parts.extend(Part::columns(&header[header.len() - places.len()..], places.into_iter().map(own)));
        parts
    }

    /// A row for each step, in pieces. `fill` writes the next step's numbers, and gives the place of its state, if it has
    /// one.
    pub fn write(self, mut fill: impl FnMut(&mut Vec<f64>) -> Option<usize>) -> impl Iterator<Item = String> {
        let Recording { log, episode_names, identifiers, .. } = self.recording;
        let (header, own_step, places) = self.layout();
        let cells =
            |symbols: &[Symbol]| symbols.iter().map(|symbol| text_cell(&symbol.label)).collect::<Vec<_>>();
        let (actions, observations) = (cells(&log.labels.actions), cells(&log.labels.observations));
        let states: Vec<String> = self.columns.iter().map(|name| text_cell(name)).collect();
        let (mut digits, mut row, mut numbers) = (zmij::Buffer::new(), csv::ByteRecord::new(), Vec::new());
        let (mut episode_names, mut episode, mut count) = (episode_names.iter(), String::new(), 0usize);
        sheet::in_pieces(header, log.steps.iter().enumerate(), move |(index, step), table| {
            if step.starts_episode {
                (episode, count) = (episode_names.next().map(|name| text_cell(name)).unwrap_or_default(), 0);
            }
            count += 1;
            let own = |place| text_cell(identifiers.cell(place, index));
            let state = fill(&mut numbers).map_or("", |state| &states[state]);
            let observation = observations.get(usize::from(step.pair.observation)).map_or("", String::as_str);
            let number = own_step.map_or_else(|| count.to_string(), own);
            row.clear();
            for cell in [&episode, &number, &actions[usize::from(step.pair.action)], observation, state] {
                row.push_field(cell.as_bytes());
            }
            numbers.iter().for_each(|&number| row.push_field(digits.format(number).as_bytes()));
            places.iter().for_each(|&place| row.push_field(own(place).as_bytes()));
            table.push_spelled(&row);
        })
    }
}

/// A row for each episode's name, action's label and number of steps ahead, with the chance of each observation. In pieces.
pub fn forecasts<'names>(
    observations: &[Symbol],
    rows: impl Iterator<Item = (&'names str, &'names str, usize, Vec<f64>)>,
) -> impl Iterator<Item = String> {
    let header = FORECASTS_HEADER.into_iter().chain(observations.iter().map(|symbol| &*symbol.label));
    sheet::in_pieces(header, rows, |(episode, action, ahead, chances), table| {
        table.push((text_cell(episode), text_cell(action), ahead, chances));
    })
}

/// The same, as columns.
pub fn forecast_columns<'names>(
    observations: &[Symbol],
    rows: impl Iterator<Item = (&'names str, &'names str, usize, Vec<f64>)>,
) -> Vec<Part> {
    let (mut episodes, mut actions, mut steps, mut values) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (episode, action, ahead, chances) in rows {
        episodes.push(episode);
        actions.push(action);
        steps.push(ahead as i64);
        values.extend(chances);
    }
    let [episodes, actions] = [episodes, actions].map(|texts| Cells::of_texts(texts.into_iter()));
    let mut parts = Part::columns(&FORECASTS_HEADER, [episodes.typed(), actions, Cells::Integers(steps)]);
    parts.push(Part::Matrix { names: names(observations), values });
    parts
}
