use super::*;
use psr_core::domain::builtin;
use psr_core::numeric::Rng;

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
        let agent = |controller| Agent::new(domain.clone(), conditions, Rng::from_word(1), controller);
        let mut random_agent = agent(None);
        let steps: Vec<Step> = (0..20_000).map(|_| random_agent.step()).collect();
        let goal = RewardModel { rewards, reward_range, discount: 0.95 };
        let mut planner = Planner::new(Model::exact(tables), goal, &steps, Rng::from_word(2));
        while !planner.is_finished() {
            planner.sweep();
        }

        let value = planner.start_value();
        assert!((value / best - 1.0).abs() < 0.01, "{name}: {value}");
        assert_agrees(
            name,
            agent(Some(Controller::new(planner.into_plan()))).measure(0.95, Some(4000)),
            value,
        );
        assert_agrees(name, random_agent.measure(0.95, Some(2000)), random);
    }
}
