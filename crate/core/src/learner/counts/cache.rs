use super::{HistoryTable, SuffixArray, TableLayout};
use crate::domain::Alphabet;
use crate::learner::Training;
use alloc::sync::Arc;
use spin::{Mutex, Once};

/// What one learner has counted, kept for the next that is given the same steps.
#[derive(Default)]
pub struct CountCache {
    pub(super) counts: Once<Arc<SuffixArray>>,
    latest_table: Mutex<Option<Arc<HistoryTable>>>,
}

impl Training {
    pub(in crate::learner) fn counts(&self, alphabet: Alphabet) -> Arc<SuffixArray> {
        self.cache.counts.call_once(|| Arc::new(SuffixArray::new(alphabet, &self.steps))).clone()
    }

    pub(in crate::learner) fn table(&self, alphabet: Alphabet, layout: TableLayout) -> Arc<HistoryTable> {
        // The old table is freed before the new one is built, and no lock is held meanwhile.
        let latest = self.cache.latest_table.lock().take().filter(|table| table.layout == layout);
        let table = latest.unwrap_or_else(|| Arc::new(HistoryTable::new(self.counts(alphabet), layout)));
        *self.cache.latest_table.lock() = Some(table.clone());
        table
    }
}
