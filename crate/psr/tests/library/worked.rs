//! The worked examples, against the worlds' own tables.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use psr::domain::{BUILTINS, Pair, Tables};
use psr::worked::{NotWorkable, WorkedWorld};
use psr::{RunSettings, Source};

const SMALL: [&str; 8] =
    ["tiger", "float-reset", "paint", "shuttle", "cheese", "maze-4x3", "network", "t-maze"];

/// p(t | h) = p(ht) / p(h), with no belief and no weights.
fn prediction(tables: &Tables, history: &[Pair], test: &[Pair]) -> f64 {
    tables.probability(&[history, test].concat()) / tables.probability(history)
}

fn history(source: &Source, trial: u32, length: usize) -> Vec<Pair> {
    source.simulate(&RunSettings::default(), trial).unwrap().take(length).map(|step| step.pair).collect()
}

fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() < 1e-7
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_updates_give_the_true_predictions(name in proptest::sample::select(&SMALL[..]), trial in 1..1000u32, length in 1..30usize) {
        let source = Source::builtin(name).unwrap();
        let (tables, history) = (source.tables().unwrap(), history(&source, trial, length));
        let states = WorkedWorld::new(&source).unwrap().states_after(&history).unwrap();
        let update = states.update.unwrap();
        let (last, before) = history.split_last().unwrap();
        prop_assert!(is_near(update.total, prediction(tables, before, &[*last])));
        for (sum, &after) in update.sums.iter().zip(&states.predictions) {
            prop_assert!(is_near(sum.value / update.sums[0].value, after));
        }
        for (row, &after) in update.bayes.iter().zip(&states.belief) {
            prop_assert!(is_near(row.moved * row.likelihood / update.total, after));
        }
        for step in tables.alphabet().pairs() {
            let next = states.next[usize::from(step.action)][usize::from(step.observation)];
            prop_assert!(is_near(next, prediction(tables, &history, &[step])));
        }
    }

    #[test]
    fn weights_from_the_corner_hold_after_any_history(name in proptest::sample::select(&SMALL[..]), trial in 1..1000u32, set in any::<u32>()) {
        let source = Source::builtin(name).unwrap();
        let (tables, world) = (source.tables().unwrap(), WorkedWorld::new(&source).unwrap());
        let count = world.small_matrix(&[]).unwrap().columns.len();
        let picked: Vec<usize> = (0..count).filter(|place| set >> place & 1 == 1).collect();
        let (matrix, history) = (world.small_matrix(&picked).unwrap(), history(&source, trial, 20));
        let after = |place: usize| prediction(tables, &history, &matrix.columns[place].test);
        for (place, column) in matrix.columns.iter().enumerate() {
            for (row, &cell) in matrix.histories.iter().zip(&column.predictions) {
                prop_assert!(is_near(cell, prediction(tables, row, &column.test)));
            }
            let sum: f64 = picked.iter().zip(&column.weights).map(|(&other, weight)| weight * after(other)).sum();
            prop_assert_eq!(column.explained, column.gap < 1e-10);
            prop_assert!(!column.explained || is_near(sum, after(place)));
            prop_assert!(column.explained || !picked.contains(&place));
        }
    }
}

#[test]
fn the_corner_has_the_rank_of_the_world() {
    for name in SMALL {
        let source = Source::builtin(name).unwrap();
        let world = WorkedWorld::new(&source).unwrap();
        let all: Vec<usize> = (0..world.small_matrix(&[]).unwrap().columns.len()).collect();
        let rank = all.len() - world.small_matrix(&all).unwrap().needless.len();
        assert_eq!(Some(rank), source.tables().unwrap().quick_dimension(), "{name}");
    }
}

#[test]
fn only_an_action_with_one_observation_is_blind() {
    let blind =
        |name| WorkedWorld::new(&Source::builtin(name).unwrap()).unwrap().small_matrix(&[]).unwrap().blind;
    assert_eq!(["tiger", "float-reset", "paint"].map(blind), [vec![], vec![0], vec![0, 2, 3]]);
}

#[test]
fn what_cannot_be_worked_is_refused() {
    let refusal = |name| WorkedWorld::new(&Source::builtin(name).unwrap()).err();
    assert_eq!(refusal("pocman"), Some(NotWorkable::NoTables("pocman".into())));
    assert_eq!(refusal("hallway2"), Some(NotWorkable::TooLarge(30, "hidden states")));
    assert_eq!(BUILTINS.iter().filter(|world| refusal(world.name).is_some()).count(), 2);

    let source = Source::builtin("float-reset").unwrap();
    let world = WorkedWorld::new(&source).unwrap();
    let (float, never, unknown) = (Pair::new(0, 0), Pair::new(0, 1), Pair::new(9, 0));
    assert_eq!(world.states_after(&[float, never]).err(), Some(NotWorkable::Impossible(2)));
    assert_eq!(world.states_after(&[unknown]).err(), Some(NotWorkable::Impossible(1)));
    assert_eq!(world.small_matrix(&[0, 8]).err(), Some(NotWorkable::NoColumn(8)));
}
