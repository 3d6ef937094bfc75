use crate::support::run;

/// The limits are a fifth of the published errors of weighted spectral learning (Thon's `tom`).
#[test]
fn the_mazes_are_learned_with_their_true_core_tests() {
    for (domain, dimension, published) in
        [("shuttle", 7, 1.2e-3), ("cheese", 11, 3.8e-3), ("maze-4x3", 10, 1.2e-2)]
    {
        let row = run(&format!("learner=auto domain={domain} steps=10000 checkpoints=last")).remove(0);
        assert!(row.offline_mse.unwrap() < published / 5.0, "{row:?}");
        assert!(row.dimension.unwrap() <= dimension + 2, "{row:?}");
        assert_eq!(row.core_correct, Some(dimension), "{row:?}");
    }
}

#[test]
fn a_policy_that_reacts_does_not_mislead_it() {
    let row = run("learner=auto domain=shuttle steps=10000 checkpoints=last policy=reactive").remove(0);
    assert!(row.offline_mse.unwrap() < 5e-4, "{row:?}");
}

fn last_online_error(settings: &str) -> f64 {
    run(&format!("{settings} checkpoints=last"))[0].online_mse.unwrap()
}

#[test]
fn stream_is_ten_times_as_accurate_as_the_constrained_gradient() {
    for world in ["domain=shuttle", "domain=cheese", "domain=shuttle policy=reactive episode_length=30"] {
        let [ours, theirs] = ["stream", "cg"]
            .map(|learner| last_online_error(&format!("learner={learner} {world} steps=15000")));
        assert!(ours < theirs / 10.0, "{world}: {ours} against {theirs}");
    }
}

#[test]
fn a_short_memory_follows_a_change() {
    let error = |memory| {
        last_online_error(&format!(
            "learner=stream domain=shuttle change_at=10000 steps=17000 stream.memory={memory}"
        ))
    };
    let (short, long) = (error("2000"), error("all"));
    assert!(short < 2e-3 && long > 10.0 * short, "{short} and {long}");
}

#[test]
fn a_short_log_of_many_actions_and_observations_is_fitted() {
    let (mut rng, mut place) = (psr::numeric::Rng::from_word(1), 0);
    let step = |_| {
        let action = rng.below(100);
        place = (place + action + 1) % 300;
        (action, place)
    };
    let data = psr::Dataset::from_episodes([(0..2000).map(step).collect::<Vec<_>>()]).unwrap();
    for name in ["auto", "stream"] {
        let model = psr::fit(&data, psr::Registry::default().learner(name).unwrap()).unwrap();
        assert!(model.score(&data).unwrap().bits_per_step < 300f64.log2(), "{name}");
    }
}
