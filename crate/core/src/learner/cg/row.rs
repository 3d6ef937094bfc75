//! The stages that make a new row of the prediction matrix. The second, regression, is
//! [`Window::regress`](super::window::Window::regress).

use super::columns::Columns;
use crate::domain::Pair;
use crate::numeric::vector::{at_least, scale};

/// Stage 1, for the core tests, which the regression needs: p(q|hao) = p(aoq|h) / p(ao|h).
#[inline]
pub fn condition_core(columns: &Columns, previous: &[f64], pair: Pair, state: &mut [f64]) {
    let extensions = columns.extensions(pair);
    let inverse = 1.0 / previous[extensions[0]];
    for (prediction, &column) in state.iter_mut().zip(extensions) {
        *prediction = previous[column] * inverse;
    }
}

/// Stage 1: p(t|hao) = p(aot|h) / p(ao|h), for every t whose `aot` has a column.
#[inline]
pub fn condition(columns: &Columns, previous: &[f64], pair: Pair, row: &mut [f64]) {
    let inverse = 1.0 / previous[columns.extensions(pair)[0]];
    let siblings = columns.alphabet().observations;
    row[0] = 1.0;
    for &(test, extension) in columns.conditioned(pair) {
        for (value, known) in row[test as usize..][..siblings].iter_mut().zip(&previous[extension as usize..])
        {
            *value = known * inverse;
        }
    }
}

/// Stage 3: raises each prediction to `floor` times its parent's, and scales each family to add up to its
/// parent, shorter tests first.
#[inline]
pub fn normalise(columns: &Columns, floor: f64, row: &mut [f64]) {
    // This is most of the work outside the regression, and a family size known when compiling halves it.
    match columns.alphabet().observations {
        2 => normalise_families(2, columns.parents(), floor, row),
        3 => normalise_families(3, columns.parents(), floor, row),
        4 => normalise_families(4, columns.parents(), floor, row),
        5 => normalise_families(5, columns.parents(), floor, row),
        6 => normalise_families(6, columns.parents(), floor, row),
        7 => normalise_families(7, columns.parents(), floor, row),
        8 => normalise_families(8, columns.parents(), floor, row),
        siblings => normalise_families(siblings, columns.parents(), floor, row),
    }
}

#[inline(always)]
fn normalise_families(siblings: usize, parents: &[u32], floor: f64, row: &mut [f64]) {
    for (family, &parent) in parents.iter().enumerate() {
        let whole = row[parent as usize];
        let family = &mut row[1 + family * siblings..][..siblings];
        let mut total = 0.0;
        for value in family.iter_mut() {
            *value = at_least(*value, floor * whole);
            total += *value;
        }
        scale(family, whole / total);
    }
}

/// Stage 4: p(tao|h) <- (1 - α) p(tao|h) + α p(t|h) for each test that the steps ahead carry out, shorter
/// tests first. Its siblings shrink to make room, though not below the floor, and every descendant keeps its
/// share of its parent: the effect of the paper's second normalisation.
#[inline]
pub fn follow_gradient(columns: &Columns, ahead: &[Pair], rate: f64, floor: f64, row: &mut [f64]) {
    let siblings = columns.alphabet().observations;
    let mut parent = 0;
    for pair in ahead {
        let Some(first) = columns.family(parent, pair.action) else { return };
        let (whole, seen) = (row[parent], first + usize::from(pair.observation));
        let moved = |column: usize, value: f64| {
            let pull = if column == seen { rate * whole } else { 0.0 };
            at_least((1.0 - rate) * value + pull, floor * whole)
        };
        let total: f64 = (first..first + siblings).map(|column| moved(column, row[column])).sum();
        let fit = whole / total;
        for column in first..first + siblings {
            let before = row[column];
            row[column] = moved(column, before) * fit;
            let descendants = columns.descendants(column);
            if !descendants.is_empty() {
                let growth = row[column] / before;
                scale(&mut row[descendants], growth);
            }
        }
        parent = seen;
    }
}
