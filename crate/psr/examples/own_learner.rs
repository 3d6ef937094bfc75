//! A learner from outside the library joins an experiment, on the same data and the same scorer.

use psr::domain::{Alphabet, Pair};
use psr::learner::{LearnError, Method, Start, Task};
use psr::methods::Markov;
use psr::model::{Model, Predictor};
use psr::settings::Setting;
use psr::steps::{Step, episodes};
use psr::{Checkpoints, Experiment, Link, Registry, Source};

psr::settings! {
    /// Counts what followed each observation and action.
    pub struct LastObservation {
        /// What each count starts at.
        prior: f64 = 0.5 => Setting::real("Prior", [0.001, 1000.0]),
    }
}

impl Method for LastObservation {
    const NAME: &str = "last-observation";
    const START: Start<Self> = Start::Direct(count);
}

/// Its state is the last observation, or one more than any at the start of an episode.
struct Counts {
    alphabet: Alphabet,
    /// By state, and then by pair.
    counts: Vec<Vec<f64>>,
}

fn count(
    settings: &LastObservation,
    Task { alphabet, .. }: Task,
    steps: &[Step],
) -> Result<Model, LearnError> {
    let mut counts = vec![vec![settings.prior; alphabet.pair_count()]; alphabet.observations + 1];
    for episode in episodes(steps) {
        let mut last = alphabet.observations;
        for step in episode {
            counts[last][alphabet.index(step.pair)] += 1.0;
            last = step.pair.observation.into();
        }
    }
    Ok(Model::custom(alphabet, Counts { alphabet, counts }))
}

impl Predictor for Counts {
    fn start(&self) -> Vec<f64> {
        vec![self.alphabet.observations as f64]
    }

    fn predict(&self, state: &[f64], action: u16, prediction: &mut [f64]) {
        let first = self.alphabet.index(Pair { action, observation: 0 });
        prediction.copy_from_slice(&self.counts[state[0] as usize][first..first + prediction.len()]);
    }

    fn update(&self, state: &mut Vec<f64>, pair: Pair) {
        state[0] = pair.observation.into();
    }
}

fn main() -> psr::Result<()> {
    let experiment = Experiment::builder([Source::builtin("shuttle")?])
        .learner(LastObservation::default())
        .learner(Markov { order: Some(0) })
        .sweep(["last-observation.prior"], [0.5, 500.0])
        .trials(2)
        .checkpoints(Checkpoints::Last)
        .build()?;
    let rows = experiment.run()?;
    print!("{}", psr::formats::results::write(&rows));

    // A registry lets links name it.
    let mut registry = Registry::default();
    registry.add_learner::<LastObservation>();
    let again = Link::read(&experiment.link(), &mut registry)?.experiment.run()?;
    assert_eq!(again[0].offline_mse, rows[0].offline_mse);
    Ok(())
}
