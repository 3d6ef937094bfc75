use super::*;
use crate::learner::hidden::testing::{run, simulate};

fn last_online_error(settings: &str) -> f64 {
    run(&format!("{settings} checkpoints=last"))[0].online_mse.unwrap()
}

#[test]
fn it_is_ten_times_as_accurate_as_the_constrained_gradient() {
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
fn it_keeps_a_bounded_number_of_steps() {
    let (task, steps) = simulate("tiger", 30_000, None);
    let mut values = Values::defaults(METHOD.settings);
    values.set("window", "300").unwrap();
    let mut stream = Stream::new(task, &values);
    for steps in steps.chunks(50) {
        stream.observe(steps);
        assert!(stream.window.len() + stream.scout.as_ref().map_or(0, |scout| scout.backlog.len()) < 1000);
    }
}
