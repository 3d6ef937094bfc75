//! One round of discovery: a table of the tests and histories next to those found so far, and its rank.

use crate::domain::{Pair, Test};
use crate::learner::counts::{
    Moments, Noise, Occurrences, PRIOR_STRENGTH, Substring, SuffixArray, TestSet, deviations,
    mean_singular_value, pick,
};
use crate::numeric::vector::norm;
use crate::numeric::{Basis, Dense, Rng, Subspace, Svd, sort_by};
use alloc::{sync::Arc, vec, vec::Vec};

/// The most rows, and the most columns, of one round.
const MAX_STRINGS: usize = 600;
/// A string of more than one step is left out until it has occurred this often.
const LEAST_COUNT: f64 = 20.0;
const MAX_STRING_LENGTH: usize = 8;
const ITERATIONS: usize = 2;

/// Where the histories are counted.
pub struct HistorySource {
    pub counts: Arc<SuffixArray>,
    /// From the start of each episode, or else from every step.
    pub from_start: bool,
    /// Shorter histories would be biased by the policy.
    pub shortest_history: usize,
    /// Rows of every round, for steps that the core histories might never reach.
    pub given: Vec<Substring>,
}

pub struct DiscoveryRound {
    pub histories: Vec<Substring>,
    pub tests: TestSet,
    /// Of the table without its mean.
    pub singular: Svd,
    pub mean_singular_value: f64,
    /// About the largest singular value that sampling error alone would give.
    pub noise: f64,
}

impl HistorySource {
    /// The commonest of the strings, without repeats. Those of `kept` come first, whatever their counts.
    fn commonest(&self, kept: &[Test], others: Vec<Test>, from_start: bool, longest: usize) -> Vec<Test> {
        let counted = |string: Test| (self.counts.find(from_start, &string).count(), string);
        let longest = longest.min(self.counts.whole_episode().unwrap_or(MAX_STRING_LENGTH));
        let allowed = |string: &Test| string.len() <= longest && !kept.contains(string);
        let common =
            |(count, string): &(f64, Test)| *count >= if string.len() > 1 { LEAST_COUNT } else { 1.0 };
        let mut strings: Vec<(f64, Test)> =
            others.into_iter().filter(allowed).map(counted).filter(common).collect();
        sort_by(&mut strings, |left, right| right.0.total_cmp(&left.0).then_with(|| left.1.cmp(&right.1)));
        strings.dedup();
        kept.iter().cloned().chain(strings.into_iter().map(|entry| entry.1)).take(MAX_STRINGS).collect()
    }

    /// T = Q ∪ {ao} ∪ {ao q}.
    fn tests(&self, core_tests: &[Test]) -> TestSet {
        let pairs = self.counts.pairs();
        let prefixed = |(pair, _): &(Pair, f64), test: &Test| [&[*pair], &test[..]].concat();
        let longer = pairs
            .iter()
            .take(MAX_STRINGS)
            .flat_map(|pair| core_tests.iter().map(move |test| prefixed(pair, test)));
        TestSet::new(&self.commonest(
            core_tests,
            longer.collect(),
            false,
            self.counts.longest_useful_test() + 1,
        ))
    }

    /// H = K ∪ {k ao}, as far as an episode leaves room for a step and a core test after them.
    fn histories(&self, core_histories: &[Test], core_tests: &[Test]) -> Vec<Substring> {
        let mut longer = core_histories.to_vec();
        for history in core_histories {
            let branches = self.counts.find(self.from_start, history).branches();
            longer.extend(branches.map(|(pair, _)| [&history[..], &[pair]].concat()));
        }
        longer.retain(|history| history.len() >= self.shortest_history);
        let histories = self.commonest(&[], longer, self.from_start, self.longest_history(core_tests));
        let histories = if histories.is_empty() { vec![Test::new()] } else { histories };
        let grown = histories.into_iter().map(|steps| Substring { from_start: self.from_start, steps });
        grown.filter(|history| !self.given.contains(history)).chain(self.given.iter().cloned()).collect()
    }

    fn longest_history(&self, core_tests: &[Test]) -> usize {
        self.counts.last_time(core_tests.iter().map(Vec::len).max().unwrap_or(0))
    }

    /// The chances after a history, where its last step alone fills in for what was seldom tried.
    fn chances(&self, tests: &TestSet, overall: &[f64], history: &Substring) -> Vec<f64> {
        let mut chances = overall.to_vec();
        if history.steps.len() > usize::from(!history.from_start) {
            let last_step = &history.steps[history.steps.len() - 1..];
            tests.refine(self.counts.find(false, last_step), PRIOR_STRENGTH, &mut chances);
        }
        tests.refine(self.occurrences(history), PRIOR_STRENGTH, &mut chances);
        chances
    }

    fn occurrences(&self, history: &Substring) -> Occurrences<'_> {
        self.counts.find(history.from_start, &history.steps)
    }

    pub fn round(
        &self,
        core_histories: &[Test],
        core_tests: &[Test],
        wanted: usize,
        rng: &mut Rng,
    ) -> DiscoveryRound {
        let (histories, tests) = (self.histories(core_histories, core_tests), self.tests(core_tests));
        let overall = tests.overall_chances(&self.counts);
        let mut predictions = Dense::zeros(histories.len(), tests.len());
        for (row, history) in predictions.rows_mut().zip(&histories) {
            row.copy_from_slice(&self.chances(&tests, &overall, history));
            tests.multiply_out(row);
        }
        let weights: Vec<f64> =
            histories.iter().map(|history| self.occurrences(history).without_gaps().count()).collect();
        let noise = Noise::new(&tests, &self.counts);
        let (mean, deviations) = deviations(&predictions, &weights, &noise.scales);
        let mut subspace = Subspace::new(deviations, wanted, rng);
        (0..ITERATIONS).for_each(|_| subspace.iterate());
        DiscoveryRound {
            histories,
            tests,
            singular: subspace.singular(),
            mean_singular_value: mean_singular_value(&mean, &weights, &noise.scales),
            noise: noise.level(&predictions, &|_| 1.0),
        }
    }

    /// The sums for m(x) = p(Q|H)⁺ p(x|H).
    pub fn moments(&self, histories: &[Substring], core_tests: &[Test]) -> Moments {
        let tests = TestSet::new(core_tests);
        let (columns, overall) = (tests.positions(core_tests), tests.overall_chances(&self.counts));
        let write_state = |mut chances: Vec<f64>, state: &mut [f64]| {
            tests.multiply_out(&mut chances);
            pick(&chances, &columns, state);
        };
        let pairs = self.counts.anywhere().branches();
        let after_pair: Vec<(Pair, Vec<f64>)> = pairs
            .map(|(pair, _)| {
                (
                    pair,
                    self.chances(
                        &tests,
                        &overall,
                        &Substring { from_start: self.from_start, steps: vec![pair] },
                    ),
                )
            })
            .collect();
        let (mut moments, mut state) = (Moments::new(&self.counts, columns.len()), vec![0.0; columns.len()]);
        let longest = self.longest_history(core_tests).max(self.shortest_history);
        for history in histories.iter().filter(|history| history.steps.len() <= longest) {
            write_state(self.chances(&tests, &overall, history), &mut state);
            moments.add(&state, 1.0, self.occurrences(history), &mut |pair, seen, next_state| {
                let mut chances = after_pair[after_pair.partition_point(|entry| entry.0 < pair)].1.clone();
                tests.refine(seen, PRIOR_STRENGTH, &mut chances);
                write_state(chances, next_state);
            });
        }
        if self.counts.has_episodes() {
            let mut chances = overall.clone();
            tests.refine(self.counts.at_starts(), PRIOR_STRENGTH, &mut chances);
            write_state(chances, &mut state);
            moments.set_start(&state);
        }
        moments
    }
}

impl DiscoveryRound {
    /// The empty test, and `count` columns that span the leading singular directions.
    pub fn core_tests(&self, count: usize) -> Vec<Test> {
        let columns = most_independent(&self.singular.right, &self.singular.values, count);
        [0].into_iter().chain(columns).map(|column| self.tests.tests()[column].clone()).collect()
    }

    pub fn core_histories(&self, count: usize) -> impl Iterator<Item = Test> {
        most_independent(&self.singular.left, &self.singular.values, count)
            .into_iter()
            .map(|row| self.histories[row].steps.clone())
    }
}

/// Picks, `count` times, the entry whose coordinates lie furthest outside the span of those picked.
fn most_independent(vectors: &[Vec<f64>], values: &[f64], count: usize) -> Vec<usize> {
    let coordinates = |entry: usize| {
        vectors.iter().zip(values).take(count).map(|(vector, value)| vector[entry] * value).collect()
    };
    let mut remainders: Vec<Vec<f64>> = (0..vectors.first().map_or(0, Vec::len)).map(coordinates).collect();
    let (mut basis, mut picked) = (Basis::default(), Vec::new());
    while picked.len() < count.min(values.len()) {
        let lengths = remainders.iter().map(|remainder| norm(remainder)).enumerate();
        let (furthest, _) = lengths.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best });
        if !basis.extend(remainders[furthest].clone()) {
            break;
        }
        remainders.iter_mut().for_each(|remainder| basis.reduce(remainder, picked.len()));
        picked.push(furthest);
    }
    picked
}
