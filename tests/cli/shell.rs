//! `psr` among a shell's redirections, pipes and signals.

use crate::{PSR, Scratch, column, psr, untimed, words};
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};

const LOG: &str = "observation,note\na,1\nb,2\na,3\n";

/// Runs a script in the scratch folder, where `fit` is a quick `psr fit`.
fn shell(scratch: &Scratch, script: &str) -> Output {
    let functions = r#"psr() { "$0" "$@"; }; fit() { psr fit --learner markov "$@"; }"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{functions}; {script}"), PSR]).current_dir(scratch.0.path()).output().unwrap()
}

fn assert_refused(Output { status, stderr, .. }: Output, mention: &str) {
    let told = String::from_utf8(stderr).unwrap();
    assert!(status.code() == Some(1) && told.contains(mention), "{status}: {told}");
}

#[test]
fn a_model_never_replaces_its_log() {
    for script in [
        "fit - --out log.csv < log.csv",
        "fit /dev/stdin --out log.csv < log.csv",
        "cat log.csv | fit - --out log.csv",
        "head -n 3 log.csv | fit - --out log.csv",
        "gzip < log.csv | fit - --out log.csv",
        "ln log.csv other.csv; fit other.csv --out log.csv",
        "ln -s log.csv other.csv; fit log.csv --out other.csv",
    ] {
        let scratch = Scratch::new();
        let log = scratch.file("log.csv", LOG);
        assert_refused(shell(&scratch, script), "the log itself");
        assert_eq!(fs::read_to_string(log).unwrap(), LOG, "{script}");
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let scratch = Scratch::new();
    let (_, model) = (scratch.file("log.csv", LOG), scratch.file("model.json", "earlier"));
    assert_refused(shell(&scratch, "chmod a-w model.json; fit log.csv --out model.json"), "read-only");
    assert_eq!(fs::read_to_string(&model).unwrap(), "earlier");

    let script = "chmod u+w model.json; ln -s model.json latest; fit log.csv --out latest && test -L latest";
    assert!(shell(&scratch, script).status.success());
    assert!(fs::read_to_string(&model).unwrap().contains("psr-playground-model"));
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let scratch = Scratch::new();
    let model = psr(&["fit", &scratch.file("log.csv", LOG), "--learner", "markov", "--out", "-"]);
    for script in [
        "fit log.csv --out /dev/stdout >> notes.txt",
        "fit log.csv --out /dev/fd/3 3>> notes.txt",
        "ln -s /dev/stdout out; fit log.csv --out out >> notes.txt",
        "{ echo earlier; fit log.csv --out /dev/stdout; } > notes.txt",
    ] {
        let notes = scratch.file("notes.txt", "earlier\n");
        assert!(shell(&scratch, script).status.success(), "{script}");
        assert_eq!(fs::read_to_string(notes).unwrap(), format!("earlier\n{model}"), "{script}");
    }
}

#[test]
fn a_standard_error_that_takes_nothing_changes_no_result() {
    let scratch = Scratch::new();
    let (log, model) = (scratch.file("log.csv", LOG), scratch.path("model.json"));
    for (arguments, code) in [
        (vec!["fit", &log, "--learner", "markov", "--out", &model], 0),
        (vec!["predict", &model, &log], 0),
        (vec!["score", &model, &log], 0),
        (vec!["inspect", &log], 0),
        (words("simulate --steps 5 --seed random"), 0),
        (words("run --learner markov --steps 5 --trials 1 --set tpsr.rank=2"), 0),
        (words("plan --domain tiger --learner markov --steps 5 --trials 1 --set plan.episodes=2"), 0),
        (words("run --steps none"), 1),
        (words("unknown"), 2),
    ] {
        let (reader, closed_pipe) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(PSR).args(&arguments).stderr(closed_pipe).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stdout.is_empty()),
            (Some(code), code != 0),
            "{arguments:?}"
        );
    }
}

/// Sends a signal once so many lines have been printed, and gives all that was printed.
fn interrupted(command: &str, lines: usize, (name, number): (&str, i32)) -> String {
    let mut psr = Command::new(PSR);
    let mut child = psr.args(words(command)).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut printed, mut table) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    for _ in 0..lines {
        printed.read_line(&mut table).unwrap();
    }
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
    printed.read_to_string(&mut table).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(number), "it printed nothing until it had ended");
    table
}

#[test]
fn an_interrupted_run_prints_every_finished_row_in_order() {
    let run = "run --domain tiger --learner markov,markov~b --steps 1000 --workers 1 --trials";
    let two_trials = psr(&words(&format!("{run} 2")));
    for signal in [("INT", 2), ("TERM", 15)] {
        // The second learner's turn comes only after all trials of the first.
        let table = interrupted(&format!("{run} 10000"), 1 + 3, signal);
        let (rows, learners) = (untimed(&table), column(&table, "learner"));
        assert!(untimed(&two_trials).iter().all(|row| rows.contains(row)), "{table}");
        assert!(learners.is_sorted() && learners.len() < 20_000);
    }
}

#[test]
fn a_run_can_be_stopped_while_nobody_reads_it() {
    let mut psr = Command::new(PSR);
    psr.args(words("run --domain tiger --learner markov --steps 100 --trials 10000"));
    let mut child = psr.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut printed = BufReader::new(child.stdout.take().unwrap());
    printed.read_line(&mut String::new()).unwrap();
    // The rest of the table is far more than a pipe holds.
    Command::new("sh").args(["-c", &format!("sleep 2; kill {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn an_interrupted_plan_keeps_its_finished_trials() {
    let plan = "plan --domain tiger --learner markov --steps 1000 --set plan.episodes=10 --trials";
    let table = interrupted(&format!("{plan} 1000"), 1 + 2, ("INT", 2));
    assert!(table.starts_with(&psr(&words(&format!("{plan} 2")))) && table.lines().count() < 1000);
}
