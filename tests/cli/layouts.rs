//! Every listed layout and case of a log, through the command line.

use crate::{PSR, Scratch, fixture, output, psr, refusal, untimed, words};
use std::fs;
use std::process::Command;

/// The rows of a list of expected results, without its header.
fn listed(folder: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(fixture(&format!("{folder}/expected.tsv"))).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// The twin's own text, with the action `step` if it has none.
fn twin(name: &str) -> String {
    let text = fs::read_to_string(fixture(&format!("layouts/{name}"))).unwrap();
    let Some(rows) = text.strip_prefix("episode,observation\n") else { return text };
    rows.lines()
        .fold("episode,action,observation\n".into(), |tidy, row| tidy + &row.replace(',', ",step,") + "\n")
}

#[test]
fn each_layout_gives_its_twin_with_its_flags_and_without_them_the_same_or_a_question() {
    let rows = listed("layouts");
    assert_eq!(rows.len(), 32);
    for row in rows {
        let [file, twin_name, flags, without] = &row[..] else { panic!("{row:?}") };
        let path = fixture(&format!("layouts/{file}"));
        let bare = ["inspect", &path, "--tidy"];
        let flags: Vec<&str> = flags.split_whitespace().map(|word| word.trim_matches('\'')).collect();
        if without != "asks" {
            assert_eq!(psr(&[&bare[..], &flags].concat()), twin(twin_name), "{file}");
        }
        if without == "same" || output(&bare).status.success() {
            assert_eq!(psr(&bare), twin(twin_name), "{file}");
        } else {
            let (asked, flag) = (refusal(&bare), flags.first().unwrap_or(&"--bins"));
            assert!(asked.contains(&format!("\n  {flag}")), "{file} is not asked for {flag}: {asked}");
        }
    }
}

#[test]
fn each_case_gives_its_listed_result() {
    let scratch = Scratch::new();
    let predictions = |file: &str| {
        let (log, model) = (fixture(&format!("logs/{file}")), scratch.path("model.json"));
        psr(&["fit", &log, "--out", &model]);
        psr(&["predict", &model, &log])
    };
    let clean = predictions("clean.csv");
    for row in listed("logs") {
        let path = fixture(&format!("logs/{}", row[0]));
        match &*row[1] {
            "same" => assert_eq!(predictions(&row[0]), clean, "{row:?}"),
            "ok" => assert_eq!(
                predictions(&row[0]).lines().count(),
                fs::read_to_string(&path).unwrap().lines().count()
            ),
            _ => {
                let message = refusal(&["fit", &path, "--out", &scratch.path("refused.json")]);
                assert!(row[2].split('|').all(|words| message.contains(words)), "{row:?}: {message}");
            }
        }
    }
}

#[test]
fn all_questions_come_at_once_and_a_model_remembers_the_answers() {
    let scratch = Scratch::new();
    let rows = (0..40).rev().map(|row| {
        format!("r{},{},{}\n", row % 2, row / 2, ["Left", "left", "NA", "right", "left"][row % 5])
    });
    let log =
        scratch.file("log.csv", &rows.fold("rat,trial,observation\n".to_owned(), |text, row| text + &row));
    let asked = refusal(&["inspect", &log]);
    for flag in ["--episode rat", "--time trial", "--missing NA", "--case merge"] {
        assert!(asked.contains(flag), "{asked}");
    }
    let (flags, model) =
        (words("--episode rat --time trial --missing NA --case merge"), scratch.path("model.json"));
    psr(&[&["fit", &log, "--learner", "markov", "--out", &model][..], &flags].concat());
    let tidy = scratch.file("tidy.csv", &psr(&[&["inspect", &log, "--tidy"][..], &flags].concat()));
    assert_eq!(psr(&["predict", &model, &log]), psr(&["predict", &model, &tidy]));
}

/// The log has `NA`, episodes that return, a time that falls, subjects and a next observation.
#[test]
fn earlier_links_and_experiment_files_keep_their_steps_and_their_held_out_part() {
    let run = |arguments: &[&str]| {
        let output =
            Command::new(PSR).current_dir(fixture("version-1")).arg("run").args(arguments).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let expected = fs::read_to_string(fixture("version-1/lab-results.csv")).unwrap();
    for arguments in [
        "lab-experiment.json",
        "#v=1&domain=lab.csv&learner=markov",
        "#v=2&domain=lab.csv&learner=markov&markov.order=2",
        "#v=3&domain=lab.csv&learner=markov&markov.order=2&holdout=last&literal=1",
        "--domain lab.csv --learner markov --literal --holdout last --set markov.order=2",
    ] {
        assert_eq!(untimed(&run(&words(arguments))), untimed(&expected), "{arguments}");
    }
    assert_eq!(run(&["#v=3&domain=lab.csv&learner=markov"]), "");
}

#[test]
fn nothing_that_is_simulated_is_asked_about() {
    let scratch = Scratch::new();
    let world = |observations: &str| {
        let text =
            format!("states: 1 actions: go Go observations: {observations} T: * identity O: * uniform");
        scratch.file(&format!("{}.POMDP", observations.len()), &text)
    };
    let plain = "episode,action,observation,reward\n";
    for (domain, steps, setting, is_plain) in [
        ("tiger", "1", "episode_length=none", true),
        ("tiger", "50", "episode_length=1", false),
        ("cheese", "500", "episode_length=2", true),
        ("pocman", "1000", "episode_length=none", true),
        (&world("NA null a"), "50", "episode_length=none", false),
        (&world("5000"), "50", "episode_length=none", false),
        (&world("a-b-c a-a-b b-c-a c-a-a"), "5", "episode_length=none", false),
    ] {
        let text = psr(&["simulate", "--domain", domain, "--steps", steps, "--set", setting]);
        assert_eq!(text.starts_with(plain), is_plain, "{domain}");
        let first_three = |line: &str| line.split(',').take(3).collect::<Vec<_>>().join(",") + "\n";
        let tidy = psr(&["inspect", &scratch.file("log.csv", &text), "--tidy"]);
        assert_eq!(tidy, text.lines().map(first_three).collect::<String>());
    }
}
