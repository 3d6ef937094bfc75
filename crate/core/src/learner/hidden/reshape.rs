//! Carrying counts over to another shape.

use super::wiring::{MAIN, START};
use super::{Shape, Table, Wiring};
use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};

/// A new state takes this share of an old state's counts. Both are numbered within their group.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub old: usize,
    pub new: usize,
    pub weight: f64,
}

impl Shape {
    /// For each group, the shares that leave every state as it is.
    pub fn unchanged(&self) -> Vec<Vec<Share>> {
        let whole = |state| Share { old: state, new: state, weight: 1.0 };
        self.sizes.iter().map(|&size| (0..size).map(whole).collect()).collect()
    }
}

impl Table {
    /// The counts for other states, in this wiring or in one that has grown from it.
    pub fn shared_out(&self, shape: Arc<Shape>, shares: &[Vec<Share>]) -> Self {
        let mut table = Self::zeros(shape.clone());
        for (place, (part, extent)) in self.shape.wiring.parts.iter().zip(&shape.extents).enumerate() {
            let (old, new) = (self.part(place), &mut table.values[extent.cells.clone()]);
            let old_columns = self.shape.sizes[part.to];
            for row in part.from.map_or(&[Share { old: 0, new: 0, weight: 1.0 }][..], |from| &shares[from]) {
                for column in &shares[part.to] {
                    new[row.new * extent.columns + column.new] +=
                        row.weight * column.weight * old[row.old * old_columns + column.old];
                }
            }
        }
        table
    }

    /// The same states' counts in a family with one group, wired to the same steps.
    pub fn rewired(&self, wiring: Arc<Wiring>) -> Self {
        let (old, states) = (&self.shape, self.shape.state_count());
        let mut table = Self::zeros(Shape::with_states(wiring.clone(), states));
        let (shape, totals) = (table.shape.clone(), self.totals());
        table.values[..old.sizes[MAIN]].copy_from_slice(self.part(START));
        // Actions that share a transition also share its counts.
        let users: BTreeSet<_> =
            old.wiring.links.iter().map(|link| (link.transition, link.pair.action)).collect();
        for &link in &old.wiring.links {
            let Some(target) = wiring.find(link.pair) else { continue };
            let sharers = users.range((link.transition, 0)..=(link.transition, u16::MAX)).count() as f64;
            for (row, column, mut count) in self.link_entries(link) {
                let (row, column) = (row as usize, column as usize);
                count /= sharers;
                if let Some(view) = link.view {
                    count /= totals[old.lots[old.wiring.lots[view]].start + column];
                }
                table.values[shape.extents[target.transition].cells.start + row * states + column] += count;
                if let Some(view) = target.view {
                    table.values[shape.extents[view].cells.start + column] += count;
                }
            }
        }
        table
    }

    /// The same counts, with a little added to each, so that what had died out can return.
    pub fn blurred(mut self) -> Self {
        self.values.iter_mut().for_each(|count| *count += 0.05);
        self
    }
}
