use super::occurrences::END;
use super::screening::screened;
use super::{Histories, Occurrences, SuffixArray};
use crate::numeric::vector::dot;
use alloc::{sync::Arc, vec, vec::Vec};

/// What a table is built for.
#[derive(Clone, Copy, PartialEq)]
pub struct TableLayout {
    /// `None` leaves their number to the amount of data.
    pub histories: Option<usize>,
    pub longest_test: usize,
    pub rows: RowSelection,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RowSelection {
    /// The most informative histories. A moment belongs only to the longest that has just happened.
    Informative,
    /// The commonest histories. A moment belongs to all that have just happened.
    Commonest,
}

/// Rows times pairs seen stays below this, which bounds the work of a fit.
const MAX_BRANCHES: usize = 1_000_000;
/// Left to itself, a table has a row for each pair seen, and one more for so many steps, within these limits.
const STEPS_PER_HISTORY: usize = 100;
const LONGER_HISTORIES: [usize; 2] = [30, 500];
const MAX_HISTORIES: usize = 1500;
/// The rows are the most informative among this many times as many of the commonest histories, or among more
/// where the data is ample, since a rare history may be the only one to reveal a state.
const POOL: usize = 4;
/// Every row is taken to have at least this share of the usual noise, which bounds its precision.
const LEAST_NOISE: f64 = 0.3;

/// The moments of the training run, divided among its commonest histories: the rows of p(T|H).
pub struct HistoryTable {
    pub counts: Arc<SuffixArray>,
    pub histories: Histories,
    pub(super) layout: TableLayout,
    pub policy_memory: usize,
    /// For each history, the places that belong to it and can be trusted, sorted by what follows.
    places: Vec<Vec<u32>>,
    /// How many those are.
    pub visits: Vec<f64>,
    /// For each history, how much more than usual one visit tells: the inverse of its future's noise.
    pub precision: Vec<f64>,
}

impl HistoryTable {
    pub fn new(counts: Arc<SuffixArray>, layout: TableLayout) -> Self {
        let pairs = counts.anywhere().branches().count().max(1);
        let longer =
            (counts.sorted.len() / STEPS_PER_HISTORY).clamp(LONGER_HISTORIES[0], LONGER_HISTORIES[1]);
        let most =
            layout.histories.unwrap_or((pairs + longer).min(MAX_HISTORIES)).min(MAX_BRANCHES / pairs).max(1);
        let pool_by_data = (counts.sorted.len() / STEPS_PER_HISTORY / 2).min(MAX_HISTORIES * POOL);
        let common = Histories::new(&counts, (most * POOL).max(pool_by_data));
        let policy_memory = common.policy_memory(&counts);
        let (histories, noises) = match layout.rows {
            RowSelection::Informative => screened(&counts, &common, policy_memory.clamp(1, 2), most),
            RowSelection::Commonest => {
                let histories = Histories::new(&counts, most);
                let alike = vec![1.0; histories.list.len()];
                (histories, alike)
            }
        };
        let mut places = divide(&counts, &histories, layout);
        // In a short episode, a row may be the only one for its time.
        if counts.whole_episode().is_none() {
            drop_short_histories(&mut places, &histories, policy_memory);
        }
        let visits: Vec<f64> =
            places.iter().map(|places| Occurrences { counts: &counts, places, length: 0 }.count()).collect();
        let usual_noise = dot(&visits, &noises) / visits.iter().sum::<f64>() + f64::EPSILON;

        let precision =
            noises.iter().map(|noise| (LEAST_NOISE + 1.0) / (LEAST_NOISE + noise / usual_noise)).collect();
        Self { counts, histories, layout, policy_memory, places, visits, precision }
    }

    /// What each row counts for in a regression.
    pub fn weights(&self) -> Vec<f64> {
        self.visits.iter().zip(&self.precision).map(|(visits, precision)| visits * precision).collect()
    }

    pub fn height(&self) -> usize {
        self.places.len()
    }

    pub fn row(&self, row: usize) -> Occurrences<'_> {
        Occurrences { counts: &self.counts, places: &self.places[row], length: 0 }
    }
}

/// Gives each place to its history. Late places may be left out, so that a row's short and long tests describe the
/// same mixture of states.
fn divide(counts: &SuffixArray, histories: &Histories, layout: TableLayout) -> Vec<Vec<u32>> {
    let mut rows: Vec<Option<u16>> = Vec::with_capacity(counts.text.len());
    let mut row = histories.start;
    for (&pair, left_out) in counts.text.iter().zip(counts.left_out(layout.longest_test)) {
        rows.push((!left_out).then_some(row as u16));
        row = if pair == END { histories.start } else { histories.next(row, pair) };
    }
    let mut places = vec![Vec::new(); histories.list.len()];
    for &place in &counts.sorted {
        let suffix = |&row: &usize| {
            (layout.rows == RowSelection::Commonest && row != 0).then(|| histories.shorter[row])
        };
        for row in core::iter::successors(rows[place as usize].map(usize::from), suffix) {
            places[row].push(place);
        }
    }
    places
}

/// After a history shorter than the policy's memory, the action gives away something of the earlier steps,
/// which biases every estimate. Such rows are emptied, as long as half of the data remains.
fn drop_short_histories(places: &mut [Vec<u32>], histories: &Histories, policy_memory: usize) {
    let mut spare = places.iter().map(Vec::len).sum::<usize>() / 2;
    for (places, history) in places.iter_mut().zip(&histories.list) {
        if !history.from_start && history.steps.len() < policy_memory && places.len() <= spare {
            spare -= core::mem::take(places).len();
        }
    }
}
