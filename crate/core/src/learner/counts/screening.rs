//! A history earns a row only if it changes the predictions. Needless rows split the data, and their noise
//! makes the regression forget too fast.

use super::futures::inclusive_chances;
use super::{Counts, Histories, Noise, TestSet};
use alloc::{vec, vec::Vec};
use core::cmp::Ordering;

/// The tests on which histories are compared: as many as pairs seen, within these limits.
const TESTS: [usize; 2] = [100, 500];
const LONGEST_TEST: usize = 4;
/// A history must differ from its suffix by this multiple of what sampling error would give.
const EVIDENCE: f64 = 1.3;

/// What the futures of one history show.
struct Findings {
    count: f64,
    /// How far its predictions lie from its suffix's, less what sampling error would explain.
    surprise: f64,
    /// The variance of one occurrence's outcomes, summed over the tests.
    noise: f64,
}

/// Keeps the histories of up to `always` steps and then the most telling, with their prefixes, until there
/// are `most`. Also gives how noisy the future of each is.
pub fn screened(counts: &Counts, common: &Histories, always: usize, most: usize) -> (Histories, Vec<f64>) {
    let findings = findings(counts, common);
    let worth = |history: usize| match common.list[history].steps.len() {
        0 => (2, 1.0),
        length if length <= always => (1, findings[history].count),
        _ => (0, findings[history].surprise),
    };
    let (mut kept, mut count) = (vec![false; findings.len()], 0);
    let mut ranked: Vec<usize> = (0..findings.len()).collect();
    ranked.sort_by(|&left, &right| worth(right).partial_cmp(&worth(left)).unwrap_or(Ordering::Equal));
    for history in ranked {
        if worth(history).1 <= 0.0 || count > most {
            break;
        }
        for prefix in core::iter::successors(Some(history), |&history| common.prefixes[history]) {
            count += usize::from(!core::mem::replace(&mut kept[prefix], true));
        }
    }
    let kept = (0..kept.len()).filter(|&history| kept[history]);
    let (list, noises) = kept.map(|history| (common.list[history].clone(), findings[history].noise)).unzip();
    (Histories::of(list), noises)
}

fn findings(counts: &Counts, common: &Histories) -> Vec<Findings> {
    let longest = LONGEST_TEST.min(counts.longest_useful_test());
    let tests = TestSet::commonest(counts, longest, counts.pairs().len().clamp(TESTS[0], TESTS[1]));
    let noise = Noise::new(&tests, counts);
    let mut predictions = inclusive_chances(counts, common, &tests, &|_| true);
    predictions.rows_mut().for_each(|row| tests.multiply_out(row));
    let totals: Vec<f64> =
        (0..common.list.len()).map(|history| common.occurrences(counts, history).count()).collect();
    let noises: Vec<f64> = predictions.rows().map(|row| noise.of_row(row)).collect();
    let findings = |(history, &suffix): (usize, &usize)| {
        let columns = predictions.row(history).iter().zip(predictions.row(suffix)).zip(&noise.scales);
        let distance: f64 =
            columns.map(|((own, expected), scale)| (own - expected) * scale).map(|gap| gap * gap).sum();
        let by_chance = noises[suffix] * (1.0 - totals[history] / totals[suffix]);
        Findings {
            count: totals[history],
            surprise: totals[history] * distance - EVIDENCE * by_chance,
            noise: noises[history],
        }
    };
    common.shorter.iter().enumerate().map(findings).collect()
}
