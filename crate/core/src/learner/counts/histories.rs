use super::occurrences::discounted;
use super::{Occurrences, Substring, SuffixArray};
use crate::domain::Pair;
use crate::numeric::sort_by;
use alloc::{vec, vec::Vec};

const MAX_LENGTH: usize = 8;
const LEAST_COUNT: f64 = 25.0;
/// The last step says most, so a history of one step gets in with this much less data.
const LAST_STEP_FAVOUR: f64 = 8.0;
/// How many standard deviations of evidence show that the policy looks at a step.
const POLICY_EVIDENCE: f64 = 6.0;

/// The commonest runs of recent steps, shortest first. Each moment belongs to the longest that has just
/// happened, which one look-up per step keeps track of (Aho and Corasick 1975).
pub struct Histories {
    pub list: Vec<Substring>,
    /// For each history, its longest proper suffix in the list.
    pub shorter: Vec<usize>,
    /// For each history, itself without its last step.
    pub(super) prefixes: Vec<Option<usize>>,
    /// For each history, the pairs that extend it to another, in order.
    longer: Vec<Vec<(Pair, u32)>>,
    /// The history at the start of an episode. In one unbroken stream it is the empty one, number 0.
    pub start: usize,
}

impl Histories {
    pub fn new(counts: &SuffixArray, most: usize) -> Self {
        let longest = counts.whole_episode().unwrap_or(MAX_LENGTH);
        let priority = |length: usize, count: f64| {
            let priority = if length == 1 { count * LAST_STEP_FAVOUR } else { count };
            (length <= longest && priority >= LEAST_COUNT).then(|| discounted(priority, length))
        };
        Self::of(counts.commonest(counts.has_episodes(), most, &priority))
    }

    /// The list holds the prefixes of all that it holds.
    pub(super) fn of(mut list: Vec<Substring>) -> Self {
        let order =
            |left: &Substring, right: &Substring| (left.steps.len(), left).cmp(&(right.steps.len(), right));
        sort_by(&mut list, order);
        let parent = |found: &Substring| {
            let mut parent = found.clone();
            let last = parent.steps.pop()?;
            Some((list.partition_point(|other| order(other, &parent).is_lt()), last))
        };
        let parents: Vec<Option<(usize, Pair)>> = list.iter().map(parent).collect();
        let mut histories = Self {
            shorter: vec![0; list.len()],
            longer: vec![Vec::new(); list.len()],
            start: usize::from(list.iter().any(|history| history.from_start)),
            prefixes: parents.iter().map(|parent| parent.map(|parent| parent.0)).collect(),
            list,
        };
        for (number, parent) in parents.into_iter().enumerate() {
            let Some((parent, last)) = parent else { continue };
            if parent != 0 {
                histories.shorter[number] = histories.next(histories.shorter[parent], last);
            }
            histories.longer[parent].push((last, number as u32));
        }
        histories
    }

    /// The history after one more step.
    #[inline]
    pub fn next(&self, mut history: usize, pair: Pair) -> usize {
        loop {
            let longer = &self.longer[history];
            match longer.binary_search_by_key(&pair, |extension| extension.0) {
                Ok(index) => return longer[index].1 as usize,
                Err(_) if history == 0 => return 0,
                Err(_) => history = self.shorter[history],
            }
        }
    }

    /// Every occurrence of the history, those that belong to a longer one included.
    pub fn occurrences<'counts>(&self, counts: &'counts SuffixArray, history: usize) -> Occurrences<'counts> {
        counts.find(self.list[history].from_start, &self.list[history].steps)
    }

    /// How many past steps the choice of action depends on, as far as the data shows: the greatest length
    /// at which histories are followed by other actions than their suffixes are, by a chi-squared test.
    pub fn policy_memory(&self, counts: &SuffixArray) -> usize {
        let mut evidence = [(0.0, 0.0); SuffixArray::SHORT + 1];
        for (number, history) in self.list.iter().enumerate().skip(1).filter(|entry| !entry.1.from_start) {
            let [own, suffix] = [number, self.shorter[number]].map(|history| {
                let actions = self.occurrences(counts, history).by_action();
                actions.map(|(action, tried)| (action, tried.count())).collect::<Vec<_>>()
            });
            let total = |tries: &[(u16, f64)]| tries.iter().map(|entry| entry.1).sum::<f64>();
            let share = total(&own) / total(&suffix);
            let (statistic, cells) = &mut evidence[history.steps.len()];
            for (action, tries) in suffix.into_iter().filter(|entry| entry.1 * share >= 5.0) {
                let found = own.binary_search_by_key(&action, |entry| entry.0);
                let surplus = found.map_or(0.0, |index| own[index].1) - tries * share;
                *statistic += surplus * surplus / (tries * share);
                *cells += 1.0;
            }
        }
        let reacts =
            |&(statistic, cells): &(f64, f64)| statistic > cells + POLICY_EVIDENCE * libm::sqrt(2.0 * cells);
        evidence.iter().rposition(reacts).unwrap_or(0)
    }
}
