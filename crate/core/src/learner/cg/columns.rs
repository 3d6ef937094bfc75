//! The tests T, as the columns of the prediction matrix.

use crate::domain::{Alphabet, Pair, Test};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Where the values of a test can be read: a test that has no column yet takes its nearest ancestor's,
/// shared evenly among the observations.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub column: usize,
    pub share: f64,
}

impl Origin {
    #[inline]
    pub fn value_in(&self, row: &[f64]) -> f64 {
        self.share * row[self.column]
    }
}

/// The core tests Q and their one-step extensions X, with every parent and sibling (section 3.1).
///
/// Column 0 is the empty test. The rest come in families, the tests `tao` for one t and a and every o. The
/// families are in depth-first order, so a parent precedes its children and its descendants lie together.
#[derive(Clone, Debug)]
pub struct Columns {
    alphabet: Alphabet,
    /// For each family, the column of t.
    parents: Vec<u32>,
    /// For each family, a.
    actions: Vec<u16>,
    /// For each column and action, the first column of that family, or 0 if there is none.
    families: Vec<u32>,
    descendants: Vec<Range<u32>>,
    core: Vec<usize>,
    /// For each pair ao and core test q, the column of `aoq`.
    extensions: Vec<usize>,
    /// For each pair ao, the families t for which `aot` is a family too, as the first columns of both.
    conditioned: Vec<Vec<(u32, u32)>>,
    longest_test: usize,
}

fn extended(pair: Pair, test: &[Pair]) -> Test {
    [&[pair], test].concat()
}

/// Every one-step extension `aoq`, pair by pair.
pub fn extensions_of(alphabet: Alphabet, core: &[Test]) -> impl Iterator<Item = Test> {
    alphabet.pairs().flat_map(move |pair| core.iter().map(move |test| extended(pair, test)))
}

impl Columns {
    /// `core` begins with the empty test.
    pub fn new(alphabet: Alphabet, core: &[Test]) -> Self {
        let extensions: Vec<Test> = extensions_of(alphabet, core).collect();
        let mut tests: Vec<&[Pair]> = core.iter().chain(&extensions).map(Vec::as_slice).collect();
        tests.sort_unstable();
        let mut columns = Self {
            alphabet,
            parents: Vec::new(),
            actions: Vec::new(),
            families: vec![0; alphabet.actions],
            descendants: vec![Range::default()],
            core: Vec::new(),
            extensions: Vec::new(),
            conditioned: Vec::new(),
            longest_test: tests.iter().map(|test| test.len()).max().unwrap_or_default(),
        };
        columns.grow(0, &tests, 0);
        columns.core = core.iter().map(|test| columns.origin(test).column).collect();
        columns.extensions = extensions.iter().map(|test| columns.origin(test).column).collect();
        columns.conditioned =
            alphabet.pairs().map(|pair| columns.shared_families(0, columns.origin(&[pair]).column)).collect();
        columns
    }

    /// An upper bound on the width for these core tests, worked out without building anything.
    pub fn most_for(alphabet: Alphabet, core: &[Test]) -> u64 {
        let steps =
            core.iter().flat_map(|test| (0..test.len()).map(|depth| (&test[..depth], test[depth].action)));
        let mut core_families: Vec<(&[Pair], u16)> = steps.collect();
        core_families.sort_unstable();
        core_families.dedup();
        let families =
            alphabet.actions as u64 + (alphabet.pair_count() as u64 + 1) * core_families.len() as u64;
        1 + families * alphabet.observations as u64
    }

    /// Adds the descendants of a column at some depth, from the sorted tests that begin with its own.
    fn grow(&mut self, column: usize, tests: &[&[Pair]], depth: usize) {
        let first_descendant = self.width() as u32;
        let longer = &tests[tests.partition_point(|test| test.len() == depth)..];
        for family in longer.chunk_by(|left, right| left[depth].action == right[depth].action) {
            let (first, action) = (self.width(), family[0][depth].action);
            self.families[column * self.alphabet.actions + usize::from(action)] = first as u32;
            self.parents.push(column as u32);
            self.actions.push(action);
            self.descendants.resize(first + self.alphabet.observations, 0..0);
            self.families.resize(self.width() * self.alphabet.actions, 0);
            for branch in family.chunk_by(|left, right| left[depth] == right[depth]) {
                self.grow(first + usize::from(branch[0][depth].observation), branch, depth + 1);
            }
        }
        self.descendants[column] = first_descendant..self.width() as u32;
    }

    /// The families that lie at the same place under two columns.
    fn shared_families(&self, one: usize, other: usize) -> Vec<(u32, u32)> {
        let mut shared = Vec::new();
        for action in 0..self.alphabet.actions as u16 {
            if let Some((one, other)) = self.family(one, action).zip(self.family(other, action)) {
                shared.push((one as u32, other as u32));
                for observation in 0..self.alphabet.observations {
                    shared.extend(self.shared_families(one + observation, other + observation));
                }
            }
        }
        shared
    }

    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    pub fn width(&self) -> usize {
        self.descendants.len()
    }

    pub fn longest_test(&self) -> usize {
        self.longest_test
    }

    pub fn parents(&self) -> &[u32] {
        &self.parents
    }

    pub fn core(&self) -> &[usize] {
        &self.core
    }

    /// The columns of `aoq` for each core test q. The first is that of `ao` itself.
    #[inline]
    pub fn extensions(&self, pair: Pair) -> &[usize] {
        &self.extensions[self.alphabet.index(pair) * self.core.len()..][..self.core.len()]
    }

    #[inline]
    pub fn conditioned(&self, pair: Pair) -> &[(u32, u32)] {
        &self.conditioned[self.alphabet.index(pair)]
    }

    /// The first column of the tests that extend a column's test by this action.
    #[inline]
    pub fn family(&self, column: usize, action: u16) -> Option<usize> {
        let first = self.families[column * self.alphabet.actions + usize::from(action)];
        (first != 0).then_some(first as usize)
    }

    #[inline]
    pub fn descendants(&self, column: usize) -> Range<usize> {
        self.descendants[column].start as usize..self.descendants[column].end as usize
    }

    pub fn test(&self, mut column: usize) -> Test {
        let mut test = Test::new();
        while column != 0 {
            let (family, observation) =
                ((column - 1) / self.alphabet.observations, (column - 1) % self.alphabet.observations);
            test.insert(0, Pair::new(self.actions[family].into(), observation));
            column = self.parents[family] as usize;
        }
        test
    }

    pub fn origin(&self, test: &[Pair]) -> Origin {
        test.iter().fold(Origin { column: 0, share: 1.0 }, |origin, &pair| self.child_origin(origin, pair))
    }

    fn child_origin(&self, parent: Origin, pair: Pair) -> Origin {
        match self.family(parent.column, pair.action).filter(|_| parent.share == 1.0) {
            Some(first) => Origin { column: first + usize::from(pair.observation), share: 1.0 },
            None => Origin { share: parent.share / self.alphabet.observations as f64, ..parent },
        }
    }

    /// Where each of these columns can be read among the earlier ones.
    pub fn origins_in(&self, earlier: &Self) -> Vec<Origin> {
        let mut origins = vec![earlier.origin(&[])];
        for (&parent, &action) in self.parents.iter().zip(&self.actions) {
            let parent = origins[parent as usize];
            let pairs =
                (0..self.alphabet.observations).map(|observation| Pair::new(action.into(), observation));
            origins.extend(pairs.map(|pair| earlier.child_origin(parent, pair)));
        }
        origins
    }

    /// The first row: 1 / |O|ⁿ for a test of length n (footnote 2).
    pub fn uniform_row(&self) -> Vec<f64> {
        let mut row = vec![1.0];
        for &parent in &self.parents {
            row.resize(
                row.len() + self.alphabet.observations,
                row[parent as usize] / self.alphabet.observations as f64,
            );
        }
        row
    }
}
