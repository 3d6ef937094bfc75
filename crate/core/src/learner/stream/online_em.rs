//! One model, kept up to date by online EM.

use crate::domain::Alphabet;
use crate::learner::auto::{NEGLIGIBLE_BELIEF, SMOOTHING, export};
use crate::learner::hidden::{Belief, ForwardBackward, Parameters, Shape};
use crate::model::{ForwardFilter, Model, State};
use crate::numeric::vector::{add_scaled, scale};
use crate::steps::Step;
use alloc::{collections::VecDeque, sync::Arc, vec::Vec};

/// Fixed-lag smoothing: a step is counted after so many later ones. More is closer to the full posterior, and later.
const LAG: usize = 24;
/// The model is updated after a batch of steps, which is this share of those that it remembers.
const BATCH_SHARE: f64 = 1.0 / 32.0;
/// Smaller batches learn sooner, and rebuild the model more often.
const BATCH_RANGE: [usize; 2] = [8, 1024];
/// An update rebuilds the operators, so a batch has at least one step for so many of their entries.
const ENTRIES_PER_STEP: u64 = 100;
/// The same for their rows, of which each state has one for each action.
const ROWS_PER_STEP: usize = 16;
/// A model this large takes in no more, which bounds the memory.
const MAX_ENTRIES: u64 = 2_000_000;
/// A model with new states filters its state from this many of the latest steps.
const REPLAYED: usize = 500;

/// Rule: after each batch, counts ← decay · counts + the batch's expected counts (Cappé and Moulines 2009).
pub struct OnlineEm {
    pub counts: Parameters,
    pub model: Model,
    state: State,
    /// The steps not yet counted, and the belief before the first of them.
    pending: Vec<Step>,
    belief: Belief,
    /// The steps counted, or the memory if that is shorter.
    age: f64,
    memory: f64,
    /// The share of the counts that remains of those that it began with.
    first_share: f64,
}

impl OnlineEm {
    /// `pending` holds the steps since those that gave the counts, and `recent` the latest of all.
    pub fn new(
        counts: Parameters,
        pending: Vec<Step>,
        recent: &VecDeque<Step>,
        alphabet: Alphabet,
        memory: f64,
    ) -> Self {
        let model = export::model(&counts, alphabet, 1.0);
        let (state, age) = (replay(&model, recent), counts.visits().iter().sum());
        Self { counts, model, state, pending, belief: Belief::default(), age, memory, first_share: 1.0 }
    }

    pub fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        let start = starts_episode.then(|| self.model.start());
        self.model.predict(start.as_ref().unwrap_or(&self.state), action, prediction);
    }

    /// Takes in the last of the recent steps.
    pub fn observe(&mut self, step: &Step, recent: &VecDeque<Step>) {
        // The model changes between steps, so no filter can borrow it.
        if step.starts_episode {
            self.model.restart(&mut self.state);
        }
        self.model.update(&mut self.state, step.pair);
        let entries = self.counts.shape.operator_entries();
        if entries <= MAX_ENTRIES {
            self.pending.push(*step);
            let batch = ((self.age * BATCH_SHARE) as usize).clamp(BATCH_RANGE[0], BATCH_RANGE[1]);
            let lag = if self.counts.shape.state_count() > 1 { LAG } else { 0 };
            let rows = self.state.vector.len() * self.model.alphabet.actions;
            if self.pending.len()
                >= batch.max((entries / ENTRIES_PER_STEP) as usize).max(rows / ROWS_PER_STEP) + lag
            {
                self.update(self.pending.len() - lag, recent);
            }
        }
    }

    fn update(&mut self, counted: usize, recent: &VecDeque<Step>) {
        let old = self.counts.shape.clone();
        let mut tying = (*old.tying).clone();
        let mut sequence: Vec<_> = self.pending.drain(..counted).map(|step| tying.add(&step)).collect();
        sequence.extend(tying.look_ahead(&self.pending));
        let mut sizes = old.sizes.clone();
        sizes.resize(tying.group_count(), 1);
        self.counts = self.counts.redistributed(Shape::new(Arc::new(tying), sizes), &old.unchanged());

        let probabilities = self.counts.probabilities(SMOOTHING);
        let fresh = ForwardBackward::new(&probabilities, NEGLIGIBLE_BELIEF).expected_counts_from(
            &sequence,
            counted,
            &mut self.belief,
        );
        // Early counts came from a worse model, so even a full memory weighs a step by its number.
        let later = self.age + counted as f64;
        scale(&mut self.counts.values, (self.age / later).min(libm::exp(-(counted as f64) / self.memory)));
        let kept = self.counts.values.iter().sum::<f64>();
        add_scaled(&mut self.counts.values, 1.0, &fresh.values);
        self.first_share *= kept / self.counts.values.iter().sum::<f64>();
        self.age = later.min(self.memory);

        self.model = export::model(&self.counts, self.model.alphabet, self.first_share);
        if self.model.dimension() != Some(self.state.vector.len()) {
            self.state = replay(&self.model, recent);
        }
    }
}

fn replay(model: &Model, recent: &VecDeque<Step>) -> State {
    let mut filter = ForwardFilter::new(model);
    recent.range(recent.len().saturating_sub(REPLAYED)..).for_each(|&step| filter.take(step, |_| ()));
    filter.state().clone()
}
