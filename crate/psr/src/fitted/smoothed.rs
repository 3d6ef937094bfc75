//! The hidden states of a log's steps.

use super::Replay;
use crate::{Error, Result};
use psr_core::model::ForwardFilter;
use psr_core::numeric::vector::argmax;
use psr_core::states::Smoother;
use psr_formats::frame::Part;
use psr_formats::tables::StatesTable;

/// Writes the next step's numbers, and gives the place of its state, if it has one.
type Fill<'rows> = &'rows mut dyn FnMut(&mut Vec<f64>) -> Option<usize>;

impl Replay<'_> {
    /// Shows `visit` each step's probability of each hidden state, given its whole episode. The state of a step is the
    /// one that it leads to.
    pub fn each_smoothed(&self, visit: &mut dyn FnMut(&[f64])) -> Result<()> {
        let (states, steps) = (self.fitted.states()?, self.steps().collect::<Vec<_>>());
        let mut smoother = Smoother::new(&states.hidden, &steps);
        while let Some(probabilities) = smoother.next_step() {
            visit(probabilities);
        }
        Ok(())
    }

    /// Gives `take` the table of `psr states`, in pieces. With `before`, a row has the state vector before its step, which
    /// a model without hidden states may have too.
    pub fn states_csv<Taken>(
        &self,
        before: bool,
        take: impl FnOnce(&mut dyn Iterator<Item = String>) -> Taken,
    ) -> Result<Taken> {
        self.with_state_rows(before, |table, fill| take(&mut table.write(fill)))
    }

    /// The same, as columns.
    pub fn state_columns(&self, before: bool) -> Result<Vec<Part>> {
        self.with_state_rows(before, |table, fill| table.to_columns(fill))
    }

    /// The state vector before each step, row by row.
    pub fn state_vectors(&self) -> Result<Vec<f64>> {
        self.with_state_rows(true, |table, fill| table.numbers(fill).0)
    }

    fn with_state_rows<Taken>(
        &self,
        before: bool,
        take: impl FnOnce(StatesTable, Fill) -> Taken,
    ) -> Result<Taken> {
        let (model, states, recording) = (self.fitted.model(), self.fitted.states(), &*self.data.recording);
        if !before {
            let (states, steps) = (states?, self.steps().collect::<Vec<_>>());
            let mut smoother = Smoother::new(&states.hidden, &steps);
            return Ok(take(StatesTable { recording, columns: states.labels() }, &mut |row| {
                smoother.next_step()?.clone_into(row);
                Some(argmax(row.iter().copied()))
            }));
        }
        let numbers =
            || (1..=model.start().vector.len()).map(|number| number.to_string()).collect::<Vec<_>>();
        let columns = states.as_ref().map_or_else(|_| numbers(), |states| states.labels());
        if columns.is_empty() {
            return Err(Error::NoStateVector);
        }
        let (mut filter, mut steps) = (ForwardFilter::new(model), self.steps());
        Ok(take(StatesTable { recording, columns }, &mut |row| {
            filter.take(steps.next()?, |filter| row.clone_from(&filter.state().vector));
            states.is_ok().then(|| argmax(row.iter().copied()))
        }))
    }
}
