//! The hidden states of a log's steps.

use super::Replay;
use crate::{Error, Result};
use psr_core::model::ForwardFilter;
use psr_core::numeric::vector::argmax;
use psr_core::states::{HiddenStates, Smoother};
use psr_formats::frame::Part;
use psr_formats::tables::StatesTable;

fn likeliest(probabilities: &[f64]) -> usize {
    argmax(probabilities.iter().copied())
}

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

    /// Also gives whether its numbers are the probabilities of hidden states.
    fn states_table(&self, before: bool) -> Result<(StatesTable<'_>, bool)> {
        let (states, recording) = (self.fitted.states(), &*self.data.recording);
        let has_states = states.is_ok();
        let columns: Vec<String> = match states {
            Err(_) if before => {
                (1..=self.fitted.model().start().vector.len()).map(|number| number.to_string()).collect()
            }
            states => states?.labels(),
        };
        if columns.is_empty() {
            return Err(Error::NoStateVector);
        }
        Ok((StatesTable { recording, columns }, has_states))
    }

    /// Gives `take` the table of `psr states`, in pieces. With `before`, a row has the state vector before its step, which
    /// a model without hidden states may have too.
    pub fn states_csv<Taken>(
        &self,
        before: bool,
        take: impl FnOnce(&mut dyn Iterator<Item = String>) -> Taken,
    ) -> Result<Taken> {
        let (table, has_states) = self.states_table(before)?;
        if !before {
            let (states, steps) = (self.hidden_states()?, self.steps().collect::<Vec<_>>());
            let mut smoother = Smoother::new(&states, &steps);
            return Ok(take(&mut table.write(|row| {
                smoother.next_step()?.clone_into(row);
                Some(likeliest(row))
            })));
        }
        let (mut filter, mut steps) = (ForwardFilter::new(self.fitted.model()), self.steps());
        Ok(take(&mut table.write(|row| {
            filter.take(steps.next()?, |filter| row.clone_from(&filter.state().vector));
            has_states.then(|| likeliest(row))
        })))
    }

    /// The same, as columns.
    pub fn state_columns(&self, before: bool) -> Result<Vec<Part>> {
        let (table, has_states) = self.states_table(before)?;
        let values = if before {
            self.state_vectors()?
        } else {
            self.hidden_states()?.smoothed(&self.steps().collect::<Vec<_>>())
        };
        Ok(table.to_columns(values, |row| has_states.then(|| likeliest(row))))
    }

    /// The state vector before each step, row by row.
    pub fn state_vectors(&self) -> Result<Vec<f64>> {
        let mut filter = ForwardFilter::new(self.fitted.model());
        let width = self.states_table(true)?.0.columns.len();
        let mut values = Vec::with_capacity(width * self.data.steps().len());
        for step in self.steps() {
            filter.take(step, |filter| values.extend_from_slice(&filter.state().vector));
        }
        Ok(values)
    }

    fn hidden_states(&self) -> Result<HiddenStates<'_>> {
        HiddenStates::of(self.fitted.model()).ok_or(Error::NoHiddenStates)
    }
}
