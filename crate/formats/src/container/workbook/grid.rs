//! The filled cells of a sheet, and their CSV. Rows and columns count from 0.

use crate::error::FormatError;
use crate::limits::{COLUMNS, ROWS, SHEET_BYTES, SHEET_CELLS};
use crate::sheet::push_quoted;
use crate::text::TextError;

/// A text that any number of cells may show.
#[derive(Clone, Copy)]
pub struct TextId(pub u32);

#[derive(Clone, Copy)]
struct Cell {
    row: u32,
    column: u16,
    /// The row and the column after the last that show it.
    end_row: u32,
    end_column: u16,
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
        if text.contains([',', ';', '\t', '|', ' ', '"', '\n', '\r']) {
            push_quoted(&mut self.texts, text);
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
        if self.cells.last().is_some_and(|last| (last.row, u32::from(last.column)) >= (row, column)) {
            return Err(TextError::DamagedWorkbook.into());
        }
        self.cells.push(Cell {
            row,
            column: column as u16,
            end_row: row + rows,
            end_column: column as u16 + 1,
            text,
        });
        self.height = self.height.max(row + rows);
        Ok(())
    }

    /// Repeats a cell up to the row and the column before `end`, but adds none of either to the table.
    pub fn merge(&mut self, start: (u32, u32), end: (u32, u32)) {
        if let Ok(place) = self.cells.binary_search_by_key(&start, |cell| (cell.row, cell.column.into())) {
            let cell = &mut self.cells[place];
            cell.end_row = cell.end_row.max(end.0);
            cell.end_column = cell.end_column.max(end.1.try_into().unwrap_or(u16::MAX));
        }
    }

    /// Each row is a line, and each column keeps its number unless it is the only one.
    pub fn to_csv(&self) -> Result<String, FormatError> {
        let columns = || self.cells.iter().map(|cell| cell.column);
        let (Some(first), Some(last)) = (columns().min(), columns().max()) else {
            return Err(TextError::NoParts { container: "sheet" }.into());
        };
        let first = if first == last { first } else { 0 };
        // In the titles and the header, which is the first row of several cells, merging across is only for looks.
        let header = self
            .cells
            .windows(2)
            .find(|pair| pair[0].row == pair[1].row)
            .map_or(u32::MAX, |pair| pair[0].row);
        let end_column =
            |cell: &Cell| if cell.row > header { cell.end_column.min(last + 1) } else { cell.column + 1 };
        let bytes_of = |cell: &Cell| {
            let places = u64::from(cell.end_row.min(self.height) - cell.row)
                * u64::from(end_column(cell) - cell.column);
            (self.text(cell.text).len() as u64).saturating_mul(places)
        };
        let separators = u64::from(self.height) * u64::from(last - first + 1);
        let size = self.cells.iter().map(bytes_of).fold(separators, u64::saturating_add);
        SHEET_BYTES.check(size)?;

        let mut csv = String::with_capacity(size as usize);
        let mut cells = self.cells.iter().peekable();
        let mut shown = vec![("", 0); last as usize + 1];
        for row in 0..self.height {
            for column in first..=last {
                let (place, own) =
                    (usize::from(column), cells.next_if(|cell| (cell.row, cell.column) == (row, column)));
                // A merged cell hides those under it.
                if row >= shown[place].1 {
                    let end = own.map_or(column + 1, end_column).into();
                    shown[place..end].fill(own.map_or(("", 0), |cell| (self.text(cell.text), cell.end_row)));
                }
                csv.push_str(shown[place].0);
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
