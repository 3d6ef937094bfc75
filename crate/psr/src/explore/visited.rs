use super::Explorer;
use crate::Trial;
use psr_core::domain::{Pair, Test};
use psr_core::model::{Linear, Model, State};
use psr_core::numeric::vector::dot;
use psr_core::numeric::{PrincipalPlane, sort_by, sort_by_key};
use serde::Serialize;

const POINTS: usize = 400;
/// How many tests of one, two and three steps place a state.
const PROBES: [usize; 3] = [16, 10, 6];

/// The states that a model visits on one walk, beside the true model's on the same walk.
///
/// Rule: two models' state vectors cannot be compared, but their predictions can. So each state becomes
/// its predictions for the walk's commonest short tests, and is drawn along the two principal components
/// of the true states, or of the learned ones where there is no truth.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct VisitedStates {
    /// The model's.
    pub learned: Vec<[f64; 2]>,
    /// The true model's, where there is one.
    pub truth: Option<Vec<[f64; 2]>>,
    /// The observation that led to each point, unless it is missing.
    pub observations: Vec<Option<u16>>,
}

impl VisitedStates {
    /// `None` while the learner has no model, or if the walk observes nothing.
    pub fn new(trial: &Trial) -> Option<Self> {
        let mut explorer = Explorer::new(trial);
        explorer.follow(trial);
        let (mut pairs, mut states, mut beliefs) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..POINTS {
            pairs.push(explorer.take(None).pair);
            states.push(explorer.learned.as_ref()?.1.clone());
            beliefs.extend(explorer.walk.belief().map(|(_, belief)| belief.clone()));
        }
        let (walk, (model, _)) = (explorer.walk, explorer.learned?);
        let probes = Some(commonest_tests(&pairs)).filter(|probes| !probes.is_empty())?;
        let real_probes: Vec<Test> = probes.iter().map(|test| walk.effects(test)).collect();
        let learned = predictions(&model, &states, &probes);
        let truth = walk.belief().map(|(exact, _)| predictions(exact, &beliefs, &real_probes));
        let plane = PrincipalPlane::through(truth.as_ref().unwrap_or(&learned));
        Some(Self {
            learned: plane.project(&learned),
            truth: truth.map(|truth| plane.project(&truth)),
            observations: pairs.iter().map(|pair| (!pair.is_missing()).then_some(pair.observation)).collect(),
        })
    }
}

fn commonest_tests(pairs: &[Pair]) -> Vec<Test> {
    let mut tests = Vec::new();
    for (length, wanted) in (1..).zip(PROBES) {
        let mut seen: Vec<&[Pair]> =
            pairs.windows(length).filter(|test| !test.iter().any(|pair| pair.is_missing())).collect();
        sort_by(&mut seen, Ord::cmp);
        let mut repeats: Vec<&[&[Pair]]> = seen.chunk_by(PartialEq::eq).collect();
        sort_by_key(&mut repeats, |same| std::cmp::Reverse(same.len()));
        tests.extend(repeats.iter().take(wanted).map(|same| same[0].to_vec()));
    }
    tests
}

/// The vector whose inner product with a state is the test's probability.
fn weights(linear: &Linear, test: &[Pair]) -> Vec<f64> {
    test.iter().rev().fold(linear.normaliser().to_vec(), |rest, &pair| linear.prefixed(pair, &rest))
}

/// A row for each state. Weights spare a large linear model a pass over all its observations for each entry.
fn predictions(model: &Model, states: &[State], tests: &[Test]) -> Vec<Vec<f64>> {
    let mut rows = vec![Vec::new(); states.len()];
    for test in tests {
        let weights = model.as_linear().map(|linear| weights(linear, test));
        for (row, state) in rows.iter_mut().zip(states) {
            row.push(match &weights {
                Some(weights) => dot(&state.vector, weights).clamp(0.0, 1.0),
                None => model.probability(state, test),
            });
        }
    }
    rows
}
