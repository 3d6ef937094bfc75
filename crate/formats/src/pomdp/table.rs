//! A table kept as the entries that wrote it, so that a wildcard costs no memory.

use psr_core::numeric::sort_by;
use std::collections::HashMap;

/// The action, the state and the next state of a row. `None` stands for all of them.
pub type RowKey = [Option<u32>; 3];

/// What an entry puts in each row that it covers.
pub enum EntryValues {
    Fill(f64),
    Row(Vec<f64>),
    /// A row for each state in turn.
    Matrix(Vec<f64>),
    Identity,
    Start,
}

/// The entries with one key that are still in force. Each has its byte offset, which gives their order.
#[derive(Default)]
struct KeyWrites {
    whole: Option<(usize, EntryValues)>,
    cells: Vec<(usize, u32, f64)>,
}

pub struct EntryTable {
    width: usize,
    /// The position in a key by which a matrix's rows go.
    matrix_position: usize,
    writes: HashMap<RowKey, KeyWrites>,
    /// The patterns of wildcards that occur in keys.
    patterns: Vec<[bool; 3]>,
}

enum RowBase<'table> {
    Fill(f64),
    Values(&'table [f64]),
    Unit(u32),
}

/// A row as the file leaves it.
pub struct ResolvedRow<'table> {
    pub width: usize,
    base: RowBase<'table>,
    /// Single cells written since, by column.
    cells: Vec<(usize, u32, f64)>,
    /// The offset of the last entry that wrote to it.
    pub written_at: Option<usize>,
    /// How many single cells had to be looked at.
    pub work: usize,
}

impl EntryTable {
    pub fn new(width: usize, matrix_position: usize) -> Self {
        Self { width, matrix_position, writes: HashMap::new(), patterns: Vec::new() }
    }

    fn writes_to(&mut self, key: RowKey) -> &mut KeyWrites {
        let pattern = key.map(|position| position.is_some());
        if !self.patterns.contains(&pattern) {
            self.patterns.push(pattern);
        }
        self.writes.entry(key).or_default()
    }

    pub fn write_rows(&mut self, offset: usize, key: RowKey, content: EntryValues) {
        *self.writes_to(key) = KeyWrites { whole: Some((offset, content)), cells: Vec::new() };
    }

    pub fn write_cell(&mut self, offset: usize, key: RowKey, column: u32, value: f64) {
        self.writes_to(key).cells.push((offset, column, value));
    }

    /// For each state, whether some entry is for steps from that state alone.
    pub fn singled_out(&self, states: usize) -> Vec<bool> {
        let mut named = vec![false; states];
        self.writes.keys().filter_map(|key| key[1]).for_each(|state| named[state as usize] = true);
        named
    }

    pub fn row<'table>(&'table self, at: [usize; 3], start: &'table [f64]) -> ResolvedRow<'table> {
        let mut matching = [None; 8];
        for (found, pattern) in matching.iter_mut().zip(&self.patterns) {
            *found =
                self.writes.get(&[0, 1, 2].map(|position| pattern[position].then_some(at[position] as u32)));
        }
        let matching = matching.iter().flatten();
        let whole = matching.clone().filter_map(|writes| writes.whole.as_ref()).max_by_key(|whole| whole.0);
        let since = whole.map(|whole| whole.0);
        let mut cells = Vec::new();
        for writes in matching {
            cells.extend(&writes.cells[writes.cells.partition_point(|cell| Some(cell.0) < since)..]);
        }
        let (work, written_at) =
            (cells.len(), cells.iter().map(|cell: &(usize, u32, f64)| cell.0).max().or(since));
        cells.sort_by_key(|&(offset, column, _)| (column, std::cmp::Reverse(offset)));
        cells.dedup_by_key(|cell| cell.1);
        let index = at[self.matrix_position];
        let base = match whole.map(|whole| &whole.1) {
            None => RowBase::Fill(0.0),
            Some(EntryValues::Fill(value)) => RowBase::Fill(*value),
            Some(EntryValues::Row(values)) => RowBase::Values(values),
            Some(EntryValues::Matrix(values)) => RowBase::Values(&values[index * self.width..][..self.width]),
            Some(EntryValues::Identity) => RowBase::Unit(index as u32),
            Some(EntryValues::Start) => RowBase::Values(start),
        };
        let work = work + if matches!(base, RowBase::Values(_)) { self.width / 16 } else { 0 };
        ResolvedRow { width: self.width, base, cells, written_at, work }
    }
}

impl ResolvedRow<'_> {
    pub fn get(&self, column: u32) -> f64 {
        match (self.cells.binary_search_by_key(&column, |cell| cell.1), &self.base) {
            (Ok(found), _) => self.cells[found].2,
            (_, RowBase::Fill(value)) => *value,
            (_, RowBase::Values(values)) => values[column as usize],
            (_, RowBase::Unit(one)) => f64::from(*one == column),
        }
    }

    /// The columns that hold more than 0, in order, with their values.
    pub fn filled(&self) -> Vec<(u32, f64)> {
        let mut columns: Vec<u32> = match self.base {
            RowBase::Fill(0.0) => Vec::new(),
            RowBase::Fill(_) => (0..self.width as u32).collect(),
            RowBase::Values(values) => {
                (0..self.width as u32).filter(|&column| values[column as usize] > 0.0).collect()
            }
            RowBase::Unit(one) => vec![one],
        };
        columns.extend(self.cells.iter().map(|cell| cell.1));
        if !columns.is_sorted() {
            sort_by(&mut columns, u32::cmp);
        }
        columns.dedup();
        columns.into_iter().map(|column| (column, self.get(column))).filter(|cell| cell.1 > 0.0).collect()
    }
}
