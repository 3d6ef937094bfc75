//! `psr study`, `psr summarise` and `psr run --explain`.

use crate::{Scratch, column, output, psr, refusal, words};

fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn a_study_stands_beside_the_published_table_and_its_rows_summarise_to_it() {
    let table = psr(&words("study table-2005"));
    assert!(
        table.contains("\ntiger,cg,core_correct,2.0,2.0\n") && table.lines().count() == 1 + 8 * 5,
        "{table}"
    );

    let (scratch, rows) = (Scratch::new(), psr(&words("study table-2005 --rows")));
    assert_eq!(rows.lines().count(), 1 + 8 * 2 * 20);
    let summary = psr(&["summarise", &scratch.file("rows.csv", &rows)]);
    let here = column(&table, "here")[1];
    assert!(summary.contains(&format!("\nfloat-reset,cg,,10000,core_correct,{here},")), "{here}: {summary}");
    assert!(refusal(&words("study table-2006")).contains("leaderboard"));
}

#[test]
fn the_parts_of_a_split_run_are_summarised_as_one() {
    let part =
        |range| psr(&words(&format!("run --learner markov --steps 500 --trials 3 --trial-range {range}")));
    let (scratch, parts) = (Scratch::new(), [part("3"), part("1-2")]);
    let summary = psr(&["summarise", &scratch.file("joined.csv", &parts.concat())]);
    let place = column(&summary, "measure").iter().position(|&measure| measure == "bits").unwrap();
    let total: f64 = parts.iter().flat_map(|part| numbers(part, "bits")).sum();
    assert!(
        (numbers(&summary, "mean")[place] - total / 3.0).abs() < 1e-12
            && column(&summary, "trials")[place] == "3"
    );
    assert!(refusal(&["summarise", &scratch.file("twice.csv", &parts[0].repeat(2))]).contains("same trial"));
}

#[test]
fn a_run_explains_itself_only_when_asked() {
    let notes = |command: &str| String::from_utf8(output(&words(command)).stderr).unwrap();
    let run = "run --learner cg --trials 2 --set cg.threshold=5";
    assert!(notes(&format!("{run} --explain")).contains("2 of the world's 5 dimensions were found"));
    assert_eq!(notes(run), "");
}
