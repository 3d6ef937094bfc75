use super::candidates::Candidates;
use super::clusters::{ClusterProcess, Clustering, Transition};
use super::residual::Residual;
use super::tree::{ChosenTests, SearchPolicy, Tree};
use super::{Mcts, MctsPlus, RandomPolicy};
use crate::domain::{Pair, Test};
use crate::learner::Training;
use crate::learner::counts::deviations;
use crate::learner::counts::exact::{domain, learn, parsed, simulated};
use crate::learner::figure::Figure;
use crate::model::Model;
use crate::numeric::{Basis, Dense, Rng, vector::dot};
use crate::steps::Policy;
use std::collections::BTreeSet;
use std::sync::Arc;

fn training(name: &str, steps: usize) -> Arc<Training> {
    Arc::new(Training::new(simulated(&domain(name), Policy::Uniform, steps)))
}

#[test]
fn the_entropies_of_a_worked_example() {
    let step = |observation, from, to, count| Transition { pair: Pair::new(0, observation), from, to, count };
    // The first pair's matrix is [1/2 1/2; 0 1], and the second's is [1/4 3/4; 0 0].
    let transitions =
        vec![step(0, 0, 0, 2), step(0, 0, 1, 2), step(0, 1, 1, 8), step(1, 0, 0, 1), step(1, 0, 1, 3)];
    let process = ClusterProcess { representatives: vec![0, 1], transitions };
    // (ln 2 + 0) / 2 + (1/4 ln 4 + 3/4 ln 4/3) / 2.
    assert!((process.model_entropy() - 0.627_741_162_589_376_8).abs() < 1e-15);
    // Half of the steps leave the first cluster, where the observation is a fair coin.
    assert!((process.predictive_entropy() - 2f64.ln() / 2.0).abs() < 1e-15);
}

/// Eq. 5 on a run of Cheese in which every moment has its own row, with the tests' true predictions.
fn exact_entropy(tests: &[Test]) -> (f64, usize) {
    let world = domain("cheese");
    let (model, run) = (Model::exact(world.tables().unwrap()), simulated(&world, Policy::Uniform, 1500));
    let mut states = vec![model.start()];
    for step in &run {
        let mut state = states.last().unwrap().clone();
        model.update(&mut state, step.pair);
        states.push(state);
    }
    let predictions =
        Dense::from_fn(states.len(), tests.len(), &|row, test| model.probability(&states[row], &tests[test]));
    let transitions =
        run.iter().zip(0..).map(|(step, from)| Transition { pair: step.pair, from, to: from + 1, count: 1 });
    let clustering = Clustering::new(
        &predictions,
        &vec![1e24; states.len()],
        &vec![1.0; tests.len()],
        transitions.collect(),
        3.0,
    );
    let process = clustering.process(&(0..tests.len()).collect::<ChosenTests>());
    (process.model_entropy(), process.representatives.len())
}

#[test]
fn core_tests_have_zero_entropy_and_so_has_a_test_that_says_nothing() {
    let core_tests = domain("cheese").tables().unwrap().core_tests();
    let (entropy, clusters) = exact_entropy(&core_tests);
    assert!(entropy == 0.0 && clusters >= 11, "{entropy}, {clusters}");
    assert!(exact_entropy(&core_tests[..3]).0 > 0.01);
    assert_eq!(exact_entropy(&core_tests[..1]), (0.0, 1));
}

#[test]
fn the_residual_agrees_with_projecting_every_column() {
    let mut rng = Rng::from_word(2);
    let cells: Vec<f64> = (0..30 * 12).map(|_| rng.unit()).collect();
    let table = Dense::from_fn(30, 12, &|row, column| cells[row * 12 + column]);
    let weights: Vec<f64> = (0..30).map(|_| 1e9 * rng.unit()).collect();
    let scales: Vec<f64> = (0..12).map(|_| rng.unit()).collect();
    let (residual, columns) =
        (Residual::new(&table, &weights, &scales), deviations(&table, &weights, &scales).1.transposed());
    let plain = |tests: &[usize]| {
        let (mut basis, mut left) = (Basis::default(), columns.clone());
        tests.iter().for_each(|&test| assert!(basis.extend(columns.row(test).to_vec())));
        left.rows_mut().for_each(|column| basis.reduce(column, 0));
        dot(left.values(), left.values()) / dot(columns.values(), columns.values())
    };
    let span = residual.span(&[3, 7, 1, 10], 4);
    assert!((span.unexplained - plain(&[3, 7, 1, 10])).abs() < 1e-9);
    assert!((span.gain(5) - (span.unexplained - plain(&[3, 7, 1, 10, 5]))).abs() < 1e-9);
}

/// Sets of one test, whose objective is a tenth of its number.
struct Tenths;

impl SearchPolicy for Tenths {
    fn ranked(&mut self, _: &[usize]) -> Vec<usize> {
        vec![1, 2, 3]
    }

    fn roll_out(&mut self, chosen: &mut ChosenTests, _: usize, _: &[usize]) -> f64 {
        chosen[0] as f64 / 10.0
    }
}

#[test]
fn the_descent_follows_eq_7() {
    let visited = |exploration| {
        let mut tree = Tree::new(1, 2, exploration);
        (0..5).for_each(|_| tree.simulate(&mut Tenths));
        tree.simulations.iter().map(|simulation| simulation.tests()[0]).collect::<ChosenTests>()
    };
    assert_eq!(visited(0.0), [1, 2, 1, 1, 1]);
    // At the fourth, 0.1 − √(ln 3 / 2) = −0.64 loses to 0.2 − √(ln 3 / 1) = −0.85. Test 3 is never legal.
    assert_eq!(visited(1.0), [1, 2, 1, 2, 1]);
}

#[test]
fn the_search_finds_the_best_of_all_sets_and_holds_each_once() {
    let (world, training) = (domain("shuttle"), training("shuttle", 5000));
    for objective in ["entropy", "predictive", "residual"] {
        let settings =
            format!("tests=3 length=1 legal=100 exploration=10 simulations=3000 objective={objective}");
        let mut rng = Rng::from_word(1);
        let candidates =
            Candidates::new(world.labels.alphabet(), training.clone(), parsed(&settings), 3, &mut rng);
        let count = candidates.count();
        let sets = (1..=count).flat_map(|last| {
            (1..last).flat_map(move |middle| (1..middle).map(move |first| [first, middle, last]))
        });
        let least = sets.clone().map(|set| candidates.objective(&set)).fold(f64::INFINITY, f64::min);
        assert!(sets.count() > 100);

        let mut tree = Tree::new(3, 100, 10.0);
        (0..3000).for_each(|_| tree.simulate(&mut RandomPolicy(&candidates, &mut rng)));
        assert!((tree.best_seen().unwrap().objective - least).abs() < 1e-12, "{objective}");
        let set_of =
            |node| tree.path_to(node)[1..].iter().map(|&node| tree.nodes[node].test).collect::<BTreeSet<_>>();
        assert_eq!((0..tree.nodes.len()).map(set_of).collect::<BTreeSet<_>>().len(), tree.nodes.len());
        assert!(tree.simulations.iter().all(|simulation| BTreeSet::from_iter(simulation.tests()).len() == 3));

        let learner = learn::<MctsPlus>(&format!("{settings} denoise=0"), &world, &training);
        let search = learner.test_search().unwrap();
        assert!((search.objective(&search.chosen()) - least).abs() < 1e-12, "{objective}");
    }
}

#[test]
fn the_papers_answer_is_the_path_of_the_best_means() {
    /// Test 1 is in the best set, but does worse on average than test 2.
    struct Lopsided;
    impl SearchPolicy for Lopsided {
        fn ranked(&mut self, chosen: &[usize]) -> Vec<usize> {
            if chosen.is_empty() { vec![1, 2] } else { vec![3, 4] }
        }

        fn roll_out(&mut self, chosen: &mut ChosenTests, depth: usize, _: &[usize]) -> f64 {
            chosen.resize(depth, 4);
            [[0.0, 9.0], [2.0, 1.0]][chosen[0] - 1][chosen[1] - 3]
        }
    }
    let mut tree = Tree::new(2, 2, 100.0);
    (0..6).for_each(|_| tree.simulate(&mut Lopsided));
    assert_eq!(
        (tree.best_seen().unwrap().tests(), tree.greedy_path().unwrap().tests()),
        (vec![1, 3], vec![2, 4])
    );
}

#[test]
fn a_note_says_when_the_entropy_has_been_fooled() {
    let (world, training) = (domain("tiger"), training("tiger", 20_000));
    assert!(learn::<Mcts>("tests=1", &world, &training).notes()[0].contains("predict little"));
    assert!(learn::<Mcts>("tests=1 objective=residual", &world, &training).notes().is_empty());
}

#[test]
fn the_tree_diagram_is_a_capped_tree_that_holds_the_latest_simulation() {
    let learner = learn::<Mcts>("tests=6", &domain("cheese"), &training("cheese", 5000));
    let diagrams = learner.snapshot(&|test| format!("{test:?}"));
    let Figure::Tree { nodes, phases } = &diagrams[0].figure else { panic!("the tree comes first") };
    assert!(nodes[0].visits == 1000 && nodes.len() < 130);
    assert!(nodes.iter().enumerate().skip(1).all(|(place, node)| node.parent.unwrap() < place));
    let path = &phases[3].nodes;
    assert!(path.windows(2).all(|link| nodes[link[1]].parent == Some(link[0])));
    assert_eq!(path.len() - 1 + phases[2].tests.len(), 6);
}
