//! One step of the forward-backward pass.
//!
//! Rule: α' = α T ⊙ e / Σα and β = T (e ⊙ β'), and a transition is counted in proportion to
//! α T ⊙ e ⊙ β'. Each vector is scaled by the sum of the one before, which keeps the division off the
//! critical path.

use super::kernel::{ActiveEntries, Quad, add_scaled, sum, times};
use alloc::{vec, vec::Vec};

// What each piece of work counts as, in multiplications. Budgets are in these units, so changing one changes results.
/// Four lanes, in each of three products: forward, backward and the counts.
const WORK_PER_QUAD: u64 = 12;
const WORK_PER_NARROW_STEP: u64 = 200;
const WORK_PER_WIDE_STEP: u64 = 800;

/// A factorisation's sizes and places, all in quads.
#[derive(Clone, Copy)]
pub struct PackedFactors {
    pub rows: usize,
    pub columns: usize,
    pub transition: usize,
    pub emission: usize,
}

/// A number of quads, as a constant where it is known when compiling.
#[inline(always)]
pub fn known<const QUADS: usize>(quads: usize) -> usize {
    if QUADS > 0 { QUADS } else { quads }
}

/// Calls a method of [`Sweep`] with the sizes of a step as constants. Those of clones differ from step to step,
/// and are mostly small.
macro_rules! by_size {
    ($width:ident, $has_groups:expr, $factors:expr, $sweep:ident.$method:ident $arguments:tt) => {
        match ($width == 0 && $has_groups, $factors.rows, $factors.columns) {
            (true, 1, 1) => $sweep.$method::<1, 1> $arguments,
            (true, 1, 2) => $sweep.$method::<1, 2> $arguments,
            (true, 2, 1) => $sweep.$method::<2, 1> $arguments,
            (true, 2, 2) => $sweep.$method::<2, 2> $arguments,
            _ => $sweep.$method::<$width, $width> $arguments,
        }
    };
}
pub(super) use by_size;

pub struct Sweep<'model> {
    weights: &'model [Quad],
    /// A state with less than this share of the belief is left out of long products.
    negligible: f32,
    entries: ActiveEntries,
    spare: Vec<Quad>,
    /// Of both directions, counted on the way forward.
    pub work: u64,
}

impl<'model> Sweep<'model> {
    /// No vector has more than `stride` quads.
    #[inline(always)]
    pub fn new(weights: &'model [Quad], stride: usize, negligible: f32) -> Self {
        Self {
            weights,
            negligible,
            entries: ActiveEntries::new(stride),
            spare: vec![[0.0; 4]; 2 * stride],
            work: 0,
        }
    }

    /// Writes α', and gives the step's probability.
    #[inline(always)]
    pub fn forward<const ROWS: usize, const COLUMNS: usize>(
        &mut self,
        factors: PackedFactors,
        belief: &[Quad],
        after: &mut [Quad],
    ) -> f32 {
        let (belief, columns) = (&belief[..known::<ROWS>(factors.rows)], known::<COLUMNS>(factors.columns));
        let total = sum(belief);
        let products = self.entries.gather::<ROWS>(belief, self.negligible * total) * columns;
        self.work += WORK_PER_QUAD * products as u64
            + if ROWS > 0 { WORK_PER_NARROW_STEP } else { WORK_PER_WIDE_STEP };
        let mut narrow = [[0.0; 4]; COLUMNS];
        let moved = if ROWS > 0 { &mut narrow[..] } else { &mut self.spare[..columns] };
        self.entries.multiply::<ROWS, COLUMNS>(belief, &self.weights[factors.transition..], moved);
        times(after, moved, &self.weights[factors.emission..][..columns], 1.0 / total);
        sum(&after[..columns])
    }

    /// From α, α' and β', writes β and adds to the tally.
    #[inline(always)]
    pub fn backward<const ROWS: usize, const COLUMNS: usize>(
        &mut self,
        factors: PackedFactors,
        transposed: &[Quad],
        [belief, after, later]: [&[Quad]; 3],
        earlier: &mut [Quad],
        tally: Option<&mut [Quad]>,
    ) {
        let (rows, columns) = (known::<ROWS>(factors.rows), known::<COLUMNS>(factors.columns));
        let (belief, later, mut narrow) = (&belief[..rows], &later[..columns], [[[0.0; 4]; COLUMNS]; 2]);
        let scratch = if ROWS > 0 { narrow.as_flattened_mut() } else { &mut self.spare[..2 * columns] };
        let (posterior, message) = scratch.split_at_mut(columns);

        times(posterior, &after[..columns], later, 1.0);
        let (total, evidence) = (sum(belief), sum(posterior));
        times(message, &self.weights[factors.emission..][..columns], later, 1.0 / (total * evidence));
        self.entries.gather::<COLUMNS>(message, self.negligible / total);
        self.entries.multiply::<COLUMNS, ROWS>(
            message,
            &transposed[factors.transition..],
            &mut earlier[..rows],
        );
        if let Some(tally) = tally {
            add_scaled(&mut tally[factors.emission..][..columns], 1.0 / evidence, posterior);
            self.entries.gather::<ROWS>(belief, self.negligible * total);
            self.entries.add_outer::<ROWS, COLUMNS>(belief, message, &mut tally[factors.transition..]);
        }
    }
}
