//! Algorithm 1 of Liu et al. 2016, over sets of numbered tests.

use crate::numeric::sort_by;
use alloc::{vec, vec::Vec};

/// The candidates' numbers, in the order chosen.
pub type ChosenTests = Vec<usize>;

/// What the tree asks about the tests.
pub trait SearchPolicy {
    /// The tests that are not chosen yet, in the order in which to try them.
    fn ranked(&mut self, chosen: &[usize]) -> Vec<usize>;

    /// Adds tests until there are `depth`, and gives the objective of the whole set. `passed_over` are
    /// the tests of the older siblings of the nodes on the way.
    fn roll_out(&mut self, chosen: &mut ChosenTests, depth: usize, passed_over: &[usize]) -> f64;
}

#[derive(Default)]
pub struct Node {
    pub parent: Option<usize>,
    pub test: usize,
    pub children: Vec<usize>,
    /// The legal tests without a child yet, the next one last. `None` until the search first passes through.
    untried: Option<Vec<u16>>,
    pub visits: u32,
    /// The mean objective of the simulations through this node.
    pub value: f64,
    /// The best of those simulations.
    best: usize,
}

pub struct Simulation {
    tests: Vec<u16>,
    pub objective: f64,
    /// The last node that it reached, and whether it made that node.
    pub leaf: usize,
    pub expanded: bool,
}

impl Simulation {
    pub fn tests(&self) -> ChosenTests {
        self.tests.iter().map(|&test| test.into()).collect()
    }
}

pub struct Tree {
    pub nodes: Vec<Node>,
    pub simulations: Vec<Simulation>,
    /// The order of tests does not matter, so no two nodes hold the same set. These are theirs, sorted.
    sets: Vec<Vec<u16>>,
    pub depth: usize,
    legal: usize,
    exploration: f64,
}

fn set_of(chosen: &[usize], test: usize) -> Vec<u16> {
    let mut set: Vec<u16> = chosen.iter().chain([&test]).map(|&test| test as u16).collect();
    sort_by(&mut set, u16::cmp);
    set
}

impl Tree {
    pub fn new(depth: usize, legal: usize, exploration: f64) -> Self {
        Self {
            nodes: vec![Node::default()],
            simulations: Vec::new(),
            sets: Vec::new(),
            depth,
            legal,
            exploration,
        }
    }

    /// Descends, expands, rolls out and backs up, once.
    pub fn simulate(&mut self, policy: &mut dyn SearchPolicy) {
        let (mut leaf, mut chosen, mut expanded) = (0, ChosenTests::new(), false);
        let mut passed_over = Vec::new();
        while chosen.len() < self.depth && !expanded {
            let new_child = self.expand(leaf, &chosen, policy);
            expanded = new_child.is_some();
            let Some(child) = new_child.or_else(|| self.best_child(leaf, self.exploration)) else { break };
            let older = self.nodes[leaf].children.iter().take_while(|&&sibling| sibling != child);
            passed_over.extend(older.map(|&sibling| self.nodes[sibling].test));
            chosen.push(self.nodes[child].test);
            leaf = child;
        }
        let objective = policy.roll_out(&mut chosen, self.depth, &passed_over);
        let tests = chosen.iter().map(|&test| test as u16).collect();
        self.simulations.push(Simulation { tests, objective, leaf, expanded });
        for index in self.path_to(leaf) {
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.value += (objective - node.value) / f64::from(node.visits);
            if node.visits == 1 || objective < self.simulations[node.best].objective {
                node.best = self.simulations.len() - 1;
            }
        }
    }

    fn expand(&mut self, parent: usize, chosen: &[usize], policy: &mut dyn SearchPolicy) -> Option<usize> {
        let free_place = |test: usize| self.sets.binary_search(&set_of(chosen, test)).err();
        let untried = self.nodes[parent].untried.get_or_insert_with(|| {
            let new = policy.ranked(chosen).into_iter().filter(|&test| free_place(test).is_some());
            let mut legal: Vec<u16> = new.take(self.legal).map(|test| test as u16).collect();
            legal.reverse();
            legal
        });
        let mut tests = core::iter::from_fn(|| untried.pop().map(usize::from));
        let (test, place) = tests.find_map(|test| Some((test, free_place(test)?)))?;
        self.sets.insert(place, set_of(chosen, test));
        let child = self.nodes.len();
        self.nodes[parent].children.push(child);
        self.nodes.push(Node { parent: Some(parent), test, ..Node::default() });
        Some(child)
    }

    /// Eq. 7: the child with the least Q(s,a) − c √(log N(s) / N(s,a)).
    fn best_child(&self, parent: usize, exploration: f64) -> Option<usize> {
        let log_visits = libm::log(self.nodes[parent].visits.into());
        let bound = |child: usize| {
            let Node { value, visits, .. } = self.nodes[child];
            value - exploration * libm::sqrt(log_visits / f64::from(visits))
        };
        self.nodes[parent]
            .children
            .iter()
            .copied()
            .min_by(|&left, &right| bound(left).total_cmp(&bound(right)))
    }

    /// The nodes from the root down to this one.
    pub fn path_to(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<usize> =
            core::iter::successors(Some(node), |&node| self.nodes[node].parent).collect();
        path.reverse();
        path
    }

    pub fn best_seen(&self) -> Option<&Simulation> {
        self.simulations.get(self.nodes[0].best)
    }

    /// The paper's answer: the path of the best means, completed by the best rollout through its last node.
    pub fn greedy_path(&self) -> Option<&Simulation> {
        let last = core::iter::successors(Some(0), |&node| self.best_child(node, 0.0)).last()?;
        self.simulations.get(self.nodes[last].best)
    }
}
