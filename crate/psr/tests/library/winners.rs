//! Who won, and whether by more than chance.

use crate::support::experiment;
use psr::analysis::{Contest, Evidence, winners};
use psr::numeric::Rng;
use psr::{Experiment, Measure, Row};

const LEARNERS: [&str; 6] = ["cg", "markov", "stream", "em", "tpsr", "cpsr"];

fn between(learners: usize) -> Experiment {
    experiment(&format!("domain=tiger learner={} steps=1000", LEARNERS[..learners].join(","))).unwrap()
}

/// A list of scores for each combination, by trial.
fn rows(experiment: &Experiment, scores: &[Vec<f64>]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (job, scores) in experiment.first_jobs().iter().zip(scores) {
        let one = job.combination();
        rows.extend((1..).zip(scores).map(|(trial, &score)| Row {
            domain: one.domain.clone(),
            learner: one.learner.clone(),
            sweep_value: one.sweep_value.clone(),
            steps: one.steps,
            trial,
            offline_mse: Some(score),
            bits: Some(score),
            ..Row::default()
        }));
    }
    rows
}

fn judge(scores: &[Vec<f64>], measure: Measure) -> Contest {
    let experiment = between(scores.len());
    winners(&experiment, &rows(&experiment, scores), measure).remove(0)
}

fn normal(rng: &mut Rng) -> f64 {
    (0..12).map(|_| rng.unit()).sum::<f64>() - 6.0
}

#[test]
fn students_own_data_gives_the_published_p_value() {
    // The two sleeping drugs of Student 1908: t = 4.0621 with 9 degrees of freedom, and p = 0.002833.
    let first = vec![0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
    let second = vec![1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
    let contest = judge(&[second.clone(), first.clone()], Measure::Bits);
    let rival = &contest.rivals[0];
    assert_eq!((contest.winner.learner.as_str(), rival.wins, rival.ratio), ("markov", 9, None));
    assert!((rival.gap - 1.58).abs() < 1e-12 && (rival.p_value.unwrap() - 0.002833).abs() < 1e-6);

    // Errors are compared by their logarithms, and three learners make three pairs.
    let errors = [first, second, vec![9.0; 10]].map(|scores| scores.into_iter().map(f64::exp).collect());
    let contest = judge(&errors, Measure::OfflineMse);
    assert!((contest.rivals[0].p_value.unwrap() - 3.0 * 0.002833).abs() < 3e-6);
}

#[test]
fn the_line_between_chance_and_more_is_that_of_the_t_table() {
    for (trials, critical) in [(5, 2.776), (6, 2.571), (11, 2.228), (30, 2.045), (121, 1.980)] {
        // Only two differences depart from the mean, by 1 either way.
        let error = (2.0 / (trials * (trials - 1)) as f64).sqrt();
        for (t, expected) in [(critical - 0.002, false), (critical + 0.002, true)] {
            let mut behind = vec![t * error; trials];
            behind[0] += 1.0;
            behind[1] -= 1.0;
            let contest = judge(&[vec![0.0; trials], behind], Measure::Bits);
            assert_eq!(contest.rivals[0].beyond_chance, expected, "{trials} trials, t = {t}");
        }
    }
}

/// The share of experiments in which the winner is said to beat anyone by more than chance.
fn claims(learners: usize, trials: usize, log_error: &dyn Fn(&mut Rng, usize) -> f64) -> f64 {
    const EXPERIMENTS: usize = 4000;
    let (experiment, mut rng) = (between(learners), Rng::from_word(7));
    let claimed = (0..EXPERIMENTS).filter(|_| {
        let difficulty: Vec<f64> = (0..trials).map(|_| 2.0 * normal(&mut rng) - 8.0).collect();
        let scores: Vec<Vec<f64>> = (0..learners)
            .map(|learner| {
                difficulty.iter().map(|hard| (hard + log_error(&mut rng, learner)).exp()).collect()
            })
            .collect();
        let contests = winners(&experiment, &rows(&experiment, &scores), Measure::OfflineMse);
        contests[0].rivals.iter().any(|rival| rival.beyond_chance)
    });
    claimed.count() as f64 / EXPERIMENTS as f64
}

#[test]
fn equal_learners_are_told_apart_at_most_one_time_in_twenty() {
    let smooth = |rng: &mut Rng, _| normal(rng);
    let hit_or_miss = |rng: &mut Rng, _| 0.1 * normal(rng) + if rng.chance(0.5) { 4.0 } else { 0.0 };
    for (learners, trials) in [(2, 5), (2, 10), (3, 5), (6, 5), (6, 10)] {
        let rates = [claims(learners, trials, &smooth), claims(learners, trials, &hit_or_miss)];
        println!("{learners} learners, {trials} trials: {rates:?}");
        // 5%, and three standard errors of 4,000 experiments.
        assert!(rates.iter().all(|&rate| rate < 0.0604), "{learners} learners, {trials} trials: {rates:?}");
        assert!(learners > 2 || rates[0] > 0.0396, "{trials} trials: {rates:?}");
    }
}

#[test]
fn a_real_lead_is_found_although_trials_differ_far_more_than_learners() {
    let found = claims(2, 10, &|rng, learner| 0.3 * normal(rng) + learner as f64 * 2f64.ln());
    assert!(found > 0.95, "{found}");
}

#[test]
fn few_trials_and_a_log_give_a_winner_and_no_claim() {
    for trials in 1..5 {
        let contest = judge(&[vec![0.5; trials], vec![0.005; trials]], Measure::OfflineMse);
        let rival = &contest.rivals[0];
        assert_eq!((contest.evidence, contest.trials), (Evidence::FewTrials, trials));
        assert!(
            (rival.ratio.unwrap() - 100.0).abs() < 1e-9 && rival.p_value.is_none() && !rival.beyond_chance
        );
    }
    let log = psr::SampleLog::ALL[0].name;
    let on_log = experiment(&format!("domain={log} learner=markov,em")).unwrap();
    let contests = winners(&on_log, &rows(&on_log, &[vec![1.0; 10], vec![2.0; 10]]), Measure::Bits);
    assert_eq!((contests[0].evidence, contests[0].rivals[0].beyond_chance), (Evidence::SameLog, false));
}

#[test]
fn ties_exact_models_and_unfinished_trials_claim_only_what_they_show() {
    let tie = judge(&[vec![1e-30; 6], vec![1e-20; 6]], Measure::OfflineMse).rivals.remove(0);
    assert_eq!((tie.gap, tie.wins, tie.p_value), (0.0, 0, Some(1.0)));
    let exact = judge(&[vec![0.0; 6], vec![0.1; 6]], Measure::OfflineMse).rivals.remove(0);
    assert_eq!((exact.ratio, exact.beyond_chance), (None, true));

    // The first has the lower mean only because the second failed once, and is behind in every other trial.
    let once: Vec<f64> = [vec![1e-6; 29], vec![1.0]].concat();
    let contest = judge(&[vec![1e-3; 30], once], Measure::OfflineMse);
    assert_eq!((contest.winner.learner.as_str(), contest.rivals[0].beyond_chance), ("cg", false));

    let contest = judge(&[vec![1.0, 1.0, 90.0], vec![2.0, 2.0], vec![]], Measure::OfflineMse);
    assert_eq!((contest.winner.learner.as_str(), contest.trials, contest.rivals.len()), ("cg", 2, 1));
    assert!(winners(&between(2), &rows(&between(2), &[vec![1.0]]), Measure::Bits).is_empty());
}

#[test]
fn only_learners_with_the_same_data_compete() {
    let sizes = |settings: &str| -> Vec<usize> {
        let experiment = experiment(&format!("learner=cg,markov {settings}")).unwrap();
        let contests = winners(&experiment, &rows(&experiment, &vec![vec![1.0]; 6]), Measure::Bits);
        contests.iter().map(|contest| 1 + contest.rivals.len()).collect()
    };
    assert_eq!(sizes("domain=tiger,paint"), [2, 2]);
    assert_eq!(sizes("domain=tiger sweep=cg.window:50,100,200"), [4]);
    assert_eq!(sizes("domain=tiger sweep=steps:1000,2000,5000"), [2, 2, 2]);
}
