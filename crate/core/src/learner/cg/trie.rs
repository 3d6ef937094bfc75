//! The core tests as a tree, with every parent and sibling that section 3.1 asks for.

use crate::domain::{Alphabet, Pair, Test};
use crate::numeric::sort_by;
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Where the values of a test can be read: a test that is not in the tree takes its nearest ancestor's,
/// shared evenly among the observations.
#[derive(Clone, Copy, Debug)]
pub struct Ancestor {
    pub node: usize,
    pub share: f32,
}

/// Node 0 is the empty test. The rest come in families, the tests `tao` for one t and a and every o. The
/// families are in depth-first order, so a parent precedes its children and its descendants lie together.
#[derive(Clone, Debug)]
pub struct Trie {
    alphabet: Alphabet,
    /// For each family, the node of t and the action a.
    families: Vec<(usize, u16)>,
    /// For each node and action, the first node of that family, or 0 if there is none.
    children: Vec<usize>,
    descendants: Vec<Range<usize>>,
}

/// The tests and all their endings, sorted. Discovery chooses tests whose endings are core tests already.
fn with_endings(tests: &[Test]) -> Vec<&[Pair]> {
    let mut endings: Vec<&[Pair]> =
        tests.iter().flat_map(|test| (0..test.len()).map(|skipped| &test[skipped..])).collect();
    sort_by(&mut endings, Ord::cmp);
    endings
}

impl Trie {
    pub fn new(alphabet: Alphabet, core: &[Test]) -> Self {
        let (children, descendants) = (vec![0; alphabet.actions], vec![Range::default()]);
        let mut trie = Self { alphabet, families: Vec::new(), children, descendants };
        trie.grow(0, &with_endings(core), 0);
        trie
    }

    /// Adds the descendants of a node at some depth, from the sorted tests that begin with its own.
    fn grow(&mut self, node: usize, tests: &[&[Pair]], depth: usize) {
        let first_descendant = self.size();
        let longer = &tests[tests.partition_point(|test| test.len() == depth)..];
        for family in longer.chunk_by(|left, right| left[depth].action == right[depth].action) {
            let (first, action) = (self.size(), family[0][depth].action);
            self.children[node * self.alphabet.actions + usize::from(action)] = first;
            self.families.push((node, action));
            self.descendants.resize(first + self.alphabet.observations, 0..0);
            self.children.resize(self.size() * self.alphabet.actions, 0);
            for branch in family.chunk_by(|left, right| left[depth] == right[depth]) {
                self.grow(first + usize::from(branch[0][depth].observation), branch, depth + 1);
            }
        }
        self.descendants[node] = first_descendant..self.size();
    }

    pub fn size(&self) -> usize {
        self.descendants.len()
    }

    /// The parent of each family in turn.
    #[inline]
    pub fn parents(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.families.iter().map(|family| family.0)
    }

    /// The first node of the tests that extend a node's test by this action.
    #[inline]
    pub fn family(&self, node: usize, action: u16) -> Option<usize> {
        Some(self.children[node * self.alphabet.actions + usize::from(action)]).filter(|&first| first != 0)
    }

    #[inline]
    pub fn descendants(&self, node: usize) -> Range<usize> {
        self.descendants[node].clone()
    }

    pub fn test(&self, mut node: usize) -> Test {
        let (siblings, mut test) = (self.alphabet.observations, Test::new());
        while node != 0 {
            let (parent, action) = self.families[(node - 1) / siblings];
            test.insert(0, Pair::new(action.into(), (node - 1) % siblings));
            node = parent;
        }
        test
    }

    pub fn origin(&self, test: &[Pair]) -> Ancestor {
        test.iter().fold(Ancestor { node: 0, share: 1.0 }, |parent, pair| {
            match self.family(parent.node, pair.action).filter(|_| parent.share == 1.0) {
                Some(first) => Ancestor { node: first + usize::from(pair.observation), share: 1.0 },
                None => Ancestor { share: parent.share / self.alphabet.observations as f32, ..parent },
            }
        })
    }
}
