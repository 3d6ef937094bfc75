//! Carrying counts over to another shape.

use super::tying::{MAIN, START};
use super::{ParameterTying, Parameters, Shape};
use crate::numeric::collect_tree;
use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};

/// More lets EM revive a transition sooner, and disturbs the fit more.
const PSEUDOCOUNT: f64 = 0.05;

/// A new state takes this share of an old state's counts. Both are numbered within their group.
#[derive(Clone, Copy, Debug)]
pub struct StateShare {
    pub old: usize,
    pub new: usize,
    pub weight: f64,
}

impl Shape {
    /// For each group, the shares that leave every state as it is.
    pub fn unchanged(&self) -> Vec<Vec<StateShare>> {
        let whole = |state| StateShare { old: state, new: state, weight: 1.0 };
        self.sizes.iter().map(|&size| (0..size).map(whole).collect()).collect()
    }
}

impl Parameters {
    /// The counts for other states, in this tying or in one that has grown from it.
    pub fn redistributed(&self, shape: Arc<Shape>, shares: &[Vec<StateShare>]) -> Self {
        let mut table = Self::zeros(shape.clone());
        for (place, (block, extent)) in self.shape.tying.blocks.iter().zip(&shape.extents).enumerate() {
            let (old, new) = (self.block(place), &mut table.values[extent.cells.clone()]);
            let old_columns = self.shape.sizes[block.to];
            for row in
                block.from.map_or(&[StateShare { old: 0, new: 0, weight: 1.0 }][..], |from| &shares[from])
            {
                for column in &shares[block.to] {
                    new[row.new * extent.columns + column.new] +=
                        row.weight * column.weight * old[row.old * old_columns + column.old];
                }
            }
        }
        table
    }

    /// The same states' counts in a family with one group, for the same steps.
    pub fn retied(&self, tying: Arc<ParameterTying>) -> Self {
        let (old, states) = (&self.shape, self.shape.state_count());
        let mut table = Self::zeros(Shape::with_states(tying.clone(), states));
        let (shape, totals) = (table.shape.clone(), self.totals());
        table.values[..old.sizes[MAIN]].copy_from_slice(self.block(START));
        // Actions that share a transition also share its counts.
        let users: BTreeSet<_> = collect_tree(
            old.tying.observed().map(|factorisation| (factorisation.transition, factorisation.pair.action)),
        );
        for &factorisation in old.tying.observed() {
            let Some(target) = tying.find(factorisation.pair) else { continue };
            let sharers = users
                .range((factorisation.transition, 0)..=(factorisation.transition, u16::MAX))
                .count() as f64;
            for (row, column, mut count) in self.operator_triplets(factorisation) {
                let (row, column) = (row as usize, column as usize);
                count /= sharers;
                if let Some(emission) = factorisation.emission {
                    count /= totals[old.cpds[old.tying.cpds[emission]].start + column];
                }
                table.values[shape.extents[target.transition].cells.start + row * states + column] += count;
                if let Some(emission) = target.emission {
                    table.values[shape.extents[emission].cells.start + column] += count;
                }
            }
        }
        table
    }

    /// The same counts, with a little added to each, so that what had died out can return.
    pub fn with_pseudocounts(mut self) -> Self {
        self.values.iter_mut().for_each(|count| *count += PSEUDOCOUNT);
        self
    }
}
