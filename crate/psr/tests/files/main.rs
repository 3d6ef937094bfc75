//! The readers and writers of users' files.

mod fuzzing;
mod kept;
mod kinds;
mod limits;
mod logs;
mod models;
#[path = "../support/mod.rs"]
mod support;
mod worlds;

use proptest::test_runner::{Config, RngSeed};
use psr::formats::FormatError;
use psr::formats::fit::Fit;
use psr::formats::log::{self, Reading};
use psr::formats::model_file::ModelFile;
use psr::formats::replay::Replay;
use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new("../../tests/fixtures").join(name)
}

fn fixture_text(name: &str) -> String {
    support::text_of(&fixture(name))
}

/// `PROPTEST_CASES` makes a longer run.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn assert_mentions(fault: &FormatError, wanted: &str) {
    for words in wanted.split('|') {
        assert!(fault.to_string().contains(words), "“{fault}” lacks “{words}”");
    }
}

fn fit(text: &str, reading: &Reading, learner: &str) -> ModelFile {
    let recording = log::read(text, reading, None).unwrap();
    let mut fit = Fit::new("log.csv", recording, vec![("learner".into(), learner.into())]).unwrap();
    fit.trial.advance(&|| 0.0, f64::INFINITY).unwrap();
    fit.file().unwrap()
}

fn predictions(model: &ModelFile, text: &str) -> String {
    let mut table = String::new();
    Replay::new(model, text, &Reading::default()).unwrap().write_predictions(&mut |piece| {
        table += piece;
        true
    });
    table
}

/// The rows of a table of predictions, each of which must be a distribution.
fn distributions(table: &str) -> Vec<Vec<f64>> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let rows: Vec<Vec<f64>> = reader.deserialize().map(Result::unwrap).collect();
    for row in &rows {
        assert!(
            row.iter().all(|&chance| chance >= 0.0) && (row.iter().sum::<f64>() - 1.0).abs() < 1e-6,
            "{row:?}"
        );
    }
    rows
}
