use crate::support::experiment;
use psr::Result;
use psr::analysis::Spread;
use psr::planning::{MeasuredReturn, PlanSettings, Planning};

fn planning(settings: &str) -> Result<Planning> {
    let job = experiment(&format!("{settings} checkpoints=last"))?.job(0);
    Planning::new(&job, PlanSettings { episodes: Some(300), ..PlanSettings::default() })
}

fn measured(planning: &mut Planning) -> MeasuredReturn {
    let measured = planning.next_return().unwrap().unwrap();
    assert!(planning.is_finished());
    measured
}

fn learned_return(planning: &mut Planning) -> Spread {
    measured(planning).returned
}

#[test]
fn a_plan_in_a_markov_model_beats_random_play_and_not_the_true_model() {
    let mut planning = planning("domain=cheese learner=markov steps=30000").unwrap();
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
        let mut planning = planning(&format!("domain={domain} learner={learner} steps={steps}")).unwrap();
        let promised = measured(&mut planning).promised;
        assert!((lowest / 0.05..=highest / 0.05).contains(&promised), "{domain}: {promised}");
    }
}

/// What the page shows over some steps of a plan on Tiger: the values of listening and of the two doors.
fn tiger_values(learner: &str, steps: &str) -> Vec<Vec<f64>> {
    let mut planning = planning(&format!("domain=tiger learner={learner} steps={steps}")).unwrap();
    learned_return(&mut planning);
    (0..100).map(|_| planning.act().unwrap().action_values).collect()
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
    assert!(tiger_values("tpsr", "300").concat().is_empty());
}

#[test]
fn a_domain_without_a_discount_gets_a_horizon() {
    let mut planning = planning("domain=bridge learner=markov markov.order=1 steps=20000").unwrap();
    assert_eq!((planning.discount(), planning.horizon()), (1.0, 50));
    assert!(learned_return(&mut planning).mean > planning.references().unwrap().random.mean);
}
