use super::*;
use crate::learner::hidden::testing::simulate;

#[test]
fn it_keeps_a_bounded_number_of_steps() {
    let (task, steps) = simulate("tiger", 30_000, None);
    let mut stream = StreamLearner::new(&Stream { window: 300, ..Stream::default() }, task);
    for steps in steps.chunks(50) {
        stream.observe(steps);
        assert!(
            stream.window.len() + stream.background.as_ref().map_or(0, |background| background.backlog.len())
                < 1000
        );
    }
}
