//! Why a learner fails, against answers that are worked out in other ways; and the verdicts on the papers' claims.

use crate::support::{experiment, finished, finished_in, run, start};
use psr::analysis::summarise;
use psr::diagnosis::{Diagnosis, NoDiagnosis, StateKind};
use psr::external::{Call, Fault, Instance, Program, Setup};
use psr::model::{ForwardFilter, Model};
use psr::steps::Step;
use psr::study::{CLAIMS, ClaimVerdict};
use psr::{LearnerConfig, Link, Measure, Registry};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

fn diagnosis(settings: &str) -> Diagnosis {
    finished(&format!("steps=5000 checkpoints=last {settings}")).diagnose().unwrap()
}

fn is_near(value: f64, expected: f64, share: f64) -> bool {
    (value - expected).abs() <= share * expected
}

#[test]
fn the_parts_add_up_to_the_offline_error_of_every_learner() {
    for learner in LearnerConfig::builtins() {
        let name = learner.name();
        let mut trial = finished(&format!("domain=shuttle learner={name} steps=2000 checkpoints=last"));
        let Diagnosis { steps, error, split, mistakes, .. } = trial.diagnose().unwrap();
        let offline = trial.report().rows[0].offline_mse.unwrap();
        assert!(
            is_near(error, offline, 1e-9) && is_near(split.state + split.weights, offline, 1e-9),
            "{name}"
        );
        assert!(split.state >= 0.0 && split.weights >= 0.0 && steps == 2000 && mistakes.len() == 5, "{name}");
    }
}

#[test]
fn all_the_true_core_tests_can_express_everything() {
    let worlds = "float-reset tiger paint shuttle maze-4x3 cheese bridge network t-maze".split(' ');
    let others = ["cheese episode_length=9", "paint rewards=observed"];
    for world in worlds.chain(others) {
        let Diagnosis { error, split, .. } = diagnosis(&format!("steps=1000 domain={world} learner=myopic"));
        assert!(error > 1e-5 && split.state < 1e-12, "{world}: {split:?}");
        assert!(split.verdict.contains("what its weights get wrong"), "{world}");
    }
}

#[test]
fn the_empty_test_alone_leaves_the_error_of_no_memory() {
    for world in ["float-reset", "cheese", "shuttle change_at=1000", "tiger episode_length=3"] {
        let Diagnosis { split, no_memory, .. } =
            diagnosis(&format!("domain={world} learner=cg cg.threshold=1"));
        let counted =
            run(&format!("domain={world} learner=markov markov.order=0 steps=300000 checkpoints=last"));
        assert_eq!(split.kind, StateKind::Tests);
        assert!(is_near(split.state, no_memory, 0.01), "{world}: {split:?}, {no_memory}");
        assert!(is_near(no_memory, counted[0].offline_mse.unwrap(), 0.02), "{world}: {no_memory}");
    }
}

#[test]
fn tests_that_give_the_next_observation_but_cannot_be_updated_are_blamed() {
    // One test gives all of Float-Reset's one-step predictions, and it takes five to keep that one right.
    let Diagnosis { split, .. } =
        diagnosis("domain=float-reset learner=mcts mcts.tests=1 mcts.length=1 steps=50000");
    assert!(split.state > 1e-3 && split.state > 5.0 * split.weights, "{split:?}");
    assert!(
        split.verdict.starts_with("Most of the error is what its tests cannot express, so try more tests")
    );
}

#[test]
fn the_best_table_of_the_last_steps_is_what_counting_comes_to() {
    for (world, order) in
        [("cheese", 1), ("cheese change_at=1000", 1), ("float-reset", 2), ("shuttle episode_length=4", 2)]
    {
        let settings = format!("domain={world} learner=markov markov.order={order}");
        let split = diagnosis(&format!("{settings} steps=2000")).split;
        let counted = run(&format!("{settings} steps=500000 checkpoints=last"))[0].offline_mse.unwrap();
        assert_eq!(split.kind, StateKind::LastSteps(order));
        assert!(is_near(split.state, counted, 0.05), "{world}: {split:?}, {counted}");
    }
}

#[test]
fn a_state_as_large_as_the_dimension_can_express_everything_and_a_smaller_one_cannot() {
    // Each has more hidden states than dimensions.
    for (world, dimension) in [("paint", 2), ("shuttle", 7), ("maze-4x3", 10)] {
        let state = |rank| diagnosis(&format!("domain={world} learner=tpsr tpsr.rank={rank}")).split.state;
        assert!(state(dimension) < 1e-10, "{world}: {}", state(dimension));
        assert!(state(dimension - 1) > 1e-7, "{world}");
    }
    let [few, early] = ["em.states=2 em.iterations=100", "em.states=11 em.iterations=3"]
        .map(|settings| diagnosis(&format!("domain=cheese learner=em {settings}")).split);
    assert!(
        few.kind == StateKind::HiddenStates(2) && few.verdict.ends_with("try more hidden states."),
        "{few:?}"
    );
    assert!(early.state == 0.0 && early.verdict.contains("try more iterations"), "{early:?}");
}

/// Follows the true model, and says its predictions mixed half and half with a uniform guess.
#[derive(Clone)]
struct Timid {
    exact: Arc<Model>,
    state: psr::model::State,
    calls: Arc<AtomicUsize>,
}

impl Program for Timid {
    fn fit(&self, _setup: Setup, _steps: &[Step]) -> Result<Box<dyn Instance>, Fault> {
        Ok(Box::new(self.clone()))
    }
}

impl Instance for Timid {
    fn call(&mut self, calls: &[Call]) -> Result<Vec<Vec<f64>>, Fault> {
        self.calls.fetch_add(1, Ordering::Relaxed);
        let mut predictions = Vec::new();
        for &call in calls {
            match call {
                Call::Reset => self.state = self.exact.start(),
                Call::Observe(pair) => self.exact.update(&mut self.state, pair),
                Call::Predict(action) => {
                    let mut truth = [0.0; 2];
                    self.exact.predict(&self.state, action, &mut truth);
                    predictions.push(truth.map(|chance| chance / 2.0 + 0.25).to_vec());
                }
            }
        }
        Ok(predictions)
    }
}

#[test]
fn an_external_learner_that_is_only_too_timid_is_told_so_and_is_not_called_again() {
    let exact = Arc::new(Model::exact(psr::Source::builtin("float-reset").unwrap().tables().unwrap()));
    let timid = Timid { state: exact.start(), exact, calls: Arc::default() };
    let mut registry = Registry::default();
    registry.add_config(LearnerConfig::external("mine", timid.clone()));
    let mut trial = finished_in(&mut registry, "domain=float-reset learner=mine steps=1000");
    let calls = timid.calls.load(Ordering::Relaxed);
    let Diagnosis { error, split, .. } = trial.diagnose().unwrap();
    assert!(is_near(error, trial.report().rows[0].offline_mse.unwrap(), 1e-9));
    assert!(split.kind == StateKind::Unknown && split.state < 1e-4 * error, "{split:?}");
    assert_eq!(timid.calls.load(Ordering::Relaxed), calls);
}

#[test]
fn the_mistakes_are_the_worst_steps_of_the_test_run_and_replay_as_the_world_moves() {
    for settings in ["domain=cheese learner=cg", "domain=tiger learner=markov episode_length=6"] {
        let trial = finished(&format!("steps=3000 {settings}"));
        let (tables, steps) = (trial.job().source().tables().unwrap(), trial.test_steps().unwrap());
        let (exact, width) = (Model::exact(tables), tables.alphabet().observations);
        let mut filters = [trial.checkpoint_model().unwrap(), &exact].map(ForwardFilter::new);
        let error = |step: &Step| {
            let [learned, truth] = filters.each_mut().map(|filter| {
                let mut prediction = vec![0.0; width];
                filter.take(*step, |filter| filter.predict(step.pair.action, &mut prediction));
                prediction
            });
            learned.iter().zip(truth).map(|(learned, truth)| (learned - truth).powi(2)).sum::<f64>()
                / width as f64
        };
        let errors: Vec<f64> = steps.iter().map(error).collect();
        let mistakes = trial.diagnose().unwrap().mistakes;
        assert!(is_near(errors[mistakes[0].place], errors[100..].iter().copied().fold(0.0, f64::max), 1e-9));
        for (index, mistake) in mistakes.iter().enumerate() {
            for earlier in &mistakes[..index] {
                assert!(errors[earlier.place] >= errors[mistake.place] - 1e-12);
                assert_ne!(
                    (&earlier.history, &earlier.prediction.words),
                    (&mistake.history, &mistake.prediction.words)
                );
            }
            let first = mistake.place + 1 - mistake.moments.len();
            for (place, moment) in (first..).zip(&mistake.moments) {
                assert!((moment.error - errors[place]).abs() < 1e-12);
                assert_eq!(moment.last_step.is_none(), steps[place].starts_episode);
            }
            for (step, moments) in steps[first..].iter().zip(mistake.moments.windows(2)) {
                let [from, to] = [0, 1].map(|index| moments[index].scene.state.unwrap());
                let mut outcomes = tables.outcomes(step.pair.action.into(), from as usize).iter();
                assert!(
                    outcomes
                        .any(|outcome| (outcome.next, outcome.observation) == (to, step.pair.observation))
                );
            }
        }
    }
}

#[test]
fn diagnosing_changes_no_result() {
    for learner in ["cg", "mcts mcts.tests=3 mcts.simulations=20"] {
        let settings = format!("domain=cheese steps=2000 change_at=1500 learner={learner}");
        let (mut trial, mut diagnosed) = (start(&settings), Vec::new());
        assert_eq!(trial.diagnose().err(), Some(NoDiagnosis::NoModel));
        while !trial.is_finished() {
            trial.step().unwrap();
            if trial.checkpoint_steps() != diagnosed.last().map(|one: &Diagnosis| one.steps) {
                diagnosed.push(trial.diagnose().unwrap());
            }
        }
        let (rows, plain) = (trial.report().rows, run(&settings));
        assert_eq!((rows.len(), diagnosed.len()), (2, 2));
        for ((row, plain), diagnosis) in rows.iter().zip(plain).zip(diagnosed) {
            assert_eq!(
                (row.offline_mse, row.online_mse, row.bits),
                (plain.offline_mse, plain.online_mse, plain.bits)
            );
            assert!(is_near(diagnosis.error, row.offline_mse.unwrap(), 1e-9));
        }
    }
}

#[test]
fn a_log_and_pocman_have_no_truth_to_measure_against() {
    assert_eq!(start("domain=pocman learner=markov").diagnose().err(), Some(NoDiagnosis::NoExactTruth));
    let log = psr::Dataset::from_sequences(["abcabc"; 30].map(str::chars)).unwrap();
    assert_eq!(psr::diagnosis::check(&log.into()), Err(NoDiagnosis::Log));
    assert!(psr::diagnosis::check(&experiment("domain=hallway2 learner=em").unwrap().sources()[0]).is_ok());
}

#[test]
fn a_world_past_the_limits_is_refused_with_them() {
    let text = "states: 1\nactions: 1\nobservations: 257\nT: * identity\nO: * uniform\n";
    let source = psr::Source::parse("wide.POMDP", text, &Default::default()).unwrap();
    let refusal = psr::diagnosis::check(&source).unwrap_err().to_string();
    assert!(refusal.contains("1,000 hidden states, 256 observations, 2,000 pairs"), "{refusal}");
}

/// Of two values for a key, the later counts.
fn linked(link: &str) -> psr::Experiment {
    experiment(&link.replace(['#', '&'], " ")).unwrap()
}

#[test]
fn each_claim_has_its_section_and_if_it_falls_short_a_repair_that_keeps_its_lines() {
    let combinations = |link: &str| Link::from(linked(link)).outline().unwrap().combinations;
    for claim in CLAIMS {
        assert_eq!(CLAIMS.iter().filter(|other| other.name == claim.name).count(), 1);
        assert_eq!(
            claim.repair.is_some(),
            matches!(claim.verdict, ClaimVerdict::Fails | ClaimVerdict::InPart)
        );
        let [page, section] = claim.manual;
        let manual =
            std::fs::read_to_string(format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut headings = manual.lines().filter_map(|line| line.strip_prefix("## "));
        assert!(headings.any(|heading| heading.to_lowercase().replace(' ', "-") == section), "{section}");
        let own = combinations(claim.link);
        if let Some(repair) = claim.repair {
            let repaired = combinations(&format!("{}&{}", claim.link, repair.changes));
            assert!(
                repaired.len() > own.len() && own.iter().all(|one| repaired.contains(one)),
                "{}",
                claim.name
            );
        }
    }
}

/// Runs a claim's experiment with its repair, and holds it to what the claim's text says of it.
fn check_claim(claim: &psr::study::Claim) -> bool {
    let text = format!("{}&{}", claim.link, claim.repair.map_or("", |repair| repair.changes));
    let points = summarise(&linked(&text).run().unwrap());
    let drawn = Measure::ALL.iter().find(|measure| text.contains(&format!("measure={}", measure.column())));
    // `at` is a swept value, or else a number of steps.
    let measured = |measure, domain: &str, learner: &str, at: &str| {
        let is_at = |point: &&psr::analysis::Point| {
            point.sweep_value.clone().unwrap_or(point.steps.to_string()) == at
        };
        let mut own = points.iter().filter(|point| point.domain.contains(domain) && point.learner == learner);
        own.rfind(is_at).unwrap().mean(measure).unwrap()
    };
    let on = |domain, learner, at| measured(*drawn.unwrap_or(&Measure::OfflineMse), domain, learner, at);
    let of = |learner, at| on("", learner, at);
    let below = |lower, higher, sizes: &[&'static str]| sizes.iter().all(|at| of(lower, at) < of(higher, at));
    let worlds = [("shuttle", 7.0), ("cheese", 11.0), ("network", 7.0)];
    let (textbook, residual, random) = ("tpsr~textbook", "mcts~residual", "mcts~random");
    let holds = match claim.name {
        "finds-tests" => worlds.iter().all(|&(world, needed)| on(world, "cg", "2000") > needed / 2.0),
        "less-data" => {
            worlds.iter().all(|&(world, _)| on(world, "cg", "1000") > on(world, "suffix-history", "5000"))
                && on("cheese", "suffix-history", "10000") > on("cheese", "cg", "10000")
        }
        "online-offline" => ["10000", "20000", "50000"]
            .into_iter()
            .all(|at| is_near(measured(Measure::OnlineMse, "", "cg", at), of("cg", at), 0.25)),
        "any-policy" => {
            is_near(of("cg", "reactive"), of("cg", "uniform"), 0.5) && of("cg", "reactive") < 1e-3
        }
        "keeps-improving" => {
            of("cg", "200000") >= of("cg", "10000")
                && measured(Measure::CoreCorrect, "", "cg", "10000") == 7.0
                && of("cg-plus", "200000") < 0.5 * of("cg-plus", "10000")
        }
        "competitive" => {
            let [paper, batch, improved] =
                ["cg", "suffix-history", "cg-plus"].map(|learner| of(learner, "200000"));
            batch < 0.1 * paper && batch < improved && improved < 0.2 * paper
        }
        "missing-tests" => {
            is_near(of("cg~given", "200000"), of("cg", "200000"), 0.15)
                && is_near(of("cg-plus", "200000"), 0.5 * of("cg", "200000"), 0.2)
        }
        "local-minimum" => of("cg~given", "100000") < 0.5 * of("cg", "100000"),
        "lowest-entropy" => {
            let sizes = ["3", "4", "5"];
            of("mcts", "3") >= of(random, "3")
                && below(residual, "mcts", &sizes)
                && below(residual, random, &sizes)
        }
        "entropy-accuracy" => ["7", "11"].into_iter().all(|at| {
            on("cheese", "mcts", at) < 0.7 * on("cheese", random, at)
                && is_near(on("hallway2", "mcts", at), on("hallway2", random, at), 0.15)
                && ["cheese", "hallway2"]
                    .into_iter()
                    .all(|world| on(world, residual, at) < on(world, "mcts", at))
        }),
        "search-wins" => {
            below(textbook, "mcts", &["10", "20"])
                && is_near(of("mcts", "50"), of(textbook, "50"), 0.05)
                && below("mcts~denoised", textbook, &["20", "50"])
        }
        "em-poorest" => below("mcts", "em", &["3", "7", "11"]) && below(textbook, "em", &["3", "7", "11"]),
        "em-converged" => of("em", "10") < 0.7 * of("em", "5") && of("em", "100") < 0.5 * of("em", "10"),
        "matches-cpsr" => below("cpsr", "mcts", &["10", "25"]) && below("mcts-plus", "cpsr", &["10", "25"]),
        "more-tests" => {
            let denoised = ["10", "20", "50"].map(|at| of("mcts~denoised", at));
            of("mcts", "50") > of("mcts", "20") && denoised.is_sorted_by(|fewer, more| fewer > more)
        }
        "tpsr-small" => below(textbook, "mcts", &["3", "4", "5"]),
        "tpsr-large" => of(textbook, "50") > of(textbook, "20"),
        "wider-search" => {
            of("mcts", "100") > of("mcts", "10")
                && of("mcts-plus", "10") < 0.5 * of("mcts", "10")
                && is_near(of("mcts-plus", "100"), of("mcts-plus", "10"), 0.05)
        }
        other => panic!("{other} has no check"),
    };
    if !holds {
        eprintln!("{}:\n{}", claim.name, psr::analysis::summary_csv(&points));
    }
    holds
}

fn unmet_claims(paper: &str) -> Vec<&'static str> {
    CLAIMS
        .iter()
        .filter(|claim| claim.manual[0] == paper && !check_claim(claim))
        .map(|claim| claim.name)
        .collect()
}

#[test]
fn each_claim_of_the_2005_paper_is_shown_by_its_experiment() {
    assert_eq!(unmet_claims("paper-2005"), [""; 0]);
}

#[test]
fn each_claim_of_the_2016_paper_is_shown_by_its_experiment() {
    assert_eq!(unmet_claims("paper-2016"), [""; 0]);
}
