use super::roles::{Role, Roles};
use super::table::{Table, cell};
use serde::Serialize;

const PREVIEW_ROWS: usize = 12;
const PREVIEW_COLUMNS: usize = 200;
const PREVIEW_LETTERS: usize = 100;

/// One column of a [`Preview`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PreviewColumn {
    /// What a reading calls it.
    pub name: String,
    /// What it is read as, whether that was chosen or found.
    pub roles: Vec<Role>,
}

/// The top of a table, for choosing its columns.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// The first 200 columns.
    pub columns: Vec<PreviewColumn>,
    /// The first rows, with long cells cut short.
    pub rows: Vec<Vec<String>>,
    /// Whether the columns have names, and not numbers.
    pub has_header: bool,
    /// Whether it has rows and columns at all, and is not some other text.
    pub is_regular: bool,
}

impl Preview {
    pub(super) fn new(table: &Table, roles: &Roles) -> Self {
        let shown = 0..table.names.len().min(PREVIEW_COLUMNS);
        let short_cell = |row, place| cell(row, place).chars().take(PREVIEW_LETTERS).collect();
        let column = |place| PreviewColumn { name: table.name(place), roles: roles.of_column(place) };
        Self {
            columns: shown.clone().map(column).collect(),
            rows: table
                .sample
                .iter()
                .take(PREVIEW_ROWS)
                .map(|row| shown.clone().map(|place| short_cell(row, place)).collect())
                .collect(),
            has_header: table.has_header,
            is_regular: table.is_regular(),
        }
    }
}
