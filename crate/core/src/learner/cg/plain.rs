//! The algorithm as the paper words it, in double precision and with no shortcuts, to test the fast one by.

use super::columns::values;
use super::discovery::TIE;
use super::window::RIDGE;
use super::{Cg, ConstrainedGradient};
use crate::domain::{Alphabet, Pair, Test, builtin};
use crate::learner::{OnlineLearner, Task};
use crate::numeric::Rng;
use crate::steps::{Conditions, Sampler, Step};
use nalgebra::{DMatrix, DVector};
use std::collections::BTreeMap;

const FLOOR: f64 = 1e-4;
const WINDOW: usize = 100;

/// Sorted so that parents come before their children.
type PlainRow = BTreeMap<Test, f64>;

struct Plain {
    alphabet: Alphabet,
    core: Vec<Test>,
    rows: Vec<PlainRow>,
}

fn joined(first: &[Pair], second: &[Pair]) -> Test {
    [first, second].concat()
}

impl Plain {
    fn new(alphabet: Alphabet, core: Vec<Test>) -> Self {
        let mut plain = Self { alphabet, core, rows: vec![PlainRow::from([(vec![], 1.0)])] };
        plain.add_columns();
        plain
    }

    fn extensions(&self) -> Vec<Test> {
        self.core.iter().flat_map(|test| self.alphabet.pairs().map(|pair| joined(&[pair], test))).collect()
    }

    fn siblings(&self, parent: &[Pair], action: u16) -> Vec<Test> {
        let pairs = self.alphabet.pairs().filter(|pair| pair.action == action);
        pairs.map(|pair| joined(parent, &[pair])).collect()
    }

    fn add_columns(&mut self) {
        for test in self.extensions() {
            for length in 0..test.len() {
                for sibling in self.siblings(&test[..length], test[length].action) {
                    for row in &mut self.rows {
                        let share = row[&test[..length]] / self.alphabet.observations as f64;
                        row.entry(sibling.clone()).or_insert(share);
                    }
                }
            }
        }
    }

    fn matrix(&self, tests: &[Test]) -> DMatrix<f64> {
        DMatrix::from_fn(self.rows.len(), tests.len(), |history, test| self.rows[history][&tests[test]])
    }

    fn normalise(&self, row: &mut PlainRow, floor: f64) {
        for test in row.clone().into_keys() {
            let Some((last, parent)) = test.split_last().filter(|(last, _)| last.observation == 0) else {
                continue;
            };
            let (whole, siblings) = (row[parent], self.siblings(parent, last.action));
            let raised: Vec<f64> = siblings.iter().map(|sibling| row[sibling].max(floor * whole)).collect();
            for (sibling, value) in siblings.into_iter().zip(&raised) {
                row.insert(sibling, whole * value / raised.iter().sum::<f64>());
            }
        }
    }

    fn add_row(&mut self, pair: Pair, ahead: &[Pair], rate: f64) {
        let previous = self.rows.last().unwrap();
        let conditioned = |test: &Test| Some(previous.get(&joined(&[pair], test))? / previous[&vec![pair]]);
        let state =
            DVector::from_iterator(self.core.len(), self.core.iter().map(|test| conditioned(test).unwrap()));
        let core = self.matrix(&self.core);
        let normal = (core.transpose() * &core + DMatrix::identity(state.len(), state.len()) * RIDGE).lu();
        let regressed = |test: &Test| {
            let weights =
                normal.solve(&(core.transpose() * self.matrix(std::slice::from_ref(test)))).unwrap();
            state.dot(&weights)
        };
        let mut row: PlainRow = previous
            .keys()
            .map(|test| (test.clone(), conditioned(test).unwrap_or_else(|| regressed(test))))
            .collect();
        self.normalise(&mut row, FLOOR);

        for length in (1..=ahead.len()).filter(|&length| previous.contains_key(&ahead[..length])) {
            let whole = row[&ahead[..length - 1]];
            for sibling in self.siblings(&ahead[..length - 1], ahead[length - 1].action) {
                let target = if sibling == ahead[..length] { whole } else { 0.0 };
                let moved = (1.0 - rate) * row[&sibling] + rate * target;
                row.insert(sibling, moved.max(FLOOR * whole));
            }
            self.normalise(&mut row, 0.0);
        }
        self.rows.push(row);
        if self.rows.len() > WINDOW {
            self.rows.remove(0);
        }
    }

    fn discover(&mut self) {
        loop {
            let mut best = (10.0, None);
            for test in self.extensions().into_iter().filter(|test| !self.core.contains(test)) {
                let singular =
                    self.matrix(&[&self.core[..], std::slice::from_ref(&test)].concat()).singular_values();
                if singular.max() / singular.min() < best.0 * (1.0 - TIE) {
                    best = (singular.max() / singular.min(), Some(test));
                }
            }
            let Some(test) = best.1 else { return };
            self.core.push(test);
            self.add_columns();
        }
    }
}

/// Runs both learners on one stream, each by itself. Single precision leaves a small gap between their rows,
/// which a step thought impossible magnifies for a moment, since it divides by the floor.
fn assert_same_rows(name: &str, core_given: bool, steps: usize, halving: usize) {
    let domain = (builtin(name).unwrap().build)();
    let alphabet = domain.labels.alphabet();
    let mut sampler = Sampler::new(&domain, Conditions::default(), Rng::from_word(7));
    let stream: Vec<Step> = (0..steps).map(|_| sampler.step(&domain)).collect();
    let pairs: Vec<Pair> = stream.iter().map(|step| step.pair).collect();

    let settings = Cg { window: WINDOW, interval: WINDOW, halving, given: core_given, ..Cg::default() };
    let core_tests = core_given.then(|| domain.tables().unwrap().core_tests());
    let mut plain = Plain::new(alphabet, core_tests.clone().unwrap_or(vec![vec![]]));
    let mut fast =
        ConstrainedGradient::new(settings.into(), Task { alphabet, rng: Rng::from_word(0), core_tests });

    let (mut rows_made, mut total_gap) = (0, 0.0);
    for seen in 1..=steps {
        fast.observe(&stream[seen - 1..seen]);
        if seen - rows_made > plain.rows[0].keys().map(Vec::len).max().unwrap() {
            plain.add_row(
                pairs[rows_made],
                &pairs[rows_made + 1..seen],
                0.5f64.powi(((seen - 1) / halving) as i32),
            );
            rows_made += 1;
        }
        if seen % WINDOW == 0 && !core_given {
            plain.discover();
        }
        assert_eq!(fast.core, plain.core, "{name}, step {seen}");
        let (fast_row, plain_row) = (values(fast.window.rows().last().unwrap()), plain.rows.last().unwrap());
        assert_eq!(fast.columns.tests().count(), plain_row.len());
        let gap = |(test, column): (Test, usize)| (f64::from(fast_row[column]) - plain_row[&test]).abs();
        let largest_gap = fast.columns.tests().map(gap).max_by(f64::total_cmp).unwrap();
        assert!(largest_gap < 5e-3, "{name}, step {seen}: {largest_gap}");
        total_gap += largest_gap;
    }
    assert!(fast.core.len() > 1, "{name} never got beyond the empty test");
    assert!(total_gap / (steps as f64) < 5e-5, "{name}: {total_gap} in all");
}

#[test]
fn the_fast_learner_makes_the_rows_and_discoveries_of_the_plain_one() {
    let runs = [("float-reset", 2500), ("tiger", 2500), ("paint", 1000), ("network", 1000), ("shuttle", 250)];
    for (name, steps) in runs {
        assert_same_rows(name, false, steps, 400);
    }
}

#[test]
fn it_does_so_too_with_the_core_tests_given() {
    for name in ["float-reset", "tiger", "network"] {
        assert_same_rows(name, true, 600, 200);
    }
}
