//! Where the plateaus come from: the learner is started at the right answer, to see whether it stays there.
//! `docs/paper-2005.md` gives the figures, which `--nocapture` prints.

use super::columns::values_mut;
use super::window::Window;
use super::{CgPlus, ConstrainedGradient};
use crate::domain::builtin;
use crate::learner::{OnlineLearner, Task};
use crate::model::Model;
use crate::numeric::{Rng, vector::dot};
use crate::score::{GroundTruthRun, TestRun};
use crate::steps::{Conditions, Sampler, Step};
use std::sync::Arc;

/// The offline error after each count of steps, from the true core tests and a window of true rows.
fn errors_from_the_truth<const COUNT: usize>(
    name: &str,
    rate: f64,
    switches: &[&str],
    steps: [usize; COUNT],
) -> [f64; COUNT] {
    let domain = Arc::new((builtin(name).unwrap().build)());
    let tables = domain.tables().unwrap();
    let watched = |seed| {
        let sampler = Sampler::new(&domain, Conditions::default(), Rng::from_word(seed));
        GroundTruthRun::new(domain.clone(), Some(Arc::new(Model::exact(tables))), sampler, Rng::from_word(0))
    };
    let (mut run, test_run) = (watched(1), TestRun::simulate(watched(2)));
    let next_step = |run: &mut GroundTruthRun| {
        let action = run.choose();
        run.act(action)
    };

    let [no_peeking, damp] = ["no_peeking", "damp"].map(|key| switches.contains(&key));
    let settings = CgPlus { no_peeking, damp, given: true, halving: 100_000_000, rate, ..CgPlus::default() };
    let task =
        Task { alphabet: tables.alphabet(), rng: Rng::from_word(0), core_tests: Some(tables.core_tests()) };
    let mut learner = ConstrainedGradient::new(settings.into(), task);
    let (columns, rows) = (&learner.columns, learner.options.window);
    let outcomes: Vec<_> =
        columns.tests().map(|(test, column)| (column, tables.outcome_vector(&test))).collect();
    learner.window = Window::new(rows, rows, columns.blocks(), columns.core(), &mut |row| {
        next_step(&mut run);
        for (column, outcomes) in &outcomes {
            values_mut(row)[*column] = dot(&run.belief().unwrap().1.vector, outcomes).max(1e-20) as f32;
        }
    });

    if let Some(unpeeked) = &mut learner.unpeeked {
        let blocks = unpeeked.len();
        unpeeked.copy_from_slice(&learner.window.rows().last().unwrap()[..blocks]);
    }

    steps.map(|steps| {
        let more: Vec<Step> = (learner.steps_seen..steps).map(|_| next_step(&mut run)).collect();
        learner.observe(&more);
        test_run.score(&learner.frozen_model()).mse.unwrap()
    })
}

fn drift(name: &str, switches: &[&str]) -> [[f64; 3]; 2] {
    [1.0, 0.0625].map(|rate| {
        let errors = errors_from_the_truth(name, rate, switches, [0, 10_000, 200_000]);
        println!(
            "{name} {switches:?} at rate {rate}: {}",
            errors.map(|error| format!("{error:.1e}")).join(" ")
        );
        errors
    })
}

#[test]
fn the_papers_rule_drifts_from_the_truth_to_one_plateau_whatever_the_rate() {
    for (name, plateau) in [("tiger", 1.3e-3), ("shuttle", 1.5e-2), ("cheese", 8e-3)] {
        for [first, _, last] in drift(name, &[]) {
            assert!(first < 1e-6, "{name} starts at {first}");
            assert!((plateau / 2.0..plateau * 2.0).contains(&last), "{name} ends at {last}");
        }
    }
}

#[test]
fn without_its_two_biases_the_error_falls_with_the_rate() {
    drift("shuttle", &["no_peeking"]);
    for name in ["tiger", "shuttle"] {
        let [fast, slow] = drift(name, &["no_peeking", "damp"]);
        assert!(slow[2] < fast[2] / 2.0, "{name}: {fast:?} and {slow:?}");
    }
}
