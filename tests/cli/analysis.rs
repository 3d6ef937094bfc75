//! `psr analyse`, and the commands that use a model's states.

use super::*;
use serde_json::Value;

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Its states last for ten steps, and a look tells them right 95 times in 100.
const WEATHER: &str = "discount: 0.9 values: reward states: 2 actions: look wait observations: wet dry
T: * 0.9 0.1 0.1 0.9
O: look 0.95 0.05 0.05 0.95
O: wait uniform";

fn weather_log(scratch: &Scratch, steps: &str) -> String {
    let world = scratch.file("weather.POMDP", WEATHER);
    scratch.file(
        "a day's log.csv",
        &psr(&["simulate", "--domain", &world, "--steps", steps, "--episode-length", "50"]),
    )
}

#[test]
fn the_command_in_a_report_repeats_it_on_any_number_of_threads() {
    let scratch = Scratch::new();
    // With so many steps, the mean stay has a standard error of about 0.7.
    let (log, report, model) =
        (weather_log(&scratch, "16000"), scratch.path("report.html"), scratch.path("model.json"));
    let found = json(&psr(&[
        "analyse",
        &log,
        "--seed",
        "3",
        "--name",
        "2=on the left",
        "--report",
        &report,
        "--out",
        &model,
        "--workers",
        "3",
    ]));
    assert_eq!([&found["past_helps"], &found["order_matters"]], ["yes"; 2]);
    assert_eq!(found["states"]["cards"][1]["title"], "on the left");

    let command = found["command"].as_str().unwrap().strip_prefix("psr").unwrap();
    if cfg!(unix) {
        let again = Command::new("sh")
            .args(["-c", &format!("'{PSR}'{command} --workers 1 --report -")])
            .output()
            .unwrap();
        assert!(again.stdout == fs::read(&report).unwrap());
    }

    let inspected = json(&psr(&["inspect", &model]));
    let (state, card) = (&inspected["hidden_states"][1], &found["states"]["cards"][1]);
    assert_eq!((&inspected["states"], &state["name"]), (&2.into(), &card["title"]));
    assert_eq!([&state["share"], &state["mean_stay"]], [&card["share"], &card["mean_stay"]]);
    let near = |value: &Value, expected: f64, margin: f64| {
        assert!((value.as_f64().unwrap() - expected).abs() < margin, "{value}")
    };
    near(&state["mean_stay"], 10.0, 2.5);
    near(&state["moves"]["1"], 0.1, 0.03);
    let heard =
        state["predictions"]["look"].as_object().unwrap().values().map(|chance| chance.as_f64().unwrap());
    near(&heard.fold(0.0, f64::max).into(), 0.9 * 0.95 + 0.1 * 0.05, 0.05);
}

#[test]
fn a_model_gives_states_forecasts_and_a_log_of_its_own() {
    let scratch = Scratch::new();
    let (log, model) = (weather_log(&scratch, "4000"), scratch.path("model.json"));
    assert!(psr(&["fit", &log, "--out", &model]).lines().count() <= 8);
    for flags in [&[][..], &["--before"]] {
        let table = psr(&[&["states", &model, &log], flags].concat());
        assert_eq!(
            (table.lines().next(), table.lines().count()),
            (Some("episode,step,action,observation,state,1,2"), 4001)
        );
        assert!(table.lines().nth(51).unwrap().starts_with("2,1,"));
    }
    let forecast = psr(&["forecast", &model, &log, "--ahead", "2"]);
    assert!(forecast.starts_with("episode,action,ahead,") && forecast.lines().count() == 1 + 80 * 2 * 2);

    let drawn = scratch.file(
        "drawn.csv",
        &psr(&["simulate", "--domain", &model, "--steps", "20000", "--episode-length", "50"]),
    );
    let bits = |log: &str| {
        let rows = psr(&["score", &model, log]);
        let sums: Vec<f64> =
            rows.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap()).collect();
        -sums.iter().sum::<f64>() / (50 * sums.len()) as f64
    };
    assert!(bits(&drawn) < 0.99 && (bits(&drawn) - bits(&log)).abs() < 0.015);
}

#[test]
fn an_analysis_refuses_what_it_cannot_do_and_never_replaces_a_log() {
    let scratch = Scratch::new();
    let (text, model) = ("observation\na\nb\na\nb\na\n", scratch.path("model.json"));
    let log = scratch.file("short.csv", text);
    assert_eq!(json(&psr(&["analyse", &log]))["beyond_last_k"], "unsure");
    for (flags, reason) in [
        (&["analyse", &log, "--report", &log][..], "is the log itself"),
        (&["analyse", &log, "--out", &model], "too short to judge"),
        (&["analyse", &log, "--name", "left"], "as in 2=attentive"),
        (&["analyse", "tiger"], "is no log"),
    ] {
        let Output { status, stderr, .. } = output(flags);
        assert!(!status.success() && String::from_utf8_lossy(&stderr).contains(reason), "{flags:?}");
    }
    assert!(fs::read_to_string(&log).unwrap() == text && !Path::new(&model).exists());
}
