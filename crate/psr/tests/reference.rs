//! Checks against other people's files, in the folder that `PSR_REFERENCE_DATA` names. Without it they are skipped.

mod support;
mod validity;

use libtest_mimic::{Arguments, Trial};
use psr::domain::{BUILTINS, builtin};
use psr::{Checkpoints, DataCache, Experiment, LearnerConfig, Source};
use std::path::{Path, PathBuf};
use support::{assert_as_listed, assert_same_world, read_world, table};

fn every_corpus_file_reads_as_listed(folder: &Path) {
    for expected in table(&folder.join("corpus.tsv")) {
        let domain = read_world(&folder.join("corpus").join(&expected["file"])).unwrap();
        assert_as_listed(&domain, &expected);
        let dimension = domain.tables().unwrap().dimension();
        assert_eq!(dimension.to_string(), expected["linear_dimension"], "{}", expected["file"]);
    }
}

/// The worlds take turns at one stream and at episodes.
fn every_learner_predicts_validly_on_every_corpus_file_or_refuses(folder: &Path) {
    let mut refused = std::thread::scope(|scope| {
        let in_episodes = scope.spawn(|| refusals_on_every_other_file(folder, 0, Some(25)));
        [refusals_on_every_other_file(folder, 1, None), in_episodes.join().unwrap()].concat()
    });
    refused.sort();
    // Their true core tests are too many to find.
    assert_eq!(refused, ["myopic on fourth.POMDP.gz", "myopic on tag_avoid.pomdp"]);
}

/// A learner that does not refuse must predict validly.
fn refusals_on_every_other_file(folder: &Path, first: usize, episode_length: Option<usize>) -> Vec<String> {
    let mut refused = Vec::new();
    for expected in table(&folder.join("corpus.tsv")).iter().skip(first).step_by(2) {
        let (name, mut cache) = (&*expected["file"], DataCache::default());
        let source = Source::world(name, read_world(&folder.join("corpus").join(name)).unwrap()).unwrap();
        let builder = Experiment::builder([source])
            .steps(2500)
            .episode_length(episode_length)
            .checkpoints(Checkpoints::Last);
        for learner in LearnerConfig::builtins() {
            let (context, opening) = (
                format!("{} on {name}", learner.name()),
                format!("{} cannot run on {name}: ", learner.name()),
            );
            match builder.clone().learner(learner).build() {
                Ok(experiment) => validity::assert_valid(cache.start(experiment.job(0)), &context),
                Err(refusal) => {
                    assert!(refusal.to_string().starts_with(&opening), "{refusal}");
                    refused.push(context);
                }
            }
        }
    }
    refused
}

/// The tolerances are the files' own rounding.
fn every_built_in_domain_matches_its_public_file(folder: &Path) {
    for (name, file, tolerance) in [
        ("float-reset", "floatreset.pomdp", 1e-12),
        ("tiger", "tiger.95.POMDP", 1e-12),
        ("paint", "paint.95.POMDP", 1e-12),
        ("shuttle", "shuttle.95.POMDP", 1e-12),
        ("maze-4x3", "4x3.95.POMDP", 1e-6),
        ("cheese", "cheese.95.POMDP", 1e-12),
        ("bridge", "bridge-repair.POMDP", 1e-12),
        ("network", "network.POMDP", 1e-6),
        ("hallway2", "hallway2.POMDP", 1e-4),
    ] {
        println!("{name}");
        let public = read_world(&folder.join("corpus").join(file)).unwrap();
        assert_same_world(&(builtin(name).unwrap().build)(), &public, tolerance);
    }
}

/// A file holds the counts of actions, observations and states, the start, then Pr(s', o | s, a).
fn every_built_in_domain_matches_its_dense_tables(folder: &Path) {
    for builtin in &BUILTINS[..9] {
        let (domain, name) = ((builtin.build)(), builtin.name);
        let tables = domain.tables().unwrap();
        let (alphabet, states) = (tables.alphabet(), tables.state_count());
        let mut chances = vec![0.0; alphabet.pair_count() * states * states];
        for (action, state) in
            (0..alphabet.actions).flat_map(|action| (0..states).map(move |state| (action, state)))
        {
            for outcome in tables.outcomes(action, state) {
                let pair = action * alphabet.observations + usize::from(outcome.observation);
                chances[(pair * states + state) * states + outcome.next as usize] += outcome.probability;
            }
        }
        let ours = [
            &[alphabet.actions, alphabet.observations, states].map(|count| count as f64),
            tables.start(),
            &chances,
        ]
        .concat();
        let bytes = std::fs::read(folder.join(format!("../yardstick/models/{name}.bin"))).unwrap();
        let theirs: Vec<f64> = bytes.as_chunks().0.iter().map(|&number| f64::from_le_bytes(number)).collect();
        // The public files round some of their probabilities.
        let tolerance = if name == "hallway2" { 1e-4 } else { 1e-6 };
        assert_eq!(ours.len(), theirs.len(), "{name}");
        assert!(ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < tolerance), "{name}");
    }
}

fn main() {
    let folder = std::env::var_os("PSR_REFERENCE_DATA").filter(|folder| !folder.is_empty());
    // Cargo runs a test in its crate's folder, and a relative path is meant from the workspace's.
    let folder = folder.map(|folder| PathBuf::from("../..").join(folder).join("pomdp"));
    let trial = |name: &str, check: fn(&Path)| {
        let (skipped, folder) = (folder.is_none(), folder.clone().unwrap_or_default());
        let run = move || {
            check(&folder);
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(skipped)
    };
    let trials = vec![
        trial("every_corpus_file_reads_as_listed", every_corpus_file_reads_as_listed),
        trial(
            "every_learner_predicts_validly_on_every_corpus_file_or_refuses",
            every_learner_predicts_validly_on_every_corpus_file_or_refuses,
        ),
        trial("every_built_in_domain_matches_its_public_file", every_built_in_domain_matches_its_public_file),
        trial(
            "every_built_in_domain_matches_its_dense_tables",
            every_built_in_domain_matches_its_dense_tables,
        ),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
