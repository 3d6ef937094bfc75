//! A history earns a row only if it changes the predictions. Needless rows split the data, and their noise
//! makes the regression forget too fast.

use super::features::inclusive_chances;
use super::{Histories, Noise, Occurrences, SuffixArray, TestSet};
use crate::numeric::sort_by;
use alloc::{vec, vec::Vec};
use core::cmp::Ordering;

/// The limits of the number of tests on which histories are compared.
const TESTS: [usize; 2] = [100, 500];
const LONGEST_TEST: usize = 4;
/// A history must differ from its suffix by this multiple of what sampling error would give.
const EVIDENCE: f64 = 1.3;

/// What the futures of one history show.
struct HistoryStatistics {
    count: f64,
    /// How far its predictions lie from its suffix's, less what sampling error would explain.
    divergence: f64,
    /// The variance of one occurrence's outcomes, summed over the tests.
    noise: f64,
}

/// Keeps the histories of up to `always` steps and then the most informative, with their prefixes, until there
/// are `most`. Also gives how noisy the future of each is.
pub fn screened(
    counts: &SuffixArray,
    common: &Histories,
    always: usize,
    most: usize,
) -> (Histories, Vec<f64>) {
    let statistics = statistics(counts, common);
    let worth = |history: usize| match common.list[history].steps.len() {
        0 => (2, 1.0),
        length if length <= always => (1, statistics[history].count),
        _ => (0, statistics[history].divergence),
    };
    let (mut kept, mut count) = (vec![false; statistics.len()], 0);
    let mut ranked: Vec<usize> = (0..statistics.len()).collect();
    sort_by(&mut ranked, |&left, &right| worth(right).partial_cmp(&worth(left)).unwrap_or(Ordering::Equal));
    for history in ranked {
        if worth(history).1 <= 0.0 || count > most {
            break;
        }
        for prefix in core::iter::successors(Some(history), |&history| common.prefixes[history]) {
            count += usize::from(!core::mem::replace(&mut kept[prefix], true));
        }
    }
    let kept = (0..kept.len()).filter(|&history| kept[history]);
    let (list, noises) =
        kept.map(|history| (common.list[history].clone(), statistics[history].noise)).unzip();
    (Histories::of(list), noises)
}

fn statistics(counts: &SuffixArray, common: &Histories) -> Vec<HistoryStatistics> {
    let longest = counts.longest_test(LONGEST_TEST, true);
    let tests = TestSet::commonest(counts, longest, counts.test_count(TESTS));
    let noise = Noise::new(&tests, counts);
    let mut predictions = inclusive_chances(counts, common, &tests, &|_| true);
    predictions.rows_mut().for_each(|row| tests.multiply_out(row));
    let occurrences: Vec<Occurrences> =
        (0..common.list.len()).map(|history| common.occurrences(counts, history)).collect();
    let totals: Vec<f64> = occurrences.iter().map(|seen| seen.without_gaps().count()).collect();
    let noises: Vec<f64> = predictions.rows().map(|row| noise.of_row(row)).collect();
    let statistics = |(history, &suffix): (usize, &usize)| {
        let columns = predictions.row(history).iter().zip(predictions.row(suffix)).zip(&noise.scales);
        let distance: f64 =
            columns.map(|((own, expected), scale)| (own - expected) * scale).map(|gap| gap * gap).sum();
        let by_chance = noises[suffix] * (1.0 - totals[history] / totals[suffix].max(f64::MIN_POSITIVE));
        HistoryStatistics {
            count: occurrences[history].count(),
            divergence: totals[history] * distance - EVIDENCE * by_chance,
            noise: noises[history],
        }
    };
    common.shorter.iter().enumerate().map(statistics).collect()
}
