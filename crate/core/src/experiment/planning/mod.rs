//! Learn from random play, plan in what was learned, and measure the plan in the real simulator.

mod agent;

pub use agent::{Agent, Mind};

use super::explore::Scene;
use super::{Clock, Job, Origin, Session, Source, Spread, Trial};
use crate::domain::{Domain, Pair, Signals};
use crate::model::{Automaton, Dynamics, Model};
use crate::numeric::{Purpose, Rng};
use crate::plan::{Goal, Planner, STEPS_FOR_POINTS};
use crate::refusal;
use crate::settings::{Refusal, Setting, Values, grouped};
use crate::stream::{Conditions, Step};
use alloc::{sync::Arc, vec::Vec};
use serde::Serialize;

const MAX_HORIZON: u32 = 1000;
const HORIZON: Setting = Setting::optional("horizon", "Horizon", [1, MAX_HORIZON], "auto").help(
    "The steps over which a return is added up. Auto goes on until the discount leaves a thousandth, or for 50 steps where there is none.",
);
const EPISODES: Setting = Setting::optional("episodes", "Test episodes", [2, 100_000], "auto")
    .help("How many episodes a return is averaged over. Auto goes on until the standard error is under 1% of it, within a limit on work.");

/// Links and flags call these `plan.KEY`.
pub static PLAN_SETTINGS: &[Setting] = &[HORIZON, EPISODES];

const UNDISCOUNTED_HORIZON: usize = 50;
/// Training runs in episodes, so that the model knows where a run starts. This is their length if none is set.
pub const TRAINING_EPISODE_LENGTH: usize = 50;
const MAX_MARKOV_CONTEXTS: usize = 20_000;

/// A measured return. `trials` in its spread counts episodes.
#[derive(Clone, Debug, Serialize)]
pub struct Achievement {
    /// The steps that the model learned from.
    pub steps: usize,
    pub returned: Spread,
}

/// The returns that a learner's lies between.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct References {
    pub random: Spread,
    /// `None` for a domain without tables.
    pub true_model: Option<Spread>,
}

/// The planned agent just after a step.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Performance {
    pub scene: Scene,
    pub action_values: Vec<f64>,
}

/// One trial of learning, with a plan made and measured at each checkpoint.
pub struct Planning {
    trial: Trial,
    domain: Arc<Domain>,
    exact: Option<Arc<Model>>,
    signals: Signals,
    pub discount: f64,
    pub horizon: usize,
    episodes: Option<usize>,
    planner: Option<Planner>,
    /// The agent of the latest checkpoint.
    agent: Option<Agent>,
}

impl Planning {
    pub fn new(job: &Job, settings: &Values) -> Result<Self, Refusal> {
        let name = &job.source.name;
        let original = job.source.domain().ok_or_else(|| {
            refusal!("Cannot plan on {name}: a return is measured by acting, and a log cannot be acted in. A model of a log can still predict its rewards, if they are read as observed.")
        })?;
        let (domain, signals) =
            original.with_rewards_observed().map_err(|why| refusal!("Cannot plan on {name}. {why}"))?;
        let discount = domain.discount.unwrap_or(1.0);
        let fades_in = if discount < 1.0 {
            libm::ceil(libm::log(1e-3) / libm::log(discount)) as usize
        } else {
            UNDISCOUNTED_HORIZON
        };

        let mut run = job.run;
        run.conditions.episode_length.get_or_insert(TRAINING_EPISODE_LENGTH);
        let source = Arc::new(Source::simulated(name, domain));
        let Origin::Simulated { domain, exact } = &source.origin else {
            unreachable!("it was made as a simulation")
        };
        let mut rewarded = Job::new(source.clone(), job.entrant.clone(), run, job.sweep_value.clone())
            .map_err(|why| refusal!("With rewards as part of the observation, {why}"))?;
        rewarded.trial = job.trial;
        Ok(Self {
            trial: Session::default().start(rewarded).unscored(),
            domain: domain.clone(),
            exact: exact.clone(),
            signals,
            discount,
            horizon: settings.optional(&HORIZON).unwrap_or(fades_in.clamp(1, MAX_HORIZON as usize)),
            episodes: settings.optional(&EPISODES),
            planner: None,
            agent: None,
        })
    }

    fn rng(&self, purpose: Purpose) -> Rng {
        Rng::new(self.trial.job().run.seed, self.trial.job().trial, purpose)
    }

    /// A plan is the same at every step, so a horizon of H steps is planned for as a discount of 1 - 1/H.
    fn planner(&self, mut model: Model, steps: &[Step]) -> Result<Planner, Refusal> {
        if let Dynamics::Markov(tree) = &model.dynamics {
            if tree.context_count() > MAX_MARKOV_CONTEXTS {
                let limit = grouped(MAX_MARKOV_CONTEXTS as u64);
                return Err(refusal!(
                    "markov tells more than {limit} histories apart, which is too many to plan in. Lower markov.order."
                ));
            }
            model.dynamics = Dynamics::Linear(Automaton::new(tree, model.alphabet).into_operators());
        }
        let discount = self.discount.min(1.0 - 1.0 / self.horizon as f64);
        let goal = Goal::from_observed_rewards(
            model.as_linear().expect("it has been converted"),
            &self.signals.rewards(),
            discount,
        );
        Ok(Planner::new(model, goal, steps, self.rng(Purpose::Learner)))
    }

    fn agent(&self, conditions: Conditions, mind: Option<Mind>) -> Agent {
        let conditions = Conditions { episode_length: Some(self.horizon), ..conditions };
        Agent::new(self.domain.clone(), conditions, self.rng(Purpose::Acting), mind)
    }

    /// The returns of random play, and of planning in the true model of the same observations and rewards.
    pub fn references(&self) -> Result<References, Refusal> {
        let measure = |mind| self.agent(Conditions::default(), mind).measure(self.discount, self.episodes);
        let plan_in = |exact: &Arc<Model>| {
            let mut wanderer = self.agent(Conditions::default(), None);
            let steps: Vec<Step> = (0..STEPS_FOR_POINTS).map(|_| wanderer.step()).collect();
            let mut planner = self.planner(Model::clone(exact), &steps)?;
            while !planner.is_finished() {
                planner.sweep();
            }
            Ok(measure(Some(Mind::new(planner.into_parts()))))
        };
        Ok(References { random: measure(None), true_model: self.exact.as_ref().map(plan_in).transpose()? })
    }

    pub fn is_finished(&self) -> bool {
        self.trial.is_finished() && self.planner.is_none()
    }

    /// Does one slice of learning, planning or measuring, and gives the return if it has measured one.
    pub fn work(&mut self, clock: Clock) -> Result<Option<Achievement>, Refusal> {
        let steps = self.trial.steps_given();
        match self.planner.take() {
            None => {
                self.trial.advance(clock, 0.0)?;
                if let Some(model) =
                    self.trial.report().rows.last().and_then(|_| self.trial.checkpoint_model())
                {
                    let training = self.trial.data().training(self.trial.steps_given().min(STEPS_FOR_POINTS));
                    self.planner = Some(self.planner(model.clone(), &training.steps)?);
                }
            }
            Some(planner) if planner.is_finished() => {
                let mut agent = self
                    .agent(self.trial.data().test_conditions(steps), Some(Mind::new(planner.into_parts())));
                let returned = agent.measure(self.discount, self.episodes);
                self.agent = Some(agent);
                return Ok(Some(Achievement { steps, returned }));
            }
            Some(mut planner) => {
                planner.sweep();
                self.planner = Some(planner);
            }
        }
        Ok(None)
    }

    /// Lets the latest planned agent take a step, for the page to draw.
    pub fn perform(&mut self) -> Option<Performance> {
        let agent = self.agent.as_mut()?;
        let step = agent.step();
        let plain = Step {
            pair: Pair { observation: self.signals.observation(step.pair.observation), ..step.pair },
            ..step
        };
        let scene = Scene::new(Some(agent.sampler.hidden()), Some(&plain), agent.sampler.steps_taken());
        Some(Performance { scene, action_values: agent.action_values() })
    }
}
