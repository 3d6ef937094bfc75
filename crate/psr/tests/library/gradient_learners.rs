//! `myopic`, and what each switch of `cg-plus` does, as an experiment runs them.

use crate::support::run;
use psr::Row;

fn row(settings: &str) -> Row {
    run(&format!("checkpoints=last {settings}")).pop().unwrap()
}

fn error(settings: &str) -> f64 {
    row(settings).offline_mse.unwrap()
}

/// `cg-plus` with its defaults, and with one change.
fn before_and_after(run: &str, change: &str) -> [Row; 2] {
    [row(&format!("{run} learner=cg-plus")), row(&format!("{run} learner=cg-plus cg-plus.{change}"))]
}

#[test]
fn the_myopic_gradient_learns_what_no_memory_cannot_predict() {
    for domain in ["tiger", "float-reset", "cheese"] {
        let run = format!("domain={domain} steps=200000");
        let own = row(&format!("{run} learner=myopic"));
        let limit = error(&format!("{run} learner=markov markov.order=0")) / 10.0;
        assert!(own.offline_mse.unwrap() < limit && own.online_mse.unwrap() < limit, "{own:?}");
    }
}

#[test]
fn peeking_and_undamped_corrections_each_raise_the_error() {
    let run = "domain=shuttle steps=1000000 learner=cg-plus";
    let default = error(run);
    for change in ["no_peeking=0", "damp=0"] {
        let changed = error(&format!("{run} cg-plus.{change}"));
        assert!(changed > 3.0 * default, "{change}: {changed} against {default}");
    }
}

#[test]
fn a_rising_threshold_finds_more_of_networks_core_tests() {
    let [fixed, rising] = before_and_after("domain=network steps=100000", "raise=1");
    assert!(rising.core_correct > fixed.core_correct, "{fixed:?} {rising:?}");
    assert!(rising.last_core_step > fixed.last_core_step, "{fixed:?} {rising:?}");
}

#[test]
fn dropping_leaves_shuttle_with_its_seven_core_tests_and_no_others() {
    let [kept, dropped] = before_and_after("domain=shuttle steps=1000000", "drop=1");
    assert!(kept.dimension > Some(7));
    assert_eq!([dropped.dimension, dropped.core_correct], [Some(7); 2]);
}

#[test]
fn one_optimisation_makes_other_rows_and_still_learns() {
    let run = "domain=float-reset steps=300000";
    let [staged, optimised] = before_and_after(run, "optimise=1");
    assert_ne!(staged.offline_mse, optimised.offline_mse);
    let memoryless = error(&format!("{run} learner=markov markov.order=0"));
    assert!(optimised.offline_mse.unwrap() < memoryless / 20.0, "{optimised:?}");
}

#[test]
fn cg_plus_follows_a_change_even_at_its_lowest_rate() {
    let run = "domain=tiger learner=cg-plus change_at=1100000";
    let [just_after, later] = [1_101_000, 5_000_000].map(|steps| error(&format!("{run} steps={steps}")));
    assert!(later < just_after / 5.0, "{just_after}, then {later}");
}
