use crate::{column, in_project, output, psr, refusal};
use std::fs;
use tempfile::TempDir;

fn fixture(name: &str) -> String {
    in_project("tests/fixtures").join(name).to_str().unwrap().into()
}

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn file(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }
}

fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn a_simulated_log_holds_the_steps_that_the_trial_trains_on() {
    let (scratch, run) =
        (Scratch::new(), "domain=tiger&learner=markov&steps=1000&trials=2&seed=5&episode_length=50");
    let log = psr(&["simulate", run, "--steps", "1250", "--trial", "2"]);
    assert_eq!((log.lines().count(), column(&log, "episode").pop()), (1251, Some("25")));
    let on_log = psr(&["run", "--domain", &scratch.file("a, b.csv", &log), "--learner", "markov"]);
    assert_eq!(column(&on_log, "online_bits"), column(&psr(&["run", run]), "online_bits")[1..]);
    assert_eq!((column(&on_log, "steps"), column(&on_log, "offline_mse")), (vec!["1000"], vec![""]));
}

#[test]
fn a_score_adds_up_the_predictions_for_what_was_seen() {
    let (scratch, log) = (Scratch::new(), fixture("logs/uneven.csv"));
    let model = scratch.path("model.json");
    assert!(psr(&["fit", &log, "--out", &model]).contains("auto"));
    let (predictions, scores) = (psr(&["predict", &model, &log]), psr(&["score", &model, &log]));
    let steps = fs::read_to_string(&log).unwrap();
    let mut expected = [0.0; 3];
    for (row, (episode, seen)) in
        numbers(&steps, "episode").into_iter().zip(column(&steps, "observation")).enumerate()
    {
        expected[episode as usize - 1] += numbers(&predictions, seen)[row].log2();
    }
    assert_eq!(column(&scores, "steps"), ["1", "2", "237"]);
    for (found, expected) in numbers(&scores, "log2_probability").into_iter().zip(expected) {
        assert!((found - expected).abs() < 1e-9);
    }
    let told = output(&["score", &model, &fixture("logs/new-symbol.csv")]).stderr;
    assert!(String::from_utf8(told).unwrap().contains("1 (“growl”)"));
}

#[test]
fn a_log_recorded_under_a_reactive_policy_still_teaches_the_world() {
    let scratch = Scratch::new();
    let simulated = |name, link: &str| scratch.file(name, &psr(&["simulate", link, "--domain", "cheese"]));
    let (test, model) = (simulated("test.csv", "steps=20000&seed=2"), scratch.path("model.json"));
    let losses = [300, 3000, 30_000].map(|steps| {
        psr(&["fit", &simulated("log.csv", &format!("steps={steps}&policy=reactive")), "--out", &model]);
        -numbers(&psr(&["score", &model, &test]), "log2_probability")[0]
    });
    assert!(losses.is_sorted_by(|fewer, more| fewer > more), "{losses:?}");
    let told = output(&["fit", &scratch.path("log.csv"), "--learner", "cpsr", "--out", &model]).stderr;
    assert!(String::from_utf8(told).unwrap().contains("blind"));
}

#[test]
fn a_refused_log_names_the_flag_that_settles_it() {
    let scratch = Scratch::new();
    let model = scratch.path("model.json");
    for (name, flag, value) in [
        ("other-names", "--observation", "outcome"),
        ("mixed-case", "--case", "merge"),
        ("measurements", "--bins", "3"),
    ] {
        let log = fixture(&format!("logs/{name}.csv"));
        assert!(refusal(&["fit", &log, "--out", &model]).contains(flag));
        psr(&["fit", &log, flag, value, "--learner", "markov", "--out", &model]);
        assert_eq!(psr(&["predict", &model, &log]).lines().count(), 241);
    }
}

#[test]
fn a_failed_fit_leaves_every_file_as_it_was() {
    let scratch = Scratch::new();
    let (log, model) =
        (scratch.file("log.csv", "observation\na\nb\n"), scratch.file("model.json", "earlier"));
    assert!(refusal(&["fit", &fixture("logs/empty-cell.csv"), "--out", &model]).contains("line 12"));
    assert!(refusal(&["fit", &log, "--learner", "cg,markov", "--out", &model]).contains("one learner"));
    assert!(refusal(&["fit", &log, "--out", &log]).contains("the log itself"));
    assert!(refusal(&["fit", &log, "--out", &scratch.path("absent/model.json")]).contains("Cannot write"));
    assert_eq!(
        [log, model].map(|path| fs::read_to_string(path).unwrap()),
        ["observation\na\nb\n", "earlier"]
    );
    assert_eq!(fs::read_dir(scratch.0.path()).unwrap().count(), 2);
}

#[test]
fn a_file_of_the_wrong_kind_or_size_is_named_as_such() {
    let (world, log, model) =
        (fixture("pomdp/ok-counts-only.POMDP"), fixture("logs/clean.csv"), fixture("version-1/model.json"));
    assert!(refusal(&["predict", &log, &model]).contains("no model file"));
    assert!(refusal(&["score", &model, &world]).contains("a log is needed"));
    assert!(refusal(&["simulate", "--domain", &log]).contains("is a log"));
    assert!(refusal(&["inspect", "absent.POMDP"]).contains("Cannot read absent.POMDP"));
    let scratch = Scratch::new();
    fs::File::create(scratch.path("huge.csv")).unwrap().set_len(500_000_001).unwrap();
    assert!(refusal(&["inspect", &scratch.path("huge.csv")]).contains("500,000,000 bytes"));
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text_in_the_results() {
    let scratch = Scratch::new();
    scratch.file("=1+1", &psr(&["inspect", "tiger", "--pomdp"]));
    let mut command = std::process::Command::new(crate::PSR);
    let table =
        command.args(["run", "steps=10&trials=1", "--domain", "=1+1"]).current_dir(scratch.0.path()).output();
    assert_eq!(column(&String::from_utf8(table.unwrap().stdout).unwrap(), "domain"), ["'=1+1"; 2]);
}
