//! An explicit domain as text that is meant to be edited.

use crate::text::{number, rounded};
use psr_core::domain::{Domain, Outcome, Symbol, Tables};

/// Enough to keep any probability that was typed, and few enough to hide the rounding of products.
const DIGITS: usize = 13;
/// A table with no more columns than this is written in full, and a wider one cell by cell.
const MAX_MATRIX_WIDTH: usize = 17;

/// The cells of a row that are not 0.
type SparseRow = Vec<(usize, f64)>;

struct PomdpWriter<'domain> {
    tables: &'domain Tables,
    states: Vec<String>,
    actions: Vec<String>,
    observations: Vec<String>,
    lines: Vec<String>,
}

/// Labels as the format's names, or as indices if they cannot all be made into different names.
fn names<'labels>(labels: impl Iterator<Item = &'labels str>) -> Vec<String> {
    let word = |label: &str| {
        let parts = label.split(|letter: char| letter.is_whitespace() || ":*#,".contains(letter));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
    };
    let names: Vec<String> = labels.map(word).collect();
    let usable = names.iter().filter(|name| !name.is_empty() && number(name).is_none());
    if usable.collect::<std::collections::HashSet<_>>().len() == names.len() {
        return names;
    }
    (0..names.len()).map(|index| index.to_string()).collect()
}

fn declaration(names: &[String]) -> String {
    if names[0] == "0" { names.len().to_string() } else { names.join(" ") }
}

fn in_full(row: &SparseRow, width: usize) -> Vec<String> {
    let mut cells = vec![String::from("0"); width];
    row.iter().for_each(|&(column, value)| cells[column] = value.to_string());
    cells
}

/// The value that all of them have, if they agree.
fn common<Value: PartialEq>(mut values: impl Iterator<Item = Value>) -> Option<Value> {
    values.next().filter(|first| values.all(|value| value == *first))
}

fn total(outcomes: &[Outcome]) -> f64 {
    outcomes.iter().map(|outcome| outcome.probability).sum()
}

impl<'domain> PomdpWriter<'domain> {
    /// The outcomes of an action in a state, grouped by the next state.
    fn moves(&self, action: usize, state: usize) -> impl Iterator<Item = &'domain [Outcome]> + use<'domain> {
        self.tables.outcomes(action, state).chunk_by(|left, right| left.next == right.next)
    }

    fn start(&self) -> String {
        let start = self.tables.start();
        let possible = || (0..start.len()).filter(|&state| start[state] > 0.0);
        let listed = |states: Vec<usize>| {
            states.iter().map(|&state| &*self.states[state]).collect::<Vec<_>>().join(" ")
        };
        if common(possible().map(|state| start[state])).is_none() {
            let numbers: Vec<String> =
                start.iter().map(|&chance| rounded(chance, DIGITS).to_string()).collect();
            format!("start: {}", numbers.join(" "))
        } else if possible().count() == start.len() {
            "start: uniform".into()
        } else if possible().count() * 2 <= start.len() {
            format!("start include: {}", listed(possible().collect()))
        } else {
            format!(
                "start exclude: {}",
                listed((0..start.len()).filter(|&state| start[state] == 0.0).collect())
            )
        }
    }

    /// The lines of one action's T or O table, which has a row for each state.
    fn table(&self, head: &str, rows: &[SparseRow], columns: &[String]) -> Vec<String> {
        if columns.len() > MAX_MATRIX_WIDTH {
            let cells = rows.iter().zip(&self.states).flat_map(|(row, state)| {
                row.iter()
                    .map(move |&(column, value)| format!("{head} : {state} : {} {value}", columns[column]))
            });
            return cells.collect();
        }
        let cells: Vec<Vec<String>> = rows.iter().map(|row| in_full(row, columns.len())).collect();
        let width = |column: usize| cells.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..columns.len()).map(width).collect();
        let lines = cells.iter().zip(&self.states).map(|(row, state)| {
            let padded = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$} "));
            format!("{} # {state}", padded.collect::<String>())
        });
        [head.into()].into_iter().chain(lines).chain([String::new()]).collect()
    }

    fn transitions(&mut self, action: usize) {
        let cell = |moved: &[Outcome]| (moved[0].next as usize, rounded(total(moved), DIGITS));
        let rows: Vec<SparseRow> =
            (0..self.states.len()).map(|state| self.moves(action, state).map(cell).collect()).collect();
        self.lines.extend(self.table(&format!("T: {}", self.actions[action]), &rows, &self.states));
    }

    /// The first way into each state gives its O row, and any way that differs gets an OO row.
    fn emissions(&mut self, action: usize) {
        let (mut rows, mut exceptions) = (vec![SparseRow::new(); self.states.len()], Vec::new());
        for (state, name) in self.states.iter().enumerate() {
            for moved in self.moves(action, state) {
                let cell = |seen: &[Outcome]| {
                    (seen[0].observation.into(), rounded(total(seen) / total(moved), DIGITS))
                };
                let row: SparseRow =
                    moved.chunk_by(|left, right| left.observation == right.observation).map(cell).collect();
                let next = moved[0].next as usize;
                if rows[next].is_empty() {
                    rows[next] = row;
                } else if rows[next] != row {
                    let cells = in_full(&row, self.observations.len()).join(" ");
                    exceptions.push(format!(
                        "OO: {} : {name} : {}  {cells}",
                        self.actions[action], self.states[next]
                    ));
                }
            }
        }
        // The format wants a row even for a state that the action never leads to.
        rows.iter_mut().filter(|row| row.is_empty()).for_each(|row| row.push((0, 1.0)));
        self.lines.extend(self.table(&format!("O: {}", self.actions[action]), &rows, &self.observations));
        self.lines.extend(exceptions);
    }

    /// Each reward with as many wildcards as it allows.
    fn rewards(&mut self, action: usize, state: usize) {
        let shared = |outcomes: &[Outcome]| common(outcomes.iter().map(|outcome| outcome.reward));
        let mut cells = Vec::new();
        match shared(self.tables.outcomes(action, state)) {
            Some(reward) => cells.push(("*", "*", reward)),
            None => {
                for moved in self.moves(action, state) {
                    let next = &*self.states[moved[0].next as usize];
                    let single = |seen: &Outcome| {
                        (next, &*self.observations[usize::from(seen.observation)], seen.reward)
                    };
                    match shared(moved) {
                        Some(reward) => cells.push((next, "*", reward)),
                        None => cells.extend(moved.iter().map(single)),
                    }
                }
            }
        }
        let head = format!("R: {} : {}", self.actions[action], self.states[state]);
        let paid = cells.into_iter().filter(|cell| cell.2 != 0.0);
        self.lines.extend(paid.map(|(next, seen, reward)| format!("{head} : {next} : {seen} {reward}")));
    }

    fn comment(&mut self, text: &str) {
        self.lines.pop_if(|line| line.is_empty());
        self.lines.extend([String::new(), format!("# {text}")]);
    }
}

/// `None` for a domain that has no tables.
pub fn write(domain: &Domain) -> Option<String> {
    let tables = domain.tables()?;
    let labelled = |symbols: &[Symbol]| names(symbols.iter().map(|symbol| &*symbol.label));
    let mut writer = PomdpWriter {
        tables,
        states: names(tables.state_names().iter().map(|name| &**name)),
        actions: labelled(&domain.labels.actions),
        observations: labelled(&domain.labels.observations),
        lines: domain.discount.iter().map(|discount| format!("discount: {discount}")).collect(),
    };
    writer.lines.extend([
        "values: reward".into(),
        format!("states: {}", declaration(&writer.states)),
        format!("actions: {}", declaration(&writer.actions)),
        format!("observations: {}", declaration(&writer.observations)),
        writer.start(),
    ]);
    let actions = 0..writer.actions.len();
    writer.comment("From each state, the chance of each next state");
    actions.clone().for_each(|action| writer.transitions(action));
    writer.comment("In each next state, the chance of each sight");
    actions.clone().for_each(|action| writer.emissions(action));
    writer.comment("Rewards, which only planning uses");
    for action in actions {
        (0..tables.state_count()).for_each(|state| writer.rewards(action, state));
    }
    Some(writer.lines.join("\n") + "\n")
}
