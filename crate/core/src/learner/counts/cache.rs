use super::{HistoryTable, LateSteps, SuffixArray, TableLayout};
use crate::domain::Alphabet;
use crate::learner::{Training, late_steps};
use crate::steps::Step;
use alloc::sync::Arc;
use spin::{Mutex, Once};

/// What one learner has counted, kept for the next that is given the same steps.
#[derive(Default)]
pub struct CountCache {
    pub(super) counts: Once<Arc<SuffixArray>>,
    /// Unless it is given, it is chosen from the steps.
    late_steps: Option<LateSteps>,
    latest_table: Mutex<Option<Arc<HistoryTable>>>,
}

impl Training {
    pub(in crate::learner) fn with_late_steps(steps: &[Step], late_steps: LateSteps) -> Arc<Self> {
        let cache = CountCache { late_steps: Some(late_steps), ..CountCache::default() };
        Arc::new(Self { steps: steps.to_vec(), cache })
    }

    pub(in crate::learner) fn counts(&self, alphabet: Alphabet) -> Arc<SuffixArray> {
        let count = || match self.cache.late_steps {
            Some(late_steps) => SuffixArray::new(alphabet, &self.steps, late_steps),
            None => late_steps::count(alphabet, &self.steps),
        };
        self.cache.counts.call_once(|| Arc::new(count())).clone()
    }

    pub(in crate::learner) fn table(&self, alphabet: Alphabet, layout: TableLayout) -> Arc<HistoryTable> {
        // The old table is freed before the new one is built, and no lock is held meanwhile.
        let latest = self.cache.latest_table.lock().take().filter(|table| table.layout == layout);
        let table = latest.unwrap_or_else(|| Arc::new(HistoryTable::new(self.counts(alphabet), layout)));
        *self.cache.latest_table.lock() = Some(table.clone());
        table
    }
}
