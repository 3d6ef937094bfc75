//! What holds of every learner in the list, whatever its method.

use crate::support::{experiment, experiment_in, finished, finished_in, run, start};
use crate::validity::assert_valid;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use psr::domain::{BUILTINS, Domain, Labels, Outcome};
use psr::settings::{Setting, SettingKind, Settings};
use psr::steps::Step;
use psr::{Error, LearnerConfig, Registry, Row, RunSettings, Source};
use std::time::Duration;

fn settings(learner: &LearnerConfig, text: &str) -> String {
    format!("learner={} episode_length=20 {text}", learner.name())
}

fn online_learners() -> impl Iterator<Item = LearnerConfig> {
    LearnerConfig::builtins().into_iter().filter(LearnerConfig::is_online)
}

#[test]
fn no_online_prediction_depends_on_its_own_step_or_a_later_one() {
    for method in &online_learners().collect::<Vec<_>>() {
        let job = experiment(&settings(method, "domain=tiger episode_length=700 steps=2600")).unwrap().job(0);
        let predictions = |changed_from: usize| {
            let mut learner = job.online_learner().unwrap();
            let mut steps: Vec<Step> = job.source().simulate(job.settings(), 1).unwrap().collect();
            steps[changed_from..].iter_mut().for_each(|step| step.pair.observation ^= 1);
            let predict_then_observe = |step: Step| {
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
            assert_eq!(original[..=step], changed[..=step], "{}", method.name());
            assert_ne!(original, changed, "{} took no notice of the change", method.name());
        }
    }
}

/// The scorer could leak a step too. A fair coin cannot be predicted, so any gain on it would be a leak.
#[test]
fn the_online_loss_on_a_coin_is_no_better_than_chance() {
    for method in online_learners() {
        let mut registry = Registry::default();
        registry.add_source(Source::world("coin", world(1, [2, 2], |_, _| vec![(0, 0), (0, 1)])).unwrap());
        for row in finished_in(&mut registry, &settings(&method, "domain=coin steps=5000")).report().rows {
            assert!(row.online_bits.unwrap() > 0.995, "{row:?}");
        }
    }
}

#[test]
fn slices_snapshots_and_other_checkpoints_change_no_result() {
    for method in &LearnerConfig::builtins() {
        let whole = run(&settings(method, "domain=network steps=2500 checkpoints=last"));
        let mut trial = start(&settings(method, "domain=network steps=2500")).with_interim_rows();
        for slice in 0.. {
            if slice % 3 == 0 {
                trial.step().unwrap();
            } else {
                trial.advance(Duration::ZERO).unwrap();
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
        assert_eq!(Row { learn_seconds: whole[0].learn_seconds, ..sliced }, whole[0], "{}", method.name());
    }
}

/// A domain that starts in state 0, from a rule that lists equally likely (next state, observation) pairs.
fn world(
    states: usize,
    [actions, observations]: [usize; 2],
    rule: fn(usize, usize) -> Vec<(usize, usize)>,
) -> Domain {
    let names = |count: usize| (0..count).map(|index| index.to_string()).collect::<Vec<_>>();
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
    let mut registry = Registry::default();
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
        registry.add_source(Source::world(name, domain).unwrap());
        for method in &LearnerConfig::builtins() {
            for run in ["steps=1", "steps=2000", "steps=1200 episode_length=5000"] {
                let settings = settings(method, &format!("domain={name} checkpoints=last {run}"));
                assert_valid(experiment_in(&mut registry, &settings).unwrap().job(0).start(), &settings);
            }
        }
    }
}

/// Any allowed value, with the ends of the range and the default drawn often. `draw` is from 0 to 1.
fn value_of(setting: &Setting, default: String, draw: f64, ceiling: u32) -> String {
    let position = (draw * 2.0 - 0.75).clamp(0.0, 1.0);
    match setting.kind {
        _ if draw < 0.25 && setting.key != "steps" => default,
        SettingKind::Integer { min, max, .. } => {
            let (low, high) = (f64::from(min) + 1.0, f64::from(max.min(ceiling).max(min)) + 1.0);
            (low * (high / low).powf(position) - 1.0).round().to_string()
        }
        SettingKind::Real { min, max } => (min + (max - min) * position.powi(3)).min(max).to_string(),
        SettingKind::Switch => (position > 0.5).to_string(),
        SettingKind::Choice { options } => options[(draw * 1e6) as usize % options.len()].into(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    /// Only the counts of steps and of iterations are held down, since time grows with them as it should.
    #[test]
    fn any_settings_are_refused_at_once_or_give_valid_predictions(
        method in 0..LearnerConfig::builtins().len(),
        domain in proptest::sample::select(BUILTINS.iter().map(|builtin| builtin.name).filter(|&name| name != "pocman").collect::<Vec<_>>()),
        draws in proptest::collection::vec(0.0..1.0, 40),
    ) {
        let method = &LearnerConfig::builtins()[method];
        let run = RunSettings::default().entries().into_iter().map(|entry| (String::new(), entry));
        let own = method.entries().into_iter().map(|entry| (format!("{}.", method.name()), entry));
        let mut settings = settings(method, &format!("domain={domain}"));
        settings.extend(run.chain(own).zip(draws).map(|((prefix, (setting, default)), draw)| {
            let ceiling = match setting.key {
                "steps" => 2500,
                "iterations" | "simulations" => 30,
                _ => u32::MAX,
            };
            format!(" {prefix}{}={}", setting.key, value_of(&setting, default, draw, ceiling))
        }));
        match experiment(&settings) {
            Ok(experiment) => assert_valid(experiment.job(0).start(), &settings),
            Err(refusal) => prop_assert!(matches!(refusal, Error::NothingRuns(_)), "{refusal}"),
        }
    }
}

/// Lessons and links name figures by these.
#[test]
fn figures_keep_their_ids() {
    for (learner, ids) in [
        ("cg", "the-prediction-matrix the-next-row discovery"),
        ("mcts", "the-search-tree the-best-score-so-far clusters-of-histories choosing-the-dimension"),
        ("tpsr", "singular-values choosing-the-dimension"),
        ("em", "likelihood-by-iteration choosing-the-number-of-states"),
        ("markov", "choosing-how-much-to-remember"),
        ("auto", "models-tried"),
        ("stream", "states-in-use"),
        ("recurrent", "loss-by-round"),
        ("blend", "weights"),
    ] {
        let trial = finished(&format!("domain=tiger steps=1000 learner={learner}"));
        assert_eq!(trial.snapshot().into_iter().map(|panel| panel.id).collect::<Vec<_>>().join(" "), ids);
    }
}
