use super::occurrences::discounted;
use super::{Occurrences, SuffixArray};
use crate::domain::{Pair, Test};
use crate::numeric::sort_by;
use crate::numeric::vector::scale;
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// A longer test is left out until it has succeeded this often.
const LEAST_SUCCESSES: f64 = 10.0;

/// Tests and all their prefixes, shortest first, so the empty test is number 0.
///
/// A test is estimated step by step: the *chance* of its last observation is the share of successes among
/// the times that its prefix was followed by its last action. Multiplying these divides out the policy.
/// Where late steps are kept, each action also takes its share of the times that the episode ended there.
pub struct TestSet {
    tests: Vec<Test>,
    last_pairs: Vec<Pair>,
    parents: Vec<usize>,
    children: Vec<Range<usize>>,
}

fn shortest_first(left: &[Pair], right: &[Pair]) -> core::cmp::Ordering {
    (left.len(), left).cmp(&(right.len(), right))
}

impl TestSet {
    pub fn new(wanted: &[Test]) -> Self {
        let prefixes = wanted.iter().flat_map(|test| (1..=test.len()).map(|length| test[..length].to_vec()));
        let mut tests: Vec<Test> = prefixes.chain([Test::new()]).collect();
        sort_by(&mut tests, |left, right| shortest_first(left, right));
        tests.dedup();
        let last_pairs = tests.iter().map(|test| test.last().copied().unwrap_or_default()).collect();
        let mut set = Self { last_pairs, parents: vec![0], children: vec![0..0; tests.len()], tests };
        for index in 1..set.len() {
            let parent = set.position(&set.tests[index][..set.tests[index].len() - 1]);
            set.children[parent] = index - set.children[parent].len()..index + 1;
            set.parents.push(parent);
        }
        set
    }

    /// The `most` tests that succeeded most often, those of one step before all others.
    pub fn commonest(counts: &SuffixArray, longest: usize, most: usize) -> Self {
        let priority = |length: usize, count: f64| match length {
            1 => Some(count * 1e12),
            _ => (length <= longest && count >= LEAST_SUCCESSES).then(|| discounted(count, length)),
        };
        let found = counts.commonest(false, most, &priority);
        Self::new(&found.into_iter().map(|found| found.steps).collect::<Vec<Test>>())
    }

    pub fn len(&self) -> usize {
        self.tests.len()
    }

    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    pub fn longest(&self) -> usize {
        self.tests[self.len() - 1].len()
    }

    /// The number of a test that is in the set.
    fn position(&self, test: &[Pair]) -> usize {
        self.tests.partition_point(|other| shortest_first(other, test).is_lt())
    }

    pub fn positions(&self, tests: &[Test]) -> Vec<usize> {
        tests.iter().map(|test| self.position(test)).collect()
    }

    /// The chances when nothing is known of the history.
    pub fn overall_chances(&self, counts: &SuffixArray) -> Vec<f64> {
        let mut chances = vec![0.0; self.len()];
        self.refine(counts.anywhere(), 0.0, &mut chances);
        chances
    }

    /// Moves the chances towards what followed the occurrences. The chances given count as `prior_strength` tries,
    /// so with 0 they remain only where an action was never tried.
    pub fn refine(&self, seen: Occurrences, prior_strength: f64, chances: &mut [f64]) {
        self.refine_below(0, seen, prior_strength, chances);
    }

    fn refine_below(&self, test: usize, seen: Occurrences, prior_strength: f64, chances: &mut [f64]) {
        let children = self.children[test].clone();
        if children.is_empty() {
            return;
        }
        let pairs = &self.last_pairs[children.clone()];
        // A state is only ever asked about a next step, so it is taken for granted that there is one.
        let ended = if test == 0 { 0.0 } else { seen.ended() };
        let (mut tries_per_step, mut prior_weight) = (1.0, prior_strength);
        if ended > 0.0 {
            let all = seen.without_gaps().count();
            // The chances of all actions shrink, and those of an action that was tried are then worked out afresh.
            let goes_on = 1.0 - ended / (all + prior_strength);
            (tries_per_step, prior_weight) = (all / (all - ended), prior_strength / goes_on);
            scale(&mut chances[children.clone()], goes_on);
        }
        for (action, tried) in seen.by_action() {
            let first = children.start + pairs.partition_point(|pair| pair.action < action);
            let end = children.start + pairs.partition_point(|pair| pair.action <= action);
            if first == end {
                continue;
            }
            let per_try = 1.0 / (tried.count() * tries_per_step + prior_strength);
            scale(&mut chances[first..end], prior_weight * per_try);
            for (pair, next) in tried.branches() {
                if let Ok(offset) = self.last_pairs[first..end].binary_search(&pair) {
                    chances[first + offset] += next.count() * per_try;
                    self.refine_below(first + offset, next, prior_strength, chances);
                }
            }
        }
    }

    /// Turns the chances of the last observations into the predictions of the whole tests.
    pub fn multiply_out(&self, chances: &mut [f64]) {
        chances[0] = 1.0;
        for (index, &parent) in self.parents.iter().enumerate().skip(self.children[0].end) {
            chances[index] *= chances[parent];
        }
    }
}
