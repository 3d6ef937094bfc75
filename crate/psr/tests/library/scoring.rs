use crate::support::{finished, run, start};
use psr::analysis::summarise;
use psr::domain::Pair;
use psr::model::{ForwardFilter, Guard, Linear, Lookahead, Model};
use psr::numeric::Matrix;
use psr::{Measure, Origin, Row, Trial};

fn exact_model(trial: &Trial) -> Model {
    let Origin::Simulated { exact, .. } = trial.job().source().origin() else { panic!() };
    Model::clone(exact.as_ref().unwrap())
}

#[test]
fn the_true_model_has_no_error() {
    for episode_length in ["none", "6"] {
        let trial = start(&format!("domain=shuttle episode_length={episode_length}"));
        let error = trial.score(&exact_model(&trial));
        assert_eq!([error.mse, error.abs_1, error.abs_4], [Some(0.0); 3]);
    }
}

#[test]
fn a_coin_scored_on_float_reset_against_a_plain_computation() {
    let trial = start("domain=float-reset");
    let (tables, steps) = (trial.job().source().tables().unwrap(), trial.test_steps().unwrap());
    let halves = tables.alphabet().pairs().map(|pair| (pair, Matrix::from_fn(1, 1, &|_, _| 0.5))).collect();
    let coin = Model::linear(Linear::new(tables.alphabet(), vec![1.0], vec![1.0], halves), Guard::default());

    // A reset puts the duck at home, so only the floats since the last one matter.
    let gap = |index: usize| {
        let floats = steps[..index].iter().rev().take_while(|step| step.pair.action == 0).count();
        (tables.probability(&[vec![Pair::new(0, 0); floats], vec![steps[index].pair]].concat()) - 0.5).abs()
    };
    let mean = |value: &dyn Fn(usize) -> f64| (100..10_100).map(value).sum::<f64>() / 10_000.0;
    let error = trial.score(&coin);
    assert_eq!(steps.len(), 10_100);
    assert!((error.mse.unwrap() - mean(&|index| gap(index).powi(2))).abs() < 1e-12);
    assert!((error.abs_1.unwrap() - mean(&gap)).abs() < 1e-12);
    assert_eq!(error.bits, Some(1.0));
}

#[test]
fn looking_four_steps_ahead_sums_over_the_observations_between() {
    // Network has few enough actions for their products to be remembered, and Bridge has too many.
    for (domain, observations) in [("network", 2usize), ("bridge", 5)] {
        let trial = finished(&format!("domain={domain} learner=markov steps=3000"));
        for (model, tolerance) in [(exact_model(&trial), 1e-12), (trial.model().unwrap(), 1e-3)] {
            let (mut state, actions) = (model.start(), [0, 2, 1, 2]);
            model.update(&mut state, Pair::new(0, 0));
            let paths = observations.pow(3);
            let pair = |path: usize, step: usize| {
                Pair::new(actions[step].into(), (paths + path) / observations.pow(step as u32) % observations)
            };
            let expected: f64 = (0..paths)
                .map(|path| model.probability(&state, &[0, 1, 2, 3].map(|step| pair(path, step))))
                .sum();
            assert!(
                (Lookahead::new(&model).unwrap().probability(&state, actions, 1) - expected).abs()
                    < tolerance,
                "{domain}"
            );
        }
    }
}

#[test]
fn a_forward_filter_answers_as_its_model_does() {
    // Tiger's table of counts is small enough for all answers to be kept, Cheese's for some, Hallway2's for none.
    for (domain, learner) in
        [("tiger", "markov"), ("cheese", "markov"), ("hallway2", "markov"), ("tiger", "cg")]
    {
        let trial = finished(&format!("domain={domain} learner={learner} steps=3000 episode_length=40"));
        let model = trial.model().unwrap();
        let (mut filter, mut lookahead, mut state) =
            (ForwardFilter::new(&model), Lookahead::new(&model).unwrap(), model.start());
        let [mut found, mut expected] = [(); 2].map(|()| vec![0.0; model.alphabet.observations]);
        for ahead in trial.test_steps().unwrap()[..1500].windows(4) {
            let (pair, actions) = (ahead[0].pair, [0, 1, 2, 3].map(|step| ahead[step].pair.action));
            if ahead[0].starts_episode {
                state = model.start();
            }
            model.predict(&state, pair.action, &mut expected);
            let last = ahead[3].pair.observation;
            filter.take(ahead[0], |filter| {
                filter.predict(pair.action, &mut found);
                assert_eq!(found, expected, "{domain}");
                assert_eq!(
                    filter.look_ahead(actions, last),
                    Some(lookahead.probability(&state, actions, last))
                );
            });
            model.update(&mut state, pair);
        }
    }
}

#[test]
fn the_checkpoints_are_one_two_five_and_the_last_step() {
    let steps =
        |settings| run(&format!("{settings} learner=markov")).iter().map(|row| row.steps).collect::<Vec<_>>();
    assert_eq!(steps("steps=23456"), [1000, 2000, 5000, 10_000, 20_000, 23_456]);
    assert_eq!(steps("steps=2000"), [1000, 2000]);
    assert_eq!(steps("steps=7"), [7]);
    assert_eq!(steps("steps=5000 checkpoints=last"), [5000]);
}

#[test]
fn a_model_is_scored_in_the_world_as_it_is_at_its_checkpoint() {
    let settings = "learner=cg steps=50000 change_at=20000";
    let errors: Vec<f64> = run(settings).iter().map(|row| row.offline_mse.unwrap()).collect();
    // In the other world, even the true model of Float-Reset errs by about a half.
    assert!(errors[4] < 0.01 && errors[5] < 0.01, "{errors:?}");
}

#[test]
fn a_summary_has_its_swept_values_in_the_order_of_their_numbers() {
    let rows =
        ["100", "auto", "20", "1e3"].map(|value| Row { sweep_value: Some(value.into()), ..Row::default() });
    let values: Vec<String> = summarise(&rows).into_iter().flat_map(|point| point.sweep_value).collect();
    assert_eq!(values, ["auto", "20", "100", "1e3"]);
}

#[test]
fn a_summary_worked_by_hand() {
    let row = |trial, bits| Row { trial, bits: Some(bits), ..Row::default() };
    let points = summarise(&[row(2, 4.0), Row { steps: 9, ..row(1, 7.0) }, row(1, 2.0), row(3, 6.0)]);
    assert_eq!(points[0].measures.len(), 1);
    let spread = points[0].measures[&Measure::Bits];
    assert_eq!(
        (points.len(), spread.mean, spread.lowest, spread.highest, spread.trials),
        (2, 4.0, 2.0, 6.0, 3)
    );
    assert!((spread.standard_error - 2.0 / 3f64.sqrt()).abs() < 1e-15);
}
