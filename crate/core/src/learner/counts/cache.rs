use super::{Counts, Layout, Table};
use crate::domain::Alphabet;
use crate::learner::Training;
use alloc::rc::Rc;
use core::cell::{OnceCell, RefCell};

/// What one learner has counted, kept for the next that is given the same steps.
#[derive(Default)]
pub struct Cache {
    pub(super) counts: OnceCell<Rc<Counts>>,
    latest_table: RefCell<Option<Rc<Table>>>,
}

impl Training {
    pub(in crate::learner) fn counts(&self, alphabet: Alphabet) -> Rc<Counts> {
        self.cache.counts.get_or_init(|| Rc::new(Counts::new(alphabet, &self.steps))).clone()
    }

    pub(in crate::learner) fn table(&self, alphabet: Alphabet, layout: Layout) -> Rc<Table> {
        let mut latest = self.cache.latest_table.borrow_mut();
        let table = latest.take().filter(|table| table.layout == layout);
        latest.insert(table.unwrap_or_else(|| Rc::new(Table::new(self.counts(alphabet), layout)))).clone()
    }
}
