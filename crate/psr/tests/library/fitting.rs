//! Data sets, fits and fitted models, as a program uses them.

use crate::support::{experiment, finished};
use psr::learner::LearnError;
use psr::methods::{Auto, Cg, Markov, Tpsr};
use psr::settings::SettingError;
use psr::{Checkpoints, Dataset, Error, Experiment, Fit, FittedModel, LearnerConfig, Reading, Source};
use std::time::Duration;

const DAY: [(&str, &str); 4] = [("press", "on"), ("wait", "on"), ("press", "off"), ("wait", "off")];

#[test]
fn labelled_episodes_are_the_data_of_their_table() {
    let data = Dataset::from_episodes([&DAY[..], &[], &DAY[..3]]).unwrap();
    assert_eq!(data.episode_names(), ["1", "2"]);
    assert_eq!(data.log(), Dataset::parse("data", &data.to_csv(), &Reading::default()).unwrap().log());
    assert_eq!(Dataset::from_sequences([["a", "A"]]).unwrap().labels().observations.len(), 2);
    assert_eq!(Dataset::from_episodes([[(0, 10), (0, 9)]]).unwrap().labels().observations[0].label, "9");
    assert!(matches!(Dataset::from_sequences([[""; 0]]), Err(Error::Format(_))));
}

#[test]
fn a_fit_learns_from_every_step_and_a_split_from_the_first_four_fifths() {
    let data = Dataset::from_sequences([["a"; 10].to_vec(), ["b"; 90].to_vec()]).unwrap();
    assert_eq!(psr::fit(&data, Markov::default()).unwrap().training_steps(), 100);
    let (training, held_out) = data.split().unwrap();
    assert_eq!([training.steps().len(), held_out.steps().len()], [80, 20]);
    assert_eq!([training.episode_names().join(" "), held_out.episode_names().join(" ")], ["1 2", "2"]);
    let score = psr::fit(&training, Markov::default()).unwrap().score(&held_out).unwrap();
    assert_eq!(score.episodes.iter().map(|episode| episode.steps).collect::<Vec<_>>(), [20]);
    assert!(Dataset::from_sequences([["a"]]).unwrap().split().is_none());
}

#[test]
fn filtering_predicting_and_scoring_agree_and_survive_saving() {
    let data = Dataset::sample().split().unwrap().1;
    let folder = tempfile::tempdir().unwrap();
    for learner in [LearnerConfig::default(), Markov::default().into(), Tpsr::default().into()] {
        let fitted = psr::fit(&data, learner).unwrap();
        fitted.save(folder.path().join("model.json")).unwrap();
        let model = FittedModel::load(folder.path().join("model.json")).unwrap();
        let (predictions, mut filter, mut bits) = (fitted.predict(&data).unwrap(), model.filter(), 0.0);
        for (step, prediction) in data.steps().iter().zip(predictions) {
            let (action, seen) =
                (&data.labels().actions[usize::from(step.pair.action)].label, data.log().label_of(step));
            if step.starts_episode {
                filter.reset();
            }
            assert_eq!(
                filter.predict(action).unwrap(),
                [("draught", prediction[0]), ("still", prediction[1])]
            );
            bits -= filter.probability(&[(action, seen)]).unwrap().log2();
            filter.observe(action, seen).unwrap();
        }
        assert!((model.score(&data).unwrap().bits_per_step - bits / data.steps().len() as f64).abs() < 1e-9);
        assert!(matches!(
            filter.observe("pull", "gale"),
            Err(Error::UnknownLabel { role: "observation", .. })
        ));
    }
}

#[test]
fn a_log_with_other_bins_is_refused_unless_it_is_read_through_the_model() {
    let numbers = |offset| {
        (0..200).fold("observation\n".to_owned(), |text, at| format!("{text}{}\n", at % 50 + offset))
    };
    let binned = Reading { bins: Some(3), ..Reading::default() };
    let model = psr::fit(&Dataset::parse("a", &numbers(0), &binned).unwrap(), Markov::default()).unwrap();
    assert!(matches!(
        model.score(&Dataset::parse("b", &numbers(9), &binned).unwrap()),
        Err(Error::OtherBins)
    ));
    assert_eq!(model.score(&model.parse_log(&numbers(9), &Reading::default()).unwrap()).unwrap().note, None);
}

#[test]
fn a_binned_model_scores_a_log_that_has_no_numbers_to_bin() {
    let numbers = (0..200).fold("observation\n".to_owned(), |text, at| format!("{text}{at}\n"));
    let data = Dataset::parse("a", &numbers, &Reading { bins: Some(3), ..Reading::default() }).unwrap();
    let model = psr::fit(&data, Markov::default()).unwrap();
    let score = model.score(&model.parse_log("1 2\n2 0 1\n", &Reading::default()).unwrap()).unwrap();
    assert!(score.note.unwrap().starts_with("All 3 scored steps"));
}

#[test]
fn saving_replaces_a_model_but_never_a_log() {
    let (folder, data) = (tempfile::tempdir().unwrap(), Dataset::from_episodes([DAY]).unwrap());
    let (model, path) = (psr::fit(&data, Markov::default()).unwrap(), folder.path().join("file"));
    assert!(model.save(&path).and(model.save(&path)).is_ok());
    std::fs::write(&path, data.to_csv()).unwrap();
    assert!(matches!(model.save(&path), Err(Error::WouldReplaceLog(_))));
}

#[test]
fn a_fit_can_move_to_another_thread_in_mid_work() {
    let data = Dataset::sample().split().unwrap().1;
    for learner in LearnerConfig::builtins().into_iter().filter(|learner| learner.name() != "myopic") {
        let mut fit = Fit::new(&data, learner.clone(), 1).unwrap();
        assert!(!fit.advance(Duration::ZERO).unwrap().finished);
        let elsewhere = std::thread::spawn(|| fit.finish()).join().unwrap().unwrap();
        assert_eq!(elsewhere, psr::fit(&data, learner).unwrap());
    }
}

#[test]
fn a_checkpoints_model_is_learned_again_to_the_bit() {
    let settings = "domain=tiger learner=cg sweep=cg.window:50 steps=";
    let job = experiment(&format!("{settings}5000")).unwrap().job(0);
    let again = Fit::of_checkpoint(job, 2000).finish().unwrap();
    assert_eq!(again, finished(&format!("{settings}2000")).fitted_model().unwrap());
    assert_eq!(again.settings()["cg.window"], "50");
}

#[test]
fn typed_settings_are_held_to_the_ranges_of_a_link() {
    let data = Dataset::from_episodes([DAY]).unwrap();
    for (learner, expected) in [
        (LearnerConfig::from(Cg { window: 5, ..Cg::default() }), "cg.window"),
        (Auto { effort: f64::NAN, ..Auto::default() }.into(), "auto.effort"),
        (LearnerConfig::tagged(Markov { order: Some(99) }, "b"), "markov~b.order"),
    ] {
        let error = psr::fit(&data, learner).unwrap_err();
        assert!(matches!(error, Error::Setting(SettingError::NotAllowed { .. })), "{error}");
        assert_eq!(error.key(), Some(expected));
    }
    let Err(Error::NothingRuns(reasons)) = psr::fit(&data, Cg { given: true, ..Cg::default() }) else {
        panic!()
    };
    assert!(matches!(reasons[..], [Error::CannotRun { cause: LearnError::CoreTestsUnknown { .. }, .. }]));
    let builder = || Experiment::builder([data.clone()]);
    assert_eq!(builder().steps(0).build().unwrap_err().key(), Some("steps"));
    assert_eq!(
        builder().learner(Cg::default()).learner(Cg::default()).build().unwrap_err().key(),
        Some("learner")
    );
    assert_eq!(Experiment::builder([&data, &data]).build().unwrap_err().key(), Some("domain"));
    assert!(psr::fit(&data.named("rats, day 1"), Markov::default()).is_ok());
}

#[test]
fn a_typed_experiment_and_its_link_are_one_experiment() {
    let typed = Experiment::builder([Source::builtin("paint").unwrap(), Dataset::sample().into()])
        .learner(Cg { window: 200, ..Cg::default() })
        .learner(LearnerConfig::tagged(Markov::default(), "b"))
        .sweep(["markov~b.order"], [0, 2])
        .steps(3000)
        .trials(2)
        .checkpoints(Checkpoints::Last)
        .build()
        .unwrap();
    let link = "#domain=paint,sample-log&learner=cg,markov~b&cg.window=200&sweep=markov~b.order:0,2&steps=3000&trials=2&checkpoints=last";
    assert_eq!(typed.link(), Experiment::from_link(link).unwrap().link());
    let errors =
        |experiment: Experiment| experiment.run().unwrap().iter().map(|row| row.bits).collect::<Vec<_>>();
    assert_eq!(errors(Experiment::from_link(&typed.link()).unwrap()), errors(typed));
    assert_eq!(
        Experiment::builder([Dataset::sample()]).build().unwrap().link(),
        Experiment::from_link("#domain=sample-log").unwrap().link()
    );
}
