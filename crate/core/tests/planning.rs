use psr_core::domain::builtin;
use psr_core::experiment::planning::{Achievement, Agent, Mind, PLAN_SETTINGS, Planning};
use psr_core::experiment::{Experiment, Library, Spread};
use psr_core::model::Model;
use psr_core::numeric::Rng;
use psr_core::plan::{Goal, Planner};
use psr_core::settings::{Refusal, Values};
use psr_core::stream::{Conditions, Step};
use std::sync::Arc;

/// The optimal and the random return of each domain, with rewards unobserved.
const KNOWN_VALUES: [(&str, f64, f64); 5] = [
    ("tiger", 19.37, -606.7),
    ("paint", 3.294, -4.277),
    ("shuttle", 32.89, -4.062),
    ("maze-4x3", 1.890, -1.024),
    ("cheese", 3.486, 0.249),
];

fn assert_agrees(name: &str, measured: Spread, expected: f64) {
    let Spread { mean, standard_error, .. } = measured;
    println!("{name}: {mean:.4} ± {standard_error:.4} for {expected:.4}");
    assert!(
        (mean - expected).abs() < 3.0 * standard_error,
        "{name}: {mean} ± {standard_error} is not {expected}"
    );
}

#[test]
fn planning_in_the_true_model_finds_the_known_values_and_earns_them() {
    for (name, best, random) in KNOWN_VALUES {
        let domain = Arc::new((builtin(name).unwrap().build)());
        let tables = domain.tables().unwrap();
        let expected = |action, state| {
            tables.outcomes(action, state).iter().map(|outcome| outcome.probability * outcome.reward).sum()
        };
        let rewards: Vec<Vec<f64>> = (0..tables.alphabet().actions)
            .map(|action| (0..tables.state_count()).map(|state| expected(action, state)).collect())
            .collect();
        let reward_range =
            [f64::min, f64::max].map(|extreme| rewards.concat().into_iter().reduce(extreme).unwrap());

        let conditions = Conditions { episode_length: Some(200), ..Conditions::default() };
        let agent = |mind| Agent::new(domain.clone(), conditions, Rng::from_word(1), mind);
        let mut wanderer = agent(None);
        let steps: Vec<Step> = (0..20_000).map(|_| wanderer.step()).collect();
        let goal = Goal { rewards, reward_range, discount: 0.95 };
        let mut planner = Planner::new(Model::exact(tables), goal, &steps, Rng::from_word(2));
        while !planner.is_finished() {
            planner.sweep();
        }

        let value = planner.start_value();
        assert!((value / best - 1.0).abs() < 0.01, "{name}: {value}");
        assert_agrees(name, agent(Some(Mind::new(planner.into_plan()))).measure(0.95, Some(4000)), value);
        assert_agrees(name, wanderer.measure(0.95, Some(2000)), random);
    }
}

fn planning(settings: &[(&str, &str)]) -> Result<Planning, Refusal> {
    let experiment =
        Experiment::new(&[settings, &[("checkpoints", "last")]].concat(), &mut Library::default())?;
    let mut plan = Values::defaults(PLAN_SETTINGS);
    plan.set("episodes", "300")?;
    Planning::new(&experiment.job(0), &plan)
}

fn achievement(planning: &mut Planning) -> Achievement {
    loop {
        if let Some(achievement) = planning.work(&|| 0.0).unwrap() {
            assert!(planning.is_finished());
            return achievement;
        }
    }
}

fn learned_return(planning: &mut Planning) -> Spread {
    achievement(planning).returned
}

#[test]
fn a_plan_in_a_markov_model_beats_random_play_and_not_the_true_model() {
    let mut planning = planning(&[("domain", "cheese"), ("learner", "markov"), ("steps", "30000")]).unwrap();
    let (learned, references) = (learned_return(&mut planning), planning.references().unwrap());
    let best = references.true_model.unwrap();
    assert!(learned.mean > 4.0 * references.random.mean, "{learned:?}");
    assert!(learned.mean < best.mean + 3.0 * best.standard_error, "{learned:?}");
}

#[test]
fn a_poor_model_cannot_promise_more_than_the_rewards_allow() {
    for (domain, learner, steps, [lowest, highest]) in
        [("shuttle", "cg", "1500", [-3.0, 10.0]), ("tiger", "tpsr", "300", [-100.0, 10.0])]
    {
        let mut planning = planning(&[("domain", domain), ("learner", learner), ("steps", steps)]).unwrap();
        let promised = achievement(&mut planning).promised;
        assert!((lowest / 0.05..=highest / 0.05).contains(&promised), "{domain}: {promised}");
    }
}

/// What the page shows over some steps of a plan on Tiger: the values of listening and of the two doors.
fn tiger_values(learner: &str, steps: &str) -> Vec<Vec<f64>> {
    let mut planning = planning(&[("domain", "tiger"), ("learner", learner), ("steps", steps)]).unwrap();
    learned_return(&mut planning);
    (0..100).map(|_| planning.perform().unwrap().action_values).collect()
}

#[test]
fn an_action_is_worth_its_reward_and_the_best_way_of_going_on() {
    // Opening a door starts the world again, where the best return is 19.37.
    let [wrong_door, right_door] = [-100.0, 10.0].map(|reward| reward + 0.95 * 19.37);
    for values in tiger_values("auto", "20000") {
        assert!((values[1] + values[2] - (wrong_door + right_door)).abs() < 8.0, "{values:?}");
    }
}

#[test]
fn no_model_puts_an_action_below_the_worst_case() {
    // The wrong door, and then listening for ever.
    let worst = -100.0 - 0.95 / 0.05;
    for (learner, steps) in [("cg", "1000"), ("cg", "20000"), ("cg-plus", "20000")] {
        let values = tiger_values(learner, steps).concat();
        assert!(
            !values.is_empty() && values.iter().all(|&value| value >= worst - 1e-9),
            "{learner}: {values:?}"
        );
    }
}

#[test]
fn values_that_the_plan_did_not_earn_are_not_shown() {
    // This model promises over 150, where no policy earns more than 28.4.
    assert_eq!(tiger_values("tpsr", "300").concat(), []);
}

#[test]
fn a_domain_without_a_discount_gets_a_horizon() {
    let mut planning =
        planning(&[("domain", "bridge"), ("learner", "markov"), ("markov.order", "1"), ("steps", "20000")])
            .unwrap();
    assert_eq!((planning.discount, planning.horizon), (1.0, 50));
    assert!(learned_return(&mut planning).mean > planning.references().unwrap().random.mean);
}
