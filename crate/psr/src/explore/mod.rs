//! Ways to look at a model: walk it through its world, ask it a question, and map the states that it visits.

mod located;
mod picking;
mod question;
mod scene;
mod visited;
mod walk;

pub use located::LocatedStates;
pub use picking::{TestCandidates, TestSetScore};
pub use question::{Answer, Question};
pub use scene::{Board, LastStep, Scene, state_graph};
pub use visited::VisitedStates;

use crate::Result;
use crate::Trial;
use psr_core::domain::{Pair, Tables, Test};
use psr_core::model::{ForwardFilter, Model, State};
use psr_core::numeric::{Purpose, sort_by};
use psr_core::steps::Step;
use serde::Serialize;
use std::collections::VecDeque;
use walk::Walk;

/// A new model is brought up to date with this many of the latest steps, like the warm-up of a test run.
const REMEMBERED_STEPS: usize = 100;
const OBSERVATIONS_SHOWN: usize = 7;
const TESTS_SHOWN: usize = 12;
/// Up to this many states, the true core tests stand in for those of a model that has none.
const MAX_STATES_FOR_TRUE_TESTS: usize = 30;

/// What the model and the truth say about one event. Either may be missing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Prediction {
    /// The event.
    pub words: String,
    /// Its probability under the model.
    pub learned: Option<f64>,
    /// Its true probability.
    pub truth: Option<f64>,
}

/// All that there is to show of the present step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct WalkState {
    /// The world as it really is.
    pub scene: Scene,
    /// In words.
    pub last_step: Option<String>,
    /// That step ended an episode, so the scene and the predictions are of the next one's start.
    pub new_episode: bool,
    /// What could follow the action that was asked about: all observations, or the likeliest of many.
    pub observations: Vec<Prediction>,
    /// The core tests, whose predictions are the state.
    pub tests: Vec<Prediction>,
    /// How many tests the model's state has besides the empty one. With none, `tests` are the world's own.
    pub own_tests: usize,
}

/// An agent that walks beside a trial, with the learner's model and the truth following its steps.
/// The learner never sees those steps, so exploring changes no result.
pub struct Explorer {
    walk: Walk,
    remembered: VecDeque<Step>,
    learned: Option<(Model, State)>,
    true_tests: Vec<Test>,
}

impl Explorer {
    /// Starts some way into a run, since a model that learned from one stream cannot know where runs start.
    pub fn new(trial: &Trial) -> Self {
        let small =
            trial.job().source.tables().filter(|tables| tables.state_count() <= MAX_STATES_FOR_TRUE_TESTS);
        let mut explorer = Self {
            walk: Walk::new(trial, Purpose::Acting),
            remembered: VecDeque::new(),
            learned: None,
            true_tests: small.map(Tables::core_tests).unwrap_or_default(),
        };
        (0..REMEMBERED_STEPS).for_each(|_| _ = explorer.take(None));
        explorer
    }

    /// Takes up the learner's model as it now stands, and moves to the changed world once the learner has.
    pub fn follow(&mut self, trial: &Trial) {
        if self.walk.conditions != trial.data().test_conditions(trial.steps_given()) {
            *self = Self::new(trial);
        }
        // A model can take 200 MB, so the old one goes before the new one is made.
        self.learned = None;
        self.learned = trial.model().map(|model| {
            let mut filter = ForwardFilter::new(&model);
            self.remembered.iter().for_each(|&step| filter.take(step, |_| ()));
            let mut state = filter.state().clone();
            self.walk.prepare(&model, &mut state);
            (model, state)
        });
    }

    /// Takes the action, or a random one. A log is replayed as it was recorded.
    pub fn act(&mut self, action: Option<u16>) -> Result<()> {
        action.map_or(Ok(()), |action| self.check(action))?;
        self.take(action);
        Ok(())
    }

    /// The present step, with predictions for what `action` would bring.
    pub fn state(&mut self, action: u16) -> Result<WalkState> {
        self.check(action)?;
        let observations = self.observations_after(action);
        let own_tests = self.learned.as_ref().map_or(&[][..], |(model, _)| &model.core_tests);
        let tests = match own_tests {
            [] => self.true_tests.iter().map(|test| self.walk.named(test)).collect(),
            _ => own_tests.to_vec(),
        };
        let labels = self.walk.source.labels();
        Ok(WalkState {
            scene: self.walk.scene(self.remembered.back()),
            last_step: self.remembered.back().map(|step| labels.words(&[step.pair])),
            new_episode: self.walk.at_episode_start(),
            observations,
            tests: tests.iter().skip(1).take(TESTS_SHOWN).map(|test| self.prediction_of(test)).collect(),
            own_tests: own_tests.len().saturating_sub(1),
        })
    }

    fn check(&self, action: u16) -> Result<()> {
        question::check(self.walk.source.labels().alphabet(), &[Pair { action, observation: 0 }])
    }

    fn take(&mut self, action: Option<u16>) -> Step {
        let step = self.walk.step(action);
        if let Some((model, state)) = &mut self.learned {
            model.update(state, step.pair);
            self.walk.prepare(model, state);
        }
        if self.remembered.len() == REMEMBERED_STEPS {
            self.remembered.pop_front();
        }
        self.remembered.push_back(step);
        step
    }

    fn prediction_of(&self, test: &[Pair]) -> Prediction {
        Prediction {
            words: self.walk.source.labels().words(test),
            learned: self.learned.as_ref().map(|(model, state)| model.probability(state, test)),
            truth: self
                .walk
                .belief()
                .map(|(exact, belief)| exact.probability(belief, &self.walk.effects(test))),
        }
    }

    fn observations_after(&mut self, action: u16) -> Vec<Prediction> {
        let truth = self.walk.truth(action);
        let symbols = &self.walk.source.labels().observations;
        let learned = self.learned.as_ref().map(|(model, state)| {
            let mut prediction = vec![0.0; symbols.len()];
            model.predict(state, action, &mut prediction);
            prediction
        });
        let chances = |index: usize| [&learned, &truth].map(|list| list.as_ref().map(|list| list[index]));
        let weight = |&index: &usize| chances(index).into_iter().flatten().sum::<f64>();
        let mut shown: Vec<usize> = (0..symbols.len()).collect();
        if shown.len() > OBSERVATIONS_SHOWN {
            sort_by(&mut shown, |left, right| weight(right).total_cmp(&weight(left)));
            shown.truncate(OBSERVATIONS_SHOWN);
        }
        let prediction_of = |index: usize| {
            let [learned, truth] = chances(index);
            Prediction { words: symbols[index].phrase.clone(), learned, truth }
        };
        shown.into_iter().map(prediction_of).collect()
    }
}
