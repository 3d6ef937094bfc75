use super::exact::{self, domain, largest_error, learn, simulated};
use super::*;
use crate::domain::{Alphabet, Pair, Test};
use crate::learner::Training;
use crate::learner::methods::{Cpsr, Iterative, Mcts, MctsPlus, Tpsr};
use crate::steps::{Policy, Step, episodes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::Arc;

const LAYOUT: TableLayout = TableLayout { histories: None, longest_test: 2, rows: RowSelection::Informative };

/// `#(string)` by sliding a window along each episode.
fn plain_count(steps: &[Step], string: &[Pair], from_start: bool) -> f64 {
    let windows = episodes(steps)
        .flat_map(|episode| episode.windows(string.len()).take(if from_start { 1 } else { usize::MAX }));
    windows.filter(|window| window.iter().map(|step| &step.pair).eq(string)).count() as f64
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn counts_and_histories_agree_with_a_plain_search(
        draws in proptest::collection::vec((0..2usize, 0..12usize, 0..40), 1..400),
        observations in proptest::sample::select(vec![2, 3, 1024, 60_000]),
    ) {
        // Mostly one observation, so that long strings recur.
        let step = |(time, &(action, seen, end)): (usize, &(usize, usize, i32))| Step {
            pair: Pair::new(action * (seen % 2), (observations - 1) * usize::from(seen == 0)),
            reward: 0.0,
            starts_episode: time == 0 || end == 0,
        };
        let steps: Vec<Step> = draws.iter().enumerate().map(step).collect();
        let pairs: Test = steps.iter().map(|step| step.pair).collect();
        let counts = SuffixArray::new(Alphabet { actions: 2, observations }, &steps, LateSteps::LeftOut);
        for string in [1, 2, 5, SuffixArray::MAX_LENGTH].into_iter().flat_map(|length| pairs.windows(length).step_by(5)) {
            for from_start in [false, true] {
                prop_assert_eq!(counts.find(from_start, string).count(), plain_count(&steps, string, from_start));
            }
        }
        let histories = Histories::new(&counts, 40);
        for episode in episodes(&steps) {
            let (mut history, mut past) = (histories.start, Test::new());
            for step in episode {
                history = histories.next(history, step.pair);
                past.push(step.pair);
                let fits = |found: &&Substring| if found.from_start { past == found.steps } else { past.ends_with(&found.steps) };
                prop_assert_eq!(histories.list.iter().rfind(fits), Some(&histories.list[history]));
            }
        }
    }
}

#[test]
fn a_prediction_is_the_product_of_its_steps_shares_of_successes() {
    // Action 0 is taken four times, and gives 1 in three. Action 1 follows two of those, and gives 0 in one.
    let pairs =
        [(0, 1), (1, 0), (0, 1), (1, 1), (0, 1), (0, 0)].map(|(action, seen)| Pair::new(action, seen));
    let steps: Vec<Step> = pairs.iter().map(|&pair| Step { pair, ..Step::default() }).collect();
    let counts = SuffixArray::new(Alphabet { actions: 2, observations: 2 }, &steps, LateSteps::LeftOut);
    let tests = TestSet::new(&[pairs[..2].to_vec()]);
    let mut predictions = tests.overall_chances(&counts);
    tests.multiply_out(&mut predictions);
    assert_eq!(predictions, [1.0, 0.75, 0.375]);
}

#[test]
fn the_policy_memory_is_read_from_the_data_and_empties_shorter_rows() {
    for (name, policy) in ["tiger", "cheese", "hallway2"]
        .into_iter()
        .flat_map(|name| [(name, Policy::Uniform), (name, Policy::Reactive)])
    {
        let world = domain(name);
        let table = Training::new(simulated(&world, policy, 20_000)).table(world.labels.alphabet(), LAYOUT);
        assert_eq!(table.policy_memory, usize::from(policy == Policy::Reactive), "{name}");
        assert_eq!(table.visits[0] == 0.0, policy == Policy::Reactive, "{name}");
    }
}

#[test]
fn learners_with_the_same_layout_share_one_table() {
    let world = domain("tiger");
    let (training, alphabet) =
        (Training::new(simulated(&world, Policy::Uniform, 500)), world.labels.alphabet());
    let table = training.table(alphabet, LAYOUT);
    assert!(Arc::ptr_eq(&table, &training.table(alphabet, LAYOUT)));
    let other = training.table(alphabet, TableLayout { longest_test: 1, ..LAYOUT });
    assert!(!Arc::ptr_eq(&table, &other) && Arc::ptr_eq(&table.counts, &other.counts));
}

#[test]
fn exact_probabilities_give_the_true_model() {
    for (name, length) in [("tiger", 4), ("paint", 4), ("float-reset", 12), ("shuttle", 7), ("cheese", 6)] {
        let world = domain(name);
        let (training, dimension) = (exact::training(&world, length), world.tables().unwrap().dimension());
        let tests = dimension - 1;
        let learners = [
            learn::<Mcts>(&format!("tests={tests} length=4 choice=greedy"), &world, &training),
            learn::<MctsPlus>(&format!("tests={tests} simulations=10"), &world, &training),
            learn::<Tpsr>(&format!("rank={dimension}"), &world, &training),
            learn::<Tpsr>(&format!("rank={dimension} textbook=1"), &world, &training),
            learn::<Cpsr>(&format!("rank={dimension}"), &world, &training),
            learn::<Iterative>("", &world, &training),
        ];
        for (index, learner) in learners.iter().enumerate() {
            let model = learner.model().unwrap();
            let error = largest_error(&model, &world);
            assert!(
                error < 1e-8 && model.dimension() == Some(dimension),
                "learner {index} on {name}: {error:e}, {:?}",
                model.dimension()
            );
        }
    }
}

#[test]
fn too_small_a_projection_cannot_give_the_true_model() {
    let world = domain("float-reset");
    let learner = learn::<Cpsr>("rank=5 projection=2", &world, &exact::training(&world, 12));
    assert!(largest_error(&learner.model().unwrap(), &world) > 1e-3);
    assert!(learner.notes()[0].contains("rank 3"));
}
