//! A simulator from outside the library joins an experiment, beside a built-in world.

use psr::domain::{Domain, Labels, Simulator};
use psr::methods::{Auto, Markov};
use psr::numeric::Rng;
use psr::{Checkpoints, Experiment, Source};

/// A lamp in another room. Its switch nearly always works, and the report of its light is often wrong.
struct Lamp;

impl Simulator for Lamp {
    /// Whether it is on.
    type State = bool;

    fn begin(&self, _rng: &mut Rng) -> bool {
        false
    }

    fn act(&self, is_on: &mut bool, action: u16, rng: &mut Rng) -> (u16, f64) {
        *is_on ^= action == 1 && rng.chance(0.98);
        let seems_on = *is_on ^ rng.chance(0.25);
        (seems_on.into(), f64::from(*is_on))
    }
}

fn main() -> psr::Result<()> {
    let labels = Labels::plain(["wait", "switch"], ["dark", "light"]);
    let lamp = Source::world("lamp", Domain::sampled(labels, Some(0.95), Lamp))?;
    let experiment = Experiment::builder([lamp, Source::builtin("tiger")?])
        .learner(Auto::default())
        .learner(Markov { order: Some(1) })
        .steps(10_000)
        .trials(1)
        .checkpoints(Checkpoints::Last)
        .build()?;
    print!("{}", psr::formats::results::write(&experiment.run()?));
    Ok(())
}
