use super::*;
use crate::domain::Pair;
use crate::learner::hidden::testing::{bits, blanked, learn, simulate, steps_of};
use crate::learner::methods::{Markov, Stream};
use crate::learner::{BatchLearner, Progress};
use crate::steps::Step;

fn fit(actions: usize, observations: usize, steps: Vec<Step>) -> Model {
    let task =
        Task { alphabet: Alphabet { actions, observations }, rng: Rng::from_word(1), core_tests: None };
    let mut auto = Auto::default().start(task, Arc::new(Training::new(steps)), None);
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

/// A world as a rule for the observation, given the action, the episode's earlier pairs and a generator.
struct MemoryTask {
    alphabet: Alphabet,
    episode_length: usize,
    rule: fn(usize, &[Pair], &mut Rng) -> usize,
}

impl MemoryTask {
    fn new(
        [actions, observations, episode_length]: [usize; 3],
        rule: fn(usize, &[Pair], &mut Rng) -> usize,
    ) -> Self {
        Self { alphabet: Alphabet { actions, observations }, episode_length, rule }
    }

    fn steps(&self, count: usize, seed: u64) -> Vec<Step> {
        let (mut rng, mut past) = (Rng::from_word(seed), Vec::new());
        let step = |index: usize| {
            past.truncate(index % self.episode_length);
            let action = rng.below(self.alphabet.actions);
            let pair = Pair::new(action, (self.rule)(action, &past, &mut rng));
            past.push(pair);
            Step { pair, reward: 0.0, starts_episode: past.len() == 1 }
        };
        (0..count).map(step).collect()
    }

    /// The loss on new steps, after learning from these.
    fn bits<Settings: Method>(&self, training: &[Step]) -> f64 {
        let task = Task { alphabet: self.alphabet, rng: Rng::from_word(1), core_tests: None };
        bits(&learn(&Settings::default(), task, training), &self.steps(6000, 99))
    }
}

const ENDLESS: usize = usize::MAX;

fn back(past: &[Pair], lag: usize) -> [usize; 2] {
    past.len()
        .checked_sub(lag)
        .map_or([0; 2], |step| [past[step].action, past[step].observation].map(usize::from))
}

/// Each with its least possible loss.
fn memory_tasks() -> [(&'static str, MemoryTask, f64); 6] {
    let cue = |_, past: &[Pair], rng: &mut Rng| match past.len() {
        0 => rng.below(2),
        14 => back(past, 14)[1],
        _ => 2 + rng.below(2),
    };
    let xor =
        |_, past: &[Pair], rng: &mut Rng| back(past, 2)[1] ^ back(past, 7)[1] ^ usize::from(rng.chance(0.11));
    let corridor = |action, past: &[Pair], rng: &mut Rng| {
        let walked = past.iter().skip(1).filter(|pair| pair.action == 0).count();
        match past.first() {
            None => rng.below(2),
            Some(cue) if walked == 5 && action == 0 => cue.observation.into(),
            Some(_) => 2,
        }
    };
    [
        ("an earlier action", MemoryTask::new([2, 2, ENDLESS], |_, past, _| back(past, 5)[0]), 0.0),
        ("two earlier bits", MemoryTask::new([1, 2, ENDLESS], xor), 0.5),
        ("a cue, with idle actions", MemoryTask::new([40, 4, 15], cue), 14.0 / 15.0),
        ("a clock", MemoryTask::new([1, 2, ENDLESS], |_, past, _| usize::from(past.len() % 70 == 69)), 0.0),
        (
            "a ring",
            MemoryTask::new([70, 20, ENDLESS], |action, past, _| (back(past, 1)[1] + action % 3) % 20),
            0.0,
        ),
        ("a corridor", MemoryTask::new([2, 3, 20], corridor), 1.0 / 20.0),
    ]
}

#[test]
fn it_finds_memory_that_no_single_split_pays_for() {
    for (name, task, least) in memory_tasks() {
        let steps = task.steps(10_000, 1);
        let losses = [task.bits::<Auto>(&steps), task.bits::<Stream>(&steps)];
        assert!(losses.iter().all(|&loss| loss < least + 0.02), "{name}: {losses:?}");
    }
}

#[test]
fn it_finds_that_memory_with_a_tenth_of_the_observations_missing() {
    for (name, task, least) in memory_tasks() {
        let loss = task.bits::<Auto>(&blanked(&task.steps(10_000, 1), 0.1, 2));
        assert!(loss < least + 0.03, "{name}: {loss}");
    }
}

#[test]
fn on_a_short_log_it_is_no_worse_than_markov() {
    for (name, task, _) in memory_tasks() {
        for length in [20, 200] {
            let steps = task.steps(length, 1);
            let (ours, theirs) = (task.bits::<Auto>(&steps), task.bits::<Markov>(&steps));
            assert!(ours < theirs + 0.05, "{name}, {length} steps: {ours} against {theirs}");
        }
    }
}
