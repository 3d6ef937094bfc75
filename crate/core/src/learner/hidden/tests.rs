use super::contexts::{History, ScoredAutomaton};
use super::testing::{bits, blanked, finish, learn, simulate};
use super::tying::START;
use super::*;
use crate::domain::Pair;
use crate::learner::methods::{Auto, Em, Stream};
use crate::learner::paced::Pace;
use crate::numeric::{Rng, vector::dot};
use crate::steps::episodes;
use alloc::sync::Arc;

/// A random model of a simulated run.
fn random_model(
    family: Family,
    states: usize,
    length: usize,
    episode_length: Option<usize>,
) -> (Parameters, Vec<EncodedStep>) {
    let ((task, steps), pace) = (simulate("shuttle", length, episode_length), Pace::default());
    let mut tying = ParameterTying::new(family);
    if family == Family::Clones {
        let history = finish(History::new(task.alphabet, &steps, &pace));
        tying = ParameterTying::clones(finish(ScoredAutomaton::last_observation(&history, &pace)).automaton);
    }
    let (sequence, mut rng) =
        (steps.iter().map(|step| tying.add(step)).collect(), Rng::from_word(states as u64));
    let size = |group| match (group, family) {
        (0, _) => 1,
        (_, Family::Clones) => 1 + rng.below(states),
        _ => states,
    };
    let sizes = (0..tying.group_count()).map(size).collect();
    (
        Parameters::random(Shape::new(Arc::new(tying), sizes), &mut rng).probabilities(Smoothing::NONE),
        sequence,
    )
}

/// The forward-backward pass as a textbook has it: in `f64`, over whole episodes.
fn plain_pass(model: &Parameters, sequence: &[EncodedStep]) -> (Vec<f64>, f64) {
    let (shape, mut counts, mut log_likelihood) = (&model.shape, vec![0.0; model.values.len()], 0.0);
    let cells = |step: &EncodedStep| {
        let factorisation = shape.tying.factorisations[step.factorisation()];
        let extent = shape.extents[factorisation.transition].clone();
        extent.cells.clone().enumerate().map(move |(index, cell)| {
            let (row, column) = (index / extent.columns, index % extent.columns);
            let emission =
                factorisation.emission.map(|emission| shape.extents[emission].cells.start + column);
            (
                row,
                column,
                cell,
                emission,
                model.values[cell] * emission.map_or(1.0, |emission| model.values[emission]),
            )
        })
    };
    let widest = *shape.sizes.iter().max().unwrap();
    for episode in sequence.chunk_by(|_, next| !next.starts_episode()) {
        let (mut forward, mut scales) = (vec![model.block(START).to_vec()], Vec::new());
        for (time, step) in episode.iter().enumerate() {
            let mut next = vec![0.0; widest];
            cells(step).for_each(|(row, column, _, _, chance)| next[column] += forward[time][row] * chance);
            scales.push(crate::numeric::vector::normalise(&mut next));
            forward.push(next);
        }
        log_likelihood += scales.iter().map(|scale| scale.ln()).sum::<f64>();
        let mut backward = vec![1.0; widest];
        for (time, step) in episode.iter().enumerate().rev() {
            let mut earlier = vec![0.0; widest];
            for (row, column, cell, emission, chance) in cells(step) {
                let pull = chance * backward[column] / scales[time];
                earlier[row] += pull;
                [Some(cell), emission]
                    .into_iter()
                    .flatten()
                    .for_each(|cell| counts[cell] += forward[time][row] * pull);
            }
            backward = earlier;
        }
        forward[0].iter().enumerate().for_each(|(state, start)| counts[state] += start * backward[state]);
    }
    (counts, log_likelihood)
}

fn assert_close(found: &[f64], expected: &[f64], context: &str) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!(
            (found - expected).abs() < 1e-4 * (0.1 + expected.abs()),
            "{context}: {found} against {expected}"
        );
    }
}

#[test]
fn the_pass_matches_a_plain_one_at_every_width() {
    for family in [Family::SharedEmissions, Family::ActionEmissions, Family::Joint, Family::Clones] {
        for states in [1, 3, 6, 11, 16, 19, 23, 27, 37, 45] {
            for episode_length in [None, Some(7)] {
                let (model, sequence) = random_model(family, states, 4300, episode_length);
                let (counts, log_likelihood) =
                    finish(ForwardBackward::new(&model, 1e-12).expected_counts(&sequence, &Pace::default()));
                let (expected, expected_likelihood) = plain_pass(&model, &sequence);
                let context = format!("{family:?}, {states} states, {episode_length:?}");
                assert_close(&counts.values, &expected, &context);
                assert!((log_likelihood - expected_likelihood).abs() < 0.01, "{context}");
            }
        }
    }
}

#[test]
fn a_pass_in_two_halves_counts_as_a_whole_one_does() {
    let (model, sequence) = random_model(Family::Clones, 9, 3000, None);
    let mut belief = Belief::default();
    let first = ForwardBackward::new(&model, 1e-12).expected_counts_from(&sequence, 2500, &mut belief);
    let second =
        ForwardBackward::new(&model, 1e-12).expected_counts_from(&sequence[2500..], 500, &mut belief);
    let both: Vec<f64> =
        first.values.iter().zip(&second.values).map(|(first, second)| first + second).collect();
    assert_close(&both, &plain_pass(&model, &sequence).0, "two halves");
}

#[test]
fn the_exported_operators_give_the_likelihood_of_the_pass() {
    for family in [Family::SharedEmissions, Family::ActionEmissions, Family::Joint] {
        let ((table, sequence), (task, steps)) =
            (random_model(family, 5, 400, Some(8)), simulate("shuttle", 400, Some(8)));
        let model = table.model(&table, task.alphabet);
        let linear = model.as_linear().unwrap();
        let log_probability = |episode: &[crate::steps::Step]| {
            let state = episode.iter().fold(table.block(START).to_vec(), |state, step| {
                let mut next = vec![0.0; state.len()];
                linear.operator(step.pair).unwrap().apply(&state, &mut next);
                next
            });
            dot(&state, linear.normaliser()).ln()
        };
        let total: f64 = episodes(&steps).map(log_probability).sum();
        assert!((total - plain_pass(&table, &sequence).1).abs() < 1e-4, "{family:?}");
    }
}

#[test]
fn a_missing_observation_is_the_sum_over_what_it_could_have_been() {
    let steps = simulate("tiger", 300, Some(6)).1;
    for family in [Family::SharedEmissions, Family::ActionEmissions, Family::Joint] {
        for states in [3, 19] {
            let (mut tying, mut short) = (ParameterTying::new(family), steps[..12].to_vec());
            steps.iter().for_each(|step| _ = tying.add(step));
            let gaps = [0, 3, 4, 5, 8];
            let complete = |choice: usize| {
                for (digit, &gap) in gaps.iter().enumerate() {
                    short[gap].pair.observation = (choice >> digit & 1) as u16;
                }
                tying.look_ahead(&short)
            };
            let completions: Vec<_> = (0..1 << gaps.len()).map(complete).collect();
            gaps.iter().for_each(|&gap| short[gap].pair.observation = Pair::MISSING);
            let (sequence, shape) = (tying.look_ahead(&short), Shape::with_states(Arc::new(tying), states));
            let model =
                Parameters::random(shape.clone(), &mut Rng::from_word(1)).probabilities(Smoothing::NONE);
            let (counts, log_likelihood) =
                finish(ForwardBackward::new(&model, 1e-12).expected_counts(&sequence, &Pace::default()));

            let passes: Vec<_> = completions.iter().map(|sequence| plain_pass(&model, sequence)).collect();
            let likelihood: f64 = passes.iter().map(|pass| pass.1.exp()).sum();
            assert!((log_likelihood - likelihood.ln()).abs() < 1e-4, "{family:?}");
            for (block, extent) in shape.tying.blocks.iter().zip(&shape.extents) {
                let mean =
                    |cell: usize| passes.iter().map(|pass| pass.0[cell] * pass.1.exp() / likelihood).sum();
                let expected: Vec<f64> = extent.cells.clone().map(mean).collect();
                // An emission is counted only where it was seen.
                if block.from.is_some() {
                    assert_close(&counts.values[extent.cells.clone()], &expected, &format!("{family:?}"));
                }
            }
        }
    }
}

#[test]
fn logs_with_little_or_nothing_seen_are_learned_from() {
    let (task, steps) = simulate("cheese", 1500, Some(50));
    let late = [&blanked(&steps[..400], 1.0, 1), &steps[400..]].concat();
    let interrupted = [&steps[..1000], &blanked(&steps[1000..], 0.5, 1)].concat();
    let uniform = (task.alphabet.observations as f64).log2();
    for (log, most) in [
        (late, uniform),
        (interrupted, uniform),
        (blanked(&steps, 0.9, 1), 2.0 * uniform),
        (blanked(&steps[..200], 1.0, 1), uniform + 1e-9),
    ] {
        let models = [
            learn(&Auto::default(), task.clone(), &log),
            learn(&Em { states: Some(2), ..Em::default() }, task.clone(), &log),
            learn(&Stream::default(), task.clone(), &log),
        ];
        let losses = models.map(|model| bits(&model, &steps));
        assert!(losses.iter().all(|&loss| loss < most), "{losses:?}");
    }
}
