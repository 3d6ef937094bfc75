//! Learners and worlds from outside the library.

use psr::domain::{Alphabet, Domain, Labels, Outcome, Pair, Simulator};
use psr::learner::{LearnError, Learner, Method, OnlineLearner, Start};
use psr::methods::Markov;
use psr::model::{Model, Predictor};
use psr::numeric::Rng;
use psr::planning::{PlanSettings, Planning};
use psr::settings::Setting;
use psr::steps::Step;
use psr::{Checkpoints, Dataset, Error, Experiment, ExperimentBuilder, Link, Registry, Source};

psr::settings! {
    /// Expects the last of two observations again.
    pub struct Repeat {
        /// How strongly.
        odds: f64 = 9.0 => Setting::real("Odds", [0.0, 99.0]),
    }
}

impl Method for Repeat {
    const NAME: &str = "repeat";
    const START: Start<Self> = Start::Direct(|&settings, task, _| match settings.odds {
        0.0 => Err(LearnError::Other("the odds are nil.".into())),
        99.0 => Ok(Model::custom(Alphabet { actions: 9, observations: 2 }, settings)),
        _ => Ok(Model::custom(task.alphabet, settings)),
    });
}

impl Predictor for Repeat {
    fn start(&self) -> Vec<f64> {
        vec![0.0]
    }

    fn predict(&self, state: &[f64], _action: u16, prediction: &mut [f64]) {
        prediction.fill(1.0);
        prediction[state[0] as usize] = self.odds;
    }

    fn update(&self, state: &mut Vec<f64>, pair: Pair) {
        state[0] = pair.observation.into();
    }
}

/// Shows its state, which changes one time in ten. Naming the state pays.
struct Sticky;

impl Simulator for Sticky {
    type State = u16;

    fn begin(&self, _rng: &mut Rng) -> u16 {
        0
    }

    fn act(&self, state: &mut u16, action: u16, rng: &mut Rng) -> (u16, f64) {
        let reward = f64::from(action == *state);
        *state ^= u16::from(rng.chance(0.1));
        (*state, reward)
    }
}

fn sticky() -> Source {
    Source::world("sticky", Domain::sampled(Labels::plain(["say a", "say b"], ["a", "b"]), Some(0.9), Sticky))
        .unwrap()
}

fn on_sticky() -> ExperimentBuilder {
    Experiment::builder([sticky()]).steps(5000).trials(1).checkpoints(Checkpoints::Last)
}

#[test]
fn an_outside_learner_is_scored_on_an_outside_world_and_named_in_a_link() {
    let experiment = on_sticky().learner(Repeat::default()).sweep(["repeat.odds"], [9, 1]).build().unwrap();
    let [right, even] = &experiment.run().unwrap()[..] else { panic!() };
    // The entropy of one chance in ten is 0.469 bits, and 100 replays estimate it with a variance of 0.0009.
    assert!((right.bits.unwrap() - 0.469).abs() < 0.03 && (right.offline_mse.unwrap() - 0.0009).abs() < 1e-4);
    assert!(even.bits == Some(1.0) && (even.offline_mse.unwrap() - 0.16).abs() < 0.005);
    assert_eq!((right.abs_4, right.dimension), (None, None));

    let mut registry = Registry::default();
    registry.add_source(sticky());
    assert!(matches!(Link::read(&experiment.link(), &mut registry), Err(Error::UnknownLearner { .. })));
    registry.add_learner::<Repeat>();
    assert_eq!(
        Link::read(&experiment.link(), &mut registry).unwrap().experiment.run().unwrap()[0].bits,
        right.bits
    );
}

#[test]
fn an_outside_world_can_be_planned_in() {
    let job = on_sticky().learner(Markov { order: Some(1) }).build().unwrap().job(0);
    let mut planning = Planning::new(&job, PlanSettings::default()).unwrap();
    // Naming what was last seen always pays 1, which a discount of 0.9 adds up to 10.
    assert!((planning.next_return().unwrap().unwrap().returned.mean - 10.0).abs() < 0.02);
}

#[test]
fn what_an_outside_learner_cannot_do_is_an_error() {
    let failure = |odds| on_sticky().learner(Repeat { odds }).build().unwrap().run().unwrap_err();
    assert_eq!(failure(0.0).to_string(), "repeat failed on sticky: the odds are nil.");
    assert!(matches!(failure(99.0), Error::LearnerFailed { cause: LearnError::NoModel, .. }));

    let job = on_sticky().learner(Repeat::default()).build().unwrap().job(0);
    let planned = Planning::new(&job, PlanSettings::default()).unwrap().next_return();
    assert!(matches!(planned, Err(Error::PlanInCustomModel(_))));

    let model = psr::fit(&Dataset::from_sequences([["a", "b"]]).unwrap(), Repeat::default()).unwrap();
    assert!(matches!(model.to_json(), Err(Error::Format(_))));
    // After a label that it never saw, it starts again.
    let predictions = model.predict(&Dataset::from_sequences([["b", "new", "a"]]).unwrap()).unwrap();
    assert_eq!(predictions, [[0.9, 0.1], [0.1, 0.9], [0.9, 0.1]]);
}

psr::settings! {
    /// Learns nothing, and forgets to normalise.
    pub struct Careless {}
}

impl Method for Careless {
    const NAME: &str = "careless";
    const START: Start<Self> = Start::Online(|&settings, _| Box::new(settings));
}

impl Learner for Careless {
    fn model(&self) -> Option<Model> {
        None
    }
}

impl OnlineLearner for Careless {
    fn observe(&mut self, _steps: &[Step]) {}

    fn predict(&self, _action: u16, _starts_episode: bool, prediction: &mut [f64]) {
        prediction.fill(1.0);
    }
}

#[test]
fn an_online_prediction_that_is_no_distribution_is_not_scored() {
    let error = on_sticky().learner(Careless {}).build().unwrap().run().unwrap_err();
    assert!(matches!(error, Error::LearnerFailed { cause: LearnError::NoDistribution, .. }), "{error}");
}

#[test]
fn a_world_whose_tables_do_not_add_up_is_refused() {
    let world = |next, observation, probability| {
        let rule = &mut |_, _, outcomes: &mut Vec<_>| {
            outcomes.push(Outcome { next, observation, probability, reward: 0.0 })
        };
        Source::world(
            "own",
            Domain::explicit(Labels::plain(["go"], ["see"]), vec!["here".into()], vec![1.0], None, rule),
        )
    };
    assert!(world(0, 0, 1.0).is_ok());
    let no_actions = Source::world("own", Domain::sampled(Labels::plain([""; 0], ["a", "b"]), None, Sticky));
    for refused in [world(1, 0, 1.0), world(0, 1, 1.0), world(0, 0, 0.6), world(0, 0, f64::NAN), no_actions] {
        assert!(matches!(refused, Err(Error::UnsoundWorld(_))));
    }
}

psr::settings! {
    /// Fails with the steps that it is given, a bar before each episode.
    pub struct Echo {}
}

impl Method for Echo {
    const NAME: &str = "echo";
    const START: Start<Self> = Start::Direct(|_, _, steps| {
        let spelled =
            |step: &Step| format!("{}{}", if step.starts_episode { "|" } else { "" }, step.pair.observation);
        Err(LearnError::Other(steps.iter().map(spelled).collect()))
    });
}

#[test]
fn outside_learners_and_models_have_defaults_for_missing_steps() {
    let data = Dataset::from_sequences([["0", "1", "", "", "1", "0"]]).unwrap();
    assert!(psr::fit(&data, Echo {}).unwrap_err().to_string().ends_with(": |01|10"));
    // It takes in the 1 that it expected, and does not start again.
    let predictions = psr::fit(&data, Repeat::default()).unwrap().predict(&data).unwrap();
    assert_eq!(predictions[2..], [[0.1, 0.9]; 4]);
}
