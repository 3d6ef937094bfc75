//! What the tests of the hidden-state learners share.

use crate::domain::{Pair, builtin};
use crate::experiment::{Experiment, Library, Row, Session};
use crate::learner::Task;
use crate::numeric::Rng;
use crate::stream::{Conditions, Sampler, Step};
use core::task::{Context, Poll, Waker};

pub fn finish<Output>(work: impl Future<Output = Output>) -> Output {
    let mut work = core::pin::pin!(work);
    loop {
        if let Poll::Ready(output) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}

/// One episode with a single action.
pub fn steps_of(observations: &[u16]) -> Vec<Step> {
    let step = |(index, &observation)| Step {
        pair: Pair { action: 0, observation },
        reward: 0.0,
        starts_episode: index == 0,
    };
    observations.iter().enumerate().map(step).collect()
}

pub fn simulate(name: &str, length: usize, episode_length: Option<usize>) -> (Task, Vec<Step>) {
    let domain = (builtin(name).unwrap().build)();
    let mut sampler =
        Sampler::new(&domain, Conditions { episode_length, ..Conditions::default() }, Rng::from_word(1));
    let task = Task { alphabet: domain.labels.alphabet(), rng: Rng::from_word(2), core_tests: None };
    (task, (0..length).map(|_| sampler.step(&domain)).collect())
}

/// The rows of the first trial of an experiment, whose settings are separated by spaces.
pub fn run(settings: &str) -> Vec<Row> {
    let settings: Vec<_> = settings.split(' ').map(|pair| pair.split_once('=').unwrap()).collect();
    let mut trial =
        Session::default().start(Experiment::new(&settings, &mut Library::default()).unwrap().job(0));
    trial.advance(&|| 0.0, 1.0).unwrap();
    trial.report().rows
}
