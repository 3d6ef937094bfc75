//! Rows that arrive in any order, put into the order of the table.

use std::collections::BTreeMap;

/// The rows of one job that are not yet printed.
#[derive(Default)]
struct Part {
    rows: String,
    has_ended: bool,
}

/// A table with a part for each job. Parts are counted from 0.
pub struct Table {
    /// It waits for the first row, so that a command that fails prints nothing.
    header: String,
    waiting: BTreeMap<usize, Part>,
    /// The first part that may still get rows.
    current: usize,
}

impl Table {
    pub fn new(header: &str) -> Self {
        Self { header: header.into(), waiting: BTreeMap::new(), current: 0 }
    }

    pub fn add(&mut self, part: usize, row: &str) {
        self.waiting.entry(part).or_default().rows += row;
    }

    pub fn end(&mut self, part: usize) {
        self.waiting.entry(part).or_default().has_ended = true;
    }

    /// Takes the rows whose turn has come.
    pub fn take_ready(&mut self) -> String {
        let mut rows = String::new();
        while let Some(part) = self.waiting.remove(&self.current) {
            rows += &part.rows;
            if !part.has_ended {
                break;
            }
            self.current += 1;
        }
        self.with_header(rows)
    }

    /// The rows that still wait, in order.
    pub fn into_rest(mut self) -> String {
        let rows = self.waiting.values().map(|part| &*part.rows).collect();
        self.with_header(rows)
    }

    fn with_header(&mut self, rows: String) -> String {
        if rows.is_empty() { rows } else { std::mem::take(&mut self.header) + &rows }
    }
}
