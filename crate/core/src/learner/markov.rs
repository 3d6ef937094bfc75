//! The baseline with a fixed memory: counts of what followed the last k steps.

use super::figure::{Bar, Diagram, Figure, Subject};
use super::{Learner, Method, OnlineLearner, Start, TestNamer};
use crate::domain::Alphabet;
use crate::model::{ContextTree, Dynamics, Guard, Model, Recent};
use crate::numeric::grouped;
use crate::settings;
use crate::settings::Setting;
use crate::steps::Step;
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};

const MAX_AUTO_ORDER: usize = 6;

settings! {
    /// `markov`: counts of what followed the last few steps.
    pub struct Markov {
        /// How many past steps it looks at. 0 has no memory, and auto takes whichever up to 6 has predicted
        /// best so far.
        order: Option<usize> = None =>
            Setting::optional("Steps remembered", [0, ContextTree::MAX_ORDER as u32], "auto").symbol("k"),
    }
}

impl Method for Markov {
    const NAME: &str = "markov";
    const TITLE: &str = "Last k steps";
    const ABOUT: &str =
        "Counts what followed the last few steps. A PSR is only worth having where it beats this.";
    const TAKES_MISSING: bool = true;
    const START: Start<Self> =
        Start::Online(|settings, task| Box::new(MarkovLearner::new(task.alphabet, settings.order)));
}

struct MarkovLearner {
    alphabet: Alphabet,
    tree: ContextTree,
    recent: Recent,
    /// When it chooses its own order: the bits that each has lost on steps not yet counted at the time.
    losses: Option<[f64; MAX_AUTO_ORDER + 1]>,
    /// Without the missing ones.
    steps_seen: usize,
}

impl MarkovLearner {
    fn new(alphabet: Alphabet, order: Option<usize>) -> Self {
        Self {
            alphabet,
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

    /// Each longer context multiplies the chance of something unseen by a small number, so that it would soon
    /// be all but impossible. The floor is what the empty context gives it after one observation throughout.
    fn guard(&self) -> Guard {
        Guard::with_floor_after(self.steps_seen, self.alphabet)
    }
}

impl OnlineLearner for MarkovLearner {
    fn observe(&mut self, steps: &[Step]) {
        for step in steps {
            if step.starts_episode {
                self.recent = Recent::default();
            }
            let pair = step.pair;
            if pair.is_missing() {
                self.recent.push(pair);
                continue;
            }
            self.steps_seen += 1;
            if let Some(losses) = &mut self.losses {
                let mut by_order = self.tree.by_order(&self.recent, pair, self.alphabet.observations);
                let mut bits = 0.0;
                for loss in losses {
                    // An order whose context is new predicts as the one below it does.
                    bits = by_order.next().map_or(bits, |probability| -libm::log2(probability));
                    *loss += bits;
                }
            }
            self.tree.count(&self.recent, pair);
            self.recent.push(pair);
        }
    }

    fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        let recent = if starts_episode { Recent::default() } else { self.recent };
        self.tree.predict_with_order(self.order(), &recent, action, prediction);
        self.guard().make_valid(action, prediction);
    }
}

impl Learner for MarkovLearner {
    fn model(&self) -> Option<Model> {
        Some(Model::new(self.alphabet, Dynamics::Markov(self.tree.cut_to(self.order())), self.guard()))
    }

    fn snapshot(&self, _name_of: TestNamer) -> Vec<Diagram> {
        let Some(losses) = self.losses else { return Vec::new() };
        let bar = |(order, loss)| Bar {
            label: format!("k = {order}"),
            value: loss / self.steps_seen.max(1) as f64,
            marked: order == self.order(),
        };
        let bars = losses.into_iter().enumerate().map(bar).collect();
        vec![Diagram {
            subject: Subject::OrderSelection,
            figure: Figure::Bars { axis: "Bits per step so far", log: false, bars, threshold: None },
        }]
    }

    fn notes(&self) -> Vec<String> {
        let full = self.tree.context_count() == ContextTree::MAX_CONTEXTS;
        let limit = grouped(ContextTree::MAX_CONTEXTS);
        let note =
            format!("The table is full at {limit} histories, so new ones are predicted from shorter ones.");
        full.then_some(note).into_iter().collect()
    }
}
