//! The contexts that a tree of predictions needs.
//!
//! Rule: split a context until it answers all that its predictions ask, and all that is needed to find the next
//! context. So a question about six steps ago makes the contexts before it ask about five, and no more than that.
//! Source: after the finite-state closure of Martín, Seroussi and Weinberger 2004.

use super::History;
use super::features::{Answer, Feature, UNKNOWN};
use super::tree::{ROOT, Tree, WORK_PER_SORTED_STEP};
use crate::domain::Pair;
use crate::learner::paced::Pace;
use alloc::{collections::VecDeque, vec, vec::Vec};

/// Unless one step in so many has all its answers, too many contexts would never be met.
const COMPLETE_ONE_IN: usize = 20;
/// What checking a context counts as, in multiplications: for each step, and for each answer looked up.
const WORK_PER_STEP: u64 = 40;
const WORK_PER_ANSWER: u64 = 300;

#[derive(Clone)]
pub struct Contexts {
    pub tree: Tree,
    pub leaves: usize,
    of_step: Vec<u32>,
    /// The steps that reach a leaf. The others lack an answer.
    complete_steps: usize,
}

impl Contexts {
    pub fn new(steps: usize) -> Self {
        Self {
            tree: Tree::new((0..steps as u32).collect()),
            leaves: 1,
            complete_steps: steps,
            of_step: vec![ROOT as u32; steps],
        }
    }

    /// `None` if that takes more leaves than the limit, or if too few steps reach one.
    pub async fn closed(
        mut self,
        predictions: &Tree,
        history: &History,
        limit: usize,
        pace: &Pace,
    ) -> Option<Self> {
        let mut waiting: VecDeque<usize> = (0..self.tree.nodes.len()).collect();
        let mut is_waiting = vec![true; waiting.len()];
        // For each pair, and last for each action whose observation is missing: the latest check that met it.
        let alphabet = history.symbols.alphabet;
        let (mut met, mut check) = (vec![0u32; alphabet.pair_count() + alphabet.actions], 0);
        while let Some(context) = waiting.pop_front() {
            is_waiting[context] = false;
            if self.tree.nodes[context].question.is_some() {
                continue;
            }
            check += 1;
            let mut work = 0;
            let lacking = self.tree.steps(context).iter().find_map(|&step| {
                let pair = history.pairs[step as usize];
                let place = if pair.is_missing() {
                    alphabet.pair_count() + usize::from(pair.action)
                } else {
                    alphabet.index(pair)
                };
                work += WORK_PER_STEP;
                let is_new = core::mem::replace(&mut met[place], check) != check;
                is_new.then(|| self.lacking(context, pair, predictions, history, &mut work)).flatten()
            });
            if let Some(question) = lacking {
                self.tree.split(context, question, history);
                let children = self.tree.nodes[context].children.clone();
                self.leaves = self.leaves + children.len() - 1;
                self.complete_steps -= self.tree.open_steps(context).len();
                if self.leaves > limit || self.complete_steps * COMPLETE_ONE_IN < self.of_step.len() {
                    return None;
                }
                is_waiting.resize(children.end, true);
                for child in children {
                    self.tree
                        .steps(child)
                        .iter()
                        .for_each(|&step| self.of_step[step as usize] = child as u32);
                    waiting.push_back(child);
                }
                for &step in self.tree.steps(context).iter().filter(|&&step| history.times[step as usize] > 0)
                {
                    let earlier = self.of_step[step as usize - 1] as usize;
                    if !core::mem::replace(&mut is_waiting[earlier], true) {
                        waiting.push_back(earlier);
                    }
                }
                work += WORK_PER_SORTED_STEP * self.tree.steps(context).len() as u64;
            }
            pace.spend(work).await;
        }
        Some(self)
    }

    /// The first question that a step out of the context needs, and that the context does not answer.
    fn lacking(
        &self,
        context: usize,
        pair: Pair,
        predictions: &Tree,
        history: &History,
        work: &mut u64,
    ) -> Option<Feature> {
        let mut lacking = None;
        let mut known = |question| -> Answer {
            let answer = self.tree.answer(context, question);
            lacking = lacking.or((answer == UNKNOWN).then_some(question));
            *work += WORK_PER_ANSWER;
            answer
        };
        let symbols = &history.symbols;
        predictions.descend(&mut |question| {
            question.of_action(pair.action, symbols).unwrap_or_else(|| known(question))
        });
        self.tree.descend(&mut |question| question.after(pair, symbols, &mut known));
        lacking
    }
}
