//! `rewards=observed`, and the T-maze, which needs it.

use crate::support::{experiment, finished, run};
use psr::domain::Pair;
use psr::explore::Explorer;
use psr::planning::{PlanSettings, Planning};
use psr::steps::Step;

#[test]
fn the_t_maze_follows_its_rules_and_needs_the_cue_only_for_its_rewards() {
    let sizes = |rewards: &str| {
        let job = experiment(&format!("domain=t-maze rewards={rewards}")).unwrap().job(0);
        let tables = job.source().tables().unwrap();
        // The right cue, a turn in the corridor, six cells on, forward at the junction, and then a turn to the right.
        let run =
            [&[(1, 1), (2, 2)][..], &[(0, 2); 5], &[(0, 3); 2], &[(2, tables.alphabet().observations - 1)]]
                .concat();
        assert_eq!(
            tables
                .probability(&run.iter().map(|&(action, seen)| Pair::new(action, seen)).collect::<Vec<_>>()),
            0.5
        );
        [tables.state_count(), tables.alphabet().observations, tables.dimension()]
    };
    assert_eq!([sizes("hidden"), sizes("observed")], [[15, 5, 8], [15, 6, 15]]);
}

#[test]
fn the_plan_in_the_true_t_maze_is_paid_at_every_eighth_step() {
    let best = 0.95f64.powi(7) / (1.0 - 0.95f64.powi(8));
    for rewards in ["hidden", "observed"] {
        let job = experiment(&format!("domain=t-maze learner=markov rewards={rewards}")).unwrap().job(0);
        let planning = Planning::new(&job, PlanSettings { horizon: Some(400), episodes: Some(20) }).unwrap();
        let found = planning.references().unwrap().true_model.unwrap().mean;
        assert!((found - best).abs() < 1e-6, "{found} against {best}");
    }
}

#[test]
fn observing_rewards_changes_only_the_labels_of_a_run() {
    for domain in ["tiger", "shuttle", "t-maze", "pocman"] {
        let experiment =
            experiment(&format!("domain={domain} learner=markov steps=2000 sweep=rewards:hidden,observed"))
                .unwrap();
        let [hidden, observed] = [0, 1].map(|index| {
            let job = experiment.job(index);
            let label = |step: Step| {
                job.source().labels().observations[usize::from(step.pair.observation)].label.clone()
            };
            let steps = job.source().simulate(job.settings(), 1).unwrap();
            steps.map(|step| (label(step), step.reward + 0.0)).collect::<Vec<_>>()
        });
        let expected: Vec<_> =
            hidden.into_iter().map(|(label, reward)| (format!("{label} ({reward:+})"), reward)).collect();
        assert!(observed == expected, "{domain}");
    }
}

#[test]
fn the_truth_and_the_walk_know_of_observed_rewards() {
    let settings = "domain=tiger learner=tpsr steps=100000 checkpoints=last rewards=observed";
    assert!(run(settings)[0].offline_mse.unwrap() < 1e-4);
    let mut explorer = Explorer::new(&finished("domain=tiger learner=markov steps=100 rewards=observed"));
    explorer.act(Some(0)).unwrap();
    let state = explorer.state(1).unwrap();
    assert!(state.last_step.unwrap().ends_with("and get -1") && state.scene.last.unwrap().observation < 2);
    assert!(state.tests.iter().all(|test| test.words.contains("and get")));
}
