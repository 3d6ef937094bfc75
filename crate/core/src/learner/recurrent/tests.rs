use super::gradient::Backpropagation;
use super::*;
use crate::domain::{Alphabet, Pair};
use crate::learner::hidden::testing::{bits, blanked, learn, simulate, steps_of};
use crate::learner::pieces::Piece;
use crate::model::network::Network;
use crate::model::{ForwardFilter, Lookahead};
use crate::numeric::Rng;
use crate::numeric::units::{UNITS, entries, entries_mut};

fn task(actions: usize, observations: usize) -> Task {
    Task { alphabet: Alphabet { actions, observations }, rng: Rng::from_word(3), core_tests: None }
}

/// One episode with missing observations, and a network none of whose weights is 0.
fn example(world: &str) -> (Model, Network, Vec<Step>) {
    let (mut task, steps) = simulate(world, 40, None);
    let steps = blanked(&steps, 0.15, 1);
    let mut network = untrained::network(task.alphabet, &steps, &mut task.rng);
    entries_mut(&mut network.weights)
        .iter_mut()
        .for_each(|weight| *weight += 0.4 * task.rng.unit() as f32 - 0.2);
    let dynamics = Dynamics::Recurrent(network.clone());
    (
        Model { alphabet: task.alphabet, dynamics, guard: Guard::default(), core_tests: Vec::new() },
        network,
        steps,
    )
}

/// An episode's loss in nats, by the equations of docs/files.md in `f64`.
fn plain_loss(network: &Network, weights: &[f64], steps: &[Step]) -> f64 {
    let (actions, classes) = (network.layout.actions, network.layout.observations);
    let rows: Vec<&[f64]> = weights.chunks(UNITS).collect();
    let (recurrent, rest) = rows.split_at(3 * UNITS);
    let (inputs, rest) = rest.split_at(rest.len() - 2 * actions - classes);
    let (readouts, outputs) = rest.split_at(2 * actions);
    let sigmoid = |x: f64| 1.0 / (1.0 + (-x).exp());
    let (mut state, mut given, mut loss) = (vec![0.0f64; UNITS], vec![0usize, 1], 0.0);
    for Step { pair, .. } in steps {
        let unit = |unit: usize| {
            let x =
                |gate: usize| given.iter().map(|input: &usize| inputs[3 * input + gate][unit]).sum::<f64>();
            let u = |gate: usize| {
                (0..UNITS).map(|from: usize| state[from] * recurrent[gate * UNITS + from][unit]).sum::<f64>()
            };
            let (update, reset) = (sigmoid(x(0) + u(0)), sigmoid(x(1) + u(1)));
            update * state[unit] + (1.0 - update) * (x(2) + reset * u(2)).tanh()
        };
        state = (0..UNITS).map(unit).collect();
        let (action, mut seen) = (usize::from(network.action_classes[usize::from(pair.action)]), classes);
        if !pair.is_missing() {
            let feature = |unit: usize| {
                state[unit] * (1.0 + readouts[2 * action][unit]) + readouts[2 * action + 1][unit]
            };
            let odds = |observation: usize| {
                let row = outputs[usize::from(network.observation_classes[observation])];
                network.priors[observation]
                    * (0..UNITS).map(|unit| row[unit] * feature(unit)).sum::<f64>().exp()
            };
            loss -= (odds(pair.observation.into()) / (0..network.priors.len()).map(odds).sum::<f64>()).ln();
            seen = network.observation_classes[usize::from(pair.observation)].into();
        }
        given =
            vec![0, 2 + action, 2 + actions + seen, 3 + actions + classes + action * (classes + 1) + seen];
        given.retain(|input| 3 * input < inputs.len());
    }
    loss
}

fn widened(network: &Network) -> Vec<f64> {
    entries(&network.weights).iter().map(|&weight| weight.into()).collect()
}

#[test]
fn predictions_are_those_of_the_plain_equations() {
    for world in ["tiger", "cheese", "hallway2"] {
        let (model, network, steps) = example(world);
        let pairs: Vec<Pair> = steps.iter().map(|step| step.pair).collect();
        let (mut state, mut loss) = (model.start(), 0.0);
        for pair in pairs {
            loss -= if pair.is_missing() { 0.0 } else { model.probability(&state, &[pair]).ln() };
            model.update(&mut state, pair);
        }
        assert!((loss - plain_loss(&network, &widened(&network), &steps)).abs() < 1e-4, "{world}");
    }
}

#[test]
fn the_gradient_is_that_of_finite_differences() {
    let (_, network, steps) = example("cheese");
    let classes = steps.iter().map(|step| network.classes_of(step.pair).unwrap()).collect();
    let (mut passes, mut gradient) =
        (Backpropagation::new(&network, classes), vec![ZERO; network.weights.len()]);
    let mut cursor = passes.warmed_up(&network.weights, &Piece { steps: 0..40, ..Piece::default() });
    passes.transpose(&network.weights);
    passes.forward(&network.weights, &mut cursor, 40);
    passes.backward(&network.weights, 0..40, &mut gradient);
    let (mut weights, mut steep) = (widened(&network), 0);
    // One weight of nearly every row, in each column in turn.
    for place in (0..weights.len()).step_by(UNITS + 1) {
        let [above, below, _] = [1e-5, -2e-5, 1e-5].map(|change| {
            weights[place] += change;
            plain_loss(&network, &weights, &steps)
        });
        let slope = (above - below) / 2e-5;
        assert!((f64::from(entries(&gradient)[place]) - slope).abs() < 1e-4, "weight {place}");
        steep += usize::from(slope.abs() > 0.01);
    }
    assert!(steep > 100);
}

#[test]
fn four_steps_ahead_is_the_sum_over_the_three_between() {
    let (model, _, steps) = example("tiger");
    let mut filter = ForwardFilter::new(&model);
    steps.iter().for_each(|&step| filter.take(step, |_| ()));
    let actions = [0, 2, 1, 0];
    let test =
        |seen: u16| [0, 1, 2, 3].map(|time| Pair { action: actions[time], observation: seen >> time & 1 });
    let sum: f64 = (8..16).map(|seen| model.probability(filter.state(), &test(seen))).sum();
    assert!((filter.look_ahead(actions, 1).unwrap() - sum).abs() < 1e-12);
    assert!(Lookahead::new(&example("cheese").0).is_none());
}

/// Each bit repeats that of ten steps before, nine times in ten, which costs 0.469 bits and takes 1,024 states.
#[test]
fn it_learns_a_lag_of_ten_from_one_stream() {
    let mut rng = Rng::from_word(1);
    let mut seen: Vec<u16> = (0..10).map(|_| rng.below(2) as u16).collect();
    (0..40_000).for_each(|step| seen.push(seen[step] ^ u16::from(rng.chance(0.1))));
    let model = learn(&Recurrent {}, task(1, 2), &steps_of(&seen[..20_000]));
    assert!(bits(&model, &steps_of(&seen[20_000..])) < 0.469 + 0.03);
}

#[test]
fn it_counts_through_missing_observations_and_scores_none() {
    let cycle = steps_of(&[0, 0, 1].repeat(500));
    assert!(bits(&learn(&Recurrent {}, task(1, 2), &blanked(&cycle, 0.4, 1)), &cycle) < 0.02);
    assert_eq!(bits(&learn(&Recurrent {}, task(1, 2), &blanked(&cycle[..200], 1.0, 1)), &cycle), 1.0);
}

#[test]
fn a_few_tosses_of_a_coin_teach_it_little() {
    let mut rng = Rng::from_word(1);
    let mut tosses = |count| steps_of(&(0..count).map(|_| rng.below(2) as u16).collect::<Vec<_>>());
    for count in [20, 200] {
        let loss = (0..10).map(|_| bits(&learn(&Recurrent {}, task(1, 2), &tosses(count)), &tosses(500)));
        assert!(loss.sum::<f64>() / 10.0 < 1.0 + 2.0 / f64::from(count), "{count}");
    }
}

#[test]
fn rare_observations_share_a_class() {
    let seen: Vec<u16> = (0..2000).chain(0..1000).chain(900..1000).collect();
    let network = untrained::network(task(1, 3000).alphabet, &steps_of(&seen), &mut Rng::from_word(1));
    let is_own =
        |observation: usize| network.observation_classes[observation] != network.observation_classes[2999];
    assert!((0..3000).filter(|&observation| is_own(observation)).eq((0..400).chain(900..1000)));
    assert_eq!(network.layout.observations, MOST_CLASSES + 1);
}
