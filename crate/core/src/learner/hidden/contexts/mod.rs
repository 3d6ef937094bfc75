//! Memory that is found by counting: a tree of questions about the past, closed into a deterministic automaton.
//!
//! EM finds a state only if each step towards it pays. Counting can look at any distance at once.

mod classes;
mod closure;
mod estimate;
mod features;
mod growth;
mod history;
#[cfg(test)]
mod tests;
mod tree;

pub use growth::ScoredAutomaton;
pub use history::{FAR_LAGS, History, PAIRED_LAGS};

use crate::domain::Pair;
use alloc::{vec, vec::Vec};
use estimate::Estimate;
use features::{Feature, NOTHING, Symbols, UNKNOWN};
use tree::{ROOT, Tree};

/// A deterministic automaton whose states, the contexts, are the nodes of a tree of questions about the past.
/// Where an answer is unknown, or new, it stays at the node that asks, and so knows less.
#[derive(Debug)]
pub struct ContextAutomaton {
    symbols: Symbols,
    contexts: Tree,
    /// Asks only what a prediction needs, so that many contexts can share one estimate.
    predictions: Tree,
    /// One for each node of `predictions`.
    estimates: Vec<Estimate>,
    pub origin: Origin,
}

/// Where an automaton's questions and smoothing come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Markov,
    Chosen,
}

impl ContextAutomaton {
    /// The context at the start of an episode.
    pub fn start(&self) -> usize {
        self.contexts.descend(&mut |_| NOTHING)
    }

    pub fn next(&self, context: usize, pair: Pair) -> usize {
        let mut known = |feature| self.contexts.answer(context, feature);
        self.contexts.descend(&mut |feature| feature.after(pair, &self.symbols, &mut known))
    }

    /// Whether the step leaves a context that knows little for one that knows no more, for want of older answers.
    /// Counting alone would then never find its way back.
    pub fn is_lost(&self, context: usize, pair: Pair) -> bool {
        let (tree, next) = (&self.contexts, self.next(context, pair));
        let is_unknown = |question: Feature| {
            question.after(pair, &self.symbols, &mut |asked| tree.answer(context, asked)) == UNKNOWN
        };
        tree.nodes[context].question.is_some()
            && tree.nodes[next].question.is_some_and(is_unknown)
            && tree.path(next).count() <= tree.path(context).count()
    }

    /// The contexts that know all that is asked, and agree with this one. Each comes with its number of steps.
    pub fn leaves(&self, context: Option<usize>) -> Vec<(usize, usize)> {
        let (mut waiting, mut leaves) = (vec![context.unwrap_or(ROOT)], Vec::new());
        while let Some(place) = waiting.pop() {
            let node = &self.contexts.nodes[place];
            waiting.extend(node.children.clone().rev());
            leaves.extend(node.question.is_none().then(|| (place, node.steps.len())));
        }
        leaves
    }

    /// A context, and then those that each know one thing less.
    pub fn with_ancestors(&self, context: usize) -> impl Iterator<Item = usize> {
        self.contexts.path(context)
    }

    /// Gives `add` the terms of each observation's probability, but for those below `least`. Returns the number of
    /// steps that the prediction rests on.
    pub fn predict(&self, context: usize, action: u16, least: f64, add: &mut dyn FnMut(u16, f64)) -> f64 {
        let leaf = self.predictions.descend(&mut |feature| {
            feature.of_action(action, &self.symbols).unwrap_or_else(|| self.contexts.answer(context, feature))
        });
        self.predict_at(leaf, least, add)
    }

    /// For a tree that asks only about single steps. `earlier` gives the step of so many steps ago, unless that is
    /// before its episode. At 0 it gives the present action.
    pub fn predict_after(&self, earlier: &dyn Fn(usize) -> Option<Pair>, prediction: &mut [f64]) {
        let leaf = self.predictions.descend(&mut |feature| {
            let step = feature.lag().and_then(|lag| earlier(lag.into()));
            step.map_or(NOTHING, |pair| feature.of_step(pair, &self.symbols))
        });
        prediction.fill(0.0);
        self.predict_at(leaf, 0.0, &mut |observation, term| prediction[usize::from(observation)] += term);
    }

    /// How far back its furthest question about a single step goes.
    pub fn longest_lag(&self) -> usize {
        self.predictions.nodes.iter().filter_map(|node| node.question?.lag()).max().unwrap_or(0).into()
    }

    fn predict_at(&self, leaf: usize, least: f64, add: &mut dyn FnMut(u16, f64)) -> f64 {
        let mut weight = 1.0;
        for estimate in self.predictions.path(leaf).map(|node| &self.estimates[node]) {
            if weight < least {
                break;
            }
            let terms = estimate.cells.iter().map(|cell| (cell.observation, weight * cell.share));
            terms.filter(|term| term.1 >= least).for_each(|(observation, term)| add(observation, term));
            weight *= estimate.escape;
        }
        let uniform = weight / self.symbols.alphabet.observations as f64;
        if uniform >= least {
            (0..self.symbols.alphabet.observations).for_each(|observation| add(observation as u16, uniform));
        }
        self.predictions.nodes[leaf].steps.len() as f64
    }
}
