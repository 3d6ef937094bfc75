//! Missing observations, in the models and in the learners that have no hidden states.

use psr_core::domain::{Domain, Pair, builtin};
use psr_core::learner::{Method, Problem, Progress, Start, Task, Training, methods::*};
use psr_core::model::{ForwardFilter, Model};
use psr_core::numeric::Rng;
use psr_core::score::{GroundTruthRun, TestRun};
use psr_core::steps::{Conditions, Sampler, Step};
use std::sync::Arc;

fn world(name: &str) -> Arc<Domain> {
    Arc::new((builtin(name).unwrap().build)())
}

/// One stream, in which each observation is missing with this chance.
fn simulated(domain: &Domain, steps: usize, missing: f64) -> Vec<Step> {
    let (mut sampler, mut rng) =
        (Sampler::new(domain, Conditions::default(), Rng::from_word(1)), Rng::from_word(51));
    let step = |_| {
        let mut step = sampler.step(domain);
        if rng.chance(missing) {
            step.pair.observation = Pair::MISSING;
        }
        step
    };
    (0..steps).map(step).collect()
}

fn learn<Settings: Method>(settings: Settings, domain: &Domain, training: &Arc<Training>) -> Model {
    let alphabet = domain.labels.alphabet();
    let needs = settings.check(Problem { alphabet, steps: training.steps.len(), core_tests: None }).unwrap();
    let core_tests = needs.core_tests.then(|| domain.tables().unwrap().core_tests());
    let task = Task { alphabet, rng: Rng::from_word(1), core_tests };
    match Settings::START {
        Start::Online(start) => {
            let mut learner = start(&settings, task);
            learner.observe(&training.steps);
            learner.model().unwrap()
        }
        Start::Batch(start) => {
            let mut learner = start(&settings, task, training.clone());
            while learner.work().unwrap() != Progress::Finished {}
            learner.model().unwrap()
        }
        Start::Direct(_) => unreachable!(),
    }
}

type Fit = fn(&Domain, &Arc<Training>) -> Model;

fn with_defaults<Settings: Method>() -> (&'static str, Fit) {
    (Settings::NAME, |domain, training| learn(Settings::default(), domain, training))
}

/// The squared error of each learner on complete test steps.
fn errors(name: &str, steps: usize, missing: f64, learners: &[(&str, Fit)]) -> Vec<f64> {
    let domain = world(name);
    let exact = Some(Arc::new(Model::exact(domain.tables().unwrap())));
    let sampler = Sampler::new(&domain, Conditions::default(), Rng::from_word(99));
    let run = TestRun::simulate(GroundTruthRun::new(domain.clone(), exact, sampler, Rng::from_word(0)));
    let training = Arc::new(Training::new(simulated(&domain, steps, missing)));
    learners.iter().map(|(_, fit)| run.score(&fit(&domain, &training)).mse.unwrap()).collect()
}

#[test]
fn a_linear_model_gives_the_sum_over_all_completions() {
    for name in ["tiger", "cheese", "shuttle"] {
        let domain = world(name);
        let (tables, observations) = (domain.tables().unwrap(), domain.labels.observations.len() as u16);
        let pairs: Vec<Pair> = simulated(&domain, 9, 0.4).iter().map(|step| step.pair).collect();
        assert!((2..=5).contains(&pairs.iter().filter(|pair| pair.is_missing()).count()));
        let completions = pairs.iter().fold(vec![Vec::new()], |tests: Vec<Vec<Pair>>, &pair| {
            let possible = (0..observations).filter(|&seen| pair.is_missing() || seen == pair.observation);
            let longer = |observation| {
                tests.iter().map(move |test| [test, &[Pair { observation, ..pair }][..]].concat())
            };
            possible.flat_map(longer).collect()
        });
        let expected: f64 = completions.iter().map(|test| tables.probability(test)).sum();
        let model = Model::exact(tables);
        assert!((model.probability(&model.start(), &pairs) / expected - 1.0).abs() < 1e-12, "{name}");
    }
}

#[test]
fn a_markov_model_goes_by_the_steps_since_a_missing_one() {
    let steps = |text: &str| -> Vec<Step> {
        let pair =
            |seen: char| Pair::new(0, seen.to_digit(2).map_or(Pair::MISSING.into(), |seen| seen as usize));
        let step = |(time, seen)| Step { pair: pair(seen), reward: 0.0, starts_episode: time == 0 };
        text.chars().enumerate().map(step).collect()
    };
    let model = learn(Markov { order: Some(1) }, &world("tiger"), &Arc::new(Training::new(steps("01?1?01"))));
    let (mut filter, mut prediction) = (ForwardFilter::new(&model), [0.0; 2]);
    let chance_of_one = |step: Step| {
        filter.take(step, |filter| filter.predict(0, &mut prediction));
        prediction[1]
    };
    // In all, 1 came three times in five. At the start 0 came once, after 0 came 1 twice, and nothing came after 1.
    let overall = (3.0 + 2.0 * 0.5) / (5.0 + 2.0);
    let expected = [overall / 2.0, (2.0 + overall) / 3.0, overall, overall];
    for (found, expected) in steps("0?10").into_iter().map(chance_of_one).zip(expected) {
        assert!((found - expected).abs() < 1e-12, "{found} against {expected}");
    }
}

#[test]
fn a_fifth_missing_leaves_the_error_within_three_times() {
    let learners = [
        with_defaults::<Tpsr>(),
        with_defaults::<Cpsr>(),
        with_defaults::<SuffixHistory>(),
        with_defaults::<Iterative>(),
        with_defaults::<MctsPlus>(),
        with_defaults::<Markov>(),
        with_defaults::<Myopic>(),
        with_defaults::<Cg>(),
        with_defaults::<CgPlus>(),
        // The paper's objective makes its error a matter of luck.
        ("mcts", |domain, training| {
            learn(Mcts { objective: Objective::Residual, ..Mcts::default() }, domain, training)
        }),
    ];
    for name in ["tiger", "cheese"] {
        let [complete, partial] = [0.0, 0.2].map(|missing| errors(name, 40_000, missing, &learners));
        for (((learner, _), complete), partial) in learners.iter().zip(complete).zip(partial) {
            assert!(partial < 3.0 * complete, "{learner} on {name}: {complete:e}, then {partial:e}");
        }
    }
}

/// A bias would show as a floor. Complete steps give about 1e-5 for the count learners, and 3e-4 for `cg-plus`.
#[test]
fn the_error_keeps_falling_with_a_fifth_missing() {
    let learners = [
        with_defaults::<Tpsr>(),
        with_defaults::<Cpsr>(),
        with_defaults::<SuffixHistory>(),
        with_defaults::<MctsPlus>(),
        with_defaults::<CgPlus>(),
    ];
    let errors = errors("tiger", 400_000, 0.2, &learners);
    assert!(errors[..4].iter().all(|&error| error < 4e-5) && errors[4] < 6e-4, "{errors:?}");
}

#[test]
fn a_long_run_of_missing_steps_makes_the_constrained_gradient_forget_nothing() {
    let domain = world("cheese");
    let mut steps = simulated(&domain, 20_000, 0.0);
    let (_, fit) = with_defaults::<CgPlus>();
    steps.extend(simulated(&domain, 5000, 1.0).into_iter().skip(1));
    let [before, after] =
        [20_010, steps.len()].map(|length| fit(&domain, &Arc::new(Training::new(steps[..length].to_vec()))));
    let test: Vec<Pair> = steps[..6].iter().map(|step| step.pair).collect();
    let [before, after] = [before, after].map(|model| model.probability(&model.start(), &test));
    assert!((after / before - 1.0).abs() < 0.01, "{before} and {after}");
}
