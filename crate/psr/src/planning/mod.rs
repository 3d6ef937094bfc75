//! Learn from random play, plan in what was learned, and measure the plan in the real simulator.

mod agent;
#[cfg(test)]
mod tests;

use crate::analysis::Spread;
use crate::explore::Scene;
use crate::link::PLAN_PREFIX;
use crate::{Error, Job, LearnerConfig, Origin, Result, Trial};
use agent::{Agent, Controller};
use psr_core::domain::{Domain, RewardError};
use psr_core::model::{Automaton, Dynamics, Model};
use psr_core::numeric::Purpose;
use psr_core::plan::{Planner, RewardModel, STEPS_FOR_POINTS};
use psr_core::settings;
use psr_core::settings::{Setting, Settings};
use psr_core::steps::{Conditions, Step};
use psr_formats::link::Pairs;
use serde::Serialize;
use std::sync::Arc;
use std::time::Duration;

const MAX_HORIZON: u32 = 1000;

settings! {
    /// How a plan is measured. Links and flags call these `plan.KEY`.
    pub struct PlanSettings {
        /// The steps over which a return is added up. Auto goes on until the discount leaves a thousandth, or for
        /// 50 steps where there is none.
        horizon: Option<usize> = None => Setting::optional("Horizon", [1, MAX_HORIZON], "auto"),
        /// How many episodes a return is averaged over. Auto goes on until the standard error is under 1% of it,
        /// within a limit on work.
        episodes: Option<usize> = None => Setting::optional("Test episodes", [2, 100_000], "auto"),
    }
}

const UNDISCOUNTED_HORIZON: usize = 50;
/// Training runs in episodes, so that the model knows where a run starts. This is their length if none is set.
const TRAINING_EPISODE_LENGTH: usize = 50;
/// The planner keeps hundreds of state vectors, and several more for each action.
const MAX_DIMENSION: usize = 20_000;
const MAX_DIMENSION_TIMES_ACTIONS: usize = 5_000_000;
/// Each trial makes several copies of a world's tables.
const MAX_OUTCOMES: usize = 5_000_000;

/// What an experiment that is only for planning has, unless it says otherwise. A good plan needs an accurate model.
pub fn defaults() -> Pairs {
    let learner = LearnerConfig::default().label().into();
    vec![("learner".into(), learner), ("episode_length".into(), TRAINING_EPISODE_LENGTH.to_string())]
}

fn check_size(count: usize, limit: usize, things: &'static str, advice: &'static str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::TooLargeToPlan { things, count, limit, advice }) }
}

/// A measured return. `trials` in its spread counts episodes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MeasuredReturn {
    /// The steps that the model learned from.
    pub steps: usize,
    /// The model's own estimate of the return.
    #[serde(skip)]
    pub promised: f64,
    /// What the plan earned.
    pub returned: Spread,
}

impl MeasuredReturn {
    /// Allows for three standard errors and a tenth of the return.
    fn is_as_promised(&self) -> bool {
        let Spread { mean, standard_error, .. } = self.returned;
        self.promised <= mean + 3.0 * standard_error + 0.1 * mean.abs()
    }
}

/// The returns that a learner's lies between.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReferenceReturns {
    /// Of uniform actions.
    pub random: Spread,
    /// `None` for a domain without tables.
    pub true_model: Option<Spread>,
}

/// The planned agent just after a step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlannedStep {
    /// The world as it really is.
    pub scene: Scene,
    /// Empty if the plan earned clearly less than its model promised, since no policy may earn such values.
    pub action_values: Vec<f64>,
    /// What it will do next.
    pub next_action: u16,
}

/// One trial of learning, with a plan made and measured at each checkpoint.
pub struct Planning {
    trial: Trial,
    domain: Arc<Domain>,
    exact: Option<Arc<Model>>,
    /// The reward in each observation.
    rewards: Vec<f64>,
    discount: f64,
    horizon: usize,
    episodes: Option<usize>,
    planner: Option<Planner>,
    /// The agent of the latest checkpoint.
    agent: Option<Agent>,
    /// Whether it earned what its model promised.
    is_as_promised: bool,
}

impl Planning {
    /// Refuses a log, a world without rewards, and one that is too large.
    pub fn new(job: &Job, mut settings: PlanSettings) -> Result<Self> {
        settings.validate(PLAN_PREFIX)?;
        let name = job.source.name();
        let original = job.source.domain().ok_or_else(|| Error::PlanOnLog(name.into()))?;
        let unfit = |cause: Error| Error::CannotPlan { domain: name.into(), cause: cause.into() };
        if let Some(tables) = original.tables() {
            check_size(tables.state_count(), MAX_DIMENSION, "states", "").map_err(unfit)?;
            check_size(tables.outcome_count(), MAX_OUTCOMES, "probabilities above 0", "").map_err(unfit)?;
        }
        let source = job.source.with_rewards_observed().map_err(|why| unfit(why.into()))?;
        let rewards = source.augmented.as_ref().ok_or_else(|| unfit(RewardError::Constant.into()))?.rewards();
        let discount = original.discount.unwrap_or(1.0);
        let fades_in = if discount < 1.0 {
            libm::ceil(libm::log(1e-3) / libm::log(discount)) as usize
        } else {
            UNDISCOUNTED_HORIZON
        };

        let mut run = job.run;
        run.episode_length.get_or_insert(TRAINING_EPISODE_LENGTH);
        let Origin::Simulated { domain, exact } = source.origin() else {
            unreachable!("it was made as a simulation")
        };
        let mut rewarded = Job::new(source.clone(), job.learner.clone(), run, job.sweep_value.clone())
            .map_err(|why| Error::WithRewards(why.into()))?;
        rewarded.trial = job.trial;
        Ok(Self {
            trial: rewarded.start().unscored(),
            domain: domain.clone(),
            exact: exact.clone(),
            rewards,
            discount,
            horizon: settings.horizon.unwrap_or(fades_in.clamp(1, MAX_HORIZON as usize)),
            episodes: settings.episodes,
            planner: None,
            agent: None,
            is_as_promised: false,
        })
    }

    /// The discount of the returns.
    pub fn discount(&self) -> f64 {
        self.discount
    }

    /// The steps over which a return is added up.
    pub fn horizon(&self) -> usize {
        self.horizon
    }

    /// A plan is the same at every step, so a horizon of H steps is planned for as a discount of 1 - 1/H.
    fn planner(&self, mut model: Model, steps: &[Step]) -> Result<Planner> {
        if let Dynamics::Markov(tree) = &model.dynamics {
            let limit = MAX_DIMENSION.min(MAX_DIMENSION_TIMES_ACTIONS / model.alphabet.actions);
            check_size(
                tree.context_count(),
                limit,
                "histories that markov tells apart",
                " Lower markov.order.",
            )?;
            model.dynamics = Dynamics::Linear(Automaton::new(tree, model.alphabet).into_operators());
        }
        let discount = self.discount.min(1.0 - 1.0 / self.horizon as f64);
        let goal = RewardModel::from_observed_rewards(
            model
                .as_linear()
                .ok_or_else(|| Error::PlanInCustomModel(self.trial.job().learner.label().into()))?,
            &self.rewards,
            discount,
        );
        Ok(Planner::new(model, goal, steps, self.trial.job().rng(Purpose::Learner)))
    }

    fn agent(&self, conditions: Conditions, controller: Option<Controller>) -> Agent {
        let conditions = Conditions { episode_length: Some(self.horizon), ..conditions };
        Agent::new(self.domain.clone(), conditions, self.trial.job().rng(Purpose::Acting), controller)
    }

    /// The returns of random play, and of planning in the true model of the same observations and rewards.
    pub fn references(&self) -> Result<ReferenceReturns> {
        let measure =
            |controller| self.agent(Conditions::default(), controller).measure(self.discount, self.episodes);
        let plan_in = |exact: &Arc<Model>| -> Result<Spread> {
            let mut random_agent = self.agent(Conditions::default(), None);
            let steps: Vec<Step> = (0..STEPS_FOR_POINTS).map(|_| random_agent.step()).collect();
            let mut planner = self.planner(Model::clone(exact), &steps)?;
            while !planner.is_finished() {
                planner.sweep();
            }
            Ok(measure(Some(Controller::new(planner.into_plan()))))
        };
        Ok(ReferenceReturns {
            random: measure(None),
            true_model: self.exact.as_ref().map(plan_in).transpose()?,
        })
    }

    /// Whether the last return has been measured.
    pub fn is_finished(&self) -> bool {
        self.trial.is_finished() && self.planner.is_none()
    }

    /// Works until the next checkpoint's return has been measured. `None` once there are no more.
    pub fn next_return(&mut self) -> Result<Option<MeasuredReturn>> {
        while !self.is_finished() {
            if let Some(measured) = self.work()? {
                return Ok(Some(measured));
            }
        }
        Ok(None)
    }

    /// Does one slice of learning, planning or measuring, and gives the return if it has measured one.
    fn work(&mut self) -> Result<Option<MeasuredReturn>> {
        let steps = self.trial.steps_given();
        match self.planner.take() {
            None => {
                self.trial.advance(Duration::ZERO)?;
                if let Some(model) =
                    self.trial.report().rows.last().and_then(|_| self.trial.checkpoint_model())
                {
                    let training = self.trial.data().training(self.trial.steps_given().min(STEPS_FOR_POINTS));
                    self.planner = Some(self.planner(model.clone(), &training.steps)?);
                }
            }
            Some(planner) if planner.is_finished() => {
                let mut agent = self.agent(
                    self.trial.data().test_conditions(steps),
                    Some(Controller::new(planner.into_plan())),
                );
                let promised = agent.action_values().into_iter().fold(f64::NEG_INFINITY, f64::max);
                let returned = agent.measure(self.discount, self.episodes);
                let measured = MeasuredReturn { steps, promised, returned };
                (self.agent, self.is_as_promised) = (Some(agent), measured.is_as_promised());
                return Ok(Some(measured));
            }
            Some(mut planner) => {
                planner.sweep();
                self.planner = Some(planner);
            }
        }
        Ok(None)
    }

    /// Lets the latest planned agent take a step, for the page to draw.
    pub fn act(&mut self) -> Option<PlannedStep> {
        let agent = self.agent.as_mut()?;
        let step = agent.step();
        let plain = self.trial.job().source.plain(step);
        let scene = Scene::new(Some(agent.sampler.hidden()), Some(&plain), agent.sampler.steps_taken());
        let action_values = if self.is_as_promised { agent.action_values() } else { Vec::new() };
        Some(PlannedStep { scene, action_values, next_action: agent.next_action()? })
    }
}
