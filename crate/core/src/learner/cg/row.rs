//! The stages that make a new row of the prediction matrix. The second, regression, is
//! [`Window::regress`](super::window::Window::regress).

use super::columns::{Block, LANES, TestColumns, values, values_mut};
use crate::domain::Pair;
use crate::numeric::unrolled;

/// No prediction is smaller than this, however long its test, so that none underflows.
pub const TINY: f32 = 1e-20;

// Single values are worked on in blocks too. Browsers compile the larger of two numbers as a branch, which
// is mispredicted for values near their floor, and the larger of two blocks as one instruction.
#[inline(always)]
fn first(block: Block) -> f32 {
    block.to_array()[0]
}

#[inline(always)]
fn total(blocks: impl Iterator<Item = Block>) -> Block {
    blocks.reduce(|total, block| total + block).unwrap_or_default()
}

/// Σₒ p(aot|h), for the test t of a node. The row is normalised, so the empty test's sum is 1.
#[cold]
fn summed(columns: &TestColumns, previous: &[f32], action: u16, node: usize) -> f32 {
    columns.one_step(action).map(|column| previous[column + node * LANES]).sum()
}

/// Stage 1, for the core tests, which the regression needs: p(q|hao) = p(aoq|h) / p(ao|h).
#[inline]
pub fn condition_core(columns: &TestColumns, previous: &[f32], pair: Pair, state: &mut [f64]) {
    if pair.is_missing() {
        for (prediction, &node) in state.iter_mut().zip(columns.core_nodes()) {
            *prediction = summed(columns, previous, pair.action, node).into();
        }
        return;
    }
    let inverse = 1.0 / f64::from(previous[columns.column(pair, 0)]);
    for (prediction, column) in state.iter_mut().zip(columns.extensions(pair)) {
        *prediction = f64::from(previous[column]) * inverse;
    }
}

/// Stage 1: p(t|hao) = p(aot|h) / p(ao|h), for every t whose `aot` has a column.
#[inline]
pub fn condition(columns: &TestColumns, previous: &[f32], pair: Pair, row: &mut [f32]) {
    let own_columns = columns.own_columns().iter().enumerate();
    if pair.is_missing() {
        own_columns.for_each(|(node, &column)| row[column] = summed(columns, previous, pair.action, node));
    } else {
        let known = &previous[columns.column(pair, 0)..];
        let inverse = 1.0 / known[0];
        own_columns.for_each(|(node, &column)| row[column] = known[node * LANES] * inverse);
    }
    row[0] = 1.0;
}

/// Stage 3: raises each prediction to `floor` times its parent's, and scales each family to add up to its
/// parent, shorter tests first.
pub fn normalise(columns: &TestColumns, floor: f32, row: &mut [Block]) {
    unrolled!(out_of_line siblings = columns.alphabet().observations => {
        let (flat, mut one_step, floor) = (values_mut(row), columns.roots(), Block::splat(floor));
        while let Some(family) = one_step.split_off(..siblings) {
            let raised = |value: f32| Block::splat(value).fast_max(floor);
            let fit = Block::ONE / total(family.iter().map(|&column| raised(flat[column])));
            family.iter().for_each(|&column| flat[column] = first(raised(flat[column]) * fit));
        }
        let (tiny, mut trees) = (Block::splat(TINY), &mut row[1..]);
        while let Some(tree) = trees.split_off_mut(..columns.trie().size()) {
            for (family, parent) in columns.trie().parents().enumerate() {
                let whole = tree[parent];
                let least = (floor * whole).fast_max(tiny);
                let family = &mut tree[1 + family * siblings..][..siblings];
                let fit = whole / total(family.iter().map(|value| value.fast_max(least)));
                for value in family {
                    *value = (value.fast_max(least) * fit).fast_max(tiny);
                }
            }
        }
    });
}

/// Stage 4: p(tao|h) <- (1 - α) p(tao|h) + α p(t|h) for each test that the steps ahead carry out, shorter
/// tests first. Its siblings shrink to make room, though not below the floor, and every descendant keeps its
/// share of its parent: the effect of the paper's second normalisation.
pub fn follow_gradient(columns: &TestColumns, ahead: &[Pair], rate: f32, floor: f32, row: &mut [Block]) {
    unrolled!(out_of_line siblings = columns.alphabet().observations => {
        let [kept, rate, floor, tiny] = [1.0 - rate, rate, floor, TINY].map(Block::splat);
        let mut whole = Block::ONE;
        for family in columns.carried_out(ahead) {
            let (least, members) = ((floor * whole).fast_max(tiny), columns.members(family, siblings));
            let moved = |column: usize, value: f32| {
                let pull = rate * whole * NONE_OR_ALL[usize::from(column == family.seen)];
                (kept * Block::splat(value) + pull).fast_max(least)
            };
            let fit = whole / total(members.clone().map(|(column, _)| moved(column, values(row)[column])));
            for (column, node) in members {
                let before = values(row)[column];
                let after = (moved(column, before) * fit).fast_max(tiny);
                values_mut(row)[column] = first(after);
                let descendants = &mut row[columns.descendants(column, node)];
                if !descendants.is_empty() {
                    let (own_lane, other_lanes) = LANE_MASKS[column % LANES];
                    let growth = after / Block::splat(before) * own_lane + other_lanes;
                    descendants.iter_mut().for_each(|block| *block = (*block * growth).fast_max(tiny));
                }
            }
            whole = Block::splat(values(row)[family.seen]);
        }
    });
}

/// Keeps only the share `rate` of all that has changed in the row since the regression.
#[inline]
pub fn damp(regressed: &[Block], rate: f32, row: &mut [Block]) {
    for (block, &regressed) in row.iter_mut().zip(regressed) {
        *block = regressed + (*block - regressed) * rate;
    }
}

const NONE_OR_ALL: [Block; 2] = [Block::ZERO, Block::ONE];

/// For each lane, a block with 1 in that lane alone and a block with 1 in the others.
const LANE_MASKS: [(Block, Block); LANES] = [
    (Block::new([1.0, 0.0, 0.0, 0.0]), Block::new([0.0, 1.0, 1.0, 1.0])),
    (Block::new([0.0, 1.0, 0.0, 0.0]), Block::new([1.0, 0.0, 1.0, 1.0])),
    (Block::new([0.0, 0.0, 1.0, 0.0]), Block::new([1.0, 1.0, 0.0, 1.0])),
    (Block::new([0.0, 0.0, 0.0, 1.0]), Block::new([1.0, 1.0, 1.0, 0.0])),
];
