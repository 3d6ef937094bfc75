//! Plateaus and the leaderboard's ranking, from rows whose answer is plain.

use crate::support::experiment;
use psr::Row;
use psr::analysis::{plateaus, summarise};
use psr::settings::Choice;
use psr::study::{PUBLISHED_2005, Ranking, Study, StudySize};

#[test]
fn a_plateau_is_remarked_on_only_where_the_error_levels_off_with_tests_missing() {
    let experiment = experiment("domain=shuttle learner=cg").unwrap();
    let remarks = |last_error, found| {
        let row = |(steps, error)| Row {
            domain: "shuttle".into(),
            learner: "cg".into(),
            steps,
            offline_mse: Some(error),
            core_correct: Some(found),
            ..Row::default()
        };
        plateaus(
            &experiment,
            &summarise(&[(5000, 0.5), (10_000, 0.01234), (50_000, 0.5), (100_000, last_error)].map(row)),
        )
    };
    let told = "The error was 0.0123 after 10,000 steps, and 7.00×10⁻³ after 100,000. On average 4 of the world's 7 ";
    assert!(remarks(0.007, 4)[0].text.starts_with(told), "{:?}", remarks(0.007, 4));
    assert!(remarks(0.007, 4)[0].text.contains("“Why it fails” tab"));
    assert!(remarks(0.006, 4).is_empty() && remarks(0.007, 7).is_empty());
}

#[test]
fn learners_rank_by_the_geometric_mean_of_their_errors() {
    let rows = PUBLISHED_2005.iter().enumerate().flat_map(|(place, published)| {
        // On average em's errors are the higher, but they are the lower in ratio. markov has one world to go.
        let errors = [("em", [1e-5, 0.1][place % 2]), ("cg", 0.002), ("markov", 0.0015)];
        errors.into_iter().take(if place == 7 { 2 } else { 3 }).map(|(learner, error)| Row {
            domain: published.domain.into(),
            learner: learner.into(),
            offline_mse: Some(error),
            learn_seconds: Some(0.5),
            ..Row::default()
        })
    });
    let Ranking { standings, domains } =
        Ranking::new(StudySize::Quick, &summarise(&rows.collect::<Vec<_>>()));
    let order: Vec<&str> = standings.iter().map(|standing| standing.learner.as_str()).collect();
    assert_eq!(order[..3], ["em", "cg", "markov"]);
    assert!((standings[0].error.unwrap() - 0.001).abs() < 1e-12 && standings[0].seconds == Some(4.0));
    assert_eq!((standings[2].error, domains[1].lowest), (None, Some(0.0015)));
    assert!(standings[0].footnote.as_ref().unwrap().text.contains("stopped at 100 iterations"));
}

#[test]
fn every_study_runs_every_learner_that_it_names() {
    for (study, &size) in
        Study::ALL.iter().flat_map(|study| StudySize::ALL.iter().map(move |size| (study, size)))
    {
        for experiment in study.experiments(size).unwrap() {
            assert!(experiment.left_out().is_empty(), "{study:?}: {:?}", experiment.left_out());
        }
    }
}
