use super::{Job, RunSettings, Trial};
use crate::diagnosis::Reference;
use crate::{Dataset, Origin, Source};
use psr_core::learner::Training;
use psr_core::numeric::{Purpose, Rng};
use psr_core::score::{GroundTruthRun, ObservationProbability, TestRun};
use psr_core::steps::{Conditions, Policy, Sampler, Step};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Starts trials, and lets each reuse the data of the one before where that is the same.
#[derive(Default)]
pub struct DataCache {
    latest: Option<Arc<TrialData>>,
}

impl DataCache {
    /// Begins a job.
    pub fn start(&mut self, mut job: Job) -> Trial {
        let data = self
            .latest
            .take()
            .filter(|data| data.serves(&job))
            .unwrap_or_else(|| Arc::new(TrialData::new(&job)));
        self.latest = Some(data.clone());
        job.source = data.source.clone();
        Trial::new(job, data)
    }
}

/// The training and test runs of a trial. They do not depend on the learner, and are made when first needed.
pub(crate) struct TrialData {
    /// The job's own.
    given: Source,
    /// A log has its held-out part at the end here.
    source: Source,
    run: RunSettings,
    trial: u32,
    /// In the world as it starts, and as it is after a change.
    test_runs: [OnceLock<TestRun>; 2],
    /// The same for a diagnosis.
    references: [OnceLock<Reference>; 2],
    trainings: Mutex<Vec<Arc<Training>>>,
}

impl TrialData {
    pub fn new(job: &Job) -> Self {
        Self {
            given: job.source.clone(),
            source: job
                .source
                .dataset()
                .map_or_else(|| job.source.clone(), |data| data.arranged(&job.run).into()),
            run: job.run,
            trial: job.trial,
            test_runs: Default::default(),
            references: Default::default(),
            trainings: Mutex::default(),
        }
    }

    fn serves(&self, job: &Job) -> bool {
        self.given.is(&job.source)
            && (self.run.conditions(), self.run.holdout, self.run.seed, self.trial)
                == (job.run.conditions(), job.run.holdout, job.run.seed, job.trial)
    }

    /// A run of a simulated source, with the truth about it.
    pub fn ground_truth_run(&self, conditions: Conditions, purpose: Purpose) -> Option<GroundTruthRun> {
        let Origin::Simulated { domain, exact } = self.source.origin() else { return None };
        let sampler = Sampler::new(domain, conditions, Rng::new(self.run.seed, self.trial, purpose));
        Some(GroundTruthRun::new(
            domain.clone(),
            exact.clone(),
            sampler,
            Rng::new(self.run.seed, self.trial, Purpose::Rollouts),
        ))
    }

    /// The conditions of a run with uniform actions, in the world as it is after so many training steps.
    pub fn test_conditions(&self, steps: usize) -> Conditions {
        let changed = steps > 0 && self.run.conditions().has_changed(steps - 1);
        Conditions { policy: Policy::Uniform, change_at: changed.then_some(0), ..self.run.conditions() }
    }

    /// The run on which to score a model that has learned from so many steps of a simulated world.
    pub fn test_run(&self, steps: usize) -> &TestRun {
        let conditions = self.test_conditions(steps);
        self.test_runs[usize::from(conditions.change_at.is_some())].get_or_init(|| {
            TestRun::simulate(self.ground_truth_run(conditions, Purpose::Test).expect("it is simulated"))
        })
    }

    /// The truth about that run, in a world with tables.
    pub fn reference(&self, steps: usize) -> &Reference {
        let conditions = self.test_conditions(steps);
        self.references[usize::from(conditions.change_at.is_some())].get_or_init(|| {
            let Origin::Simulated { exact: Some(exact), .. } = self.source.origin() else {
                unreachable!("the world has tables")
            };
            let run = |purpose| self.ground_truth_run(conditions, purpose).expect("it is simulated");
            let length = self.test_run(steps).steps().len();
            Reference::new(run(Purpose::Test), length, run(Purpose::Acting), exact.clone(), conditions)
        })
    }

    /// The first steps of the training run, for batch learners.
    pub fn training(&self, length: usize) -> Arc<Training> {
        let mut trainings = self.trainings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(training) = trainings.iter().find(|training| training.steps.len() == length) {
            return training.clone();
        }
        let steps = match self.source.dataset() {
            Some(data) => data.steps()[..length].to_vec(),
            None => {
                let run = RunSettings { steps: length, ..self.run };
                self.source.simulate(&run, self.trial).expect("it is simulated").collect()
            }
        };
        // Checkpoints together hold under three times the last one's steps; a sweep over steps could hold far more.
        if trainings.iter().map(|training| training.steps.len()).sum::<usize>() > 3 * length {
            trainings.retain(|training| training.steps.len() > length);
        }
        let training = Arc::new(Training::new(steps));
        trainings.push(training.clone());
        training
    }

    /// The training run step by step, for online learners.
    pub(super) fn feed(&self) -> StepFeed {
        match (self.ground_truth_run(self.run.conditions(), Purpose::Training), self.source.dataset()) {
            (Some(run), _) => StepFeed::Simulated(Box::new(run)),
            (None, data) => StepFeed::Recorded { data: data.expect("it is a log").clone(), position: 0 },
        }
    }
}

pub(super) enum StepFeed {
    Simulated(Box<GroundTruthRun>),
    Recorded { data: Dataset, position: usize },
}

impl StepFeed {
    /// The next step. Where the truth about it is asked for and there is one, it is added to the list.
    #[inline]
    pub fn next(&mut self, truth: Option<&mut Vec<ObservationProbability>>) -> Step {
        match self {
            Self::Simulated(run) => {
                let action = run.choose();
                if let Some(truth) = truth {
                    truth.extend(run.truth(action));
                }
                run.act_lazily(action)
            }
            Self::Recorded { data, position } => {
                *position += 1;
                data.steps()[*position - 1]
            }
        }
    }
}
