//! The tests T, as the columns of the prediction matrix.

use super::trie::{Ancestor, Trie};
use crate::domain::{Alphabet, Pair, Test};
use crate::numeric::sort_by_key;
use alloc::{vec, vec::Vec};
use core::ops::Range;
use wide::f32x4;

/// Four columns of a row, which the processor handles at once.
pub type Block = f32x4;
pub const LANES: usize = 4;

#[inline]
pub fn values(row: &[Block]) -> &[f32] {
    bytemuck::cast_slice(row)
}

#[inline]
pub fn values_mut(row: &mut [Block]) -> &mut [f32] {
    bytemuck::cast_slice_mut(row)
}

/// Tests of T that differ only in their last observation, and that some steps have carried out.
#[derive(Clone, Copy)]
pub struct Siblings {
    /// The column of the one that succeeded.
    pub seen: usize,
    /// The index of the first one's first pair, and its node.
    pair: usize,
    node: usize,
    /// 1 if the tests have one step, and so differ in their pair; 0 if they differ in their node.
    one_step: usize,
}

/// T is the empty test, and every pair `ao` followed by every test of the core tests' [`Trie`].
///
/// The first block holds the empty test, in column 0. Then comes a copy of the tree for each four pairs,
/// with a block for each node and a lane for each pair, so that the four are normalised together.
#[derive(Clone, Debug)]
pub struct TestColumns {
    alphabet: Alphabet,
    trie: Trie,
    /// For each pair, its column.
    roots: Vec<usize>,
    /// For each node of the tree, the column of its own test.
    own_columns: Vec<usize>,
    core_nodes: Vec<usize>,
    core: Vec<usize>,
    longest_test: usize,
}

impl TestColumns {
    /// `core` begins with the empty test.
    pub fn new(alphabet: Alphabet, core: &[Test]) -> Self {
        let trie = Trie::new(alphabet, core);
        let core_nodes = core.iter().map(|test| trie.origin(test).node).collect();
        let longest_test = 1 + core.iter().map(Vec::len).max().unwrap_or_default();
        let root = |pair: usize| (1 + pair / LANES * trie.size()) * LANES + pair % LANES;
        let roots = (0..alphabet.pair_count()).map(root).collect();
        let mut columns = Self {
            alphabet,
            trie,
            roots,
            own_columns: Vec::new(),
            core_nodes,
            core: Vec::new(),
            longest_test,
        };
        columns.own_columns =
            (0..columns.trie.size()).map(|node| columns.find(&columns.trie.test(node)).0).collect();
        columns.core = columns.core_nodes.iter().map(|&node| columns.own_columns[node]).collect();
        columns
    }

    /// How many tests T has for these core tests.
    pub fn count_for(alphabet: Alphabet, core: &[Test]) -> u64 {
        1 + alphabet.pair_count() as u64 * Trie::new(alphabet, core).size() as u64
    }

    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    pub fn trie(&self) -> &Trie {
        &self.trie
    }

    /// The length of a row, in blocks.
    pub fn blocks(&self) -> usize {
        1 + self.alphabet.pair_count().div_ceil(LANES) * self.trie.size()
    }

    pub fn longest_test(&self) -> usize {
        self.longest_test
    }

    pub fn core(&self) -> &[usize] {
        &self.core
    }

    pub fn core_nodes(&self) -> &[usize] {
        &self.core_nodes
    }

    pub fn own_columns(&self) -> &[usize] {
        &self.own_columns
    }

    /// The column of a pair followed by a node's test.
    #[inline]
    pub fn column(&self, pair: Pair, node: usize) -> usize {
        self.roots[self.alphabet.index(pair)] + node * LANES
    }

    /// The columns of `ao` for every a and o.
    pub fn roots(&self) -> &[usize] {
        &self.roots
    }

    /// The columns of `ao` for every o.
    #[inline]
    pub fn one_step(&self, action: u16) -> impl Iterator<Item = usize> + Clone {
        self.roots[self.alphabet.index(Pair { action, observation: 0 })..][..self.alphabet.observations]
            .iter()
            .copied()
    }

    /// The columns of `aoq` for each core test q. The first is that of `ao` itself.
    #[inline]
    pub fn extensions(&self, pair: Pair) -> impl Iterator<Item = usize> {
        let first = self.column(pair, 0);
        self.core_nodes.iter().map(move |node| first + node * LANES)
    }

    /// The families that the steps carry out before any missing observation, shortest first.
    #[inline(always)]
    pub fn carried_out(&self, steps: &[Pair]) -> impl Iterator<Item = Siblings> {
        let (pair, mut node) = (steps.first().map_or(0, |&pair| self.alphabet.index(pair)), 0);
        steps.iter().enumerate().map_while(move |(depth, step)| {
            if step.is_missing() {
                return None;
            }
            let observation = usize::from(step.observation);
            if depth == 0 {
                return Some(Siblings {
                    seen: self.roots[pair],
                    pair: pair - observation,
                    node,
                    one_step: 1,
                });
            }
            let first = self.trie.family(node, step.action)?;
            node = first + observation;
            Some(Siblings { seen: self.roots[pair] + node * LANES, pair, node: first, one_step: 0 })
        })
    }

    /// The column and the node of each test in a family. `count` is the number of observations.
    #[inline(always)]
    pub fn members(&self, family: Siblings, count: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        (0..count).map(move |observation| {
            let node = family.node + observation * (1 - family.one_step);
            (self.roots[family.pair + observation * family.one_step] + node * LANES, node)
        })
    }

    /// The blocks that hold the descendants of the test in a column, given the test's node.
    #[inline]
    pub fn descendants(&self, column: usize, node: usize) -> Range<usize> {
        let (root, nodes) = (column / LANES - node, self.trie.descendants(node));
        root + nodes.start..root + nodes.end
    }

    /// Every test of T with its column, shortest first.
    pub fn tests(&self) -> impl Iterator<Item = (Test, usize)> {
        let mut endings: Vec<(Test, usize)> =
            (0..self.trie.size()).map(|node| (self.trie.test(node), node)).collect();
        sort_by_key(&mut endings, |(ending, _)| ending.len());
        let longer = endings.into_iter().flat_map(move |(ending, node)| {
            self.alphabet.pairs().map(move |pair| ([&[pair], &ending[..]].concat(), self.column(pair, node)))
        });
        core::iter::once((Test::new(), 0)).chain(longer)
    }

    /// The column in which a test can be read, and its share of that column: 1 unless it is not in T.
    pub fn find(&self, test: &[Pair]) -> (usize, f32) {
        test.split_first().map_or((0, 1.0), |(&pair, ending)| {
            let Ancestor { node, share } = self.trie.origin(ending);
            (self.column(pair, node), share)
        })
    }

    /// For each of these blocks, the earlier block that it is read from and its share of it.
    pub fn origins_in(&self, earlier: &Self) -> Vec<(usize, f32)> {
        let nodes: Vec<Ancestor> =
            (0..self.trie.size()).map(|node| earlier.trie.origin(&self.trie.test(node))).collect();
        let roots = (1..earlier.blocks()).step_by(earlier.trie.size());
        let copies =
            roots.flat_map(|root| nodes.iter().map(move |origin| (root + origin.node, origin.share)));
        core::iter::once((0, 1.0)).chain(copies).collect()
    }

    /// The first row: 1 / |O|ⁿ for a test of length n (footnote 2).
    pub fn uniform_row(&self) -> Vec<Block> {
        let mut row = vec![Block::ZERO; self.blocks()];
        for (test, column) in self.tests() {
            values_mut(&mut row)[column] =
                test.iter().fold(1.0, |share, _| share / self.alphabet.observations as f32);
        }
        row
    }
}
