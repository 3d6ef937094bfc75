//! Which part of a log is held out.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use psr::methods::Markov;
use psr::steps::Holdout;
use psr::{Dataset, Experiment, Link, Reading, Registry, RunSettings};

/// Ten subjects in turn, with ten episodes each. Each subject always shows its own label.
fn sorted_by_subject() -> Dataset {
    Dataset::from_sequences((0..100).map(|episode| vec![episode / 10; 20 + episode % 3])).unwrap()
}

#[test]
fn a_log_sorted_by_subject_is_scored_on_subjects_that_it_trained_on() {
    let bits = |holdout, seed| {
        let experiment = Experiment::builder([sorted_by_subject()]).learner(Markov { order: Some(1) });
        experiment.holdout(holdout).seed(seed).build().unwrap().run().unwrap().pop().unwrap().bits.unwrap()
    };
    // Only an episode's first step is in doubt, among ten labels: 3.3 bits in 21 steps.
    assert!(bits(Holdout::Episodes, 1) < 0.25 && bits(Holdout::Last, 1) > 8.0);
    assert_eq!(bits(Holdout::Episodes, 2), bits(Holdout::Episodes, 2));
    assert_ne!(bits(Holdout::Episodes, 1), bits(Holdout::Episodes, 2));
}

#[test]
fn an_experiment_trains_and_scores_on_the_two_parts_of_the_split() {
    let data = sorted_by_subject();
    let (training, held_out) = data.split().unwrap();
    let mut names = [training.episode_names(), held_out.episode_names()].concat();
    names.sort_by_key(|name| name.parse::<u32>().unwrap());
    assert_eq!(names, data.episode_names());
    let experiment = Experiment::builder([&data]).learner(Markov { order: Some(2) }).build().unwrap();
    let row = experiment.run().unwrap().pop().unwrap();
    let score = psr::fit(&training, Markov { order: Some(2) }).unwrap().score(&held_out).unwrap();
    assert_eq!((row.steps, row.bits), (training.steps().len(), Some(score.bits_per_step)));
}

#[test]
fn one_long_episode_keeps_its_last_fifth() {
    let data = Dataset::from_sequences([vec![0; 3], [vec![0; 77], vec![1; 20]].concat()]).unwrap();
    assert_eq!(data.held_out_episodes(&RunSettings::default()), None);
    assert!(data.split().unwrap().1.steps().iter().map(|step| step.pair.observation).eq([1; 20]));
}

#[test]
fn held_out_steps_have_no_say_in_the_bins() {
    let read = |shift: &dyn Fn(usize) -> usize| {
        let rows = (0..1000).map(|row| format!("{},{}\n", row / 100, row * 37 % 101 + shift(row)));
        let text = rows.fold("episode,observation\n".to_owned(), |text, row| text + &row);
        Dataset::parse("log", &text, &Reading { bins: Some(4), ..Reading::default() }).unwrap()
    };
    let data = read(&|_| 0);
    for seed in 1..5 {
        let is_held_out = data.held_out_episodes(&RunSettings { seed, ..RunSettings::default() }).unwrap();
        assert_eq!(
            read(&|row| 500 * usize::from(is_held_out[row / 100] || row >= 800)).labels(),
            data.labels()
        );
    }
    assert_ne!(read(&|row| 500 * usize::from(row < 400)).labels(), data.labels());
}

#[test]
fn a_link_names_the_held_out_part_only_for_a_log() {
    let spelled = |text| Link::read(text, &mut Registry::default()).unwrap().text();
    assert!(spelled("domain=sample-log").contains("&holdout=episodes"));
    assert!(spelled("v=2&domain=sample-log").contains("&holdout=last"));
    let mut registry = Registry::default();
    let reading = Link::reading(&psr::formats::link::pairs("v=2").unwrap()).unwrap();
    registry.add_source(Dataset::parse("old", "observation\nNA\na\nNA\n", &reading).unwrap().into());
    assert!(Link::read("v=2&domain=old", &mut registry).unwrap().text().contains("&literal=1"));
    assert_eq!(spelled("v=2&domain=tiger"), spelled("domain=tiger"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_sample_has_from_a_fifth_to_half_of_the_steps(
        lengths in prop::collection::vec(prop_oneof![1..10usize, 1..300usize], 1..12),
        seed: u32,
    ) {
        let total: usize = lengths.iter().sum();
        match Holdout::Episodes.sample(&lengths, seed) {
            None => prop_assert!(lengths.iter().any(|length| 5 * length > 4 * total)),
            Some(is_held_out) => {
                let held: usize = lengths.iter().zip(is_held_out).map(|(length, held)| length * usize::from(held)).sum();
                prop_assert!(5 * held >= total && 2 * held <= total);
            }
        }
    }
}
