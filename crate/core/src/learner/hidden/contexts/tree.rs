//! A decision tree over the past, and the training steps that reach each of its nodes.

use super::History;
use super::features::{Answer, Feature, NOTHING, UNKNOWN};
use alloc::{vec, vec::Vec};
use core::ops::Range;

pub const ROOT: usize = 0;
/// What sorting one step into a child counts as, in multiplications.
pub const WORK_PER_SORTED_STEP: u64 = 200;

#[derive(Clone, Debug)]
pub struct Node {
    pub parent: usize,
    /// To its parent's question.
    answer: Answer,
    /// `None` in a leaf.
    pub question: Option<Feature>,
    /// In the order of their answers.
    pub children: Range<usize>,
    /// Their places in the tree's list.
    pub steps: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Tree {
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    /// Each node's steps lie together. Those of a leaf are in the order in which they were given.
    steps: Vec<u32>,
}

impl Tree {
    pub fn new(steps: Vec<u32>) -> Self {
        let root =
            Node { parent: ROOT, answer: NOTHING, question: None, children: 0..0, steps: 0..steps.len() };
        Self { nodes: vec![root], steps }
    }

    pub fn without_steps(self) -> Self {
        Self { steps: Vec::new(), ..self }
    }

    pub fn steps(&self, node: usize) -> &[u32] {
        &self.steps[self.nodes[node].steps.clone()]
    }

    /// Those of a node's steps that no child takes. They come last.
    pub fn open_steps(&self, node: usize) -> &[u32] {
        let Node { children, steps, .. } = &self.nodes[node];
        &self.steps
            [self.nodes[children.clone()].last().map_or(steps.start, |child| child.steps.end)..steps.end]
    }

    /// Gives a leaf a child for each answer that its steps have.
    pub fn split(&mut self, leaf: usize, question: Feature, history: &History) {
        let (steps, mut first, first_child) =
            (self.steps(leaf).to_vec(), self.nodes[leaf].steps.start, self.nodes.len());
        let answers = history.answers(question, &steps);
        let mut keys: Vec<u64> =
            (0..).zip(answers).map(|(place, answer)| u64::from(answer) << 32 | place).collect();
        keys.sort_unstable();
        self.steps[first..].iter_mut().zip(&keys).for_each(|(step, &key)| *step = steps[key as u32 as usize]);
        for alike in keys.chunk_by(|left, right| left >> 32 == right >> 32) {
            let (answer, steps) = ((alike[0] >> 32) as Answer, first..first + alike.len());
            first = steps.end;
            if answer != UNKNOWN {
                self.nodes.push(Node { parent: leaf, answer, question: None, children: 0..0, steps });
            }
        }
        (self.nodes[leaf].question, self.nodes[leaf].children) =
            (Some(question), first_child..self.nodes.len());
    }

    /// The deepest node that the answers lead to.
    pub fn descend(&self, answer: &mut dyn FnMut(Feature) -> Answer) -> usize {
        let mut node = ROOT;
        while let Node { question: Some(question), children, .. } = &self.nodes[node] {
            match self.nodes[children.clone()].binary_search_by_key(&answer(*question), |child| child.answer)
            {
                Ok(child) => node = children.start + child,
                Err(_) => break,
            }
        }
        node
    }

    /// A node and its ancestors.
    pub fn path(&self, node: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(Some(node), |&node| (node != ROOT).then(|| self.nodes[node].parent))
    }

    /// What the way to a node says about a question.
    pub fn answer(&self, node: usize, question: Feature) -> Answer {
        let answers =
            |&node: &usize| node != ROOT && self.nodes[self.nodes[node].parent].question == Some(question);
        self.path(node).find(answers).map_or(UNKNOWN, |node| self.nodes[node].answer)
    }
}
