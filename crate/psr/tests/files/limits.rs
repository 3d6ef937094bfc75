//! Files that would fill the memory. Each is just past its limit, and must be refused by name.

use crate::{assert_mentions, fixture_text};
use psr::formats::experiment_file::ExperimentFile;
use psr::formats::log::{self, Reading, Split};
use psr::formats::model_file::ModelFile;
use psr::formats::{FormatError, pomdp};
use serde_json::{Value, json};

fn log_error(text: &str) -> Option<FormatError> {
    log::read(text, &Reading::default(), None).err()
}

/// Labels that are each allowed, and together too long.
fn long_labels() -> Vec<String> {
    (0..2001).map(|index| format!("{index:x<10000}")).collect()
}

#[test]
fn a_row_is_limited_wherever_it_stands() {
    let commas = ",".repeat(10_000_001);
    for (text, line) in [
        (commas.clone(), "Line 1"),
        (format!("action,observation\ngo,a\ngo,a{commas}\ngo,b\n"), "Line 3"),
        (format!("observation\na\n\"{}", "é\n".repeat(4_000_000)), "Line 3"),
    ] {
        assert_mentions(&log_error(&text).unwrap(), &format!("{line}|10,000,000 bytes in a row"));
    }
}

#[test]
fn a_long_file_of_allowed_rows_is_read_to_its_end() {
    let row = format!("a,{}\n", "x".repeat(9_999_997));
    let text = format!("observation,note\n{row}{row}b,");
    assert_eq!(log::read(&text, &Reading::default(), None).unwrap().log.steps.len(), 3);
}

#[test]
fn a_label_is_limited_in_every_kind_of_file() {
    let words = Reading { split: Some(Split::Words), ..Reading::default() };
    let model = fixture_text("version-1/model.json");
    let errors = |label: &str| {
        [
            log_error(&format!("observation\na\n{label}\n")),
            log::read(&format!("a {label}"), &words, None).err(),
            pomdp::read(&format!("states: {label} actions: 1 observations: 1 T: * identity O: * uniform"))
                .err(),
            ModelFile::read(&model.replace("\"left\"", &format!("\"{label}\""))).err(),
        ]
    };
    assert_eq!(errors(&"x".repeat(10_000)), [None, None, None, None]);
    for error in errors(&"x".repeat(10_001)) {
        assert_mentions(&error.unwrap(), "10,000 bytes in a label");
    }
}

#[test]
fn labels_are_limited_together() {
    let (lines, wanted) = (long_labels().join("\n"), "20,000,000 bytes in the different labels");
    let as_labels = Reading { step_separator: Some(String::new()), ..Reading::default() };
    assert_mentions(&log::read(&format!("observation\n{lines}"), &as_labels, None).unwrap_err(), wanted);
    assert_mentions(
        &pomdp::read(&format!("states: {lines} actions: 1 observations: 1")).unwrap_err(),
        wanted,
    );
    assert_mentions(&ModelFile::read(&model_with("observations", json!(long_labels()))).unwrap_err(), wanted);
}

fn model_with(field: &str, value: Value) -> String {
    let mut stored: Value = serde_json::from_str(&fixture_text("version-1/model.json")).unwrap();
    stored[field] = value;
    stored.to_string()
}

#[test]
fn a_model_is_measured_before_it_is_stored() {
    for (field, value, wanted) in [
        ("observations", json!(vec![""; 60_001]), "60,000 observations, and this has more"),
        ("actions", json!(vec![""; 60_001]), "60,000 actions, and this has more"),
        ("start", json!(vec![0; 1_000_001]), "1,000,000 values"),
        ("core_tests", json!([vec![[0, 0]; 400_000]]), "1,000,000 values"),
        ("training_steps", json!("9".repeat(10_001)), "10,000 bytes"),
    ] {
        assert_mentions(
            &ModelFile::read(&model_with(field, value)).unwrap_err(),
            &format!("“{field}”|{wanted}"),
        );
    }
}

#[test]
fn an_experiment_file_limits_its_names_and_files_but_not_their_text() {
    let read = |files: Value| {
        let file = json!({ "format": "psr-playground-experiment", "version": 1, "link": "", "files": files });
        ExperimentFile::read(&file.to_string()).err()
    };
    let long = "x".repeat(10_001);
    assert_eq!(read(json!([{ "name": "a", "text": long }])), None);
    assert_mentions(&read(json!([{ "name": long, "text": "" }])).unwrap(), "10,000 bytes");
    assert_mentions(&read(json!(vec![json!({ "name": "a", "text": "" }); 1001])).unwrap(), "1,000 files");
}

#[test]
fn a_huge_count_is_not_repeated_in_full() {
    let error = pomdp::read(&format!("states: {} actions: 1 observations: 1", "9".repeat(5000))).unwrap_err();
    assert!(error.to_string().contains("200,000 states") && error.to_string().len() < 200, "{error}");
}
