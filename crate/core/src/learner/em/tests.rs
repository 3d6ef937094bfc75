use super::*;
use crate::learner::hidden::testing::{finish, simulate, steps_of};
use crate::learner::{BatchLearner, Progress};
use crate::steps::Step;

/// The figures are those of hmmlearn 0.3.3's `CategoricalHMM`. It emits before its transition, so each episode
/// was given a first symbol that every state emits alike.
#[test]
fn one_iteration_matches_hmmlearn() {
    let episodes: [&[u16]; 2] = [&[0, 0, 1, 2, 2, 1, 0, 2, 2, 2, 1, 1], &[2, 1, 0, 0, 0, 1, 2]];
    let steps: Vec<Step> = episodes.into_iter().flat_map(steps_of).collect();
    let mut tying = ParameterTying::new(Family::ActionEmissions);
    let sequence: Vec<EncodedStep> = steps.iter().map(|step| tying.add(step)).collect();
    // The start, the rows of the transition matrix, and each symbol's chance in every state.
    #[rustfmt::skip]
    let (before, after) = (
        [[0.5, 0.3, 0.2], [0.6, 0.3, 0.1], [0.2, 0.5, 0.3], [0.3, 0.1, 0.6], [0.7, 0.1, 0.2], [0.2, 0.6, 0.2], [0.1, 0.3, 0.6]],
        [
            [0.5139557, 0.2695697, 0.2164746],
            [0.5815001, 0.3146008, 0.1038991], [0.1716372, 0.4853460, 0.3430168], [0.2501081, 0.1322376, 0.6176543],
            [0.6835331, 0.0810059, 0.1352398], [0.2128705, 0.5315945, 0.2303237], [0.1035964, 0.3873997, 0.6344365],
        ],
    );
    let table = Parameters { shape: Shape::with_states(Arc::new(tying), 3), values: before.concat() };
    let (counts, log_likelihood) = finish(iterate(&table, &sequence, &Pace::default()));
    assert!((log_likelihood + 20.785_608_78).abs() < 1e-5, "{log_likelihood}");
    for (found, expected) in counts.probabilities(Smoothing::NONE).values.iter().zip(after.concat()) {
        assert!((found - expected).abs() < 1e-6, "{found} against {expected}");
    }
}

#[test]
fn the_likelihood_never_falls() {
    for (domain, states, episode_length) in
        [("tiger", 2, None), ("cheese", 11, None), ("shuttle", 21, None), ("maze-4x3", 7, Some(9))]
    {
        let (task, steps) = simulate(domain, 5000, episode_length);
        let settings = Em { states: Some(states), iterations: 60 };
        let mut em = settings.start(task, Arc::new(Training::new(steps)));
        while em.work().unwrap() != Progress::Finished {}
        let bits = &em.results().bits;
        assert!(bits.len() == 60 && bits[59] < bits[0], "{domain}");
        // The margin is the rounding of `f32`.
        assert!(bits.windows(2).all(|pair| pair[1] <= pair[0] + 1e-6), "{domain}: {bits:?}");
    }
}

#[test]
fn pruned_operators_fit_their_limit_and_predict_nearly_alike() {
    let (task, steps) = simulate("pocman", 5000, None);
    let (alphabet, settings) = (task.alphabet, Em { states: Some(60), ..Em::default() });
    let mut em = settings.start(task, Arc::new(Training::new(steps.clone())));
    while em.work().unwrap() != Progress::Finished {}
    let counts = em.results().counts.clone().unwrap();
    let limit = counts.shape.operator_entries() as usize / 2;
    let (full, pruned) =
        (em.model().unwrap(), Pruning::new(&counts.shape, limit).unwrap().model(&counts, alphabet));
    let operators = pruned.as_linear().unwrap().operators();
    assert!(operators.iter().map(|(_, operator)| operator.stored()).sum::<usize>() <= limit);

    let chance = |model: &Model, step: &Step| model.probability(&model.start(), &[step.pair]);
    assert!(steps.iter().all(|step| (chance(&full, step) - chance(&pruned, step)).abs() < 1e-6));
    let [full_bits, pruned_bits] = [&full, &pruned].map(|model| {
        let runs = steps.chunks(50).map(|run| run.iter().map(|step| step.pair).collect::<Vec<_>>());
        runs.map(|run| -model.probability(&model.start(), &run).log2()).sum::<f64>()
    });
    assert!((pruned_bits / full_bits - 1.0).abs() < 0.01, "{pruned_bits} against {full_bits}");
}

#[test]
fn too_large_a_fit_is_refused() {
    let em = Em { states: Some(1000), ..Em::default() };
    let problem =
        |actions, steps| Problem { alphabet: Alphabet { actions, observations: 2 }, steps, core_tests: None };
    assert!(em.check(problem(2, 1000)).is_ok());
    assert!(matches!(em.check(problem(12, 1000)), Err(LearnError::TooManyStates { most_states: 576, .. })));
    assert_eq!(em.check(problem(2, 10_000_000)).unwrap_err(), LearnError::TooSlow);
}
