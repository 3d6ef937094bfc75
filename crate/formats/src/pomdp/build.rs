//! From a file's entries to a domain: checks every row, and multiplies out Pr(s', o | s, a).

use super::check_sum;
use super::entries::Entries;
use super::header::{Header, Set};
use super::table::Row;
use super::words::Words;
use crate::fault::{FormatError, fault, quoted};
use crate::limits;
use psr_core::domain::{Domain, Labels, ModularRational, Outcome};

struct Chance {
    column: u32,
    probability: f64,
    exact: ModularRational,
}

/// Rows of probabilities that add up to 1, without their zeros.
#[derive(Default)]
struct Distributions {
    chances: Vec<Chance>,
    ends: Vec<usize>,
    work: usize,
}

impl Distributions {
    /// `subject` names the row's probabilities, for a message.
    fn add(&mut self, row: &Row, words: &Words, subject: &dyn Fn() -> String) -> Result<(), FormatError> {
        let offset =
            row.written_at.ok_or_else(|| fault!("{} are never given, so they add up to 0.", subject()))?;
        let filled = row.filled();
        let total: f64 = filled.iter().map(|cell| cell.1).sum();
        check_sum(total, row.width, subject).map_err(|why| words.locate(offset, why))?;
        self.work += row.work;
        limits::OVERWRITES.check_so_far(self.work)?;
        limits::CELLS.check_so_far(self.chances.len() + filled.len())?;
        let exact = ModularRational::shares(&filled.iter().map(|cell| cell.1).collect::<Vec<f64>>());
        let chance = |(&(column, value), exact)| Chance { column, probability: value / total, exact };
        self.chances.extend(filled.iter().zip(exact).map(chance));
        self.ends.push(self.chances.len());
        Ok(())
    }

    fn row(&self, index: usize) -> &[Chance] {
        &self.chances[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

fn member(set: &Set, index: usize) -> String {
    format!("{} {}", set.kind, quoted(&set.names[index]))
}

/// Each action with each state.
fn rows(header: &Header) -> impl Iterator<Item = (usize, usize)> + use<> {
    let states = header.states.count();
    (0..header.actions.count() * states).map(move |row| (row / states, row % states))
}

fn check_moves(header: &Header, entries: &Entries, words: &Words) -> Result<Distributions, FormatError> {
    let mut moves = Distributions::default();
    for (action, state) in rows(header) {
        let subject = || {
            let (action, state) = (member(&header.actions, action), member(&header.states, state));
            format!("The T probabilities of {action} from {state}")
        };
        moves.add(&entries.moves.row([action, state, 0], &header.start), words, &subject)?;
    }
    Ok(moves)
}

/// Also gives, for each start state, where its rows begin. The states that no `OO` names share theirs.
fn check_sights(
    header: &Header,
    entries: &Entries,
    words: &Words,
) -> Result<(Distributions, Vec<usize>), FormatError> {
    let (mut sights, mut first_rows, mut shared) = (Distributions::default(), Vec::new(), None);
    let singled_out = entries.sights.singled_out(header.states.count());
    let own_tables = singled_out.iter().filter(|&&own| own).count();
    limits::ROWS.check(own_tables as u64 * (header.actions.count() * header.states.count()) as u64)?;
    for (state, own) in singled_out.into_iter().enumerate() {
        let fresh = sights.ends.len();
        first_rows.push(if own { fresh } else { *shared.get_or_insert(fresh) });
        for (action, next) in rows(header).take_while(|_| first_rows[state] == fresh) {
            let subject = || {
                let from =
                    if own { format!(" from {}", member(&header.states, state)) } else { String::new() };
                let (action, next) = (member(&header.actions, action), member(&header.states, next));
                format!("The O probabilities of {action}{from} into {next}")
            };
            sights.add(&entries.sights.row([action, state, next], &[]), words, &subject)?;
        }
    }
    Ok((sights, first_rows))
}

pub fn domain(header: Header, entries: &Entries, words: &Words) -> Result<Domain, FormatError> {
    let moves = check_moves(&header, entries, words)?;
    let (sights, first_rows) = check_sights(&header, entries, words)?;
    let states = header.states.count();
    let moves_of = |action: usize, state: usize| moves.row(action * states + state);
    let sights_of = |action: usize, state: usize, moved: &Chance| {
        sights.row(first_rows[state] + action * states + moved.column as usize)
    };
    let outcome_count = |(action, state)| -> u64 {
        moves_of(action, state).iter().map(|moved| sights_of(action, state, moved).len() as u64).sum()
    };
    limits::CELLS.check(rows(&header).map(outcome_count).sum())?;

    let (mut exact, mut work) = (Vec::new(), 0);
    let mut list = |action, state, outcomes: &mut Vec<Outcome>| {
        for moved in moves_of(action, state) {
            if work > limits::OVERWRITES.most {
                return;
            }
            let rewards = entries.rewards.row([action, state, moved.column as usize], &[]);
            work += rewards.work;
            for seen in sights_of(action, state, moved) {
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
