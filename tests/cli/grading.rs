//! `psr simulate --test`, `psr grade`, and models that other programs write.

use super::*;

const TRIAL: [&str; 10] =
    ["--domain", "cheese", "--seed", "4", "--trial", "2", "--steps", "3000", "--episode-length", "40"];

fn cell(table: &str, name: &str) -> f64 {
    column(table, name).last().unwrap().parse().unwrap()
}

/// The predictions of `markov`, by way of files alone.
fn predictions(scratch: &Scratch) -> String {
    let training = scratch.file("training.csv", &psr(&[&["simulate"], &TRIAL[..]].concat()));
    let test = scratch.file("test.csv", &psr(&[&["simulate", "--test"], &TRIAL[..]].concat()));
    let model = scratch.path("model.json");
    psr(&["fit", &training, "--learner", "markov", "--set", "markov.order=1", "--out", &model]);
    psr(&["predict", &model, &test])
}

fn grade(file: &str) -> Vec<&str> {
    [&["grade"], &TRIAL[..], &[file]].concat()
}

#[test]
fn a_file_of_predictions_gets_the_scores_of_its_built_in_twin() {
    let scratch = Scratch::new();
    let predictions = predictions(&scratch);
    assert_eq!(predictions.lines().count(), 1 + 10_100);
    let twin = psr(&[
        "run",
        "#domain=cheese&seed=4&trials=2&steps=3000&episode_length=40&learner=markov&markov.order=1",
    ]);
    let indexed: String = predictions
        .lines()
        .enumerate()
        .map(|(line, row)| format!("{},{row}\r\n", if line == 0 { String::new() } else { line.to_string() }))
        .collect();
    let european = predictions.replace(',', ";").replace("0.", "0,");
    for text in [&predictions, &indexed, &european] {
        let graded = psr(&grade(&scratch.file("predictions.csv", text)));
        assert!(graded.lines().last().unwrap().starts_with("cheese,predictions,,2,3000,"), "{graded}");
        for column in ["offline_mse", "abs_1", "bits"] {
            assert!((cell(&graded, column) / cell(&twin, column) - 1.0).abs() < 1e-12, "{column}");
        }
    }
}

#[test]
fn predictions_that_cannot_be_scored_are_refused_with_the_cause() {
    let scratch = Scratch::new();
    let predictions = predictions(&scratch);
    let lines: Vec<&str> = predictions.lines().collect();
    let with_row = |row: &str| [&lines[..5], &[row], &lines[6..]].concat().join("\n");
    for (text, cause) in [
        (lines[..10_001].join("\n"), "There are 10,000 predictions, and the test run has 10,100 steps"),
        ([&lines[..], &lines[1..2]].concat().join("\n"), "more predictions than the 10,100 steps"),
        (lines[1..].join("\n"), "heads each column with an observation's label"),
        (with_row("0.5,0,0,0,0,0,0"), "for step 5 is ["),
        (with_row("2,-1,0,0,0,0,0"), "no probability can be below 0"),
        (with_row("1,0,0,NA,0,0,0"), "line 6: The probability of"),
        (format!("x{predictions}"), "These columns were left out"),
    ] {
        let message = refusal(&grade(&scratch.file("predictions.csv", &text)));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_smallest_model_file_of_the_manual_predicts_as_worked_by_hand() {
    let manual = include_str!("../../docs/own-learners.md");
    let text = manual.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let scratch = Scratch::new();
    let log = scratch.file("log.csv", "action,observation\nlook,wet\nlook,wet\n");
    let model = scratch.file("model.json", text);
    assert!((cell(&psr(&["predict", &model, &log]), "wet") - 0.9).abs() < 1e-12);
    assert!((cell(&psr(&["score", &model, &log]), "log2_probability") - f64::log2(0.5 * 0.9)).abs() < 1e-12);
    let ragged = scratch.file("ragged.json", &text.replacen("[0.9, 0]", "[0.9]", 1));
    assert!(refusal(&["predict", &ragged, &log]).contains("as many rows and columns as start is long"));
}
