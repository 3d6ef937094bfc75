use crate::domain::{Alphabet, Pair, Tables};
use crate::numeric::{Matrix, Triplet};
use alloc::{sync::Arc, vec, vec::Vec};
use spin::Once;

const UNSEEN: u32 = u32::MAX;

/// A start vector, a normaliser and an operator for each pair that was seen. States are row vectors:
/// p(a₁o₁ … aₙoₙ) = start · M(a₁o₁) ⋯ M(aₙoₙ) · normaliser.
#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    alphabet: Alphabet,
    start: Vec<f64>,
    normaliser: Vec<f64>,
    operators: Vec<(Pair, Matrix)>,
    /// For each pair, its place in `operators`.
    places: Vec<u32>,
    /// For each action, the matrix whose column o is M(ao) · normaliser.
    readouts: Vec<Matrix>,
    unobserved: SummedOperators,
}

/// For each action, once it has been needed. They follow from the operators, so copies share them and all are equal.
#[derive(Clone, Debug)]
struct SummedOperators(Arc<[Once<Matrix>]>);

impl PartialEq for SummedOperators {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl Linear {
    /// # Panics
    /// Unless `normaliser` is as long as `start`, and each operator is square, as wide, and for a pair of its own.
    pub fn new(
        alphabet: Alphabet,
        start: Vec<f64>,
        normaliser: Vec<f64>,
        operators: Vec<(Pair, Matrix)>,
    ) -> Self {
        assert_eq!(start.len(), normaliser.len(), "start and normaliser must be equally long");
        let mut places = vec![UNSEEN; alphabet.pair_count()];
        let mut readouts: Vec<Vec<Triplet>> = vec![Vec::new(); alphabet.actions];
        for (place, (pair, operator)) in operators.iter().enumerate() {
            let is_new = alphabet.contains(*pair) && places[alphabet.index(*pair)] == UNSEEN;
            assert!(is_new, "each operator needs an action and observation of its own, not {pair:?}");
            assert_eq!(
                operator.shape(),
                [start.len(); 2],
                "each operator must be square, and as wide as start"
            );
            places[alphabet.index(*pair)] = place as u32;
            for row in operator.entries().chunk_by(|left, right| left.0 == right.0) {
                let weight = row.iter().map(|&(_, column, value)| value * normaliser[column as usize]).sum();
                readouts[usize::from(pair.action)].push((row[0].0, pair.observation.into(), weight));
            }
        }
        let readout = |entries| Matrix::from_entries(start.len(), alphabet.observations, entries);
        let readouts = readouts.into_iter().map(readout).collect();
        let unobserved = SummedOperators((0..alphabet.actions).map(|_| Once::new()).collect());
        Self { alphabet, start, normaliser, operators, places, readouts, unobserved }
    }

    /// The domain's own tables as operators: M(ao) holds Pr(s', o | s, a) in row s and column s'.
    pub fn exact(tables: &Tables) -> Self {
        let (alphabet, states) = (tables.alphabet(), tables.state_count());
        let mut operators = Vec::new();
        for action in 0..alphabet.actions {
            let mut entries: Vec<Vec<Triplet>> = vec![Vec::new(); alphabet.observations];
            for state in 0..states {
                for outcome in tables.outcomes(action, state) {
                    entries[usize::from(outcome.observation)].push((
                        state as u32,
                        outcome.next,
                        outcome.probability,
                    ));
                }
            }
            for (observation, entries) in
                entries.into_iter().enumerate().filter(|(_, entries)| !entries.is_empty())
            {
                operators
                    .push((Pair::new(action, observation), Matrix::from_entries(states, states, entries)));
            }
        }
        Self::new(alphabet, tables.start().to_vec(), vec![1.0; states], operators)
    }

    /// How many actions and observations there are.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The length of the state.
    pub fn dimension(&self) -> usize {
        self.start.len()
    }

    /// The state before the first step, b₁.
    pub fn start(&self) -> &[f64] {
        &self.start
    }

    /// The vector b∞, whose product with any state is 1.
    pub fn normaliser(&self) -> &[f64] {
        &self.normaliser
    }

    /// M(ao) for each pair that was seen.
    pub fn operators(&self) -> &[(Pair, Matrix)] {
        &self.operators
    }

    /// `None` for a pair that was never seen, or that is not in the alphabet at all. A missing observation has
    /// [`Linear::unobserved`].
    #[inline]
    pub fn operator(&self, pair: Pair) -> Option<&Matrix> {
        if !self.alphabet.contains(pair) {
            let sums_over = pair.is_missing() && usize::from(pair.action) < self.alphabet.actions;
            return sums_over.then(|| self.unobserved(pair.action));
        }
        let place = self.places[self.alphabet.index(pair)];
        self.operators.get(place as usize).map(|(_, operator)| operator)
    }

    /// From the weights of a test, those of the test with the pair put before it: M(ao) · weights.
    pub fn prefixed(&self, pair: Pair, weights: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; weights.len()];
        self.operator(pair).inspect(|operator| operator.add_product(1.0, weights, &mut product));
        product
    }

    /// Takes a state to the raw probability of each observation after the action.
    #[inline]
    pub fn readout(&self, action: u16) -> &Matrix {
        &self.readouts[usize::from(action)]
    }

    /// The action's operators summed over the observations: what it does to a state when nobody looks.
    #[inline(never)]
    pub fn unobserved(&self, action: u16) -> &Matrix {
        self.unobserved.0[usize::from(action)].call_once(|| self.sum_of_operators(action))
    }

    fn sum_of_operators(&self, action: u16) -> Matrix {
        let of_action = self.operators.iter().filter(|(pair, _)| pair.action == action);
        let (size, stored) =
            (self.dimension(), of_action.clone().map(|(_, operator)| operator.stored()).sum::<usize>());
        let entries = of_action.flat_map(|(_, operator)| operator.entries());
        if stored / size.max(1) < size {
            return Matrix::from_entries(size, size, entries.collect());
        }
        // Adding up in place spares listing and sorting the entries of many dense operators.
        let mut sums = vec![0.0; size * size];
        entries.for_each(|(row, column, value)| sums[row as usize * size + column as usize] += value);
        Matrix::from_fn(size, size, &|row, column| sums[row * size + column])
    }
}
