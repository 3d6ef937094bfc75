//! Counts that hold a domain's exact probabilities, for tests.

use super::{LateSteps, SuffixArray};
use crate::domain::{Domain, Pair, builtin};
use crate::learner::{BatchLearner, Method, Progress, Start, Task, Training};
use crate::model::Model;
use crate::numeric::Rng;
use crate::steps::{Conditions, Policy, Sampler, Step};
use std::sync::Arc;

/// So many episodes leave no sampling error, and make every prior and ridge negligible.
const EPISODES: f64 = 1e24;

pub fn domain(name: &str) -> Domain {
    (builtin(name).unwrap().build)()
}

pub fn simulated(domain: &Domain, policy: Policy, steps: usize) -> Vec<Step> {
    let mut sampler = Sampler::new(domain, Conditions { policy, ..Conditions::default() }, Rng::from_word(7));
    (0..steps).map(|_| sampler.step(domain)).collect()
}

/// Every possible episode of this length once, weighted by its probability under uniform actions.
pub fn training(domain: &Domain, length: usize) -> Arc<Training> {
    let (tables, mut episodes) = (domain.tables().unwrap(), vec![Vec::<Pair>::new()]);
    for _ in 0..length {
        let longer = episodes
            .iter()
            .flat_map(|episode| tables.alphabet().pairs().map(move |pair| [episode, &[pair][..]].concat()));
        episodes = longer.filter(|episode| tables.probability(episode) > 0.0).collect();
    }
    let steps = episodes.iter().flat_map(|episode| episode.iter().enumerate());
    let training = Training::new(
        steps.map(|(time, &pair)| Step { pair, reward: 0.0, starts_episode: time == 0 }).collect(),
    );
    let mut counts = SuffixArray::new(tables.alphabet(), &training.steps, LateSteps::LeftOut);
    let per_actions = EPISODES / (tables.alphabet().actions as f64).powi(length as i32);
    counts.weights = episodes
        .iter()
        .flat_map(|episode| vec![tables.probability(episode) * per_actions; length + 1])
        .collect();
    training.cache.counts.call_once(|| Arc::new(counts));
    Arc::new(training)
}

/// `settings` are separated by spaces.
pub fn parsed<Learner: Method>(settings: &str) -> Learner {
    let mut method = Learner::default();
    for (key, text) in settings.split_whitespace().map(|setting| setting.split_once('=').unwrap()) {
        method.set("", key, text).unwrap();
    }
    method
}

pub fn learn<Learner: Method>(
    settings: &str,
    domain: &Domain,
    training: &Arc<Training>,
) -> Box<dyn BatchLearner> {
    let Start::Batch(start) = Learner::START else { panic!("{} is no batch learner", Learner::NAME) };
    let task = Task { alphabet: domain.labels.alphabet(), rng: Rng::from_word(1), core_tests: None };
    let mut learner = start(&parsed(settings), task, training.clone());
    while learner.work().unwrap() != Progress::Finished {}
    learner
}

/// The largest error of the model's bare operators in any one-step prediction, over a run of 200 steps.
pub fn largest_error(model: &Model, domain: &Domain) -> f64 {
    let models = [
        Model::linear(model.as_linear().unwrap().clone(), Default::default()),
        Model::exact(domain.tables().unwrap()),
    ];
    let (mut states, mut largest) = (models.each_ref().map(Model::start), 0.0f64);
    for step in simulated(domain, Policy::Uniform, 200) {
        for pair in model.alphabet.pairs() {
            let [learned, exact] = [0, 1].map(|index| models[index].probability(&states[index], &[pair]));
            largest = largest.max((learned - exact).abs());
        }
        models.iter().zip(&mut states).for_each(|(model, state)| model.update(state, step.pair));
    }
    largest
}
