use crate::{Scratch, column, fixture, output, psr, refusal, words};
use std::fs;

fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn a_simulated_log_holds_the_steps_that_the_trial_trains_on() {
    let scratch = Scratch::new();
    let run = "domain=tiger&learner=markov&steps=2000&trials=2&seed=5&episode_length=50&checkpoints=last";
    let log =
        psr(&["simulate", &format!("{run}&sweep=cg.window:100,200"), "--steps", "2500", "--trial", "2"]);
    assert_eq!((log.lines().count(), column(&log, "episode").pop()), (2501, Some("50")));
    let on_log = psr(&[
        "run",
        "learner=markov&checkpoints=last&holdout=last",
        "--domain",
        &scratch.file("a, b.csv", &log),
    ]);
    // Only a log pays for the escape to a new label, which by the last 1,000 steps is the least possible.
    let escape_bits = numbers(&on_log, "online_bits")[0] - numbers(&psr(&["run", run]), "online_bits")[1];
    assert!(escape_bits.abs() < 1e-14, "{escape_bits}");
    assert_eq!((column(&on_log, "steps"), column(&on_log, "offline_mse")), (vec!["2000"], vec![""]));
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
    for (name, flags) in [
        ("other-names", &["--observation outcome", "--episode block", "--action lever"][..]),
        ("mixed-case", &["--case merge"]),
        ("measurements", &["--bins 3"]),
    ] {
        let log = fixture(&format!("logs/{name}.csv"));
        let message = refusal(&["fit", &log, "--out", &model]);
        assert!(flags.iter().all(|flag| message.contains(flag)), "{message}");
        psr(&[&["fit", &log, "--learner", "markov", "--out", &model][..], &words(&flags.join(" "))].concat());
        assert_eq!(psr(&["predict", &model, &log]).lines().count(), 241);
    }
}

#[test]
fn whatever_is_left_unused_gets_a_note() {
    let scratch = Scratch::new();
    let log = scratch.file("log.csv", "moves,observation,mood\na,x,1\nb,y,2\na,y,1\n");
    let model = scratch.path("model.json");
    let run = ["run", "learner=markov&steps=150&trials=1", "--domain"];
    for (arguments, mention) in [
        ([&run[..], &[&log]].concat(), "left out: “moves”, “mood”"),
        (vec!["inspect", &log, "--episode", "mood", "--literal"], "name was used before"),
        (vec!["fit", &log, "--set", "tpsr.rank=2", "--out", &model], "tpsr.rank has no effect"),
        (vec!["score", &model, &log], "left out: “moves”, “mood”"),
        ([&run[..], &[&log, "--episode-length", "2"]].concat(), "episode_length has no effect"),
        ([&run[..], &["tiger", "--observe-rewards"]].concat(), "reading a log have no effect"),
    ] {
        let output = output(&arguments);
        let told = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && told.contains(mention), "{arguments:?}: {told}");
    }
    let clean = fixture("logs/clean.csv");
    assert!(
        output(&[&run[..], &[&clean, "--case", "keep", "--set", "markov.order=1"]].concat())
            .stderr
            .is_empty()
    );
}

#[test]
fn a_model_can_go_to_standard_output() {
    let (scratch, log) = (Scratch::new(), fixture("logs/clean.csv"));
    psr(&["fit", &log, "--out", &scratch.path("model.json")]);
    assert_eq!(psr(&["fit", &log, "--out", "-"]), fs::read_to_string(scratch.path("model.json")).unwrap());
}

#[test]
fn a_world_is_known_by_its_content_whichever_statement_comes_first() {
    let scratch = Scratch::new();
    for start in ["start: 0.5 0.5", "start include: 1"] {
        let text = format!("{start} states: 2 actions: 1 observations: 1 T: * identity O: * uniform");
        assert!(psr(&["inspect", &scratch.file("world.txt", &text)]).contains("\"states\": 2"));
    }
    let log = scratch.file("log.txt", "start: 9:30\nobservation\na\nb\n");
    assert!(psr(&["inspect", &log]).contains("\"steps\": 2"));
}

#[test]
fn a_failed_fit_leaves_every_file_as_it_was() {
    let scratch = Scratch::new();
    let (log, model) =
        (scratch.file("log.csv", "observation\na\nb\n"), scratch.file("model.json", "earlier"));
    assert!(refusal(&["fit", &fixture("logs/header-only.csv"), "--out", &model]).contains("no steps"));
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
    assert!([&world, &log, "tiger"].iter().all(|name| refusal(&["run", name]).contains("after --domain")));
    assert!(refusal(&["inspect", "absent.POMDP"]).contains("Cannot read absent.POMDP"));
    let scratch = Scratch::new();
    fs::File::create(scratch.path("huge.csv")).unwrap().set_len(500_000_001).unwrap();
    assert!(refusal(&["inspect", &scratch.path("huge.csv")]).contains("500,000,000 bytes"));
}

#[test]
fn a_file_that_is_cut_short_is_called_so() {
    let (scratch, log) = (Scratch::new(), fixture("logs/clean.csv"));
    let cut = |name: &str, length| {
        scratch.file(name, &fs::read_to_string(fixture(&format!("version-1/{name}"))).unwrap()[..length])
    };
    let (experiment, model) = (cut("experiment.json", 200), cut("model.json", 200));
    assert!(refusal(&["run", &experiment]).contains("experiment file is damaged: it is cut short"));
    assert!(refusal(&["predict", &model, &log]).contains("model file is damaged: it is cut short"));
    assert!(refusal(&["predict", &experiment, &log]).contains("psr-playground-experiment"));
    assert!(refusal(&["run", &cut("experiment.json", 20)]).contains("JSON file is damaged: it is cut short"));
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
