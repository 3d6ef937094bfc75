//! The readers and writers of users' files.

mod containers;
mod fuzzing;
mod kept;
mod kinds;
mod layouts;
mod limits;
mod logs;
mod models;
mod questions;
mod results;
mod round_trip;
#[path = "../support/mod.rs"]
mod support;
mod worlds;

use proptest::test_runner::{Config, RngSeed};
use psr::formats::{FormatError, FormatErrorKind};
use psr::{Dataset, FittedModel, Reading, Registry};
use std::fmt::Display;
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
fn assert_breaks(error: &FormatError, line: impl Into<Option<usize>>, rule: impl Into<FormatErrorKind>) {
    assert_eq!((error.line, &*error.kind), (line.into(), &rule.into()));
}

/// For where the wording is the point. A `|` separates the phrases.
#[track_caller]
fn assert_mentions(error: &impl Display, wanted: &str) {
    for words in wanted.split('|') {
        assert!(error.to_string().contains(words), "“{error}” lacks “{words}”");
    }
}

/// A reading from its JSON.
fn reading(choices: serde_json::Value) -> Reading {
    serde_json::from_value(choices).unwrap()
}

/// A log in brief: `|` between its episodes, and `action:observation` for each step, with `?` for a missing one.
fn brief(data: &Dataset) -> String {
    let (mut text, labels) = (String::new(), data.labels());
    for step in data.steps() {
        let action = &labels.actions[usize::from(step.pair.action)].label;
        text += if text.is_empty() {
            ""
        } else if step.starts_episode {
            " | "
        } else {
            " "
        };
        text += &if action == "step" { String::new() } else { format!("{action}:") };
        text +=
            labels.observations.get(usize::from(step.pair.observation)).map_or("?", |symbol| &symbol.label);
    }
    text
}

fn fit(text: &str, reading: &Reading, learner: &str) -> FittedModel {
    let data = Dataset::parse("log.csv", text, reading).unwrap();
    psr::fit(&data, Registry::default().learner(learner).unwrap()).unwrap()
}

fn try_predictions(model: &FittedModel, text: &str) -> psr::Result<String> {
    Ok(model.replay(&model.parse_log(text, &Reading::default())?)?.predictions_csv().collect())
}

fn predictions(model: &FittedModel, text: &str) -> String {
    try_predictions(model, text).unwrap()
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

/// A model file that mixes a linear model and a network. Its weights are short, so that damage also hits other fields.
fn small_blend() -> serde_json::Value {
    use serde_json::{Value, json};
    let mut file: Value = serde_json::from_str(&fixture_text("version-1/model.json")).unwrap();
    let mut linear = json!({ "weight": 0.5, "guard": file["guard"] });
    for field in ["start", "normaliser", "operators"] {
        linear[field] = file[field].take();
    }
    let rows = 144 + 3 * 6 + 2 + 2;
    let network = json!({
        "action_classes": vec![0; file["actions"].as_array().unwrap().len()],
        "observation_classes": [0, 1],
        "priors": [0.25, 0.75],
        "weights": (0..48 * rows).map(|place| place % 5 - 2).collect::<Vec<i32>>(),
    });
    file["guard"] = json!(psr::model::Guard::default());
    file["blend"] = json!([linear, { "weight": 0.5, "guard": file["guard"], "recurrent": network }]);
    file
}
