//! The decision process of section 3.1 of Liu et al. 2016. Its states are the clusters of histories that a
//! set of tests cannot tell apart, and its actions are pairs.

use crate::domain::Pair;
use crate::learner::counts::HistoryTable;
use crate::numeric::{Dense, sort_by, sort_by_key};
use crate::steps::Step;
use alloc::{vec, vec::Vec};
use spin::Once;

/// So many steps of the evaluation run led from one history, or cluster, to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    pub pair: Pair,
    pub from: u16,
    pub to: u16,
    pub count: u32,
}

pub struct ClusterProcess {
    /// For each cluster, the row of its commonest history.
    pub representatives: Vec<usize>,
    /// Sorted by pair, then origin, then destination.
    pub transitions: Vec<Transition>,
}

pub struct Clustering {
    /// The rows that the evaluation run visits, the commonest first.
    rows: Vec<usize>,
    /// Between places in `rows`, sorted by pair.
    transitions: Vec<Transition>,
    /// For each test, its prediction in each of `rows`.
    predictions: Dense,
    /// For each of `rows`, one over its visits.
    rarities: Vec<f64>,
    tried_shares: Vec<f64>,
    level: f64,
    /// For each test, once needed: a bit for each two rows, set where the test tells them apart.
    differences: Vec<Once<Vec<u64>>>,
}

/// The steps of a run as transitions between the table's rows, without those that are missing or touch an empty row.
pub fn row_transitions(table: &HistoryTable, run: &[Step]) -> Vec<Transition> {
    let (mut transitions, mut from) = (Vec::new(), table.histories.start);
    for step in run {
        if step.starts_episode {
            from = table.histories.start;
        }
        let to = table.histories.next(from, step.pair);
        if !step.pair.is_missing() && table.visits[from] > 0.0 && table.visits[to] > 0.0 {
            transitions.push(Transition { pair: step.pair, from: from as u16, to: to as u16, count: 1 });
        }
        from = to;
    }
    transitions
}

impl Clustering {
    /// `visits` has an entry for each row of `predictions`, and `tried_shares` one for each column.
    pub fn new(
        predictions: &Dense,
        visits: &[f64],
        tried_shares: &[f64],
        mut transitions: Vec<Transition>,
        level: f64,
    ) -> Self {
        let mut visited = vec![transitions.is_empty(); visits.len()];
        transitions
            .iter()
            .flat_map(|step| [step.from, step.to])
            .for_each(|row| visited[usize::from(row)] = true);
        let mut rows: Vec<usize> = (0..visits.len()).filter(|&row| visited[row]).collect();
        sort_by(&mut rows, |&left, &right| visits[right].total_cmp(&visits[left]));
        let mut places = vec![0; visits.len()];
        rows.iter().zip(0..).for_each(|(&row, place)| places[row] = place);
        sort_by_key(&mut transitions, |step| step.pair);
        Self {
            transitions: merged(&transitions, &places),
            predictions: Dense::from_fn(predictions.width(), rows.len(), &|test, place| {
                predictions.row(rows[place])[test]
            }),
            rarities: rows.iter().map(|&row| 1.0 / visits[row].max(1e-9)).collect(),
            rows,
            tried_shares: tried_shares.to_vec(),
            level,
            differences: (0..predictions.width()).map(|_| Once::new()).collect(),
        }
    }

    fn words(&self) -> usize {
        self.rows.len().div_ceil(64)
    }

    /// The test for two proportions, with the tries that a row of so many visits is expected to hold.
    fn differences(&self, test: usize) -> &[u64] {
        self.differences[test].call_once(|| {
            let (predictions, words) = (self.predictions.row(test), self.words());
            let bar = self.level * self.level / self.tried_shares[test];
            let mut bits = vec![0; self.rows.len() * words];
            for (representative, (&own, &own_rarity)) in predictions.iter().zip(&self.rarities).enumerate() {
                for (other, (&theirs, &rarity)) in
                    predictions.iter().zip(&self.rarities).enumerate().skip(representative + 1)
                {
                    let (gap, spread) = (own - theirs, own_rarity + rarity);
                    // The pooled estimate is pooled / spread.
                    let pooled = own * rarity + theirs * own_rarity;
                    let apart = gap * gap * spread > bar * pooled * (spread - pooled) && gap.abs() > 1e-9;
                    bits[representative * words + other / 64] |= u64::from(apart) << (other % 64);
                }
            }
            bits
        })
    }

    /// The commonest history without a cluster starts one, which takes in all that no test tells from it.
    pub fn process(&self, tests: &[usize]) -> ClusterProcess {
        let differences: Vec<&[u64]> = tests.iter().map(|&test| self.differences(test)).collect();
        let words = self.words();
        let (mut representatives, mut clusters, mut taken) =
            (Vec::new(), vec![0; self.rows.len()], vec![0u64; words]);
        for representative in 0..self.rows.len() {
            if taken[representative / 64] >> (representative % 64) & 1 == 1 {
                continue;
            }
            let first = representative / 64;
            let mut apart = taken[first..].to_vec();
            for bits in &differences {
                apart
                    .iter_mut()
                    .zip(&bits[representative * words + first..])
                    .for_each(|(apart, bits)| *apart |= bits);
            }
            for (word, (taken, apart)) in (first..).zip(taken[first..].iter_mut().zip(apart)) {
                let mut members = !apart;
                members &= u64::MAX >> (64 - (self.rows.len() - word * 64).min(64));
                *taken |= members;
                while members != 0 {
                    clusters[word * 64 + members.trailing_zeros() as usize] = representatives.len() as u16;
                    members &= members - 1;
                }
            }
            representatives.push(self.rows[representative]);
        }
        ClusterProcess { representatives, transitions: merged(&self.transitions, &clusters) }
    }
}

/// Renames the ends of transitions that are sorted by pair, and adds up those that become the same.
fn merged(transitions: &[Transition], names: &[u16]) -> Vec<Transition> {
    let (mut merged, mut keys) = (Vec::new(), Vec::new());
    let name = |end: u16| u64::from(names[usize::from(end)]);
    for of_pair in transitions.chunk_by(|left, right| left.pair == right.pair) {
        keys.clear();
        keys.extend(
            of_pair.iter().map(|step| name(step.from) << 48 | name(step.to) << 32 | u64::from(step.count)),
        );
        keys.sort_unstable();
        merged.extend(keys.chunk_by(|left, right| left >> 32 == right >> 32).map(|same| Transition {
            pair: of_pair[0].pair,
            from: (same[0] >> 48) as u16,
            to: (same[0] >> 32) as u16,
            count: same.iter().map(|&key| key as u32).sum(),
        }));
    }
    merged
}

fn total(transitions: &[Transition]) -> f64 {
    transitions.iter().map(|step| f64::from(step.count)).sum()
}

/// Each row of each pair's transition matrix that is not empty, with its total.
pub fn matrix_rows(transitions: &[Transition]) -> impl Iterator<Item = (&[Transition], f64)> {
    let rows = transitions.chunk_by(|left, right| (left.pair, left.from) == (right.pair, right.from));
    rows.map(|row| (row, total(row)))
}

impl ClusterProcess {
    /// Eq. 5, in nats: each pair's transition matrix has a row for each cluster, and adds their mean entropy.
    pub fn model_entropy(&self) -> f64 {
        let uncertain = matrix_rows(&self.transitions).filter(|(row, _)| row.len() > 1);
        let chances =
            uncertain.flat_map(|(row, total)| row.iter().map(move |step| f64::from(step.count) / total));
        chances.fold(0.0, |sum, chance| sum - chance * libm::log(chance)) / self.representatives.len() as f64
    }

    /// The entropy of the next observation, given the cluster and the action, in nats.
    pub fn predictive_entropy(&self) -> f64 {
        let mut sum = 0.0;
        for of_action in self.transitions.chunk_by(|left, right| left.pair.action == right.pair.action) {
            let mut tries = vec![0.0; self.representatives.len()];
            of_action.iter().for_each(|step| tries[usize::from(step.from)] += f64::from(step.count));
            for (row, count) in matrix_rows(of_action) {
                sum += count * libm::log(tries[usize::from(row[0].from)] / count);
            }
        }
        sum / total(&self.transitions).max(1.0)
    }
}
