//! The count-based learners on sampled data, as an experiment runs them.

use crate::support::{experiment, finished_in};
use psr::learner::figure::Figure;
use psr::numeric::Rng;
use psr::{Dataset, Reading, Registry, Report, Row, Trial};

fn finished(settings: &str, registry: &mut Registry) -> Trial {
    finished_in(registry, &format!("checkpoints=last trials=1 {settings}"))
}

fn report(settings: &str) -> Report {
    finished(settings, &mut Registry::default()).report()
}

fn row(settings: &str) -> Row {
    report(settings).rows.pop().unwrap()
}

#[test]
fn the_improved_search_beats_every_markov_order() {
    for (domain, tests, most_error) in [("cheese", 11, 0.05), ("hallway2", 20, 0.12)] {
        let run = format!("domain={domain} steps=20000");
        let own = row(&format!("{run} learner=mcts-plus mcts-plus.tests={tests}"));
        assert!(own.abs_1.unwrap() <= most_error, "{own:?}");
        for order in 0..=6 {
            assert!(
                own.offline_mse < row(&format!("{run} learner=markov markov.order={order}")).offline_mse,
                "{own:?}"
            );
        }
    }
}

#[test]
fn error_keeps_falling_under_a_reactive_policy_and_with_episodes() {
    let cases = ["mcts-plus", "tpsr", "suffix-history"].map(|learner| (learner, "policy=reactive"));
    let episodic =
        ["mcts-plus", "tpsr", "iterative"].map(|learner| (learner, "policy=reactive episode_length=6"));
    for (learner, conditions) in cases.into_iter().chain(episodic) {
        let error = |steps| {
            row(&format!("domain=tiger learner={learner} {conditions} steps={steps}")).offline_mse.unwrap()
        };
        let (early, late) = (error(4000), error(400_000));
        assert!(late < early / 8.0 && late < 1e-4, "{learner}, {conditions}: {early:e}, then {late:e}");
    }
}

#[test]
fn cpsr_says_when_the_actions_are_not_blind() {
    let notes = |policy| report(&format!("domain=tiger learner=cpsr steps=5000 policy={policy}")).notes;
    assert!(notes("reactive")[0].contains("not blind"));
    assert!(notes("uniform").is_empty());
}

#[test]
fn a_size_beyond_the_data_still_predicts() {
    let keys =
        ["mcts.tests", "mcts-plus.tests", "tpsr.rank", "cpsr.rank", "suffix-history.rank", "iterative.rank"];
    for key in keys.into_iter().chain(["tpsr.textbook=1 tpsr.rank"]) {
        let learner = key.split('.').next().unwrap();
        let row = row(&format!("domain=tiger steps=3000 episode_length=12 learner={learner} {key}=150"));
        assert!(
            row.dimension > Some(2) && row.offline_mse.unwrap() < 0.1 && row.bits.unwrap() < 1.5,
            "{row:?}"
        );
    }
}

/// A walk among thousands of symbols, half of the time among the first eight, where each has one successor.
fn registry_with_a_wide_log(episode_length: usize) -> Registry {
    let (mut rng, mut symbol) = (Rng::from_word(4), 0);
    let step = |time: usize| {
        symbol = match symbol {
            0..7 if rng.chance(0.9) => symbol + 1,
            _ if rng.chance(0.2) => 0,
            _ => rng.below(3000),
        };
        format!("{},{},{symbol}\n", time / episode_length, rng.below(2))
    };
    let text = format!("episode,action,observation\n{}", (0..12_000).map(step).collect::<String>());
    let mut registry = Registry::default();
    registry.add_source(Dataset::parse("wide", &text, &Reading::default()).unwrap().into());
    registry
}

#[test]
fn a_log_with_thousands_of_symbols_is_learned() {
    let mut registry = registry_with_a_wide_log(50);
    let mut bits = |learner: &str| {
        finished(&format!("domain=wide learner={learner}"), &mut registry).report().rows[0].bits.unwrap()
    };
    let memoryless = bits("markov markov.order=0");
    for learner in [
        "mcts-plus",
        "tpsr",
        "cpsr",
        "suffix-history",
        "iterative",
        "tpsr tpsr.textbook=1",
        "mcts mcts.choice=greedy",
    ] {
        let own = bits(learner);
        assert!(own < memoryless - 0.3, "{learner}: {own} against {memoryless}");
    }
}

#[test]
fn what_cannot_work_is_refused_before_the_run() {
    let refusal = |settings| experiment(settings).unwrap_err().to_string();
    assert!(refusal("domain=tiger learner=tpsr steps=6000000").contains("500 MB"));
}

#[test]
fn without_resets_iterative_discovery_is_suffix_history_and_says_so() {
    let mut registry = registry_with_a_wide_log(usize::MAX);
    for data in ["domain=shuttle steps=5000", "domain=wide"] {
        let [own, suffix] = ["iterative", "suffix-history"]
            .map(|learner| finished(&format!("{data} learner={learner}"), &mut registry).report());
        assert!(own.rows[0].dimension > Some(2) && own.rows[0].bits == suffix.rows[0].bits, "{:?}", own.rows);
        assert!(own.notes[0].contains("never restart") && own.notes[1..] == suffix.notes);
    }
    let [own, suffix] = ["iterative", "suffix-history"]
        .map(|learner| report(&format!("domain=shuttle steps=5000 episode_length=10 learner={learner}")));
    assert!(own.notes.is_empty() && own.rows[0].bits != suffix.rows[0].bits);
}

/// The ranges hold the results of plain implementations that share no code with this one.
#[test]
fn textbook_tpsr_has_the_errors_of_a_plain_implementation() {
    for (rank, plain) in [(3, 0.34..0.40), (7, 0.06..0.10), (11, 0.02..0.05)] {
        let run = format!("domain=cheese steps=20000 learner=tpsr tpsr.textbook=1 tpsr.rank={rank}");
        let error = (1..=5).map(|seed| row(&format!("{run} seed={seed}")).abs_1.unwrap()).sum::<f64>() / 5.0;
        assert!(plain.contains(&error), "rank {rank}: {error}");
    }
}

#[test]
fn each_dimension_has_a_marked_singular_value() {
    for learner in ["tpsr", "tpsr tpsr.textbook=1", "cpsr", "suffix-history"] {
        let mut trial =
            finished(&format!("domain=tiger steps=20000 learner={learner}"), &mut Registry::default());
        let panel = trial.snapshot().into_iter().find(|panel| panel.id == "singular-values").unwrap();
        let Figure::Bars { bars, .. } = panel.figure else { panic!("{learner} has no bars") };
        let marked = bars.iter().filter(|bar| bar.marked).count();
        assert_eq!(Some(marked), trial.report().rows[0].dimension, "{learner}");
        assert!(
            bars[0].label == "1" && bars.is_sorted_by(|left, right| left.value >= right.value),
            "{learner}"
        );
    }
}

#[test]
fn hand_picked_tests_are_judged_as_the_searchs_own_are() {
    let mut trial =
        finished("domain=cheese learner=mcts-plus mcts-plus.tests=5 steps=5000", &mut Registry::default());
    let menu = trial.test_candidates(10).unwrap();
    let own = trial.score_tests(&menu.chosen).unwrap();
    assert_eq!(own.error.mse, trial.report().rows[0].offline_mse);
    let objectives: Vec<f64> =
        menu.tried.iter().map(|set| trial.score_tests(set).unwrap().objective).collect();
    assert!(
        objectives.len() == 10 && objectives.is_sorted() && objectives[0] == own.objective,
        "{objectives:?}"
    );
    let none = trial.score_tests(&[]).unwrap();
    assert!(none.objective == 1.0 && none.error.mse > own.error.mse);
    assert_eq!(trial.score_tests(&[0, 3, 3]).unwrap().error.mse, trial.score_tests(&[3]).unwrap().error.mse);
    assert!(trial.score_tests(&[menu.candidates.len()]).is_err());
    assert!(
        finished("domain=tiger learner=tpsr steps=100", &mut Registry::default())
            .test_candidates(10)
            .is_none()
    );
}

/// The loss of each learner on new episodes, after it has learned from 1,500.
fn bits_on_episodes(learners: &[&str], mut episode: impl FnMut(&mut Rng) -> Vec<(usize, usize)>) -> Vec<f64> {
    let mut rng = Rng::from_word(1);
    let [training, test] =
        [(); 2].map(|()| Dataset::from_episodes((0..1500).map(|_| episode(&mut rng))).unwrap());
    let bits = |name: &&str| {
        let model = psr::fit(&training, Registry::default().learner(name).unwrap()).unwrap();
        model.score(&test).unwrap().bits_per_step
    };
    learners.iter().map(bits).collect()
}

const WITH_LONG_TESTS: [&str; 5] = ["tpsr", "cpsr", "mcts-plus", "suffix-history", "iterative"];

#[test]
fn a_cue_is_remembered_to_the_end_of_a_short_episode() {
    for gap in [1, 5, 12] {
        let bits = bits_on_episodes(&WITH_LONG_TESTS, |rng| {
            let cue = (0, rng.below(2));
            [vec![cue], vec![(0, 2); gap], vec![cue]].concat()
        });
        assert!(bits.iter().all(|bits| *bits < 1.0 / (gap + 2) as f64 + 0.01), "{gap}: {bits:?}");
    }
}

#[test]
fn short_episodes_are_learned_when_the_actions_follow_the_cue() {
    let bits = bits_on_episodes(&[&WITH_LONG_TESTS[..], &["mcts"]].concat(), |rng| {
        let cue = rng.below(2);
        let [first, last] = [(); 2].map(|()| if rng.chance(0.6) { cue } else { rng.below(2) });
        vec![(2, cue), (first, 2), (last, 3 + usize::from(last == cue))]
    });
    assert!(bits.iter().all(|bits| *bits < 1.0 / 3.0 + 0.01), "{bits:?}");
}

#[test]
fn the_last_steps_of_long_episodes_are_learned_if_they_stand_out() {
    let bits = bits_on_episodes(&["tpsr", "mcts-plus"], |rng| {
        let side = rng.below(2);
        [vec![(0, 0); 36], vec![(1, 1), (0, 2 + side), (0, 1), (0, 4 + side)]].concat()
    });
    assert!(bits.iter().all(|bits| *bits < 1.0 / 40.0 + 0.01), "{bits:?}");
}

#[test]
fn a_world_that_is_merely_cut_off_needs_no_state_for_the_time() {
    let report = report("domain=tiger learner=tpsr steps=20000 episode_length=6");
    assert!(report.notes.is_empty() && report.rows[0].dimension < Some(5), "{report:?}");
}
