//! The constrained gradient. Source: McCracken and Bowling 2005, sections 3.1 and 3.2.
//!
//! Rule: keep p(T|H), the predictions of the tests T after each of the last N histories. Every step adds a
//! row, estimated from the row before and nudged towards what happened next ([`row`]). The model is the
//! regression of every column on the core tests' columns ([`window`]). A test becomes a core test when its
//! column is unlike theirs ([`discovery`]).
//!
//! Where an observation is missing, the new row is the sum over the observations, and no row looks ahead past it.
//!
//! `cg-plus` is the same code with some switches on ([`options::PLUS`]).

mod columns;
mod diagrams;
mod discovery;
mod method;
mod optimise;
mod options;
mod psr;
mod row;
mod trie;
mod window;

#[cfg(test)]
mod plain;
#[cfg(test)]
mod plateau;

pub use method::{Cg, CgPlus};

use super::figure::Diagram;
use super::{Discovery, Learner, OnlineLearner, Task, TestNamer};
use crate::domain::{Pair, Test};
use crate::model::Model;
use crate::steps::Step;
use alloc::{string::String, vec, vec::Vec};
use columns::{Block, TestColumns, values, values_mut};
use core::cell::RefCell;
use discovery::{CoreTestSearch, DiscoveryLimit};
use options::Options;
use window::Window;

/// The start row is the mean over about this many recent episodes.
const EPISODES_REMEMBERED: usize = 100;
/// Steps that have had their rows are dropped from the buffer this many at a time.
const BUFFER_SLACK: usize = 256;
/// A new test is not dropped for this many windows, since its extensions have yet to be learned.
const WINDOWS_OF_GRACE: usize = 20;
/// The core tests count as dependent when their condition number is this many times the threshold.
const DEPENDENT: f64 = 20.0;

#[derive(Clone)]
struct ConstrainedGradient {
    options: Options,
    core: Vec<Test>,
    discoveries: Vec<Discovery>,
    /// Why discovery had to stop, if it did.
    limit: Option<DiscoveryLimit>,
    columns: TestColumns,
    window: Window,
    /// A row looks ahead in the stream, so the latest steps wait here, from `buffer_start` on (footnote 4).
    buffer: Vec<Pair>,
    buffer_start: usize,
    /// The row for the start of this episode is still waiting for its look ahead.
    start_row_due: bool,
    start_row: Vec<Block>,
    /// The latest row, if it has been kept out of the window.
    withheld: Option<Vec<Block>>,
    ever_withheld: bool,
    episodes: usize,
    /// Where rows may not peek: the latest row as it was before it looked ahead.
    unpeeked: Option<Vec<Block>>,
    /// Where corrections are damped: the new row as the regression left it.
    regressed: Vec<Block>,
    /// The tests that were dropped, which are not chosen again.
    dropped: Vec<Test>,
    steps_seen: usize,
    rate: f32,
    /// Working space for p(Q|h).
    state: Vec<f64>,
    workspace: RefCell<psr::Workspace>,
}

/// Stages 3 and 4. `unpeeked` receives the row as it would be without the steps ahead.
#[inline]
fn finish_row(
    columns: &TestColumns,
    options: &Options,
    ahead: &[Pair],
    rate: f32,
    row: &mut [Block],
    unpeeked: Option<&mut [Block]>,
) {
    if options.one_optimisation {
        if let Some(unpeeked) = unpeeked {
            unpeeked.copy_from_slice(row);
            optimise::optimise(columns, &[], rate, options.floor, unpeeked);
        }
        optimise::optimise(columns, ahead, rate, options.floor, row);
    } else {
        row::normalise(columns, options.floor, row);
        if let Some(unpeeked) = unpeeked {
            unpeeked.copy_from_slice(row);
        }
        row::follow_gradient(columns, ahead, rate, options.floor, row);
    }
}

impl ConstrainedGradient {
    fn new(options: Options, task: Task) -> Self {
        let core = task.core_tests.unwrap_or_else(|| vec![Test::new()]);
        let columns = TestColumns::new(task.alphabet, &core);
        let start_row = columns.uniform_row();
        Self {
            window: Window::new(options.window, 1, columns.blocks(), columns.core(), &mut |row| {
                row.copy_from_slice(&start_row)
            }),
            rate: options.rate,
            state: vec![0.0; core.len()],
            unpeeked: options.no_peeking.then(|| start_row.clone()),
            workspace: RefCell::default(),
            regressed: Vec::new(),
            dropped: Vec::new(),
            options,
            core,
            discoveries: Vec::new(),
            limit: None,
            columns,
            buffer: Vec::new(),
            buffer_start: 0,
            start_row_due: false,
            start_row,
            withheld: None,
            ever_withheld: false,
            episodes: 0,
            steps_seen: 0,
        }
    }

    fn buffered(&self) -> &[Pair] {
        &self.buffer[self.buffer_start..]
    }

    /// Adds every row that can look at least this many steps ahead.
    fn add_rows(&mut self, look_ahead: usize) {
        if self.start_row_due && self.buffered().len() >= look_ahead {
            self.add_start_row();
        }
        while !self.start_row_due && self.buffered().len() > look_ahead {
            self.add_row();
        }
        if self.buffer_start >= BUFFER_SLACK {
            self.buffer.drain(..core::mem::take(&mut self.buffer_start));
        }
    }

    fn add_row(&mut self) {
        let pair = self.buffer[self.buffer_start];
        self.buffer_start += 1;
        self.window.ridge_relief = self.options.ridge_relief(self.rate);
        let previous = self.withheld.as_deref().or(self.unpeeked.as_deref()).map(values);
        row::condition_core(&self.columns, previous.unwrap_or(self.window.latest()), pair, &mut self.state);
        let (latest, row) = self.window.regress(&self.state);
        if self.options.damp {
            self.regressed.clear();
            self.regressed.extend_from_slice(row);
        }
        row::condition(&self.columns, previous.unwrap_or(latest), pair, values_mut(row));
        let (ahead, rate) = (&self.buffer[self.buffer_start..], self.options.gradient_rate(self.rate));
        finish_row(&self.columns, &self.options, ahead, rate, row, self.unpeeked.as_deref_mut());
        if pair.is_missing() && ahead.first().is_none_or(|next| next.is_missing()) {
            // Such a row only repeats the model, and a run of them would push all that is known out of the window.
            (self.withheld, self.ever_withheld) = (Some(row.to_vec()), true);
            return self.window.discard();
        }
        row::damp(&self.regressed, self.rate, row);
        self.window.push(self.unpeeked.as_deref());
        self.withheld = None;
    }

    /// No row comes before an episode's first, so it begins as the mean of the earlier first rows.
    fn add_start_row(&mut self) {
        let row = self.window.copy_in(&self.start_row);
        let ahead = &self.buffer[self.buffer_start..];
        finish_row(&self.columns, &self.options, ahead, self.rate, row, self.unpeeked.as_deref_mut());
        let share = 1.0 / self.episodes.min(EPISODES_REMEMBERED) as f32;
        for (mean, value) in self.start_row.iter_mut().zip(row) {
            *mean += (*value - *mean) * share;
        }
        self.window.push(self.unpeeked.as_deref());
        (self.start_row_due, self.withheld) = (false, None);
    }

    fn discover(&mut self) {
        let threshold = self.options.threshold_after(self.steps_seen);
        if self.options.drop_dependent {
            self.drop_a_dependent_test(threshold);
        }
        let known = self.core.len();
        let search = CoreTestSearch::new(&self.columns, &self.window, &self.dropped);
        self.limit = search.extend_core(&mut self.core, threshold, &self.options);
        if self.core.len() > known {
            let found =
                self.core[known..].iter().map(|test| Discovery { test: test.clone(), step: self.steps_seen });
            self.discoveries.extend(found);
            self.fit_columns_to_core();
        }
    }

    fn drop_a_dependent_test(&mut self, threshold: f64) {
        let settled =
            |found: &Discovery| self.steps_seen - found.step >= WINDOWS_OF_GRACE * self.options.window;
        let on_trial = 1..1 + self.discoveries.iter().take_while(|found| settled(found)).count();
        let search = CoreTestSearch::new(&self.columns, &self.window, &self.dropped);
        if let Some(index) = search.most_dependent(on_trial, threshold * DEPENDENT) {
            self.discoveries.remove(index - 1);
            self.dropped.push(self.core.remove(index));
            self.fit_columns_to_core();
        }
    }

    fn fit_columns_to_core(&mut self) {
        let columns = TestColumns::new(self.columns.alphabet(), &self.core);
        let origins = columns.origins_in(&self.columns);
        let rearrange = |earlier: &[Block], row: &mut [Block]| {
            row.iter_mut()
                .zip(&origins)
                .for_each(|(block, &(origin, share))| *block = earlier[origin] * share);
        };
        self.window = {
            let mut rows = self.window.rows();
            Window::new(self.options.window, rows.len(), columns.blocks(), columns.core(), &mut |row| {
                rearrange(rows.next().expect("the new window is as long as the old"), row);
            })
        };
        for row in core::iter::once(&mut self.start_row).chain(&mut self.unpeeked).chain(&mut self.withheld) {
            rearrange(&core::mem::replace(row, vec![Block::ZERO; columns.blocks()]), row);
        }
        self.state = vec![0.0; self.core.len()];
        self.columns = columns;
    }
}

impl OnlineLearner for ConstrainedGradient {
    fn observe(&mut self, mut steps: &[Step]) {
        let Options { halving, discovery_interval, .. } = self.options;
        while !steps.is_empty() {
            let until = |interval: usize| interval - self.steps_seen % interval;
            let uneventful = until(halving).min(until(discovery_interval)).min(steps.len());
            for step in &steps[..uneventful] {
                if step.starts_episode {
                    self.add_rows(0);
                    self.episodes += 1;
                    self.start_row_due = self.episodes > 1;
                }
                self.buffer.push(step.pair);
                self.add_rows(self.columns.longest_test());
            }
            steps = &steps[uneventful..];
            self.steps_seen += uneventful;
            if self.steps_seen.is_multiple_of(halving) {
                self.rate = self.options.halved(self.rate);
            }
            if self.steps_seen.is_multiple_of(discovery_interval) && !self.options.core_given {
                self.discover();
            }
        }
    }

    fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        self.predict_through_buffer(action, starts_episode, prediction);
    }
}

impl Learner for ConstrainedGradient {
    fn model(&self) -> Option<Model> {
        Some(self.frozen_model())
    }

    fn snapshot(&self, name_of: TestNamer) -> Vec<Diagram> {
        self.diagrams(name_of)
    }

    fn discoveries(&self) -> &[Discovery] {
        &self.discoveries
    }

    fn notes(&self) -> Vec<String> {
        self.explain_discovery().into_iter().collect()
    }
}
