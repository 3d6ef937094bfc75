use super::*;
use crate::domain::Pair;
use crate::learner::hidden::testing::{bits, blanked, learn, simulate, steps_of};
use crate::learner::{BatchLearner, Progress};
use crate::steps::Step;

fn fit(actions: usize, observations: usize, steps: Vec<Step>) -> Model {
    let task =
        Task { alphabet: Alphabet { actions, observations }, rng: Rng::from_word(1), core_tests: None };
    let mut auto = Auto::default().start(task, Arc::new(Training::new(steps)));
    while auto.work().unwrap() != Progress::Finished {}
    auto.model().unwrap()
}

#[test]
fn it_finds_no_structure_in_noise() {
    for observations in [2, 30] {
        let mut rng = Rng::from_word(5);
        let symbols: Vec<u16> = (0..3000).map(|_| rng.below(observations) as u16).collect();
        assert_eq!(fit(1, observations, steps_of(&symbols)).dimension(), Some(1));
    }
}

#[test]
fn it_learns_where_episodes_start() {
    let model = fit(1, 3, (0..200).flat_map(|_| steps_of(&[1, 0, 0, 2])).collect());
    let episode = [1, 0, 0, 2].map(|observation| Pair::new(0, observation));
    assert!(model.probability(&model.start(), &episode) > 0.98);
}

#[test]
fn a_pair_never_seen_is_predicted_from_its_observation() {
    let mut rng = Rng::from_word(3);
    let mut steps = steps_of(&[0; 2000]);
    steps.iter_mut().for_each(|step| step.pair = Pair::new(rng.below(20), rng.below(50)));
    let unseen = Alphabet { actions: 20, observations: 50 }
        .pairs()
        .find(|&pair| steps.iter().all(|step| step.pair != pair));
    let model = fit(20, 50, steps);
    assert!((0.01..0.04).contains(&model.probability(&model.start(), &[unseen.unwrap()])));
}

/// Each of 300 symbols is followed by one of two others, so only clones have room for it.
#[test]
fn a_clone_model_keeps_its_probabilities_whole_and_survives_a_surprise() {
    let (mut rng, mut symbols) = (Rng::from_word(4), vec![0]);
    (0..20_000).for_each(|last| symbols.push((symbols[last] * 7 + 1 + rng.below(2) as u16) % 300));
    let model = fit(1, 300, steps_of(&symbols));
    let (linear, mut state, mut raw) = (model.as_linear().unwrap(), model.start(), vec![0.0; 300]);
    // No step here follows from the one before.
    for symbol in [5, 200, 17, 17, 123] {
        model.update(&mut state, Pair::new(0, symbol));
        linear.readout(0).apply(&state.vector, &mut raw);
        assert!((raw.iter().sum::<f64>() - 1.0).abs() < 1e-6);
        assert!(raw[(symbol * 7 + 1) % 300] + raw[(symbol * 7 + 2) % 300] > 0.95);
    }
}

#[test]
fn blanking_a_fifth_of_the_observations_costs_next_to_nothing() {
    let (task, steps) = simulate("cheese", 60_000, None);
    let (training, fresh) = steps.split_at(40_000);
    let [whole, gappy] = [0.0, 0.2]
        .map(|chance| bits(&learn(&Auto::default(), task.clone(), &blanked(training, chance, 1)), fresh));
    assert!(gappy < whole + 0.01, "{gappy} against {whole}");
}
