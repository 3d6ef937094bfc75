//! Tables of expected results, as both the committed cases and the public corpus have them.

use psr::domain::{Domain, Pair, Test};
use psr::formats::{FormatError, pomdp, text};
use std::collections::HashMap;
use std::path::Path;

pub type Expected = HashMap<String, String>;

pub fn text_of(path: &Path) -> String {
    text::decode(std::fs::read(path).unwrap()).unwrap()
}

pub fn table(path: &Path) -> Vec<Expected> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(path).unwrap();
    let rows: Vec<Expected> = reader.deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}

pub fn read_world(path: &Path) -> Result<Domain, FormatError> {
    pomdp::read(&text_of(path))
}

/// Pr(s', o | s, a) in a flat list, and then the expected reward of each (a, s).
pub fn cells(domain: &Domain) -> (HashMap<[usize; 4], f64>, Vec<f64>) {
    let (tables, mut chances, mut rewards) = (domain.tables().unwrap(), HashMap::new(), Vec::new());
    for action in 0..tables.alphabet().actions {
        for state in 0..tables.state_count() {
            let outcomes = tables.outcomes(action, state);
            rewards.push(outcomes.iter().map(|outcome| outcome.probability * outcome.reward).sum());
            for outcome in outcomes {
                let cell = [action, state, outcome.next as usize, outcome.observation.into()];
                *chances.entry(cell).or_default() += outcome.probability;
            }
        }
    }
    (chances, rewards)
}

pub fn assert_same_world(found: &Domain, expected: &Domain, tolerance: f64) {
    assert_eq!((found.labels.alphabet(), found.discount), (expected.labels.alphabet(), expected.discount));
    let ((chances, rewards), (expected_chances, expected_rewards)) = (cells(found), cells(expected));
    for cell in chances.keys().chain(expected_chances.keys()) {
        let gap = chances.get(cell).unwrap_or(&0.0) - expected_chances.get(cell).unwrap_or(&0.0);
        assert!(gap.abs() <= tolerance, "{cell:?} is off by {gap}");
    }
    let starts = [found, expected].map(|domain| domain.tables().unwrap().start().to_vec());
    for [found, expected] in [starts, [rewards, expected_rewards]] {
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(expected) {
            assert!(
                (found - expected).abs() <= tolerance * expected.abs().max(1.0),
                "{found} is not {expected}"
            );
        }
    }
}

/// Checks the sizes, the test's probability and the sum of rewards, and that the world survives being written.
pub fn assert_as_listed(domain: &Domain, expected: &Expected) {
    let tables = domain.tables().unwrap();
    let sizes = [tables.state_count(), tables.alphabet().actions, tables.alphabet().observations];
    assert_eq!(
        sizes,
        ["states", "actions", "observations"].map(|key| expected[key].parse::<usize>().unwrap())
    );
    let pair = |word: &str| {
        word.split_once(':').map(|(taken, seen)| Pair::new(taken.parse().unwrap(), seen.parse().unwrap()))
    };
    let test: Test = expected["test"].split(' ').map(|word| pair(word).unwrap()).collect();
    for (key, found) in
        [("probability", tables.probability(&test)), ("reward_sum", cells(domain).1.iter().sum())]
    {
        let wanted: f64 = expected[key].parse().unwrap();
        let tolerance = 1e-9 * if wanted == 0.0 { 1.0 } else { wanted.abs() };
        assert!((found - wanted).abs() <= tolerance, "{}: {key} is {found}, not {wanted}", expected["file"]);
    }
    assert_same_world(&pomdp::read(&pomdp::write(domain).unwrap()).unwrap(), domain, 1e-10);
}
