//! The baseline with a fixed memory: counts of what followed the last k steps.

use super::panel::{Bar, Figure, Panel};
use super::{Learner, Method, Needs, OnlineLearner, Start, Task, Words};
use crate::domain::Alphabet;
use crate::model::{ContextTree, Dynamics, Guard, Model, Recent};
use crate::settings::{Setting, Values, grouped};
use crate::stream::Step;
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};

const ORDER: Setting = Setting::optional("order", "Steps remembered", [0, ContextTree::MAX_ORDER as u32], "auto")
    .with_default(2.0)
    .symbol("k")
    .help("How many past steps it looks at. 0 has no memory, and auto takes whichever up to 6 has predicted best so far.");
const MAX_AUTO_ORDER: usize = 6;

pub static METHOD: Method = Method {
    name: "markov",
    title: "Last k steps",
    about: "Counts what followed the last few steps. A PSR is only worth having where it beats this.",
    featured: true,
    settings: &[ORDER],
    check: |_, _| Ok(Needs::default()),
    start: Start::Online(|task, values| Box::new(Markov::new(&task, values))),
};

struct Markov {
    alphabet: Alphabet,
    tree: ContextTree,
    recent: Recent,
    /// When it chooses its own order: the bits that each has lost on steps not yet counted at the time.
    losses: Option<[f64; MAX_AUTO_ORDER + 1]>,
    steps_seen: usize,
}

impl Markov {
    fn new(task: &Task, values: &Values) -> Self {
        let order = values.optional(&ORDER);
        Self {
            alphabet: task.alphabet,
            tree: ContextTree::new(order.unwrap_or(MAX_AUTO_ORDER)),
            recent: Recent::default(),
            losses: order.is_none().then(Default::default),
            steps_seen: 0,
        }
    }

    fn order(&self) -> usize {
        let best = |losses: [f64; _]| {
            (0..losses.len()).min_by(|&left, &right| losses[left].total_cmp(&losses[right]))
        };
        self.losses.and_then(best).unwrap_or(self.tree.order())
    }
}

impl OnlineLearner for Markov {
    fn observe(&mut self, steps: &[Step]) {
        for step in steps {
            if step.starts_episode {
                self.recent = Recent::default();
            }
            if let Some(losses) = &mut self.losses {
                let mut by_order = self.tree.by_order(&self.recent, step.pair, self.alphabet.observations);
                let mut bits = 0.0;
                for loss in losses {
                    // An order whose context is new predicts as the one below it does.
                    bits = by_order.next().map_or(bits, |probability| -libm::log2(probability));
                    *loss += bits;
                }
            }
            self.tree.count(&self.recent, step.pair);
            self.recent.push(step.pair);
        }
        self.steps_seen += steps.len();
    }

    fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        let recent = if starts_episode { Recent::default() } else { self.recent };
        self.tree.predict_with_order(self.order(), &recent, action, prediction);
    }
}

impl Learner for Markov {
    fn model(&self) -> Option<Model> {
        let dynamics = Dynamics::Markov(self.tree.cut_to(self.order()));
        Some(Model { alphabet: self.alphabet, dynamics, guard: Guard::default(), core_tests: Vec::new() })
    }

    fn snapshot(&self, _words: Words) -> Vec<Panel> {
        let Some(losses) = self.losses else { return Vec::new() };
        let bar = |(order, loss)| Bar {
            label: format!("k = {order}"),
            value: loss / self.steps_seen.max(1) as f64,
            marked: order == self.order(),
        };
        let bars = losses.into_iter().enumerate().map(bar).collect();
        vec![Panel {
            title: "Choosing how much to remember",
            caption: "Each step is predicted before it is counted. A longer memory can tell more apart, but has fewer examples of each case.".into(),
            figure: Figure::Bars { axis: "Bits per step so far", log: false, bars, threshold: None },
        }]
    }

    fn notes(&self) -> Vec<String> {
        let full = self.tree.context_count() == ContextTree::MAX_CONTEXTS;
        let limit = grouped(ContextTree::MAX_CONTEXTS as u64);
        let note =
            format!("The table is full at {limit} histories, so new ones are predicted from shorter ones.");
        full.then_some(note).into_iter().collect()
    }
}
