use super::REMEMBERED_STEPS;
use super::walk::Walk;
use crate::domain::{Pair, Test};
use crate::experiment::Trial;
use crate::model::{Linear, Model, State};
use crate::numeric::vector::{add_scaled, dot, scale};
use crate::numeric::{Purpose, sort_by, svd};
use alloc::{vec, vec::Vec};
use nalgebra::DMatrix;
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
pub struct Cloud {
    pub learned: Vec<[f64; 2]>,
    pub truth: Option<Vec<[f64; 2]>>,
    /// The observation that led to each point.
    pub observations: Vec<u16>,
}

impl Cloud {
    /// `None` while the learner has no model.
    pub fn new(trial: &Trial) -> Option<Self> {
        let (model, mut walk) = (trial.model()?, Walk::new(trial, Purpose::Acting));
        let (mut pairs, mut states, mut beliefs) = (Vec::new(), Vec::new(), Vec::new());
        let mut state = model.start();
        for taken in 0..REMEMBERED_STEPS + POINTS {
            let pair = walk.step(None).pair;
            model.update(&mut state, pair);
            walk.prepare(&model, &mut state);
            if taken >= REMEMBERED_STEPS {
                pairs.push(pair);
                states.push(state.clone());
                beliefs.extend(walk.belief().map(|(_, belief)| belief.clone()));
            }
        }
        let probes = commonest_tests(&pairs);
        let real_probes: Vec<Test> = probes.iter().map(|test| walk.effects(test)).collect();
        let learned = predictions(&model, &states, &probes);
        let truth = walk.belief().map(|(exact, _)| predictions(exact, &beliefs, &real_probes));
        let plane = Plane::through(truth.as_ref().unwrap_or(&learned));
        Some(Self {
            learned: plane.project(&learned),
            truth: truth.map(|truth| plane.project(&truth)),
            observations: pairs.iter().map(|pair| pair.observation).collect(),
        })
    }
}

fn commonest_tests(pairs: &[Pair]) -> Vec<Test> {
    let mut tests = Vec::new();
    for (length, wanted) in (1..).zip(PROBES) {
        let mut seen: Vec<&[Pair]> = pairs.windows(length).collect();
        sort_by(&mut seen, Ord::cmp);
        let mut repeats: Vec<&[&[Pair]]> = seen.chunk_by(PartialEq::eq).collect();
        sort_by(&mut repeats, |left, right| right.len().cmp(&left.len()));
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

/// The plane that lies closest to some points. Points on a line, or all in one place, leave it fewer axes.
struct Plane {
    centre: Vec<f64>,
    axes: Vec<Vec<f64>>,
}

impl Plane {
    fn through(points: &[Vec<f64>]) -> Self {
        let mut centre = vec![0.0; points[0].len()];
        points.iter().for_each(|point| add_scaled(&mut centre, 1.0 / points.len() as f64, point));
        let covariance = DMatrix::from_fn(centre.len(), centre.len(), |row, column| {
            points.iter().map(|point| (point[row] - centre[row]) * (point[column] - centre[column])).sum()
        });
        let directions = svd(&covariance).map(|parts| parts.left.data.as_vec().clone()).unwrap_or_default();
        let axes = directions.chunks(centre.len()).take(2).map(|direction| {
            // An eigenvector's sign is arbitrary, and the picture should not flip from one frame to the next.
            let largest = direction
                .iter()
                .fold(0.0, |most: f64, &next| if next.abs() > most.abs() { next } else { most });
            let mut axis = direction.to_vec();
            scale(&mut axis, largest.signum());
            axis
        });
        Self { axes: axes.collect(), centre }
    }

    fn project(&self, points: &[Vec<f64>]) -> Vec<[f64; 2]> {
        let along = |point: &[f64], axis: &Vec<f64>| dot(point, axis) - dot(&self.centre, axis);
        let place = |point: &Vec<f64>| {
            [0, 1].map(|index| self.axes.get(index).map_or(0.0, |axis| along(point, axis)))
        };
        points.iter().map(place).collect()
    }
}
