//! The cells that say whose a step is and when it was, kept so that a table of results can be joined to the file.

use super::names;
use super::roles::{Role, Roles};
use super::table::Table;
use crate::delimited::RowReader;
use foldhash::HashMap;

/// Besides those with a role, so many columns are kept for their names.
const MOST_BY_NAME: usize = 6;

/// One identifying column.
#[derive(Debug)]
struct IdColumn {
    name: String,
    place: usize,
    /// An empty cell continues the one above, as that of an episode does.
    names_episodes: bool,
    /// The cells one after another, each stored again only where it differs from the one above.
    text: String,
    /// By row.
    spans: Vec<[u32; 2]>,
}

impl IdColumn {
    fn cell(&self, [start, end]: [u32; 2]) -> &str {
        &self.text[start as usize..end as usize]
    }
}

/// The identifying columns of a table: those of the episode and the time, and any other whose name says so.
#[derive(Debug, Default)]
pub struct Identifiers {
    columns: Vec<IdColumn>,
    /// Each column's cell in the latest row, whether or not that was kept.
    latest: Vec<[u32; 2]>,
    /// By entry of the draft, and once that is finished, by step.
    rows: Vec<u32>,
}

/// Who each episode is of.
#[derive(Clone, Debug, PartialEq)]
pub struct Subjects {
    /// The column that says so.
    pub column: String,
    /// In the order in which they first appear.
    pub names: Vec<String>,
    /// By episode, as places in `names`.
    pub of_episode: Vec<usize>,
}

impl Identifiers {
    pub(super) fn new(table: &Table, roles: &Roles) -> Self {
        let is_telling = |&place: &usize| {
            let name = &table.names[place];
            names::is_subject(name) || roles.wide.is_none() && names::is_clock(name)
        };
        let by_role = [Role::Episode, Role::Time, Role::Restart]
            .into_iter()
            .flat_map(|role| roles[role].iter().copied());
        let mut columns = Vec::<IdColumn>::new();
        for place in by_role.chain(roles.unused(table).filter(is_telling).take(MOST_BY_NAME)) {
            if columns.iter().all(|column| column.place != place) {
                let name = table.names[place].clone();
                let names_episodes = roles[Role::Episode].contains(&place) || names::is_subject(&name);
                columns.push(IdColumn {
                    name,
                    place,
                    names_episodes,
                    text: String::new(),
                    spans: Vec::new(),
                });
            }
        }
        Self { latest: vec![[0; 2]; columns.len()], columns, rows: Vec::new() }
    }

    #[inline]
    pub(super) fn push(&mut self, row: &RowReader, is_kept: bool) {
        for (column, latest) in self.columns.iter_mut().zip(&mut self.latest) {
            let cell = row.cell(column.place);
            if cell != column.cell(*latest) && !(cell.is_empty() && column.names_episodes) {
                let start = column.text.len() as u32;
                column.text.push_str(cell);
                *latest = [start, column.text.len() as u32];
            }
            column.spans.extend(is_kept.then_some(*latest));
        }
    }

    /// Pushes the latest row so many more times, as an entry each.
    pub(super) fn repeat(&mut self, count: usize) {
        if let Some(&latest) = self.rows.last() {
            self.rows.extend(std::iter::repeat_n(latest, count));
        }
    }

    /// Says that the entries up to this count come from the latest row that was kept.
    #[inline]
    pub(super) fn cover(&mut self, entries: usize) {
        if let Some(column) = self.columns.first() {
            self.rows.resize(entries, column.spans.len().saturating_sub(1) as u32);
        }
    }

    /// `entries` are those of the steps.
    pub(super) fn by_step(mut self, entries: &[u32]) -> Self {
        self.rows = entries.iter().map_while(|&entry| self.rows.get(entry as usize).copied()).collect();
        self
    }

    /// The names of the columns.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// A step's cell in the column at this place among [`Self::names`].
    #[inline]
    pub fn cell(&self, column: usize, step: usize) -> &str {
        let column = &self.columns[column];
        column.cell(column.spans[self.rows[step] as usize])
    }

    /// From the first step of each episode. They go by the first column that names episodes, and that gives several of
    /// them one name, but not all.
    pub fn subjects(&self, firsts: &[usize]) -> Option<Subjects> {
        let by_column = |(place, column): (usize, &IdColumn)| {
            let (mut names, mut numbers) = (Vec::new(), HashMap::default());
            let number = |&first: &usize| {
                *numbers.entry(self.cell(place, first)).or_insert_with_key(|name: &&str| {
                    names.push(name.to_string());
                    names.len() - 1
                })
            };
            let of_episode = firsts.iter().map(number).collect();
            (2..firsts.len()).contains(&names.len()).then(|| Subjects {
                column: column.name.clone(),
                names,
                of_episode,
            })
        };
        let columns = || self.columns.iter().enumerate().filter(|(_, column)| column.names_episodes);
        let is_occasion = |(_, column): &(usize, &IdColumn)| names::is_occasion(&column.name);
        columns().filter(|column| !is_occasion(column)).find_map(by_column)
    }
}
