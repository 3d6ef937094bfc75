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
/// The planner keeps hundreds of state vectors, and several more for each action.
const MAX_DIMENSION: usize = 20_000;
const MAX_DIMENSION_TIMES_ACTIONS: usize = 5_000_000;
/// Each trial makes several copies of a world's tables.
const MAX_OUTCOMES: usize = 5_000_000;

fn check_size(count: usize, limit: usize, things: &str) -> Result<(), Refusal> {
    if count <= limit {
        return Ok(());
    }
    let (limit, count) = (grouped(limit as u64), grouped(count as u64));
    Err(refusal!("The limit for planning is {limit} {things}, and this has {count}."))
}

/// A measured return. `trials` in its spread counts episodes.
#[derive(Clone, Debug, Serialize)]
pub struct Achievement {
    /// The steps that the model learned from.
    pub steps: usize,
    /// The model's own estimate of the return.
    #[serde(skip)]
    pub promised: f64,
    pub returned: Spread,
}

impl Achievement {
    /// Allows for three standard errors and a tenth of the return.
    fn is_as_promised(&self) -> bool {
        let Spread { mean, standard_error, .. } = self.returned;
        self.promised <= mean + 3.0 * standard_error + 0.1 * mean.abs()
    }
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
    /// Empty if the plan earned clearly less than its model promised, since no policy may earn such values.
    pub action_values: Vec<f64>,
    pub next_action: u16,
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
    /// Whether it earned what its model promised.
    is_as_promised: bool,
}

impl Planning {
    pub fn new(job: &Job, settings: &Values) -> Result<Self, Refusal> {
        let name = &job.source.name;
        let original = job.source.domain().ok_or_else(|| {
            refusal!("Cannot plan on {name}: a return is measured by acting, and a log cannot be acted in. A model of a log can still predict its rewards, if they are read as observed.")
        })?;
        let unfit = |why| refusal!("Cannot plan on {name}. {why}");
        if let Some(tables) = original.tables() {
            check_size(tables.state_count(), MAX_DIMENSION, "states").map_err(unfit)?;
            check_size(tables.outcome_count(), MAX_OUTCOMES, "probabilities above 0").map_err(unfit)?;
        }
        let (domain, signals) = original.with_rewards_observed().map_err(unfit)?;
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
            is_as_promised: false,
        })
    }

    fn rng(&self, purpose: Purpose) -> Rng {
        Rng::new(self.trial.job().run.seed, self.trial.job().trial, purpose)
    }

    /// A plan is the same at every step, so a horizon of H steps is planned for as a discount of 1 - 1/H.
    fn planner(&self, mut model: Model, steps: &[Step]) -> Result<Planner, Refusal> {
        if let Dynamics::Markov(tree) = &model.dynamics {
            let limit = MAX_DIMENSION.min(MAX_DIMENSION_TIMES_ACTIONS / model.alphabet.actions);
            check_size(tree.context_count(), limit, "histories that markov tells apart")
                .map_err(|why| refusal!("{why} Lower markov.order."))?;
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
            Ok(measure(Some(Mind::new(planner.into_plan()))))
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
                    .agent(self.trial.data().test_conditions(steps), Some(Mind::new(planner.into_plan())));
                let promised = agent.action_values().into_iter().fold(f64::NEG_INFINITY, f64::max);
                let returned = agent.measure(self.discount, self.episodes);
                let achievement = Achievement { steps, promised, returned };
                (self.agent, self.is_as_promised) = (Some(agent), achievement.is_as_promised());
                return Ok(Some(achievement));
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
        let action_values = if self.is_as_promised { agent.action_values() } else { Vec::new() };
        Some(Performance { scene, action_values, next_action: agent.next_action()? })
    }
}
