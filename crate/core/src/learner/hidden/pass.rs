//! The E-step: Baum and Welch's forward-backward pass, a stretch of steps at a time.

use super::kernel::{Entries, Quad, add_scaled, sum, times};
use super::wiring::{MAIN, START};
use super::{Move, Pace, Table};
use crate::numeric::vector::{dot, normalise, scale};
use alloc::{vec, vec::Vec};

/// Memory is bounded by smoothing this many steps at a time.
const STRETCH: usize = 2048;
/// The backward pass starts this far beyond the end of a stretch, or at the end of its episode.
const LOOKAHEAD: usize = 128;
/// Vectors of up to this many quads have loops of their own.
const MAX_NARROW: usize = 4;

/// Where a pass left off. The default knows nothing of the state.
#[derive(Default)]
pub struct Belief(Vec<Quad>);

/// A link's sizes and places, all in quads.
#[derive(Clone, Copy)]
struct Route {
    rows: usize,
    columns: usize,
    transition: usize,
    view: usize,
}

/// Is shown each step's group, its α, which adds up to 1, and its β, for which α · β = 1. Returns its work.
pub type Watcher<'watcher> = &'watcher mut (dyn FnMut(usize, &[f64], &[f64]) -> usize + Send);

/// A model's probabilities laid out for speed, with the counts gathered so far.
///
/// Rule: α' = α T ⊙ e / Σα and β = T (e ⊙ β'), and a transition is counted in proportion to
/// α T ⊙ e ⊙ β'. Each vector is scaled by the sum of the one before, which keeps the division off the
/// critical path.
pub struct Pass<'model> {
    model: &'model Table,
    routes: Vec<Route>,
    /// Where each part begins. Before the first lies a view of all ones.
    places: Vec<usize>,
    weights: Vec<Quad>,
    transposed: Vec<Quad>,
    /// Recent counts, which are moved to `counts` before rounding can matter.
    tally: Vec<Quad>,
    tallied_steps: usize,
    counts: Table,
    /// The quads in the longest vector.
    stride: usize,
    /// α and β before the stretch's first step, and after each step.
    forward: Vec<Quad>,
    backward: Vec<Quad>,
    /// A state with less than this share of the belief is left out of long products.
    negligible: f32,
    /// Multiplications done, with an allowance for the rest of each step.
    work: u64,
    log_likelihood: f64,
    watcher: Option<Watcher<'model>>,
}

impl<'model> Pass<'model> {
    pub fn new(model: &'model Table, negligible: f32) -> Self {
        let shape = &model.shape;
        let stride = shape.sizes.iter().max().map_or(1, |size| size.div_ceil(4));
        let (mut weights, mut places) = (vec![[1.0; 4]; stride], Vec::new());
        let mut transposed = weights.clone();
        for (place, (part, extent)) in shape.wiring.parts.iter().zip(&shape.extents).enumerate() {
            let (first, height, width) = (weights.len(), extent.rows.div_ceil(4), extent.columns.div_ceil(4));
            places.push(first);
            weights.resize(first + if part.from.is_some() { 4 * height * width } else { width }, [0.0; 4]);
            transposed.resize(weights.len(), [0.0; 4]);
            for (row, values) in model.part(place).chunks_exact(extent.columns).enumerate() {
                for (column, &value) in values.iter().enumerate() {
                    weights[first + row * width + column / 4][column % 4] = value as f32;
                    if part.from.is_some() {
                        transposed[first + column * height + row / 4][row % 4] = value as f32;
                    }
                }
            }
        }
        let routes = shape.wiring.links.iter().map(|link| Route {
            rows: shape.extents[link.transition].rows.div_ceil(4),
            columns: shape.extents[link.transition].columns.div_ceil(4),
            transition: places[link.transition],
            view: link.view.map_or(0, |view| places[view]),
        });
        Self {
            model,
            routes: routes.collect(),
            places,
            tally: vec![[0.0; 4]; weights.len()],
            work: 150 * model.values.len() as u64,
            weights,
            transposed,
            tallied_steps: 0,
            counts: Table::zeros(shape.clone()),
            stride,
            forward: vec![[1.0; 4]; stride],
            backward: Vec::new(),
            negligible,
            log_likelihood: 0.0,
            watcher: None,
        }
    }

    pub fn watched(self, watcher: Watcher<'model>) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// The expected counts of the steps, and their log-likelihood.
    pub async fn over(mut self, moves: &[Move], pace: &Pace) -> (Table, f64) {
        for first in (0..moves.len()).step_by(STRETCH) {
            self.smooth(&moves[first..], STRETCH);
            pace.spend(core::mem::take(&mut self.work)).await;
        }
        self.settle();
        (self.counts, self.log_likelihood)
    }

    /// The expected counts of the first `counted` moves, going on from a belief and moving it past them.
    pub fn onward(mut self, moves: &[Move], counted: usize, belief: &mut Belief) -> Table {
        self.forward[..belief.0.len()].copy_from_slice(&belief.0);
        for first in (0..counted).step_by(STRETCH) {
            self.smooth(&moves[first..], STRETCH.min(counted - first));
        }
        self.settle();
        belief.0 = self.forward[..self.stride].to_vec();
        self.counts
    }

    /// Counts up to `most` of the moves, and looks ahead into the rest.
    fn smooth(&mut self, moves: &[Move], most: usize) {
        let counted = most.min(moves.len());
        let ahead = moves[counted..].iter().take(LOOKAHEAD).take_while(|next| !next.starts_episode()).count();
        let moves = &moves[..counted + ahead];
        let length = self.forward.len().max((moves.len() + 1) * self.stride);
        self.forward.resize(length, [0.0; 4]);
        self.backward.resize(length, [0.0; 4]);
        let is_one_group = self.model.shape.sizes.len() == MAIN + 1;
        match self.stride {
            1 => self.sweep::<1>(moves, counted),
            2 if is_one_group => self.sweep::<2>(moves, counted),
            3 if is_one_group => self.sweep::<3>(moves, counted),
            MAX_NARROW if is_one_group => self.sweep::<MAX_NARROW>(moves, counted),
            _ => self.sweep::<0>(moves, counted),
        }
        self.show(&moves[..counted]);
        self.forward.copy_within(counted * self.stride..(counted + 1) * self.stride, 0);
        self.tallied_steps += counted;
        if self.tallied_steps >= self.tally.len() {
            self.settle();
        }
    }

    fn show(&mut self, moves: &[Move]) {
        let Some(watcher) = &mut self.watcher else { return };
        let (shape, mut forward, mut backward) = (&self.model.shape, Vec::new(), Vec::new());
        for (index, step) in moves.iter().enumerate() {
            let group = shape.wiring.parts[shape.wiring.links[step.link()].transition].to;
            for (wide, narrow) in [(&mut forward, &self.forward), (&mut backward, &self.backward)] {
                let vector = &narrow[(index + 1) * self.stride..].as_flattened()[..shape.sizes[group]];
                wide.clear();
                wide.extend(vector.iter().copied().map(f64::from));
            }
            normalise(&mut forward);
            let evidence = dot(&forward, &backward);
            scale(&mut backward, 1.0 / evidence);
            self.work += 300 + watcher(group, &forward, &backward) as u64;
        }
    }

    fn sweep<const WIDTH: usize>(&mut self, moves: &[Move], counted: usize) {
        self.sweep_forward::<WIDTH>(moves, counted);
        self.sweep_backward::<WIDTH>(moves, counted);
    }

    #[inline(never)]
    fn sweep_forward<const WIDTH: usize>(&mut self, moves: &[Move], counted: usize) {
        let known = |quads: usize| if WIDTH > 0 { WIDTH } else { quads };
        let (stride, weights, routes) = (known(self.stride), &self.weights[..], &self.routes[..]);
        let (mut entries, mut spare) = (Entries::new(stride), vec![[0.0; 4]; stride]);
        let (start, mut likelihood, mut products) = (&weights[self.places[START]..], 1.0, 0);
        let (first, later) = self.forward.split_at_mut(stride);
        let mut before = &*first;
        for (index, (step, after)) in moves.iter().zip(later.chunks_exact_mut(stride)).enumerate() {
            let route = routes[step.link()];
            let belief = &(if step.starts_episode() { start } else { before })[..known(route.rows)];
            let (total, columns) = (sum(belief), known(route.columns));
            products += entries.gather::<WIDTH>(belief, self.negligible * total) * columns;
            let mut narrow = [[0.0; 4]; WIDTH];
            let moved = if WIDTH > 0 { &mut narrow[..] } else { &mut spare[..columns] };
            entries.multiply::<WIDTH>(belief, &weights[route.transition..], moved);
            times(after, moved, &weights[route.view..][..columns], 1.0 / total);
            if index < counted {
                likelihood *= f64::from(sum(&after[..columns]));
                if likelihood < 1e-250 {
                    self.log_likelihood += libm::log(core::mem::replace(&mut likelihood, 1.0));
                }
            }
            before = after;
        }
        self.log_likelihood += libm::log(likelihood);
        self.work += 12 * products as u64 + moves.len() as u64 * if WIDTH > 0 { 200 } else { 800 };
    }

    #[inline(never)]
    fn sweep_backward<const WIDTH: usize>(&mut self, moves: &[Move], counted: usize) {
        let known = |quads: usize| if WIDTH > 0 { WIDTH } else { quads };
        let (stride, weights, routes) = (known(self.stride), &self.weights[..], &self.routes[..]);
        let (transposed, tally, forward) = (&self.transposed[..], &mut self.tally[..], &self.forward[..]);
        let (mut entries, mut spare) = (Entries::new(stride), vec![[0.0; 4]; 2 * stride]);
        let (ones, start) = (&weights[..stride], self.places[START]);
        self.backward[moves.len() * stride..][..stride].copy_from_slice(ones);
        for (index, step) in moves.iter().enumerate().rev() {
            let route = routes[step.link()];
            let (rows, columns) = (known(route.rows), known(route.columns));
            let (before, after) = forward[index * stride..][..2 * stride].split_at(stride);
            let belief = &(if step.starts_episode() { &weights[start..] } else { before })[..rows];
            let (earlier, later) = self.backward[index * stride..][..2 * stride].split_at_mut(stride);
            let mut narrow = [[[0.0; 4]; WIDTH]; 2];
            let scratch = if WIDTH > 0 { narrow.as_flattened_mut() } else { &mut spare[..2 * columns] };
            let (posterior, pull) = scratch.split_at_mut(columns);

            times(posterior, &after[..columns], &later[..columns], 1.0);
            let (total, evidence) = (sum(belief), sum(posterior));
            times(pull, &weights[route.view..][..columns], &later[..columns], 1.0 / (total * evidence));
            entries.gather::<WIDTH>(pull, self.negligible / total);
            entries.multiply::<WIDTH>(pull, &transposed[route.transition..], &mut earlier[..rows]);
            if index < counted {
                add_scaled(&mut tally[route.view..][..columns], 1.0 / evidence, posterior);
                entries.gather::<WIDTH>(belief, self.negligible * total);
                entries.add_outer::<WIDTH>(belief, pull, &mut tally[route.transition..]);
            }
            if step.starts_episode() {
                add_scaled(&mut tally[start..][..rows], 1.0, &earlier[..rows]);
                earlier.copy_from_slice(ones);
            }
        }
    }

    /// Moves the tally into the counts. A transition's tally still lacks its own probability as a factor.
    fn settle(&mut self) {
        let shape = &self.model.shape;
        for ((part, extent), &place) in shape.wiring.parts.iter().zip(&shape.extents).zip(&self.places) {
            let tallies = self.tally[place..].chunks(extent.columns.div_ceil(4));
            let counts = self.counts.values[extent.cells.clone()].chunks_exact_mut(extent.columns);
            let chances = self.model.values[extent.cells.clone()].chunks_exact(extent.columns);
            for ((counts, chances), tallies) in counts.zip(chances).zip(tallies) {
                for ((count, chance), &tally) in counts.iter_mut().zip(chances).zip(tallies.as_flattened()) {
                    *count += f64::from(tally) * if part.from.is_some() { *chance } else { 1.0 };
                }
            }
        }
        self.tally.fill([0.0; 4]);
        self.tallied_steps = 0;
    }
}
