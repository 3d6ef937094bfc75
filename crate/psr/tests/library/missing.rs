//! Logs with missing observations, through every learner, the scorers and saved models.

use psr::explore::{Explorer, VisitedStates};
use psr::methods::{Markov, Tpsr};
use psr::{Dataset, Experiment, FittedModel, LearnerConfig, RunSettings, Source, Trial};

/// One episode of Tiger, without the observations of some steps.
fn tiger(steps: usize, is_missing: impl Fn(usize) -> bool) -> Dataset {
    let source = Source::builtin("tiger").unwrap();
    let steps = source.simulate(&RunSettings { steps, ..RunSettings::default() }, 1).unwrap().enumerate();
    let labelled = steps.map(|(time, step)| {
        (step.pair.action, if is_missing(time) { String::new() } else { step.pair.observation.to_string() })
    });
    Dataset::from_episodes([labelled]).unwrap()
}

fn start(data: &Dataset, learner: impl Into<LearnerConfig>) -> Trial {
    Experiment::builder([data]).learner(learner).build().unwrap().job(0).start()
}

#[test]
fn every_learner_gives_valid_predictions_wherever_the_gaps_are() {
    let patterns: [fn(usize) -> bool; 6] = [
        |time| time < 1100,
        |time| time < 2100,
        |time| time / 300 % 2 == 1 && time < 2400,
        |time| time * time % 97 > 9,
        |time| time % 2 == 0,
        |time| time > 0 && time < 2499,
    ];
    for (index, pattern) in patterns.into_iter().enumerate() {
        let data = tiger(2500, pattern);
        // Only `myopic` cannot run on a log.
        for learner in LearnerConfig::builtins().into_iter().filter(|learner| learner.name() != "myopic") {
            let context = format!("{} on pattern {index}", learner.name());
            let mut trial = start(&data, learner);
            for row in trial.finish().unwrap_or_else(|why| panic!("{context}: {why}")).rows {
                assert!(row.bits.unwrap().is_finite(), "{context}: {row:?}");
                assert!(row.online_bits.is_none_or(f64::is_finite), "{context}: {row:?}");
            }
            trial.snapshot();
            let model = trial.fitted_model().unwrap();
            let predictions = model.predict(&data).unwrap();
            assert!(predictions.iter().all(|row| (row.iter().sum::<f64>() - 1.0).abs() < 1e-9), "{context}");
            let saved = FittedModel::from_json(&model.to_json().unwrap()).unwrap();
            assert!(saved.predict(&data).unwrap() == predictions, "{context}");
        }
    }
}

#[test]
fn a_missing_step_is_predicted_and_not_scored() {
    let data = tiger(3000, |time| time % 4 == 1);
    let model = psr::fit(&data, Tpsr::default()).unwrap();
    let (predictions, score) = (model.predict(&data).unwrap(), model.score(&data).unwrap());
    assert_eq!((predictions.len(), score.episodes[0].steps), (3000, 2250));

    let (mut filter, mut log2_probability) = (model.filter(), 0.0);
    for step in data.steps() {
        let action = &data.labels().actions[usize::from(step.pair.action)].label;
        match data.log().label_of(step) {
            "" => filter.observe_missing(action).unwrap(),
            seen => {
                log2_probability += filter.probability(&[(action, seen)]).unwrap().log2();
                filter.observe(action, seen).unwrap();
            }
        }
    }
    assert!((score.episodes[0].log2_probability - log2_probability).abs() < 1e-6);
    assert!((score.bits_per_step + log2_probability / 2250.0).abs() < 1e-9);
    assert_eq!(data.to_csv().lines().filter(|row| row.contains(",,")).count(), 750);
}

#[test]
fn missing_steps_change_no_score_of_a_model_without_memory() {
    let seen = |time: usize| ["a", "b", "a", "a", "c"][time * time % 5];
    let complete = Dataset::from_sequences([(0..100).map(seen)]).unwrap();
    let spaced = Dataset::from_sequences([(0..100).flat_map(|time| ["", seen(time)])]).unwrap();
    let [complete, spaced] = [complete, spaced].map(|data| {
        let mut trial = start(&data, Markov { order: Some(0) });
        let row = trial.finish().unwrap().rows.pop().unwrap();
        (row.bits, row.online_bits)
    });
    assert_eq!(complete, spaced);
}

#[test]
fn a_walk_on_a_log_shows_what_is_missing() {
    let mut trial = start(&tiger(3000, |time| time % 2 == 0), Tpsr::default());
    trial.finish().unwrap();
    let mut explorer = Explorer::new(&trial);
    explorer.follow(&trial);
    explorer.act(None).unwrap();
    let state = explorer.state(0).unwrap();
    assert!(state.last_step.unwrap().ends_with(", observation missing") && state.scene.last.is_none());
    let visited = VisitedStates::new(&trial).unwrap();
    assert_eq!(visited.observations.iter().flatten().count() * 2, visited.learned.len());
}
