//! The filled cells of a sheet, and their CSV. Rows and columns count from 0.

use crate::error::FormatError;
use crate::limits::{COLUMNS, ROWS, SHEET_BYTES, SHEET_CELLS};
use crate::text::TextError;

/// A text that any number of cells may show.
#[derive(Clone, Copy)]
pub struct TextId(pub u32);

#[derive(Clone, Copy)]
struct Cell {
    row: u32,
    column: u32,
    /// The row after the last that shows it.
    end_row: u32,
    text: TextId,
}

#[derive(Default)]
pub struct Grid {
    /// One after another, each already quoted for CSV.
    texts: String,
    text_ends: Vec<u32>,
    /// In reading order.
    cells: Vec<Cell>,
    height: u32,
}

impl Grid {
    pub fn text_count(&self) -> u32 {
        self.text_ends.len() as u32
    }

    pub fn add_text(&mut self, text: &str) -> Result<TextId, FormatError> {
        SHEET_CELLS.check_so_far(self.text_ends.len() + 1)?;
        // Quotes also keep the other separators from being taken for the table's own.
        if text.contains([',', ';', '\t', '|', '"', '\n', '\r']) {
            self.texts.extend(["\"", &text.replace('"', "\"\""), "\""]);
        } else {
            self.texts.push_str(text);
        }
        SHEET_BYTES.check_so_far(self.texts.len())?;
        self.text_ends.push(self.texts.len() as u32);
        Ok(TextId(self.text_count() - 1))
    }

    pub fn text(&self, TextId(index): TextId) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.text_ends[before as usize]);
        &self.texts[start as usize..self.text_ends[index as usize] as usize]
    }

    /// Fills so many rows of a column, from `row` down.
    pub fn fill(&mut self, row: u32, column: u32, rows: u32, text: TextId) -> Result<(), FormatError> {
        ROWS.check(u64::from(row) + u64::from(rows))?;
        COLUMNS.check(u64::from(column) + 1)?;
        SHEET_CELLS.check_so_far(self.cells.len() + 1)?;
        if self.cells.last().is_some_and(|last| (last.row, last.column) >= (row, column)) {
            return Err(TextError::DamagedWorkbook.into());
        }
        self.cells.push(Cell { row, column, end_row: row + rows, text });
        self.height = self.height.max(row + rows);
        Ok(())
    }

    /// Repeats a cell down to the row before `end_row`, but adds no rows to the table.
    pub fn merge_down(&mut self, row: u32, column: u32, end_row: u32) {
        if let Ok(place) = self.cells.binary_search_by_key(&(row, column), |cell| (cell.row, cell.column)) {
            self.cells[place].end_row = self.cells[place].end_row.max(end_row);
        }
    }

    /// Each row is a line, and each column keeps its number unless it is the only one.
    pub fn to_csv(&self) -> Result<String, FormatError> {
        let columns = || self.cells.iter().map(|cell| cell.column);
        let (Some(first), Some(last)) = (columns().min(), columns().max()) else {
            return Err(TextError::NoParts { container: "sheet" }.into());
        };
        let first = if first == last { first } else { 0 };
        let bytes_of = |cell: &Cell| {
            self.text(cell.text).len() as u64 * u64::from(cell.end_row.min(self.height) - cell.row)
        };
        let separators = u64::from(self.height) * u64::from(last - first + 1);
        let size = self.cells.iter().map(bytes_of).fold(separators, u64::saturating_add);
        SHEET_BYTES.check(size)?;

        let mut csv = String::with_capacity(size as usize);
        let mut cells = self.cells.iter().peekable();
        let mut shown = vec![("", 0); last as usize + 1];
        for row in 0..self.height {
            for column in first..=last {
                let (text, end_row) = &mut shown[column as usize];
                let own = cells.next_if(|cell| (cell.row, cell.column) == (row, column));
                // A merged cell hides those under it.
                if row >= *end_row {
                    (*text, *end_row) = own.map_or(("", 0), |cell| (self.text(cell.text), cell.end_row));
                }
                csv.push_str(text);
                csv.push(if column == last { '\n' } else { ',' });
            }
        }
        Ok(csv)
    }
}

/// The refusal of a formula that was never worked out, with its cell named as in `B2`.
pub fn formula_without_value(row: u32, column: u32) -> FormatError {
    let mut cell = (u64::from(row) + 1).to_string();
    for rest in std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1)) {
        cell.insert(0, char::from(b'A' + (rest % 26) as u8));
    }
    TextError::FormulaWithoutValue { cell }.into()
}
