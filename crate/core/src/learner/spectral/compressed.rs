//! The random projection of Hamilton, Milani Fard and Pineau 2013.

use crate::learner::counts::{FutureFeatures, HistoryTable, Occurrences, PRIOR_STRENGTH};
use crate::numeric::vector::{add_scaled, scale};
use crate::numeric::{Dense, Rng};
use alloc::{sync::Arc, vec};

/// Describes a future as the mean, over its occurrences, of Σ φ(t) for the tests t that then succeeded.
/// φ(t) is a vector of random signs seeded by the test itself, so no list of tests is ever kept.
pub struct Compressed {
    table: Arc<HistoryTable>,
    longest_test: usize,
    seed: u64,
    /// Row n holds the signs that the eight bits of n stand for.
    signs: Dense,
    rows: Dense,
}

impl Compressed {
    pub fn new(table: Arc<HistoryTable>, longest_test: usize, width: usize, rng: &mut Rng) -> Self {
        let signs = Dense::from_fn(256, 8, &|byte, bit| if byte >> bit & 1 == 1 { 1.0 } else { -1.0 });
        let mut rows = Dense::zeros(table.height(), width);
        let mut compressed =
            Self { table, longest_test, seed: rng.word(), signs, rows: Dense::zeros(0, width) };
        let table = &compressed.table;
        for (row, &suffix) in table.histories.shorter.iter().enumerate() {
            // A row whose moments all belong to longer histories is still what other estimates lean on.
            let seen = if table.visits[row] > 0.0 {
                table.row(row)
            } else {
                table.histories.occurrences(&table.counts, row)
            };
            let mut description = if row == 0 { vec![0.0; width] } else { rows.row(suffix).to_vec() };
            compressed.blend(seen, if row == 0 { 0.0 } else { PRIOR_STRENGTH }, &mut description);
            rows.row_mut(row).copy_from_slice(&description);
        }
        compressed.rows = rows;
        compressed
    }

    /// The description given counts as `prior_strength` occurrences.
    ///
    /// Every description is of occurrences whose next step was observed. Later gaps then shrink each test by a factor
    /// that is the same for a state and for the next, which the regression needs.
    fn blend(&self, seen: Occurrences, prior_strength: f64, description: &mut [f64]) {
        let seen = seen.without_gaps();
        scale(description, prior_strength);
        self.add_tests(seen, self.seed, self.longest_test, description);
        scale(description, 1.0 / (seen.count() - seen.ended() + prior_strength));
    }

    fn add_tests(&self, seen: Occurrences, prefix_seed: u64, steps_left: usize, sum: &mut [f64]) {
        for (pair, further) in seen.branches() {
            let mut rng =
                Rng::from_word(prefix_seed ^ (u64::from(pair.action) << 16 | u64::from(pair.observation)));
            let (seed, count) = (rng.word(), further.count());
            for of_word in sum.chunks_mut(64) {
                for (of_byte, byte) in of_word.chunks_mut(8).zip(rng.word().to_le_bytes()) {
                    add_scaled(of_byte, count, self.signs.row(byte.into()));
                }
            }
            if steps_left > 1 {
                self.add_tests(further, seed, steps_left - 1, sum);
            }
        }
    }
}

impl FutureFeatures for Compressed {
    fn table(&self) -> &HistoryTable {
        &self.table
    }

    fn rows(&self) -> &Dense {
        &self.rows
    }

    fn describe(&self, seen: Occurrences, like_row: usize, description: &mut [f64]) {
        description.copy_from_slice(self.rows.row(like_row));
        self.blend(seen, PRIOR_STRENGTH, description);
    }
}
