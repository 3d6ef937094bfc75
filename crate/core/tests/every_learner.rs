//! What holds of every learner in the list, whatever its method.

mod validity;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use psr_core::domain::{BUILTINS, Domain, Labels, Outcome};
use psr_core::experiment::{Experiment, Library, RUN_SETTINGS, Row, Session, Source, Trial};
use psr_core::learner::{METHODS, Method, Start};
use psr_core::settings::{Kind, Setting};
use std::cell::Cell;
use validity::assert_valid;

type Settings = Vec<(String, String)>;

fn settings(method: &Method, text: &str) -> Settings {
    let text = format!("learner={} episode_length=20 {text}", method.name);
    text.split(' ')
        .map(|pair| pair.split_once('=').unwrap())
        .map(|(key, value)| (key.into(), value.into()))
        .collect()
}

fn start(settings: &Settings) -> Trial {
    Session::default().start(Experiment::new(settings, &mut Library::default()).unwrap().job(0))
}

fn finish(mut trial: Trial) -> Vec<Row> {
    trial.advance(&|| 0.0, 1.0).unwrap();
    trial.report().rows
}

#[test]
fn no_online_prediction_depends_on_its_own_step_or_a_later_one() {
    for method in METHODS {
        let Start::Online(new_learner) = method.start else { continue };
        let trial = start(&settings(method, "domain=tiger episode_length=700"));
        let predictions = |changed_from: usize| {
            let (mut learner, mut steps) = (
                new_learner(trial.job().task(), &trial.job().entrant.values),
                trial.data().training(2600).steps.clone(),
            );
            steps[changed_from..].iter_mut().for_each(|step| step.pair.observation ^= 1);
            let predict_then_observe = |step: psr_core::stream::Step| {
                let mut prediction = [0.0; 2];
                learner.predict(step.pair.action, step.starts_episode, &mut prediction);
                learner.observe(&[step]);
                prediction
            };
            steps.into_iter().map(predict_then_observe).collect::<Vec<_>>()
        };
        let original = predictions(2600);
        for step in [0, 999, 1400, 2222] {
            let changed = predictions(step);
            assert_eq!(original[..=step], changed[..=step], "{}", method.name);
            assert_ne!(original, changed, "{} took no notice of the change", method.name);
        }
    }
}

/// The scorer could leak a step too. A fair coin cannot be predicted, so any gain on it would be a leak.
#[test]
fn the_online_loss_on_a_coin_is_no_better_than_chance() {
    for method in METHODS.iter().filter(|method| matches!(method.start, Start::Online(_))) {
        let mut library = Library::default();
        library.add(Source::simulated("coin", world(1, [2, 2], |_, _| vec![(0, 0), (0, 1)])));
        let experiment = Experiment::new(&settings(method, "domain=coin steps=5000"), &mut library).unwrap();
        for row in finish(Session::default().start(experiment.job(0))) {
            assert!(row.online_bits.unwrap() > 0.995, "{row:?}");
        }
    }
}

#[test]
fn slices_snapshots_and_other_checkpoints_change_no_result() {
    for method in METHODS {
        let whole = finish(start(&settings(method, "domain=network steps=2500 checkpoints=last")));
        let (mut trial, ticks) =
            (start(&settings(method, "domain=network steps=2500")).with_glimpses(), Cell::new(0.0));
        for slice in 0.. {
            if slice % 3 == 0 {
                trial.step(&|| 0.0).unwrap();
            } else {
                trial.advance(&|| ticks.replace(ticks.get() + 1e-4), 0.002).unwrap();
            }
            if slice % 50 == 0 {
                trial.snapshot();
                trial.model();
            }
            if trial.is_finished() {
                break;
            }
        }
        let sliced = trial.report().rows.pop().unwrap();
        assert_eq!(Row { learn_seconds: Some(0.0), ..sliced }, whole[0], "{}", method.name);
    }
}

/// A domain that starts in state 0, from a rule that lists equally likely (next state, observation) pairs.
fn world(
    states: usize,
    [actions, observations]: [usize; 2],
    rule: fn(usize, usize) -> Vec<(usize, usize)>,
) -> Domain {
    let names = |count: usize| (0..count).map(|index| index.to_string()).collect();
    let start = (0..states).map(|state| f64::from(state == 0)).collect();
    Domain::explicit(
        Labels::plain(names(actions), names(observations)),
        names(states),
        start,
        None,
        &mut |action, state, outcomes| {
            let possible = rule(action, state);
            let probability = 1.0 / possible.len() as f64;
            outcomes.extend(possible.into_iter().map(|(next, seen)| Outcome {
                next: next as u32,
                observation: seen as u16,
                probability,
                reward: 0.0,
            }));
        },
    )
}

#[test]
fn degenerate_worlds_get_valid_predictions() {
    let mut library = Library::default();
    let worlds = [
        ("one-of-each", world(1, [1, 1], |_, _| vec![(0, 0)])),
        ("one-observation", world(2, [3, 1], |_, _| vec![(0, 0), (1, 0)])),
        (
            "no-noise",
            world(5, [2, 2], |action, state| vec![((state + action + 1) % 5, usize::from(state == 0))]),
        ),
        ("absorbing", world(2, [2, 2], |_, state| vec![(state, state), (1, 1)])),
        ("never-seen", world(2, [2, 9], |action, state| vec![(action, state), (state, 4)])),
    ];
    for (name, domain) in worlds {
        library.add(Source::simulated(name, domain));
        for (method, run) in METHODS.iter().flat_map(|method| {
            ["steps=1", "steps=2000", "steps=1200 episode_length=5000"].map(|run| (method, run))
        }) {
            let experiment = Experiment::new(
                &settings(method, &format!("domain={name} checkpoints=last {run}")),
                &mut library,
            )
            .unwrap();
            assert_valid(
                Session::default().start(experiment.job(0)),
                &format!("{} on {name}, {run}", method.name),
            );
        }
    }
}

/// Any allowed value, with the ends of the range and the default drawn often. `draw` is from 0 to 1.
fn value_of(setting: &Setting, draw: f64, ceiling: u32) -> String {
    let position = (draw * 2.0 - 0.75).clamp(0.0, 1.0);
    match setting.kind {
        _ if draw < 0.25 && setting.key != "steps" => setting.default_text(),
        Kind::Integer { min, max, .. } => {
            let (low, high) = (f64::from(min) + 1.0, f64::from(max.min(ceiling).max(min)) + 1.0);
            (low * (high / low).powf(position) - 1.0).round().to_string()
        }
        Kind::Real { min, max } => (min + (max - min) * position.powi(3)).min(max).to_string(),
        Kind::Switch => (position > 0.5).to_string(),
        Kind::Choice { options } => options[(draw * 1e6) as usize % options.len()].into(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    /// Only the counts of steps and of iterations are held down, since time grows with them as it should.
    #[test]
    fn any_settings_are_refused_at_once_or_give_valid_predictions(
        method in 0..METHODS.len(),
        domain in 0..BUILTINS.len() - 1,
        draws in proptest::collection::vec(0.0..1.0, 40),
    ) {
        let method = METHODS[method];
        let run = RUN_SETTINGS.iter().map(|setting| (setting.key.to_string(), setting));
        let own = method.settings.iter().map(|setting| (format!("{}.{}", method.name, setting.key), setting));
        let mut settings = settings(method, &format!("domain={}", BUILTINS[domain].name));
        settings.extend(run.chain(own).zip(draws).map(|((key, setting), draw)| {
            let ceiling = match setting.key {
                "steps" => 2500,
                "iterations" | "simulations" => 30,
                _ => u32::MAX,
            };
            (key, value_of(setting, draw, ceiling))
        }));
        match Experiment::new(&settings, &mut Library::default()) {
            Ok(experiment) => assert_valid(Session::default().start(experiment.job(0)), &format!("{settings:?}")),
            Err(refusal) => prop_assert!(refusal.0.contains("cannot run on"), "{refusal}"),
        }
    }
}
