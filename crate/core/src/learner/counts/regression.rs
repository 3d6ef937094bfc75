use super::{Occurrences, SuffixArray};
use crate::domain::{Alphabet, Pair};
use crate::model::Linear;
use crate::numeric::vector::{add_scaled, dot, scale, unit_vector};
use crate::numeric::{Cholesky, Dense, Matrix};
use crate::numeric::{grouped, sort_by_key};
use alloc::{format, string::String, vec, vec::Vec};

/// The sums and the operators made from them each take this much at most.
const OPERATOR_BYTES: usize = 100_000_000;
/// Added to the sum of squares of each entry of the state but the constant.
const RIDGE: f64 = 0.1;
/// Keeps the constant's equation solvable, and is too small to move it.
const LEAST_RIDGE: f64 = 1e-6;

/// How the memory is shared out. Where it is short, half goes to full operators for the commonest pairs,
/// and the others read only the leading entries of the state, which say most.
struct MemoryBudget {
    full_pairs: usize,
    other_pairs: usize,
    entries_for_others: usize,
}

impl MemoryBudget {
    fn new(counts: &SuffixArray, size: usize) -> Self {
        let (pairs, actions) = (counts.anywhere().branches().count(), counts.anywhere().by_action().count());
        let rows = OPERATOR_BYTES / (size * size_of::<f64>());
        if pairs + actions <= rows / size {
            return Self { full_pairs: pairs, other_pairs: 0, entries_for_others: size };
        }
        // Each action has a matrix too, as high as the highest of its pairs'.
        let matrices = rows / size / 2;
        let full_pairs = (matrices - actions.min(matrices / 2)).min(pairs);
        let other_pairs = pairs - full_pairs;
        Self {
            full_pairs,
            other_pairs,
            entries_for_others: (rows / 2 / (other_pairs + actions)).clamp(1, size),
        }
    }
}

/// Says so if the rarest pairs had to do without a full operator.
pub fn simplification_note(counts: &SuffixArray, size: usize) -> Option<String> {
    let MemoryBudget { other_pairs, entries_for_others, .. } = MemoryBudget::new(counts, size);
    (other_pairs > 0 && entries_for_others < size).then(|| {
        format!(
            "To save memory, the {} rarest pairs of action and observation use only the first {entries_for_others} of the state's {size} entries.",
            grouped(other_pairs)
        )
    })
}

/// The sums of a weighted regression from the state after a history to the state one step later.
///
/// Rule: M(ao) = S(H)⁺ p(ao|H) S(H ao), where the rows of S are states whose first entry is the constant 1,
/// and each history is weighted by how often a followed it. Where the state is p(Q|h), this is Eq. 2 of
/// Liu et al. 2016. The sums for a state also hold those for every leading part of it.
pub struct Moments {
    alphabet: Alphabet,
    /// Σ #(ha) s(h)ᵀ s(h). It has as many rows as the highest sums of its pairs.
    by_action: Vec<(u16, Dense)>,
    /// Σ #(hao) s(h)ᵀ s(hao). It has only its first rows where memory is short.
    by_pair: Vec<(Pair, Dense)>,
    start: Option<Vec<f64>>,
    /// Σ #(h) s(h).
    states: Vec<f64>,
    shrinkage: f64,
}

impl Moments {
    pub fn new(counts: &SuffixArray, size: usize) -> Self {
        let MemoryBudget { full_pairs, entries_for_others, .. } = MemoryBudget::new(counts, size);
        let sums = |(rank, (pair, _))| {
            (pair, Dense::zeros(if rank < full_pairs { size } else { entries_for_others }, size))
        };
        let mut by_pair: Vec<(Pair, Dense)> = counts.pairs().into_iter().enumerate().map(sums).collect();
        sort_by_key(&mut by_pair, |entry| entry.0);
        let squares = |pairs: &[(Pair, Dense)]| {
            let height = pairs.iter().fold(1, |most, entry| entry.1.height().max(most));
            (pairs[0].0.action, Dense::zeros(height, size))
        };
        let by_action = by_pair.chunk_by(same_action).map(squares).collect();
        Self {
            alphabet: counts.alphabet,
            by_action,
            by_pair,
            start: None,
            states: vec![0.0; size],
            shrinkage: 0.0,
        }
    }

    /// A further ridge, which draws the state after a pair towards the mean state after it, and leaves the
    /// prediction of the pair itself alone.
    pub fn with_shrinkage(self, shrinkage: f64) -> Self {
        Self { shrinkage, ..self }
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// Without this, the model starts from the mean state.
    pub fn set_start(&mut self, state: &[f64]) {
        self.start = Some(state.to_vec());
    }

    /// Adds a history, given its state and where it occurred. Each occurrence counts `precision` times.
    /// `next_state` writes the state after a pair.
    pub fn add(
        &mut self,
        state: &[f64],
        precision: f64,
        seen: Occurrences,
        next_state: &mut dyn FnMut(Pair, Occurrences, &mut [f64]),
    ) {
        add_scaled(&mut self.states, seen.count(), state);
        let mut next = vec![0.0; self.size()];
        for (action, tried) in seen.by_action() {
            let index = self.by_action.partition_point(|entry| entry.0 < action);
            self.by_action[index].1.add_outer(precision * tried.count(), state, state);
            for (pair, further) in tried.branches() {
                next_state(pair, further, &mut next);
                let index = self.by_pair.partition_point(|entry| entry.0 < pair);
                self.by_pair[index].1.add_outer(precision * further.count(), state, &next);
            }
        }
    }

    pub fn mean_state(&self, size: usize) -> Vec<f64> {
        self.states[..size].iter().map(|sum| sum / self.states[0]).collect()
    }

    /// The model on the first `size` entries of the state.
    pub fn solve(&self, size: usize) -> Linear {
        let mut operators = Vec::new();
        for ((_, squares), pairs) in self.by_action.iter().zip(self.by_pair.chunk_by(same_action)) {
            let inverses = |height: usize| {
                [RIDGE, RIDGE + self.shrinkage].map(|ridge| inverse(squares, height.min(size), ridge))
            };
            let (full, mut short) = (inverses(squares.height()), None);
            for (pair, sums) in pairs.iter().filter(|entry| entry.1.row(0)[0] > 0.0) {
                let is_full = sums.height() >= full[0].height();
                let inverses =
                    if is_full { &full } else { short.get_or_insert_with(|| inverses(sums.height())) };
                operators.push((*pair, operator(sums, inverses, size)));
            }
        }
        Linear::new(self.alphabet, self.start_state(size), unit_vector(size, 0), operators)
    }

    /// The model by plain least squares on the entries that follow the constant, as many as the normaliser has.
    pub fn solve_without_constant(&self, normaliser: Vec<f64>) -> Linear {
        let (size, mut operators) = (normaliser.len(), Vec::new());
        for ((_, squares), pairs) in self.by_action.iter().zip(self.by_pair.chunk_by(same_action)) {
            let (mut cholesky, mut factored) = (Cholesky::default(), 0);
            for (pair, sums) in pairs.iter().filter(|entry| entry.1.height() > 1 && entry.1.row(0)[0] > 0.0) {
                let height = size.min(sums.height() - 1);
                if core::mem::replace(&mut factored, height) != height {
                    let leading =
                        Dense::from_fn(height, height, &|row, column| squares.row(row + 1)[column + 1]);
                    cholesky.factor(height, leading.values(), LEAST_RIDGE);
                }
                let mut columns = Dense::from_fn(size, height, &|column, row| sums.row(row + 1)[column + 1]);
                columns.rows_mut().for_each(|column| cholesky.solve(column));
                let cells = (0..height).flat_map(|row| (0..size).map(move |column| (row, column)));
                let entries =
                    cells.map(|(row, column)| (row as u32, column as u32, columns.row(column)[row]));
                operators.push((*pair, Matrix::from_entries(size, size, entries.collect())));
            }
        }
        let mut start = self.start_state(size + 1).split_off(1);
        let total = dot(&start, &normaliser);
        scale(&mut start, 1.0 / total);
        Linear::new(self.alphabet, start, normaliser, operators)
    }

    fn start_state(&self, size: usize) -> Vec<f64> {
        self.start.as_ref().map_or_else(|| self.mean_state(size), |start| start[..size].to_vec())
    }
}

fn same_action(left: &(Pair, Dense), right: &(Pair, Dense)) -> bool {
    left.0.action == right.0.action
}

/// The weights that predict the pair, times the mean state after it, plus a shrunk fit to the remainder.
fn operator(sums: &Dense, [inverse, shrunk]: &[Dense; 2], size: usize) -> Matrix {
    let of_pair: Vec<f64> = sums.rows().take(inverse.height()).map(|row| row[0]).collect();
    let (mut entries, mut row) = (Vec::with_capacity(inverse.height() * size), vec![0.0; size]);
    for (index, (weights, shrunk_weights)) in (0..).zip(inverse.rows().zip(shrunk.rows())) {
        row.fill(0.0);
        sums.add_rows(shrunk_weights, &mut row);
        let correction = (dot(weights, &of_pair) - row[0]) / of_pair[0];
        add_scaled(&mut row, correction, sums.row(0));
        entries.extend(row.iter().enumerate().map(|(column, &value)| (index, column as u32, value)));
    }
    Matrix::from_entries(size, size, entries)
}

fn inverse(squares: &Dense, size: usize, ridge: f64) -> Dense {
    let penalty = |row, column| if row == column && row > 0 { ridge } else { 0.0 };
    let leading = Dense::from_fn(size, size, &|row, column| squares.row(row)[column] + penalty(row, column));
    let mut cholesky = Cholesky::default();
    cholesky.factor(size, leading.values(), LEAST_RIDGE);
    let mut inverse = Dense::from_fn(size, size, &|row, column| f64::from(row == column));
    inverse.rows_mut().for_each(|row| cholesky.solve(row));
    inverse
}
