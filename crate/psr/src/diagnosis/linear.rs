//! Linear models whose weights are fitted to the truth.
//!
//! An entry of a linear state is b · u, for the true belief b and a column u with a number for each hidden state.
//! A test's column is its outcome vector. The first column is always the empty test's, all ones.

use super::Reference;
use super::least_squares::{orthonormal, product};
use psr_core::domain::{Pair, Test};
use psr_core::model::{ForwardFilter, Guard, Linear, Model};
use psr_core::numeric::vector::{add_scaled, dot, scale, unit_vector};
use psr_core::numeric::{Matrix, Rng};
use psr_core::steps::Step;

/// A model that cannot follow its world may do better if it starts again after a step that it thought unlikely.
const RESTART_LEVELS: [f64; 2] = [0.0, 0.03];
/// The best columns of a given number are sought among the tests of up to so many steps, each length counting this
/// much less than the one before.
const LONGEST_TEST: usize = 10;
const FADE: f64 = 0.5;
const ITERATIONS: usize = 8;
/// A larger state is measured as one of this size, which keeps the work within seconds.
const MOST_COLUMNS: usize = 128;

/// The error left by the best weights on the true predictions of some tests, the empty one first.
pub(super) fn error_of_tests(tests: &[Test], reference: &Reference) -> f64 {
    let world = reference.operators();
    let prefix = |rest: Vec<f64>, &pair: &Pair| world.prefixed(reference.effect(pair), &rest);
    let outcome_vector = |test: &Test| test.iter().rev().fold(world.normaliser().to_vec(), prefix);
    error_of_columns(&tests.iter().map(outcome_vector).collect::<Vec<_>>(), Some([0.0, 1.0]), reference)
}

/// The error left by the best weights on the best state of `size` numbers.
///
/// Rule: the columns are the leading eigenvectors of W C, where C holds the beliefs' moments, and W is the sum of
/// u uᵀ over the tests. That is spectral learning (Rosencrantz, Gordon and Thrun 2004) from exact data.
pub(super) fn error_of_size(size: usize, reference: &Reference) -> f64 {
    let states = reference.operators().dimension();
    if size >= states {
        return 0.0;
    }
    let (tests, mut rng) = (test_moments(reference.operators()), Rng::from_word(0));
    let mut columns = vec![vec![1.0; states]];
    columns.extend((1..size.min(MOST_COLUMNS)).map(|_| (0..states).map(|_| rng.unit()).collect::<Vec<_>>()));
    for _ in 0..ITERATIONS {
        let basis = orthonormal(&columns, &reference.moments);
        columns.truncate(1);
        columns.extend(basis[1..].iter().map(|direction| product(&tests, &direction.weighted)));
    }
    let basis = orthonormal(&columns, &reference.moments);
    columns.truncate(1);
    columns.extend(basis.into_iter().skip(1).map(|direction| direction.vector));
    error_of_columns(&columns, None, reference)
}

/// W. The sum for tests of one more step is Σ T(ao) W T(ao)ᵀ, scaled here to the same trace.
fn test_moments(world: &Linear) -> Matrix {
    let size = world.dimension();
    let operators: Vec<_> = world.operators().iter().map(|(_, operator)| operator.entries()).collect();
    let (mut shorter, mut total) = (vec![1.0; size * size], vec![0.0; size * size]);
    let (mut weight, mut half) = (1.0, vec![0.0; size]);
    for _ in 0..LONGEST_TEST {
        let mut longer = vec![0.0; size * size];
        for entries in &operators {
            for row in entries.chunk_by(|left, right| left.0 == right.0) {
                half.fill(0.0);
                row.iter().for_each(|&(_, to, chance)| {
                    add_scaled(&mut half, chance, &shorter[to as usize * size..])
                });
                let sums = &mut longer[row[0].0 as usize * size..];
                entries
                    .iter()
                    .for_each(|&(from, to, chance)| sums[from as usize] += chance * half[to as usize]);
            }
        }
        let trace: f64 = longer.iter().step_by(size + 1).sum();
        scale(&mut longer, 1.0 / trace);
        add_scaled(&mut total, weight, &longer);
        (shorter, weight) = (longer, weight * FADE);
    }
    Matrix::from_fn(size, size, &|row, column| total[row * size + column])
}

/// Fits a PSR, and runs it on the test run as any model is run: from the start, on the steps alone.
///
/// Rule: M(ao) = (Uᵀ C U)⁻¹ Uᵀ C T(ao) U, for the independent columns U. That is the regression of each one-step
/// extension on the state (Liu et al. 2016, eq. 2), with true predictions in place of estimates.
fn error_of_columns(columns: &[Vec<f64>], clip: Option<[f64; 2]>, reference: &Reference) -> f64 {
    let (world, basis) = (reference.operators(), orthonormal(columns, &reference.moments));
    let (size, kept) = (basis.len(), || basis.iter().map(|direction| direction.column));
    // What each entry of the state adds to the best linear guess of the belief.
    let guess = |column: usize| {
        let mut belief = vec![0.0; world.dimension()];
        basis.iter().for_each(|one| add_scaled(&mut belief, one.mixture[column], &one.weighted));
        belief
    };
    let guesses: Vec<Vec<f64>> = kept().map(guess).collect();
    let operator = |&(pair, _): &(Pair, Matrix)| {
        let extended: Vec<Vec<f64>> = kept().map(|column| world.prefixed(pair, &columns[column])).collect();
        (pair, Matrix::from_fn(size, size, &|row, column| dot(&guesses[row], &extended[column])))
    };
    let state_of = |belief: &[f64]| kept().map(|column| dot(belief, &columns[column])).collect::<Vec<f64>>();
    let operators = world.operators().iter().map(operator).collect();
    let linear = Linear::new(world.alphabet(), state_of(world.start()), unit_vector(size, 0), operators);
    let guard = Guard { clip, restart_state: Some(state_of(&reference.usual_belief(0))), ..Guard::default() };
    let mut model = Model::linear(linear, guard);
    RESTART_LEVELS.into_iter().fold(f64::INFINITY, |least, level| {
        model.guard.restart_below = level;
        let mut filter = ForwardFilter::new(&model);
        least.min(reference.error(&reference.rows(&mut |place, row| {
            let step = Step { pair: reference.effect(reference.steps[place].pair), ..reference.steps[place] };
            filter.take(step, |filter| filter.predict(step.pair.action, row));
        })))
    })
}
