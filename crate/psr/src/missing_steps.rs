//! What the library does about missing observations on a learner's behalf.

use psr_core::domain::Alphabet;
use psr_core::learner::figure::Diagram;
use psr_core::learner::{Discovery, Learner, OnlineLearner, TestNamer};
use psr_core::model::{Guard, Linear, Model};
use psr_core::steps::Step;

/// Leaves out missing steps, and starts an episode after each run of them.
#[derive(Default)]
pub struct GapCutter {
    after_gap: bool,
}

impl GapCutter {
    pub fn cut(&mut self, steps: &[Step]) -> Vec<Step> {
        let kept = |step: &Step| {
            let after_gap = std::mem::replace(&mut self.after_gap, step.pair.is_missing());
            (!self.after_gap).then_some(Step { starts_episode: step.starts_episode || after_gap, ..*step })
        };
        steps.iter().filter_map(kept).collect()
    }
}

/// An online learner that does not take missing steps.
pub struct WithoutMissing(pub Box<dyn OnlineLearner>, pub GapCutter);

impl OnlineLearner for WithoutMissing {
    fn observe(&mut self, steps: &[Step]) {
        let steps = self.1.cut(steps);
        if !steps.is_empty() {
            self.0.observe(&steps);
        }
    }

    fn predict(&self, action: u16, starts_episode: bool, prediction: &mut [f64]) {
        self.0.predict(action, starts_episode || self.1.after_gap, prediction);
    }
}

impl Learner for WithoutMissing {
    fn model(&self) -> Option<Model> {
        self.0.model()
    }

    fn snapshot(&self, name_of: TestNamer) -> Vec<Diagram> {
        self.0.snapshot(name_of)
    }

    fn discoveries(&self) -> &[Discovery] {
        self.0.discoveries()
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes()
    }
}

/// The model of steps that are all missing. It has no operators, so its guard makes each observation equally likely.
pub fn uniform_model(alphabet: Alphabet) -> Model {
    Model::linear(Linear::new(alphabet, vec![1.0], vec![1.0], Vec::new()), Guard::default())
}
