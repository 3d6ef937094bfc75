//! The figures of docs/concepts.md.

use psr::Source;
use psr::domain::Pair;

/// L and R are hearing the tiger on that side, and O is opening the left door and then hearing left.
fn probability(test: &str) -> f64 {
    let pair = |letter| Pair::new(usize::from(letter == 'O'), usize::from(letter == 'R'));
    Source::builtin("tiger")
        .unwrap()
        .tables()
        .unwrap()
        .probability(&test.chars().map(pair).collect::<Vec<_>>())
}

#[test]
fn tigers_tests_have_the_probabilities_that_the_page_gives() {
    let worked =
        [("L", 0.5), ("LL", 0.3725), ("LR", 0.1275), ("LLL", 0.30875), ("LRL", 0.06375), ("LOL", 0.125)];
    for (test, expected) in worked {
        assert!((probability(test) - expected).abs() < 1e-12, "{test}");
    }
}

#[test]
fn one_prediction_gives_the_others_after_any_history() {
    for history in ["", "L", "R", "LL", "LR"] {
        let after = |test| probability(&format!("{history}{test}")) / probability(history);
        assert!((after("LL") - (after("L") - 0.1275)).abs() < 1e-12, "{history}");
    }
}

#[test]
fn the_belief_after_two_left_growls_gives_the_same_prediction() {
    let tiger = Source::builtin("tiger").unwrap();
    let states = psr::worked::WorkedWorld::new(&tiger).unwrap().states_after(&[Pair::new(0, 0); 2]).unwrap();
    assert!((states.belief[0] - 0.9698).abs() < 5e-5);
    assert!((states.next[0][0] - probability("LLL") / probability("LL")).abs() < 1e-12);
}
