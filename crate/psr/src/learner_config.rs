use crate::external::{ExternalMethod, Program};
use crate::link::PLAN_PREFIX;
use crate::missing_steps::{GapCutter, WithoutMissing, uniform_model};
use crate::{Error, Result};
use dyn_clone::DynClone;
use psr_core::learner::methods::*;
use psr_core::learner::{
    BatchLearner, LearnError, Learner, Method, Needs, OnlineLearner, Problem, Progress, Start, Task, Training,
};
use psr_core::model::Model;
use psr_core::settings::{Setting, Settings};
use psr_core::steps::Step;
use psr_formats::link::{FILE_PREFIX, Pairs};
use std::fmt;
use std::sync::Arc;

const MAX_TAG_LENGTH: usize = 20;

/// A [`Method`] of any type, or a [`Program`].
pub(crate) trait AnyMethod: Settings + DynClone + Send + Sync {
    fn needs(&self, problem: Problem) -> Result<Needs, LearnError>;

    fn set_key(&mut self, prefix: &str, key: &str, text: &str) -> Result<()> {
        Ok(self.set(prefix, key, text)?)
    }

    fn is_online(&self) -> bool {
        false
    }

    fn start_online(&self, _task: Task) -> Option<Box<dyn OnlineLearner>> {
        None
    }

    fn start_batch(&self, _task: Task, _training: Arc<Training>) -> Option<Box<dyn BatchLearner>> {
        None
    }

    fn program(&self) -> Option<&dyn Program> {
        None
    }
}
dyn_clone::clone_trait_object!(AnyMethod);

impl<Own: Method> AnyMethod for Own {
    fn is_online(&self) -> bool {
        matches!(Own::START, Start::Online(_))
    }

    fn needs(&self, problem: Problem) -> Result<Needs, LearnError> {
        self.check(problem)
    }

    fn start_online(&self, task: Task) -> Option<Box<dyn OnlineLearner>> {
        let Start::Online(start) = Own::START else { return None };
        let learner = start(self, task);
        Some(if Own::TAKES_MISSING {
            learner
        } else {
            Box::new(WithoutMissing(learner, GapCutter::default()))
        })
    }

    fn start_batch(&self, task: Task, training: Arc<Training>) -> Option<Box<dyn BatchLearner>> {
        let is_missing = |step: &Step| step.pair.is_missing();
        let must_cut = !Own::TAKES_MISSING && training.steps.iter().any(is_missing);
        let training = if must_cut {
            Arc::new(Training::new(GapCutter::default().cut(&training.steps)))
        } else {
            training
        };
        match Own::START {
            Start::Online(_) => None,
            _ if training.steps.iter().all(is_missing) => {
                Some(Box::new(Fitted(Ok(uniform_model(task.alphabet)))))
            }
            Start::Batch(start) => Some(start(self, task, training)),
            Start::Direct(fit) => Some(Box::new(Fitted(fit(self, task, &training.steps)))),
        }
    }
}

/// The outcome of a [`Start::Direct`], as a learner with no work left.
struct Fitted(Result<Model, LearnError>);

impl Learner for Fitted {
    fn model(&self) -> Option<Model> {
        self.0.clone().ok()
    }
}

impl BatchLearner for Fitted {
    fn work(&mut self) -> Result<Progress, LearnError> {
        self.0.as_ref().map(|_| Progress::Finished).map_err(LearnError::clone)
    }
}

/// A learner with its settings, under a label such as `cg`, or `cg~b` for a second one of the kind. Any
/// [`Method`] converts into one. The default is `auto`.
#[derive(Clone)]
pub struct LearnerConfig {
    label: String,
    name: &'static str,
    title: &'static str,
    about: &'static str,
    pub(crate) method: Box<dyn AnyMethod>,
}

impl<Own: Method> From<Own> for LearnerConfig {
    fn from(method: Own) -> Self {
        Self::new(Own::NAME, Own::TITLE, Own::ABOUT, Box::new(method))
    }
}

impl Default for LearnerConfig {
    fn default() -> Self {
        Auto::default().into()
    }
}

impl fmt::Debug for LearnerConfig {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple(&self.label).field(&self.pairs()).finish()
    }
}

impl LearnerConfig {
    pub(crate) fn new(
        name: &'static str,
        title: &'static str,
        about: &'static str,
        method: Box<dyn AnyMethod>,
    ) -> Self {
        Self { label: name.into(), name, title, about, method }
    }

    /// A learner that is written in another language.
    pub fn external(name: &'static str, program: impl Program + 'static) -> Self {
        Self::new(name, name, "", Box::new(ExternalMethod(Arc::new(program))))
    }

    /// Whether it is written in another language. Its model then cannot be saved or planned in.
    pub fn is_external(&self) -> bool {
        self.method.program().is_some()
    }

    /// Every built-in learner with its defaults, in the order in which they are offered.
    pub fn builtins() -> Vec<Self> {
        vec![
            Cg::default().into(),
            Auto::default().into(),
            Blend::default().into(),
            Stream::default().into(),
            CgPlus::default().into(),
            Mcts::default().into(),
            MctsPlus::default().into(),
            Tpsr::default().into(),
            Cpsr::default().into(),
            SuffixHistory::default().into(),
            Iterative::default().into(),
            Em::default().into(),
            Markov::default().into(),
            Recurrent::default().into(),
            Myopic::default().into(),
        ]
    }

    /// A learner under the label `NAME~TAG`, so that an experiment can have several of one kind.
    pub fn tagged(learner: impl Into<Self>, tag: &str) -> Self {
        let learner = learner.into();
        Self { label: format!("{}~{tag}", learner.name), ..learner }
    }

    /// What links and the results table call it.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The label without its tag.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What charts call it, with its tag.
    pub fn title(&self) -> String {
        format!("{}{}", self.title, self.label[self.name.len()..].replacen('~', " ", 1))
    }

    /// A sentence or two for a newcomer.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Whether it learns as the steps come in.
    pub fn is_online(&self) -> bool {
        self.method.is_online()
    }

    /// Each setting's declaration, with its value as a link spells it.
    pub fn entries(&self) -> Vec<(Setting, String)> {
        self.method.entries()
    }

    /// Sets a value from its text. The key has no label before it: `window`, and not `cg.window`.
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        self.method.set_key(&format!("{}.", self.label), key, text)
    }

    pub(crate) fn pairs(&self) -> Pairs {
        self.method.pairs(&format!("{}.", self.label))
    }

    /// Refuses a label that a link could not carry, and any setting that is out of range.
    pub(crate) fn validate(&mut self) -> Result<()> {
        let is_plain = |word: &str| {
            !word.is_empty()
                && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
        };
        if !is_plain(self.name) || [PLAN_PREFIX, FILE_PREFIX].contains(&&*format!("{}.", self.name)) {
            return Err(Error::BadLearnerName(self.name));
        }
        if self.label.split_once('~').is_some_and(|(_, tag)| !is_plain(tag) || tag.len() > MAX_TAG_LENGTH) {
            return Err(Error::BadTag { label: self.label.clone(), name: self.name, limit: MAX_TAG_LENGTH });
        }
        Ok(self.method.validate(&format!("{}.", self.label))?)
    }
}
