//! The results table, as CSV.

use crate::sheet::guarded;
use psr_core::experiment::{Experiment, Row};
use psr_core::numeric::sort_by_key;
use std::collections::HashMap;

pub const HEADER: &str = "domain,learner,sweep_value,trial,steps,dimension,online_mse,offline_mse,abs_1,abs_4,\
                      online_bits,bits,core_correct,last_core_step,learn_seconds\n";

/// Whether the text begins with the header of a results table, however a spreadsheet has saved it.
pub(crate) fn is_table(text: &str) -> bool {
    let first = text.trim_start().split(['\n', '\r']).next().unwrap_or_default();
    ["learner", "sweep_value", "offline_mse"].iter().all(|column| first.contains(column))
}

/// Puts rows in the order of the experiment's domains, learners and swept values, then by trial and steps.
pub fn sort(rows: &mut [Row], experiment: &Experiment) {
    let jobs = experiment.first_jobs().iter();
    let places: HashMap<_, usize> =
        jobs.map(|job| (&job.source.name, &job.entrant.label, &job.sweep_value)).zip(0..).collect();
    sort_by_key(rows, |row| {
        (places.get(&(&row.domain, &row.learner, &row.sweep_value)).copied(), row.trial, row.steps)
    });
}

/// Numbers are written in the fewest digits that read back to the same bits.
pub fn line(row: &Row) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    let row = Row { domain: guarded(&row.domain).into(), ..row.clone() };
    writer.serialize(row).expect("a row is flat, and memory takes every write");
    String::from_utf8(writer.into_inner().expect("memory takes every write")).expect("rows are text")
}

pub fn write(rows: &[Row]) -> String {
    rows.iter().fold(HEADER.into(), |table, row| table + &line(row))
}
