//! What the tests of the hidden-state learners share.

use crate::domain::{Pair, builtin};
use crate::learner::Task;
use crate::numeric::Rng;
use crate::steps::{Conditions, Sampler, Step};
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
