use crate::{PSR, Scratch, column, fixture, in_project, output, psr, refusal, untimed, words};
use std::process::Command;

#[test]
fn the_table_has_a_row_for_each_learner_trial_and_checkpoint() {
    let table = psr(&words("run --domain tiger --learner markov,cg --steps 3000 --trials 2"));
    let header = "domain,learner,sweep_value,trial,steps,dimension,online_mse,offline_mse,abs_1,abs_4,online_bits,bits,core_correct,last_core_step,learn_seconds";
    assert_eq!(table.lines().next(), Some(header));
    assert_eq!(column(&table, "learner"), [["markov"; 6], ["cg"; 6]].concat());
    assert_eq!(column(&table, "trial"), ["1", "1", "1", "2", "2", "2"].repeat(2));
    assert_eq!(column(&table, "steps"), ["1000", "2000", "3000"].repeat(4));
    assert_eq!(column(&table, "core_correct"), [[""; 6], ["2"; 6]].concat());
}

#[test]
fn a_link_and_flags_give_the_same_bits_on_any_number_of_workers() {
    let flags = psr(&words(
        "run --domain paint --learner cg,tpsr --steps 4000 --trials 5 --seed 3 --set cg.window=300 policy=reactive --workers 4",
    ));
    let link =
        "#v=1&domain=paint&learner=cg,tpsr&steps=4000&trials=5&seed=3&cg.window=300&policy=reactive&paused=1";
    assert_eq!(untimed(&psr(&["run", link, "--workers", "1"])), untimed(&flags));
    assert_ne!(untimed(&psr(&["run", link, "--seed", "4"])), untimed(&flags));
}

#[test]
#[cfg_attr(windows, ignore = "GNU parallel needs a Unix shell")]
fn the_parts_that_gnu_parallel_runs_join_up_to_the_whole() {
    let link = "#v=1&domain=tiger,network&learner=cg,em&steps=2000&trials=5";
    let parts = Command::new("parallel")
        .args(["--will-cite", "--quote", PSR, "run", link, "--trial-range", "{}", ":::", "1-2", "3", "4-5"])
        .output();
    let parts = String::from_utf8(parts.expect("install GNU parallel for this test").stdout).unwrap();
    let whole = psr(&["run", link]);
    let [parts, whole] = [&parts, &whole].map(|table| std::collections::BTreeSet::from_iter(untimed(table)));
    assert_eq!((parts.len(), parts), (1 + 2 * 2 * 5 * 2, whole));
}

#[test]
fn a_bad_flag_is_refused_with_its_name_and_what_is_allowed() {
    let cases = [
        ("run --steps -5", ["steps", "from 1 to"]),
        ("run --set cg.rate=NaN", ["cg.rate", "from 0 to 1"]),
        ("run --set cg.rate", ["cg.rate", "KEY=VALUE"]),
        ("run --set wndow=5", ["wndow", "LEARNER.KEY"]),
        ("run #v=1 --set cg.rate=1 #v=1", ["--set", "second link"]),
        ("run #v=9", ["v=9", "newer"]),
        ("run --trials 3 --trial-range 2-4", ["--trial-range", "trials is 3"]),
        ("inspect tiger --test 3:0", ["action", "0 to 2"]),
        ("plan --domain tiger,paint --learner em", ["one domain", "one learner"]),
    ];
    for (command, mentions) in cases {
        let message = refusal(&words(command));
        assert!(mentions.iter().all(|mention| message.contains(mention)), "{command}: {message}");
    }
}

#[test]
fn a_learner_that_cannot_run_is_named_and_the_others_run() {
    let scratch = Scratch::new();
    let wide =
        scratch.file("wide.POMDP", "states: 1 actions: 4 observations: 1000 T: * identity O: * uniform");
    let run = |learners| ["run", "steps=10&trials=1", "--domain", &wide, "--learner", learners];
    let output = output(&run("cg,markov"));
    let [table, told] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success() && told.contains("cg cannot run on"), "{told}");
    assert_eq!(column(&table, "learner"), ["markov"]);
    assert!(refusal(&run("cg")).contains("cg cannot run on"));
}

#[test]
fn a_link_or_a_file_after_set_is_recognised() {
    let link = "v=1&domain=tiger&learner=markov&steps=200&trials=1";
    let (fragment, address) = (format!("#{link}"), format!("https://example.org/psr/?workers=2#{link}"));
    for operand in [link, &fragment, &address, &fixture("version-1/experiment.json")] {
        let [after, before, unset] = [
            psr(&["run", "--set", "steps=5", "seed=2", operand]),
            psr(&["run", operand, "--set", "steps=5", "seed=2"]),
            psr(&["run", operand]),
        ];
        assert_eq!(untimed(&after), untimed(&before));
        assert_ne!(untimed(&after), untimed(&unset));
    }
    let (fit, log) = (words("fit --out - --learner markov --set markov.order=3"), fixture("logs/clean.csv"));
    assert!(psr(&[&fit[..], &[&log]].concat()).contains(r#""markov.order":"3""#));
    assert!(refusal(&fit).contains("needs a log"));
}

#[test]
fn inspect_gives_the_sizes_and_the_probability_of_a_test() {
    let facts: serde_json::Value =
        psr(&["inspect", "float-reset", "--test", "0:0 reset:nothing 1:1"]).parse().unwrap();
    assert_eq!(
        ["states", "actions", "observations", "dimension"].map(|key| facts[key].as_u64().unwrap()),
        [5, 2, 2, 5]
    );
    assert_eq!(facts["probability"], 0.5);
}

#[test]
fn a_plan_in_what_auto_learns_earns_nearly_what_the_true_model_does() {
    let table = psr(&words("plan --domain cheese --steps 20000 --trials 1 --set plan.episodes=1000"));
    assert!(table.starts_with("trial,learned_return,true_model_return,random_return\n1,"));
    let [learned, best, random] = ["learned_return", "true_model_return", "random_return"]
        .map(|name| column(&table, name)[0].parse::<f64>().unwrap());
    assert!((best - 3.486).abs() < 0.05 && (random - 0.249).abs() < 0.05, "{table}");
    assert!(learned - random > 0.95 * (best - random), "{table}");
}

#[test]
fn a_plan_learns_from_episodes_of_50_steps() {
    let plan =
        "plan --domain tiger --learner iterative --steps 1000 --trials 1 --workers 1 --set plan.episodes=10";
    assert_eq!(psr(&words(plan)), psr(&words(&format!("{plan} episode_length=50"))));
}

#[test]
fn a_world_without_rewards_cannot_be_planned_in() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("idle.POMDP");
    std::fs::write(&file, "states: 2 actions: 2 observations: 2 T: * uniform O: * identity").unwrap();
    assert!(refusal(&["plan", "--domain", file.to_str().unwrap()]).contains("no rewards"));
}

#[test]
fn a_world_that_is_too_large_to_plan_in_is_refused() {
    let text = "states: 20001 actions: 1 observations: 1 T: * identity O: * uniform R: * : 0 : * : * 1";
    let scratch = Scratch::new();
    let plan =
        words("plan --learner markov --steps 10 --trials 1 --set plan.horizon=1 plan.episodes=2 --domain");
    assert!(refusal(&[&plan[..], &[&scratch.file("large.POMDP", text)]].concat()).contains("20,000 states"));
}

#[test]
fn the_settings_page_of_the_manual_is_current() {
    let (path, page) = (in_project("docs/settings.md"), psr(&["settings"]));
    if std::env::var_os("PSR_GENERATE").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "It is out of date. Run: npm run generate");
}
