//! From a file's entries to a domain: checks every row, and multiplies out Pr(s', o | s, a).

use super::entries::EntryTables;
use super::header::{NameSet, PomdpHeader};
use super::table::ResolvedRow;
use super::tokens::Tokens;
use super::{PomdpError, check_sum};
use crate::error::{FormatError, quoted};
use crate::limits;
use psr_core::domain::{Domain, Labels, ModularRational, Outcome};

struct RowCell {
    column: u32,
    probability: f64,
    exact: ModularRational,
}

/// Rows of probabilities that add up to 1, without their zeros.
#[derive(Default)]
struct StochasticRows {
    cells: Vec<RowCell>,
    ends: Vec<usize>,
    work: usize,
}

impl StochasticRows {
    /// `subject` names the row's probabilities, for a message.
    fn add(
        &mut self,
        row: &ResolvedRow,
        tokens: &Tokens,
        subject: &dyn Fn() -> String,
    ) -> Result<(), FormatError> {
        let offset = row.written_at.ok_or_else(|| PomdpError::MissingRow { row: subject() })?;
        let filled = row.filled();
        let total: f64 = filled.iter().map(|cell| cell.1).sum();
        check_sum(total, row.width, subject).map_err(|why| tokens.locate(offset, why))?;
        self.work += row.work;
        limits::OVERWRITES.check_so_far(self.work)?;
        limits::CELLS.check_so_far(self.cells.len() + filled.len())?;
        let exact = ModularRational::shares(&filled.iter().map(|cell| cell.1).collect::<Vec<f64>>());
        let row_cell = |(&(column, value), exact)| RowCell { column, probability: value / total, exact };
        self.cells.extend(filled.iter().zip(exact).map(row_cell));
        self.ends.push(self.cells.len());
        Ok(())
    }

    fn row(&self, index: usize) -> &[RowCell] {
        &self.cells[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

fn member(set: &NameSet, index: usize) -> String {
    format!("{} {}", set.kind, quoted(&set.names[index]))
}

/// Each action with each state.
fn rows(header: &PomdpHeader) -> impl Iterator<Item = (usize, usize)> + use<> {
    let states = header.states.count();
    (0..header.actions.count() * states).map(move |row| (row / states, row % states))
}

fn check_transitions(
    header: &PomdpHeader,
    entries: &EntryTables,
    tokens: &Tokens,
) -> Result<StochasticRows, FormatError> {
    let mut transitions = StochasticRows::default();
    for (action, state) in rows(header) {
        let subject = || {
            let (action, state) = (member(&header.actions, action), member(&header.states, state));
            format!("The T probabilities of {action} from {state}")
        };
        transitions.add(&entries.transitions.row([action, state, 0], &header.start), tokens, &subject)?;
    }
    Ok(transitions)
}

/// Also gives, for each start state, where its rows begin. The states that no `OO` names share theirs.
fn check_emissions(
    header: &PomdpHeader,
    entries: &EntryTables,
    tokens: &Tokens,
) -> Result<(StochasticRows, Vec<usize>), FormatError> {
    let (mut emissions, mut first_rows, mut shared) = (StochasticRows::default(), Vec::new(), None);
    let singled_out = entries.emissions.singled_out(header.states.count());
    let own_tables = singled_out.iter().filter(|&&own| own).count();
    limits::ROWS.check(own_tables as u64 * (header.actions.count() * header.states.count()) as u64)?;
    for (state, own) in singled_out.into_iter().enumerate() {
        let fresh = emissions.ends.len();
        first_rows.push(if own { fresh } else { *shared.get_or_insert(fresh) });
        for (action, next) in rows(header).take_while(|_| first_rows[state] == fresh) {
            let subject = || {
                let from =
                    if own { format!(" from {}", member(&header.states, state)) } else { String::new() };
                let (action, next) = (member(&header.actions, action), member(&header.states, next));
                format!("The O probabilities of {action}{from} into {next}")
            };
            emissions.add(&entries.emissions.row([action, state, next], &[]), tokens, &subject)?;
        }
    }
    Ok((emissions, first_rows))
}

pub fn domain(header: PomdpHeader, entries: &EntryTables, tokens: &Tokens) -> Result<Domain, FormatError> {
    let transitions = check_transitions(&header, entries, tokens)?;
    let (emissions, first_rows) = check_emissions(&header, entries, tokens)?;
    let states = header.states.count();
    let transitions_of = |action: usize, state: usize| transitions.row(action * states + state);
    let emissions_of = |action: usize, state: usize, moved: &RowCell| {
        emissions.row(first_rows[state] + action * states + moved.column as usize)
    };
    let outcome_count = |(action, state)| -> u64 {
        transitions_of(action, state)
            .iter()
            .map(|moved| emissions_of(action, state, moved).len() as u64)
            .sum()
    };
    limits::CELLS.check(rows(&header).map(outcome_count).sum())?;

    let (mut exact, mut work) = (Vec::new(), 0);
    let mut list = |action, state, outcomes: &mut Vec<Outcome>| {
        for moved in transitions_of(action, state) {
            if work > limits::OVERWRITES.most {
                return;
            }
            let rewards = entries.rewards.row([action, state, moved.column as usize], &[]);
            work += rewards.work;
            for seen in emissions_of(action, state, moved) {
                let probability = moved.probability * seen.probability;
                if probability > 0.0 {
                    // Adding 0 turns the -0 of a cost that is not given into 0.
                    let reward = header.reward_sign * rewards.get(seen.column) + 0.0;
                    let (next, observation) = (moved.column, seen.column as u16);
                    outcomes.push(Outcome { next, observation, probability, reward });
                    exact.push(moved.exact * seen.exact);
                }
            }
        }
    };
    let labels = Labels::plain(header.actions.names, header.observations.names);
    let domain = Domain::explicit(labels, header.states.names, header.start, header.discount, &mut list);
    limits::OVERWRITES.check_so_far(work)?;
    Ok(domain.with_exact_probabilities(exact))
}
