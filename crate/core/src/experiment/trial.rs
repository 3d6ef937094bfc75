use super::data::Feed;
use super::{CoreTest, Job, Report, Row, TrialData};
use crate::domain::{Pair, Test};
use crate::learner::panel::Panel;
use crate::learner::{BatchLearner, Learner, OnlineLearner, Progress, Start};
use crate::model::{ActionUse, Model};
use crate::refusal;
use crate::score::{KnownLabels, LabelLoss, OfflineError, OnlineError, Vocabulary, score_held_out};
use crate::settings::Refusal;
use crate::stream::{Log, Step};
use alloc::{boxed::Box, collections::VecDeque, rc::Rc, vec, vec::Vec};

/// Seconds since some fixed moment. It measures work and ends slices, and never changes a result.
pub type Clock<'clock> = &'clock dyn Fn() -> f64;

/// An online learner's slices grow until they take about this long, or hold this many steps.
const SLICE_SECONDS: f64 = 0.002;
const MAX_SLICE_STEPS: usize = 4096;

fn timed<Output>(clock: Clock, seconds: &mut f64, work: impl FnOnce() -> Output) -> Output {
    let started = clock();
    let output = work();
    *seconds += clock() - started;
    output
}

enum Fitting {
    Online {
        learner: Box<dyn OnlineLearner>,
        feed: Feed,
        error: OnlineError,
    },
    /// A new learner is made for each checkpoint. `done` is its share of work done, or `None` once it is scored.
    Batch {
        learner: Option<Box<dyn BatchLearner>>,
        done: Option<f64>,
    },
}

/// A job under way. It can be paused between any two calls.
pub struct Trial {
    job: Job,
    data: Rc<TrialData>,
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
    rows: Vec<Row>,
    glimpses: Vec<Row>,
}

impl Trial {
    pub(super) fn new(job: Job, data: Rc<TrialData>) -> Self {
        let fitting = match job.entrant.method.start {
            Start::Online(start) => Fitting::Online {
                learner: start(job.task(), &job.entrant.values),
                feed: data.feed(),
                error: OnlineError::default(),
            },
            Start::Batch(_) => Fitting::Batch { learner: None, done: None },
        };
        let checkpoints = job.run.checkpoints();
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
            rows: Vec::new(),
            glimpses: Vec::new(),
        }
    }

    /// Also reports online error between the checkpoints. Call it before any work.
    pub fn with_glimpses(mut self) -> Self {
        if matches!(self.fitting, Fitting::Online { .. }) {
            self.stops = self.job.run.chart_points().into();
        }
        self
    }

    /// Leaves out the test run, for a caller that wants only the models.
    pub fn unscored(self) -> Self {
        Self { scored: false, ..self }
    }

    pub fn job(&self) -> &Job {
        &self.job
    }

    pub fn data(&self) -> &TrialData {
        &self.data
    }

    pub fn steps_given(&self) -> usize {
        self.steps_given
    }

    pub fn is_finished(&self) -> bool {
        self.stops.is_empty()
    }

    /// Works until about so many seconds have passed, or the trial is finished.
    pub fn advance(&mut self, clock: Clock, seconds: f64) -> Result<(), Refusal> {
        let deadline = clock() + seconds;
        while !self.is_finished() {
            let started = clock();
            self.work(clock, self.slice_steps)?;
            let now = clock();
            let slice_steps =
                if now - started < SLICE_SECONDS { self.slice_steps * 2 } else { self.slice_steps / 2 };
            self.slice_steps = slice_steps.clamp(1, MAX_SLICE_STEPS);
            if now >= deadline {
                break;
            }
        }
        Ok(())
    }

    /// Advances by one step of data, one simulation or one iteration.
    pub fn step(&mut self, clock: Clock) -> Result<(), Refusal> {
        self.work(clock, 1)
    }

    fn work(&mut self, clock: Clock, most_steps: usize) -> Result<(), Refusal> {
        let Some(&stop) = self.stops.front() else { return Ok(()) };
        let (job, seconds) = (&self.job, &mut self.learn_seconds);
        let mut recorded = job.source.log().zip(self.vocabulary.as_mut());
        let arrived = match (&mut self.fitting, &job.entrant.method.start) {
            (Fitting::Online { learner, feed, error }, _) => {
                let unscored = (stop - self.steps_given).saturating_sub(OnlineError::STEPS);
                let count = most_steps.min(if unscored > 0 { unscored } else { stop - self.steps_given });
                if unscored > 0 {
                    let steps: Vec<Step> = (0..count).map(|_| feed.next(None)).collect();
                    timed(clock, seconds, || learner.observe(&steps));
                } else {
                    let (mut prediction, mut truth) =
                        (vec![0.0; job.source.labels().observations.len()], Vec::new());
                    for given in self.steps_given..self.steps_given + count {
                        truth.clear();
                        let step = feed.next(Some(&mut truth));
                        learner.predict(step.pair.action, step.starts_episode, &mut prediction);
                        let observation = step.pair.observation;
                        if let Some((log, vocabulary)) = &mut recorded {
                            vocabulary.read_to(log, given);
                            error.add(
                                None,
                                vocabulary.known().cost(&prediction, observation, log.label_of(&step)),
                            );
                        } else {
                            error.add_simulated(&mut prediction, observation, &truth);
                        }
                        timed(clock, seconds, || learner.observe(&[step]));
                    }
                }
                self.steps_given += count;
                self.steps_given == stop
            }
            (Fitting::Batch { learner: Some(learner), done: Some(done) }, _) => {
                let progress = timed(clock, seconds, || learner.work());
                let failed = |why| refusal!("{} failed on {}: {why}", job.entrant.label, job.source.name);
                match progress.map_err(failed)? {
                    Progress::Working(share) => *done = share,
                    Progress::Finished => return self.measure(clock),
                }
                false
            }
            (Fitting::Batch { learner, done }, Start::Batch(start)) => {
                (*learner, *seconds, self.steps_given) = (None, 0.0, stop);
                let training = self.data.training(stop);
                *learner = Some(timed(clock, seconds, || start(job.task(), &job.entrant.values, training)));
                *done = Some(0.0);
                false
            }
            (Fitting::Batch { .. }, Start::Online(_)) => {
                unreachable!("the method decides the kind of fitting")
            }
        };
        if let Some((log, vocabulary)) = recorded {
            vocabulary.read_to(log, self.steps_given);
        }
        if arrived { self.measure(clock) } else { Ok(()) }
    }

    /// Makes the row for the stop that has been reached.
    fn measure(&mut self, clock: Clock) -> Result<(), Refusal> {
        self.stops.pop_front();
        let (online_mse, online_bits) = match &mut self.fitting {
            Fitting::Online { error, .. } => error.means(),
            Fitting::Batch { done, .. } => {
                *done = None;
                (None, None)
            }
        };
        let row = Row {
            domain: self.job.source.name.clone(),
            learner: self.job.entrant.label.clone(),
            sweep_value: self.job.sweep_value.clone(),
            trial: self.job.trial,
            steps: self.steps_given,
            online_mse,
            online_bits,
            ..Row::default()
        };
        if !self.checkpoints.contains(&self.steps_given) {
            self.glimpses.push(row);
            return Ok(());
        }
        let mut learn_seconds = self.learn_seconds;
        let model = timed(clock, &mut learn_seconds, || self.learner()?.model());
        let model = model.ok_or_else(|| refusal!("{} finished without a model.", row.learner))?;
        let started = clock();
        let (error, loss) = if self.scored { self.errors(&model) } else { Default::default() };
        self.scoring_seconds += clock() - started;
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

    /// A model's errors on this trial's test run, or on the held-out part of its log.
    pub fn score(&self, model: &Model) -> OfflineError {
        self.errors(model).0
    }

    fn errors(&self, model: &Model) -> (OfflineError, Option<LabelLoss>) {
        let Some((log, known)) = self.recorded() else {
            return (self.data.test_run(self.steps_given).score(model), None);
        };
        let loss = score_held_out(log, known, model, ActionUse::All, &mut |_| {});
        (OfflineError { bits: loss.bits_per_step(), ..OfflineError::default() }, Some(loss))
    }

    pub(super) fn recorded(&self) -> Option<(&Log, &KnownLabels)> {
        self.job.source.log().zip(self.vocabulary.as_ref().map(Vocabulary::known))
    }

    /// The observations that the learner has been shown so far. In a simulated world, all count as known.
    pub fn known_labels(&self) -> KnownLabels {
        let of_world = || KnownLabels::of_world(self.job.source.labels().observations.len());
        self.recorded().map_or_else(of_world, |(_, known)| known.clone())
    }

    pub fn learner(&self) -> Option<&dyn Learner> {
        match &self.fitting {
            Fitting::Online { learner, .. } => Some(&**learner),
            Fitting::Batch { learner, .. } => learner.as_deref().map(|learner| learner as &dyn Learner),
        }
    }

    /// The model of the latest checkpoint.
    pub fn checkpoint_model(&self) -> Option<&Model> {
        self.checkpoint_model.as_ref()
    }

    /// The learner's model as it stands, or else that of the latest checkpoint.
    pub fn model(&self) -> Option<Model> {
        let current = self.learner().filter(|_| !self.is_finished()).and_then(Learner::model);
        current.or_else(|| self.checkpoint_model.clone())
    }

    pub fn snapshot(&self) -> Vec<Panel> {
        let words = |test: &[Pair]| self.job.source.labels().words(test);
        self.learner().map(|learner| learner.snapshot(&words)).unwrap_or_default()
    }

    /// Hands over the rows measured since the last report.
    pub fn report(&mut self) -> Report {
        let mut notes = self.learner().map(Learner::notes).unwrap_or_default();
        notes.extend(self.checkpoint_loss.filter(|_| self.is_finished()).and_then(|loss| loss.note()));
        Report {
            rows: core::mem::take(&mut self.rows),
            glimpses: core::mem::take(&mut self.glimpses),
            steps: self.steps_given,
            progress: self.progress(),
            finished: self.is_finished(),
            scoring_seconds: core::mem::take(&mut self.scoring_seconds),
            core_tests: self.core_tests(),
            notes,
        }
    }

    /// The work of a refit is taken to grow in step with its data.
    fn progress(&self) -> f64 {
        let Fitting::Batch { done, .. } = self.fitting else {
            return self.steps_given as f64 / self.job.run.steps as f64;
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
