use super::data::{StepFeed, TrialData};
use super::{CoreTest, Job, Report};
use crate::external::{Fault, FittedProgram};
use crate::{Error, Panel, Result, Row, diagnosis};
use psr_core::domain::{Pair, Test};
use psr_core::learner::{BatchLearner, LearnError, Learner, OnlineLearner, Progress};
use psr_core::model::Model;
use psr_core::numeric::grouped;
use psr_core::numeric::vector::is_distribution;
use psr_core::score::{KnownLabels, LabelLoss, OfflineError, OnlineError, Vocabulary};
use psr_core::score::{held_out_steps, score_held_out, score_held_out_predictions};
use psr_core::steps::{Log, Step};
use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;

/// An online learner's slices grow until they take about this long, or hold this many steps.
const SLICE: Duration = Duration::from_millis(2);
const MAX_SLICE_STEPS: usize = 4096;

/// The clock measures work and ends slices, and never changes a result.
fn timed<Output>(seconds: &mut f64, work: impl FnOnce() -> Output) -> Output {
    let started = Instant::now();
    let output = work();
    *seconds += started.elapsed().as_secs_f64();
    output
}

/// A model's errors, and on a log the parts of its loss.
type Errors = (OfflineError, Option<LabelLoss>);

fn errors_on_log(loss: LabelLoss) -> Errors {
    (OfflineError { bits: loss.bits_per_step(), ..OfflineError::default() }, Some(loss))
}

enum Fitting {
    Online {
        learner: Box<dyn OnlineLearner>,
        feed: StepFeed,
        error: OnlineError,
    },
    /// A new learner is made for each checkpoint. `done` is its share of work done, or `None` once it is scored.
    Batch {
        learner: Option<Box<dyn BatchLearner>>,
        done: Option<f64>,
    },
    /// Also fitted afresh for each checkpoint, in one call. `fitted` has yet to be scored.
    External {
        fitted: Option<FittedProgram>,
        note: Option<String>,
    },
}

/// A job under way. It can be paused between any two calls.
pub struct Trial {
    job: Job,
    data: Arc<TrialData>,
    fitting: Fitting,
    checkpoints: Vec<usize>,
    /// The steps at which something is still to be measured.
    stops: VecDeque<usize>,
    steps_given: usize,
    /// On a log, the observations of the steps given.
    vocabulary: Option<Vocabulary>,
    slice_steps: usize,
    learn_seconds: f64,
    scoring_seconds: f64,
    scored: bool,
    checkpoint_model: Option<Model>,
    /// That model's loss on the held-out part of a log.
    checkpoint_loss: Option<LabelLoss>,
    checkpoint_steps: Option<usize>,
    /// What an external learner then predicted on the test run, if that can be diagnosed. To ask it again could
    /// give other answers, and could take as long as the scoring did.
    external_predictions: Vec<f64>,
    rows: Vec<Row>,
    interim_rows: Vec<Row>,
}

impl fmt::Debug for Trial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Trial({}, after {} steps)", self.job.combination(), self.steps_given)
    }
}

impl Trial {
    pub(super) fn new(job: Job, data: Arc<TrialData>) -> Self {
        let fitting = match job.online_learner() {
            Some(learner) => Fitting::Online { learner, feed: data.feed(), error: OnlineError::default() },
            None if job.learner.is_external() => Fitting::External { fitted: None, note: None },
            None => Fitting::Batch { learner: None, done: None },
        };
        let checkpoints = job.run.checkpoint_steps();
        Self {
            stops: checkpoints.clone().into(),
            checkpoints,
            vocabulary: job.source.log().map(Vocabulary::new),
            job,
            data,
            fitting,
            steps_given: 0,
            slice_steps: 16,
            learn_seconds: 0.0,
            scoring_seconds: 0.0,
            scored: true,
            checkpoint_model: None,
            checkpoint_loss: None,
            checkpoint_steps: None,
            external_predictions: Vec::new(),
            rows: Vec::new(),
            interim_rows: Vec::new(),
        }
    }

    /// Also reports online error between the checkpoints. Call it before any work.
    pub fn with_interim_rows(mut self) -> Self {
        if matches!(self.fitting, Fitting::Online { .. }) {
            self.stops = self.job.run.chart_points().into();
        }
        self
    }

    /// Leaves out the test run, for a caller that wants only the models.
    pub(crate) fn unscored(self) -> Self {
        Self { scored: false, ..self }
    }

    /// Makes only the last model, and does not score it.
    pub(crate) fn for_fit(job: Job) -> Self {
        let last = job.run.steps;
        Self { checkpoints: vec![last], stops: [last].into(), ..job.start().unscored() }
    }

    /// What it is doing.
    pub fn job(&self) -> &Job {
        &self.job
    }

    pub(crate) fn data(&self) -> &TrialData {
        &self.data
    }

    /// The steps that the learner has been given.
    pub fn steps_given(&self) -> usize {
        self.steps_given
    }

    /// Whether it has reached its last checkpoint.
    pub fn is_finished(&self) -> bool {
        self.stops.is_empty()
    }

    /// Works for about this long, or to the end.
    pub fn advance(&mut self, duration: Duration) -> Result<()> {
        let began = Instant::now();
        while !self.is_finished() {
            let started = Instant::now();
            self.work(self.slice_steps)?;
            let now = Instant::now();
            let slice_steps = if now - started < SLICE { self.slice_steps * 2 } else { self.slice_steps / 2 };
            self.slice_steps = slice_steps.clamp(1, MAX_SLICE_STEPS);
            if now - began >= duration {
                break;
            }
        }
        Ok(())
    }

    /// Advances by one step of data, one simulation or one iteration.
    pub fn step(&mut self) -> Result<()> {
        self.work(1)
    }

    /// Does whatever work is left, and reports.
    pub fn finish(&mut self) -> Result<Report> {
        self.advance(Duration::MAX).map(|()| self.report())
    }

    fn failure(&self, cause: LearnError) -> Error {
        Error::LearnerFailed {
            learner: self.job.learner.label().into(),
            domain: self.job.source.name().into(),
            cause,
        }
    }

    fn fault(&self, fault: Fault) -> Error {
        Error::ProgramFailed {
            learner: self.job.learner.label().into(),
            domain: self.job.source.name().into(),
            fault,
        }
    }

    fn work(&mut self, most_steps: usize) -> Result<()> {
        let Some(&stop) = self.stops.front() else { return Ok(()) };
        let (job, seconds) = (&self.job, &mut self.learn_seconds);
        let mut recorded = job.source.log().zip(self.vocabulary.as_mut());
        let arrived = match &mut self.fitting {
            Fitting::Online { learner, feed, error } => {
                let unscored = (stop - self.steps_given).saturating_sub(OnlineError::STEPS);
                let count = most_steps.min(if unscored > 0 { unscored } else { stop - self.steps_given });
                if unscored > 0 {
                    let steps: Vec<Step> = (0..count).map(|_| feed.next(None)).collect();
                    timed(seconds, || learner.observe(&steps));
                } else {
                    let (mut prediction, mut truth) =
                        (vec![0.0; job.source.labels().observations.len()], Vec::new());
                    for given in self.steps_given..self.steps_given + count {
                        truth.clear();
                        let step = feed.next(Some(&mut truth));
                        learner.predict(step.pair.action, step.starts_episode, &mut prediction);
                        if !is_distribution(prediction.iter().copied()) {
                            return Err(self.failure(LearnError::NoDistribution));
                        }
                        let observation = step.pair.observation;
                        if let Some((log, vocabulary)) = &mut recorded {
                            vocabulary.read_to(log, given);
                            if !step.pair.is_missing() {
                                let cost =
                                    vocabulary.known().cost(&prediction, observation, log.label_of(&step));
                                error.add(None, cost);
                            }
                        } else {
                            error.add_simulated(&mut prediction, observation, &truth);
                        }
                        timed(seconds, || learner.observe(&[step]));
                    }
                }
                self.steps_given += count;
                self.steps_given == stop
            }
            Fitting::Batch { learner: Some(learner), done: Some(done) } => {
                match timed(seconds, || learner.work()) {
                    Ok(Progress::Working(share)) => *done = share,
                    Ok(Progress::Finished) => return self.measure(),
                    Err(cause) => return Err(self.failure(cause)),
                }
                false
            }
            Fitting::Batch { learner, done } => {
                (*learner, *seconds, self.steps_given) = (None, 0.0, stop);
                let training = self.data.training(stop);
                *learner = timed(seconds, || job.learner.method.start_batch(job.task(), training));
                *done = Some(0.0);
                false
            }
            Fitting::External { .. } if !self.scored => {
                return Err(Error::ExternalModel(job.learner.label().into()));
            }
            Fitting::External { fitted: Some(_), .. } => true,
            Fitting::External { fitted, .. } => {
                (self.checkpoint_model, *seconds, self.steps_given) = (None, 0.0, stop);
                let (program, training) =
                    (job.learner.method.program().expect("it is external"), self.data.training(stop));
                match timed(seconds, || FittedProgram::new(program, job.task(), &training.steps)) {
                    Ok(program) => *fitted = Some(program),
                    Err(fault) => return Err(self.fault(fault)),
                }
                false
            }
        };
        if let Some((log, vocabulary)) = recorded {
            vocabulary.read_to(log, self.steps_given);
        }
        if arrived { self.measure() } else { Ok(()) }
    }

    /// Makes the row for the stop that has been reached.
    fn measure(&mut self) -> Result<()> {
        self.stops.pop_front();
        let mut external = None;
        let (online_mse, online_bits) = match &mut self.fitting {
            Fitting::Online { error, .. } => error.means(),
            Fitting::Batch { done, .. } => {
                *done = None;
                (None, None)
            }
            Fitting::External { fitted, .. } => {
                external = fitted.take();
                (None, None)
            }
        };
        let row = Row {
            domain: self.job.source.name().into(),
            learner: self.job.learner.label().into(),
            sweep_value: self.job.sweep_value.clone(),
            trial: self.job.trial,
            steps: self.steps_given,
            online_mse,
            online_bits,
            ..Row::default()
        };
        if !self.checkpoints.contains(&self.steps_given) {
            self.interim_rows.push(row);
            return Ok(());
        }
        let mut learn_seconds = self.learn_seconds;
        let model = timed(&mut learn_seconds, || {
            external.as_ref().map(FittedProgram::model).or_else(|| self.learner()?.model())
        });
        let model = model.filter(|model| model.alphabet == self.job.source.labels().alphabet());
        let model = model.ok_or_else(|| self.failure(LearnError::NoModel))?;
        model.check_guard().map_err(|why| self.failure(LearnError::Guard(why)))?;
        let started = Instant::now();
        let (error, loss) = match external {
            Some(program) => self.external_errors(&program).map_err(|fault| self.fault(fault))?,
            None if self.scored => self.errors(&model),
            None => Default::default(),
        };
        self.scoring_seconds += started.elapsed().as_secs_f64();
        self.rows.push(Row {
            dimension: model.dimension(),
            offline_mse: error.mse,
            abs_1: error.abs_1,
            abs_4: error.abs_4,
            bits: error.bits,
            core_correct: self.true_rank(&model.core_tests),
            last_core_step: self
                .learner()
                .and_then(|learner| learner.discoveries().last())
                .map(|found| found.step),
            learn_seconds: Some(learn_seconds),
            ..row
        });
        (self.checkpoint_model, self.checkpoint_loss) = (Some(model), loss);
        self.checkpoint_steps = Some(self.steps_given);
        Ok(())
    }

    /// How many of the tests are independent in the world as it is now.
    fn true_rank(&self, tests: &[Test]) -> Option<usize> {
        let tables = self.job.source.tables().filter(|_| !tests.is_empty())?;
        let world = self.data.test_conditions(self.steps_given);
        let effect =
            |pair: &Pair| Pair { action: world.effect(pair.action, tables.alphabet().actions, 0), ..*pair };
        Some(
            tables
                .rank_of(&tests.iter().map(|test| test.iter().map(effect).collect()).collect::<Vec<Test>>()),
        )
    }

    /// The steps that a model is now scored on, after 100 that are not scored. `None` on a log.
    pub fn test_steps(&self) -> Option<&[Step]> {
        self.job.source.domain().map(|_| self.data.test_run(self.steps_given).steps())
    }

    /// A model's errors on this trial's test run, or on the held-out part of its log. It must have the
    /// actions and observations of the trial's source.
    pub fn score(&self, model: &Model) -> OfflineError {
        self.errors(model).0
    }

    fn errors(&self, model: &Model) -> Errors {
        let Some((log, known)) = self.recorded() else {
            return (self.data.test_run(self.steps_given).score(model), None);
        };
        errors_on_log(score_held_out(log, known, model))
    }

    fn external_errors(&mut self, program: &FittedProgram) -> Result<Errors, Fault> {
        let (errors, remark) = match self.recorded() {
            Some((log, known)) => program.score(held_out_steps(log), |predictions| {
                errors_on_log(score_held_out_predictions(log, known, predictions))
            })?,
            None => {
                let run = self.data.test_run(self.steps_given);
                let (is_kept, mut kept) = (diagnosis::check(&self.job.source).is_ok(), Vec::new());
                let scored = program.score(run.steps(), |predictions| {
                    let mut predictions =
                        predictions.inspect(|row| kept.extend(row.iter().filter(|_| is_kept)));
                    (run.score_predictions(&mut predictions), None)
                })?;
                self.external_predictions = kept;
                scored
            }
        };
        self.fitting = Fitting::External { fitted: None, note: remark };
        Ok(errors)
    }

    pub(crate) fn recorded(&self) -> Option<(&Log, &KnownLabels)> {
        self.job.source.log().zip(self.vocabulary.as_ref().map(Vocabulary::known))
    }

    /// `None` for a batch learner that has yet to begin, and for an external one.
    pub fn learner(&self) -> Option<&dyn Learner> {
        match &self.fitting {
            Fitting::Online { learner, .. } => Some(&**learner),
            Fitting::Batch { learner, .. } => learner.as_deref().map(|learner| learner as &dyn Learner),
            Fitting::External { .. } => None,
        }
    }

    /// The model of the latest checkpoint.
    pub fn checkpoint_model(&self) -> Option<&Model> {
        self.checkpoint_model.as_ref()
    }

    /// How many steps it learned from.
    pub fn checkpoint_steps(&self) -> Option<usize> {
        self.checkpoint_steps
    }

    pub(crate) fn external_predictions(&self) -> &[f64] {
        &self.external_predictions
    }

    /// The learner's model as it stands, or else that of the latest checkpoint.
    pub fn model(&self) -> Option<Model> {
        let current = self.learner().filter(|_| !self.is_finished()).and_then(Learner::model);
        current.or_else(|| self.checkpoint_model.clone())
    }

    /// The learner's insides. Looking changes no result.
    pub fn snapshot(&self) -> Vec<Panel> {
        let words = |test: &[Pair]| self.job.source.labels().words(test);
        self.learner().into_iter().flat_map(|learner| learner.snapshot(&words)).map(Panel::from).collect()
    }

    /// Hands over the rows measured since the last report.
    pub fn report(&mut self) -> Report {
        let mut notes = self.learner().map(Learner::notes).unwrap_or_default();
        if let Fitting::External { note: Some(note), .. } = &self.fitting {
            notes.push(note.clone());
        }
        notes.extend(self.checkpoint_loss.filter(|_| self.is_finished()).and_then(|loss| loss.note()));
        notes.extend(self.job.is_cut_short.then(|| {
            format!(
                "The log has only {} steps to train on, so this run has no more.",
                grouped(self.job.run.steps)
            )
        }));
        Report {
            rows: std::mem::take(&mut self.rows),
            interim_rows: std::mem::take(&mut self.interim_rows),
            steps: self.steps_given,
            progress: self.progress(),
            finished: self.is_finished(),
            scoring_seconds: std::mem::take(&mut self.scoring_seconds),
            core_tests: self.core_tests(),
            notes,
        }
    }

    /// The work of a refit is taken to grow in step with its data.
    fn progress(&self) -> f64 {
        let done = match self.fitting {
            Fitting::Online { .. } => return self.steps_given as f64 / self.job.run.steps as f64,
            Fitting::Batch { done, .. } => done,
            Fitting::External { .. } => None,
        };
        let left = self.stops.iter().sum::<usize>() as f64 - done.unwrap_or(0.0) * self.steps_given as f64;
        1.0 - left / self.checkpoints.iter().sum::<usize>() as f64
    }

    fn core_tests(&self) -> Vec<CoreTest> {
        let in_words = |test: &Test, step| CoreTest { words: self.job.source.labels().words(test), step };
        match self.learner().map(Learner::discoveries).unwrap_or_default() {
            [] => self
                .checkpoint_model
                .iter()
                .flat_map(|model| model.core_tests.iter().skip(1))
                .map(|test| in_words(test, None))
                .collect(),
            discoveries => discoveries.iter().map(|found| in_words(&found.test, Some(found.step))).collect(),
        }
    }
}
