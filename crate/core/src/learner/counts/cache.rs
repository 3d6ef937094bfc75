use super::{Counts, Layout, Table};
use crate::domain::Alphabet;
use crate::learner::Training;
use alloc::sync::Arc;
use spin::{Mutex, Once};

/// What one learner has counted, kept for the next that is given the same steps.
#[derive(Default)]
pub struct Cache {
    pub(super) counts: Once<Arc<Counts>>,
    latest_table: Mutex<Option<Arc<Table>>>,
}

impl Training {
    pub(in crate::learner) fn counts(&self, alphabet: Alphabet) -> Arc<Counts> {
        self.cache.counts.call_once(|| Arc::new(Counts::new(alphabet, &self.steps))).clone()
    }

    pub(in crate::learner) fn table(&self, alphabet: Alphabet, layout: Layout) -> Arc<Table> {
        let mut latest = self.cache.latest_table.lock();
        let table = latest.take().filter(|table| table.layout == layout);
        latest.insert(table.unwrap_or_else(|| Arc::new(Table::new(self.counts(alphabet), layout)))).clone()
    }
}
