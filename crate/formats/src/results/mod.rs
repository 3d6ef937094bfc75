//! The results table, as CSV.

mod read;

pub use read::{ResultsError, read};

use crate::frame::{Cells, Part};
use crate::sheet::{self, text_cell};
use serde::{Deserialize, Serialize};

/// The one list of the measures. It makes the row, the enum and the header.
macro_rules! measures {
    ($($(#[doc = $help:literal])+ $variant:ident($column:tt, $name:literal) = $field:ident: $type:ty,)+) => {
        /// A row of the results table, with the fields in the order of its columns. `None` is an empty cell.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub struct Row {
            /// The name of the world or log.
            pub domain: String,
            /// The learner's label.
            pub learner: String,
            /// The swept value, if the sweep touches this learner.
            pub sweep_value: Option<String>,
            /// Counted from 1.
            pub trial: u32,
            /// How many steps were learned from.
            pub steps: usize,
            $($(#[doc = $help])+ pub $field: Option<$type>,)+
        }

        /// A column of the results table that holds a measurement.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum Measure {
            $($(#[doc = $help])+ #[serde(rename = $column)] $variant,)+
        }

        /// The table's first line.
        pub const HEADER: &str = concat!("domain,learner,sweep_value,trial,steps", $(",", $column,)+ "\n");

        impl Measure {
            /// In the order of the columns.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// What the table and links call it.
            pub const fn column(self) -> &'static str {
                [$($column),+][self as usize]
            }

            /// What charts call it.
            pub const fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }

            /// What it is, in a sentence or two.
            pub fn help(self) -> &'static str {
                [$(concat!($($help),+)),+][self as usize].trim()
            }
        }

        impl Measure {
            fn is_count(self) -> bool {
                [$(stringify!($type)),+][self as usize] == "usize"
            }
        }

        impl Row {
            fn set(&mut self, measure: Measure, value: f64) {
                match measure {
                    $(Measure::$variant => self.$field = Some(value as $type),)+
                }
            }

            /// The cell in a measure's column.
            pub fn get(&self, measure: Measure) -> Option<f64> {
                match measure {
                    $(Measure::$variant => self.$field.map(|value| value as f64),)+
                }
            }
        }
    };
}

measures! {
    /// The length of the model's state, the empty test included.
    Dimension("dimension", "Dimension") = dimension: usize,
    /// The mean squared gap to the true predictions over the last 1,000 steps, each predicted before it was seen.
    OnlineMse("online_mse", "Online error") = online_mse: f64,
    /// The mean squared gap to the true predictions, for the frozen model on a test run.
    OfflineMse("offline_mse", "Offline error") = offline_mse: f64,
    /// The absolute gap to the true probability of the observation that occurred.
    Abs1("abs_1", "One-step error") = abs_1: f64,
    /// The absolute gap to the true probability of the observation four steps on.
    Abs4("abs_4", "Four-step error") = abs_4: f64,
    /// The log loss over the last 1,000 steps, each predicted before it was seen.
    OnlineBits("online_bits", "Online bits") = online_bits: f64,
    /// The log loss of the frozen model on a test run. It needs no true model.
    Bits("bits", "Bits per step") = bits: f64,
    /// How many of the chosen tests are truly independent, of the number that the world needs.
    CoreCorrect("core_correct", "Correct tests") = core_correct: usize,
    /// The step at which the last core test was chosen.
    LastCoreStep("last_core_step", "Last test found") = last_core_step: usize,
    /// The time that one trial spent learning, without simulation or scoring.
    LearnSeconds("learn_seconds", "Time") = learn_seconds: f64,
}

/// Whether the header of a results table is near the top, however a spreadsheet has saved it.
pub(crate) fn is_table(text: &str) -> bool {
    const LINES_SEARCHED: usize = 20;
    const LONGEST_HEADER: usize = 10_000;
    let lines = text.split(['\n', '\r']).filter(|line| !line.is_empty()).take(LINES_SEARCHED);
    let mut lines = lines.filter(|line| line.len() <= LONGEST_HEADER).map(str::to_lowercase);
    lines.any(|line| ["learner", "sweep_value", "offline_mse"].iter().all(|column| line.contains(column)))
}

fn as_cells(row: &Row) -> Row {
    let (domain, learner) = (text_cell(&row.domain), text_cell(&row.learner));
    Row { domain, learner, sweep_value: row.sweep_value.as_deref().map(text_cell), ..*row }
}

/// One row. Numbers are written in the fewest digits that read back to the same bits.
pub fn line(row: &Row) -> String {
    sheet::line(as_cells(row))
}

/// The whole table.
pub fn write(rows: &[Row]) -> String {
    sheet::table(HEADER.trim_end().split(','), rows.iter().map(as_cells))
}

/// The same, as columns.
pub fn columns(rows: &[Row]) -> Vec<Part> {
    let keys = [
        Cells::of_texts(rows.iter().map(|row| &*row.domain)),
        Cells::of_texts(rows.iter().map(|row| &*row.learner)),
        Cells::of_texts(rows.iter().map(|row| row.sweep_value.as_deref().unwrap_or_default())).typed(),
        Cells::Integers(rows.iter().map(|row| row.trial.into()).collect()),
        Cells::Integers(rows.iter().map(|row| row.steps as i64).collect()),
    ];
    let measured = |&measure: &Measure| {
        let values = rows.iter().map(|row| row.get(measure));
        if measure.is_count() {
            Cells::Counts(values.map(|value| value.map(|count| count as i64)).collect())
        } else {
            Cells::Numbers(values.map(|value| value.unwrap_or(f64::NAN)).collect())
        }
    };
    let names: Vec<&str> = HEADER.trim_end().split(',').collect();
    Part::columns(&names, keys.into_iter().chain(Measure::ALL.iter().map(measured)))
}
