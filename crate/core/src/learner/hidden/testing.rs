//! What the tests of the hidden-state learners share.

use crate::domain::{Pair, builtin};
use crate::learner::{Method, Progress, Start, Task, Training};
use crate::model::{ForwardFilter, Model};
use crate::numeric::Rng;
use crate::steps::{Conditions, Sampler, Step};
use alloc::sync::Arc;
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

/// The steps, each of which loses its observation with this chance.
pub fn blanked(steps: &[Step], chance: f64, seed: u64) -> Vec<Step> {
    let (mut rng, mut steps) = (Rng::from_word(seed), steps.to_vec());
    steps.iter_mut().filter(|_| rng.chance(chance)).for_each(|step| step.pair.observation = Pair::MISSING);
    steps
}

/// The model that a method ends with.
pub fn learn<Settings: Method>(settings: &Settings, task: Task, steps: &[Step]) -> Model {
    match Settings::START {
        Start::Online(start) => {
            let mut learner = start(settings, task);
            learner.observe(steps);
            learner.model().unwrap()
        }
        Start::Batch(start) => {
            let mut learner = start(settings, task, Arc::new(Training::new(steps.to_vec())));
            while learner.work().unwrap() != Progress::Finished {}
            learner.model().unwrap()
        }
        Start::Direct(fit) => fit(settings, task, steps).unwrap(),
    }
}

/// A model's loss on complete steps, in bits per step.
pub fn bits(model: &Model, steps: &[Step]) -> f64 {
    let (mut filter, mut prediction) = (ForwardFilter::new(model), vec![0.0; model.alphabet.observations]);
    let loss = |&step: &Step| {
        filter.take(step, |filter| filter.predict(step.pair.action, &mut prediction));
        -prediction[usize::from(step.pair.observation)].log2()
    };
    steps.iter().map(loss).sum::<f64>() / steps.len() as f64
}
