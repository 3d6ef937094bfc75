//! Stages 3 and 4 as one constrained optimisation, which the paper's section 5 proposes.
//!
//! Rule: with c the chance of each test given its parent and ĉ the estimate of it, minimise ‖c - ĉ‖² over the
//! valid rows, where for a family that was carried out the term is (1 - α) ‖c - ĉ‖² + α ‖c - outcome‖². In
//! these terms the quadratic programme falls apart into one projection onto a simplex for each family.

use super::columns::{Block, TestColumns, values, values_mut};
use super::row::TINY;
use crate::domain::Pair;
use alloc::vec::Vec;

/// Lane by lane, the nearest values that add up to 1 and are at least `floor`. Source: Michelot 1986.
fn project(family: &mut [Block], floor: f32) {
    let floor = floor.min(0.5 / family.len() as f32);
    let room = Block::splat(1.0 - floor * family.len() as f32);
    let mut cut = Block::splat(f32::MIN);
    for _ in 0..family.len() {
        let (mut total, mut count) = (Block::ZERO, Block::ZERO);
        for &value in &*family {
            let free = value.simd_gt(cut);
            (total, count) = (total + (free & value), count + (free & Block::ONE));
        }
        let earlier = core::mem::replace(&mut cut, (total - room) / count);
        if cut == earlier {
            break;
        }
    }
    family.iter_mut().for_each(|value| *value = (*value - cut).fast_max(Block::ZERO) + Block::splat(floor));
}

/// Turns estimates into the valid row that is nearest to them and to the steps ahead.
pub fn optimise(columns: &TestColumns, ahead: &[Pair], rate: f32, floor: f32, row: &mut [Block]) {
    let (siblings, trie) = (columns.alphabet().observations, columns.trie());
    for tree in row[1..].chunks_exact_mut(trie.size()) {
        for (family, parent) in trie.parents().enumerate().rev() {
            let family = 1 + family * siblings..1 + (family + 1) * siblings;
            // A parent that is estimated at about 0 says nothing, and must not blow its family up.
            let size = tree[family.clone()]
                .iter()
                .fold(Block::splat(TINY), |size, value| size.fast_max(value.abs()));
            let inverse = Block::ONE / tree[parent].fast_max(size * 0.5);
            tree[family].iter_mut().for_each(|value| *value *= inverse);
        }
    }

    for family in columns.carried_out(ahead) {
        for (column, _) in columns.members(family, siblings) {
            let value = &mut values_mut(row)[column];
            *value += rate * (f32::from(column == family.seen) - *value);
        }
    }

    for action in 0..columns.alphabet().actions as u16 {
        let mut family: Vec<Block> =
            columns.one_step(action).map(|column| Block::splat(values(row)[column])).collect();
        project(&mut family, floor);
        columns
            .one_step(action)
            .zip(family)
            .for_each(|(column, value)| values_mut(row)[column] = value.to_array()[0]);
    }
    for tree in row[1..].chunks_exact_mut(trie.size()) {
        for (family, parent) in trie.parents().enumerate() {
            let whole = tree[parent];
            let family = &mut tree[1 + family * siblings..][..siblings];
            project(family, floor);
            family.iter_mut().for_each(|value| *value = (*value * whole).fast_max(Block::splat(TINY)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn projections_worked_by_hand() {
        // One case in each lane: valid already, too large all over, one negative, and one that dominates.
        let mut family = [[0.2, 0.5, 0.9, 3.0], [0.3, 0.5, 0.5, 0.2], [0.5, 0.6, -0.4, 0.1]].map(Block::new);
        project(&mut family, 0.1);
        let expected = [[0.2, 0.3, 0.65, 0.8], [0.3, 0.3, 0.25, 0.1], [0.5, 0.4, 0.1, 0.1]];
        for (found, expected) in values(&family).iter().zip(expected.as_flattened()) {
            assert!((found - expected).abs() < 1e-6, "{family:?}");
        }
    }
}
