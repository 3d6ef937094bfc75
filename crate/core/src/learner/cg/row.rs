//! The stages that make a new row of the prediction matrix. The second, regression, is
//! [`Window::regress`](super::window::Window::regress).

use super::columns::{Block, Columns, LANES, values, values_mut};
use crate::domain::Pair;

/// No prediction is smaller than this, however long its test, so that none underflows.
pub const TINY: f32 = 1e-20;

/// The larger of the two. Unlike `f32::max` it is one instruction in wasm.
#[inline]
fn at_least(value: f32, floor: f32) -> f32 {
    if floor < value { value } else { floor }
}

/// Stage 1, for the core tests, which the regression needs: p(q|hao) = p(aoq|h) / p(ao|h).
#[inline]
pub fn condition_core(columns: &Columns, previous: &[f32], pair: Pair, state: &mut [f64]) {
    let inverse = 1.0 / f64::from(previous[columns.column(pair, 0)]);
    for (prediction, column) in state.iter_mut().zip(columns.extensions(pair)) {
        *prediction = f64::from(previous[column]) * inverse;
    }
}

/// Stage 1: p(t|hao) = p(aot|h) / p(ao|h), for every t whose `aot` has a column.
#[inline]
pub fn condition(columns: &Columns, previous: &[f32], pair: Pair, row: &mut [f32]) {
    let known = &previous[columns.column(pair, 0)..];
    let inverse = 1.0 / known[0];
    for (node, &column) in columns.own_columns().iter().enumerate() {
        row[column] = known[node * LANES] * inverse;
    }
    row[0] = 1.0;
}

/// Stage 3: raises each prediction to `floor` times its parent's, and scales each family to add up to its
/// parent, shorter tests first.
#[inline]
pub fn normalise(columns: &Columns, floor: f32, row: &mut [Block]) {
    let (siblings, flat) = (columns.alphabet().observations, values_mut(row));
    for action in 0..columns.alphabet().actions as u16 {
        let fit = 1.0 / columns.one_step(action).map(|column| at_least(flat[column], floor)).sum::<f32>();
        columns.one_step(action).for_each(|column| flat[column] = at_least(flat[column], floor) * fit);
    }
    let (floor, tiny) = (Block::splat(floor), Block::splat(TINY));
    for tree in row[1..].chunks_exact_mut(columns.trie().size()) {
        for (family, parent) in columns.trie().parents().enumerate() {
            let whole = tree[parent];
            let least = (floor * whole).fast_max(tiny);
            let family = &mut tree[1 + family * siblings..][..siblings];
            let fit = whole / family.iter().fold(Block::ZERO, |total, value| total + value.fast_max(least));
            for value in family {
                *value = (value.fast_max(least) * fit).fast_max(tiny);
            }
        }
    }
}

/// Stage 4: p(tao|h) <- (1 - α) p(tao|h) + α p(t|h) for each test that the steps ahead carry out, shorter
/// tests first. Its siblings shrink to make room, though not below the floor, and every descendant keeps its
/// share of its parent: the effect of the paper's second normalisation.
#[inline]
pub fn follow_gradient(columns: &Columns, ahead: &[Pair], rate: f32, floor: f32, row: &mut [Block]) {
    let mut whole = 1.0;
    for (family, seen) in columns.carried_out(ahead) {
        let least = at_least(floor * whole, TINY);
        let moved = |column: usize, value: f32| {
            at_least((1.0 - rate) * value + if column == seen { rate * whole } else { 0.0 }, least)
        };
        let total: f32 = columns.siblings(family).map(|(column, _)| moved(column, values(row)[column])).sum();
        let fit = whole / total;
        for (column, node) in columns.siblings(family) {
            let before = values(row)[column];
            let after = at_least(moved(column, before) * fit, TINY);
            values_mut(row)[column] = after;
            let descendants = &mut row[columns.descendants(column, node)];
            if !descendants.is_empty() {
                let (own_lane, other_lanes) = LANE_MASKS[column % LANES];
                let growth = Block::splat(after / before) * own_lane + other_lanes;
                descendants
                    .iter_mut()
                    .for_each(|block| *block = (*block * growth).fast_max(Block::splat(TINY)));
            }
        }
        whole = values(row)[seen];
    }
}

/// Keeps only the share `rate` of all that has changed in the row since the regression.
#[inline]
pub fn damp(regressed: &[Block], rate: f32, row: &mut [Block]) {
    for (block, &regressed) in row.iter_mut().zip(regressed) {
        *block = regressed + (*block - regressed) * rate;
    }
}

/// For each lane, a block with 1 in that lane alone and a block with 1 in the others.
const LANE_MASKS: [(Block, Block); LANES] = [
    (Block::new([1.0, 0.0, 0.0, 0.0]), Block::new([0.0, 1.0, 1.0, 1.0])),
    (Block::new([0.0, 1.0, 0.0, 0.0]), Block::new([1.0, 0.0, 1.0, 1.0])),
    (Block::new([0.0, 0.0, 1.0, 0.0]), Block::new([1.0, 1.0, 0.0, 1.0])),
    (Block::new([0.0, 0.0, 0.0, 1.0]), Block::new([1.0, 1.0, 1.0, 0.0])),
];
