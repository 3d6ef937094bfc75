//! The analysis of a log: whether it has memory, what its states are, and how sure that is.
//!
//! [`analyse`] does it all in one call. An [`Analysis`] also hands out its work as [`Task`]s, for several threads or
//! workers, and says what is known after each.

mod answers;
mod cards;
mod decoding;
mod html;
mod methods;
mod notebook;
mod report;
mod simulation;
mod stories;
mod task;
pub(crate) mod words;

pub use answers::{Answers, ModelLoss, QuestionAnswer};
pub use cards::{Move, Outcome, PredictionRow, StateCard};
pub(crate) use decoding::Decoding;
pub use psr_core::cross_validation::{Candidate, Conclusion, Interval, SizeScore};
pub use simulation::{Simulation, Statistic};
pub use stories::Story;
pub use task::{Task, TaskResult};

use crate::methods::Auto;
use crate::{Dataset, Error, Fit, FittedModel, Job, Result, RunSettings, Surprise};
use psr_core::cross_validation::{Comparison, Folds, Sizes};
use psr_formats::link;
use serde::Serialize;
use std::sync::Arc;
use std::time::Duration;
use task::{Plan, WholeFit};

const SURPRISES: usize = 5;

/// Analyses a log with seed 1, on this thread.
pub fn analyse(data: &Dataset) -> Result<Analysis> {
    let mut analysis = Analysis::new(data, RunSettings::default().seed)?;
    for index in 0..analysis.task_count() {
        let mut task = analysis.start(index)?;
        task.advance(Duration::MAX);
        analysis.add(index, task.finish()?);
    }
    analysis.show(None).and(Ok(analysis))
}

/// An analysis, as far as its tasks are done.
pub struct Analysis {
    data: Dataset,
    /// That of `auto` on the whole log.
    job: Job,
    /// `None` if the log is too short.
    folds: Option<Arc<Folds>>,
    /// By task.
    results: Vec<Option<TaskResult>>,
    /// They are known once the tasks of hidden states are done.
    pub(crate) sizes: Option<Sizes>,
    shown: Option<Shown>,
}

/// The model whose states are shown, with what has been worked out from it.
struct Shown {
    decoding: Decoding,
    surprises: Vec<Surprise>,
}

/// All that is known so far. `psr analyse` prints it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Findings {
    /// How many the log has.
    pub steps: usize,
    /// The same.
    pub episodes: usize,
    /// Their labels.
    pub actions: Vec<String>,
    /// The three questions.
    #[serde(flatten)]
    pub answers: Answers,
    /// There are none until a model is [shown](Analysis::show).
    pub states: Option<StateFindings>,
    /// What was run, with a paragraph on each line.
    pub methods: String,
}

/// The hidden states that are shown.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StateFindings {
    /// How many the model has.
    pub count: usize,
    /// See [`FittedModel::fingerprint`].
    pub fingerprint: String,
    /// How many are shown unless another number is chosen.
    pub suggested: usize,
    /// Why, in a sentence or two.
    pub reason: String,
    /// The sizes that can be shown, the smallest first.
    pub sizes: Vec<SizeScore>,
    /// One for each state, or for each group if they are many.
    pub cards: Vec<StateCard>,
    /// What stands out about them, the largest change first.
    pub stories: Vec<Story>,
    /// How well they come back in the refits, in a sentence.
    pub recovery: String,
    /// The stretches that the model expected least.
    pub surprises: Vec<Surprise>,
    /// The column that names the subjects, if any does.
    pub subject_column: Option<String>,
}

impl Analysis {
    /// No work is done yet. The seed decides the folds, the shuffling and each learner's own choices.
    pub fn new(data: &Dataset, seed: u32) -> Result<Self> {
        let job = Fit::whole_log_job(data, Auto::default(), seed)?;
        let folds = Folds::new(data.labels().alphabet(), data.steps(), seed).map(Arc::new);
        let results = folds.iter().flat_map(|_| Plan::all()).map(|_| None).collect();
        Ok(Self { data: data.clone(), job, folds, results, sizes: None, shown: None })
    }

    /// The log.
    pub fn data(&self) -> &Dataset {
        &self.data
    }

    /// How many tasks there are. A log that is too short has none. Done in their order, they give the first answer soonest.
    pub fn task_count(&self) -> usize {
        self.results.len()
    }

    /// Begins a task, which needs no other.
    pub fn start(&self, index: usize) -> Result<Task> {
        let (folds, plan) = self
            .folds
            .clone()
            .zip(Plan::all().nth(index))
            .ok_or(Error::TooShortToJudge(Folds::LEAST_STEPS))?;
        Ok(Task::new(plan, folds, &self.job))
    }

    /// Whether the result of a task has been added.
    pub fn has(&self, index: usize) -> bool {
        self.results.get(index).is_some_and(Option::is_some)
    }

    /// The results that have been added, each with the index of its task.
    pub fn results(&self) -> impl Iterator<Item = (usize, &TaskResult)> {
        self.results.iter().enumerate().filter_map(|(index, result)| Some((index, result.as_ref()?)))
    }

    /// A link to the same analysis, from its `#` on. The page asks for the log's file.
    pub fn link(&self) -> String {
        let pairs =
            [("domain", self.data.name()), ("seed", &self.job.run.seed.to_string()), ("view", "data")];
        let literal =
            self.data.recording.schema.reading.literal.filter(|&is| is).map(|_| (link::LITERAL_KEY, "1"));
        let states = self.decoding().ok().map(|shown| ("states".into(), shown.state_count().to_string()));
        link::write(
            pairs.into_iter().chain(literal).map(|(key, value)| (key.into(), value.into())).chain(states),
        )
    }

    /// Takes in the result of a task.
    pub fn add(&mut self, index: usize, result: TaskResult) {
        self.results[index] = Some(result);
        let sizes = || {
            let whole: Vec<_> = self.whole_fits()?.iter().map(|fit| (fit.states, &fit.decoded)).collect();
            self.comparison()?.sizes(&whole)
        };
        self.sizes = self.sizes.clone().or_else(sizes);
    }

    /// The results of the tasks that are wanted, once they are all done.
    fn results_of(&self, is_wanted: &dyn Fn(Plan) -> bool) -> Option<Vec<&TaskResult>> {
        let wanted = Plan::all().zip(&self.results).filter(|(plan, _)| is_wanted(*plan));
        wanted
            .map(|(_, result)| result.as_ref())
            .collect::<Option<Vec<_>>>()
            .filter(|results| !results.is_empty())
    }

    fn comparison(&self) -> Option<Comparison<'_>> {
        Comparison::new(&|candidate| {
            let results = self.results_of(&|plan| matches!(plan, Plan::Fold(own, _) if own == candidate))?;
            Some(results.into_iter().map(|result| &result.scores).collect())
        })
    }

    fn whole_fits(&self) -> Option<&[WholeFit]> {
        Some(&self.results_of(&|plan| plan == Plan::Whole)?[0].models)
    }

    /// The limit on states under which `auto` gives the model that is shown. `None` if that is its own choice.
    fn state_limit(&self) -> Option<usize> {
        let count = self.shown.as_ref()?.decoding.state_count();
        (count < self.whole_fits()?[0].states).then_some(count)
    }

    /// Shows the largest model with at most so many states, or else the one that is suggested. It does
    /// nothing until the tasks of hidden states are done.
    pub fn show(&mut self, most_states: Option<usize>) -> Result<()> {
        let Some((sizes, fits)) = self.sizes.as_ref().zip(self.whole_fits()) else { return Ok(()) };
        let most = most_states.unwrap_or(sizes.suggested);
        let fit = fits.iter().find(|fit| fit.states <= most).unwrap_or(&fits[fits.len() - 1]);
        if self.shown.as_ref().is_none_or(|shown| shown.decoding.state_count() != fit.states) {
            let decoding = Decoding::new(FittedModel::from_json(&fit.file)?, &self.data)?;
            let surprises = decoding.model.replay(&self.data)?.surprises(SURPRISES);
            self.shown = Some(Shown { decoding, surprises });
        }
        Ok(())
    }

    fn missing_model(&self) -> Error {
        if self.folds.is_some() {
            Error::NoModelYet("The analysis".into())
        } else {
            Error::TooShortToJudge(Folds::LEAST_STEPS)
        }
    }

    pub(crate) fn decoding(&self) -> Result<&Decoding> {
        self.shown.as_ref().map(|shown| &shown.decoding).ok_or_else(|| self.missing_model())
    }

    /// The model that is shown. `psr fit` gives the same, under the settings that it lists.
    pub fn model(&self) -> Result<&FittedModel> {
        Ok(&self.decoding()?.model)
    }

    /// See [`FittedModel::name_states`]. The names last until another size is shown.
    pub fn name_states(&mut self, names: &[String]) -> Result<()> {
        let missing = self.missing_model();
        self.shown.as_mut().ok_or(missing)?.decoding.name_states(names)
    }

    /// What is known so far.
    pub fn findings(&self) -> Findings {
        let states =
            self.shown.as_ref().zip(self.sizes.as_ref()).map(|(Shown { decoding, surprises }, sizes)| {
                let (mut cards, own) = (
                    decoding.cards(),
                    sizes.scores.iter().find(|size| size.states == decoding.state_count()),
                );
                let recovery = cards::add_recovery(&mut cards, own.map_or(&[], |size| &size.recovery));
                StateFindings {
                    count: decoding.state_count(),
                    fingerprint: decoding.model.fingerprint(),
                    suggested: sizes.suggested,
                    reason: methods::reason_for(sizes, decoding.state_count()),
                    sizes: sizes.scores.iter().rev().cloned().collect(),
                    stories: decoding.stories(&cards),
                    cards,
                    recovery,
                    surprises: surprises.clone(),
                    subject_column: decoding.subjects.as_ref().map(|subjects| subjects.column.clone()),
                }
            });
        let actions = self.data.labels().actions.iter().map(|symbol| symbol.label.clone()).collect();
        let (steps, episodes) = (self.data.steps().len(), self.data.episode_names().len());
        Findings { steps, episodes, actions, answers: self.answers(), states, methods: self.methods() }
    }

    /// One step of the log and its likeliest states, in words. Steps are counted from 0.
    pub fn step_words(&self, place: usize) -> Result<String> {
        Ok(self.decoding()?.step_words(place))
    }
}
