use super::Scene;
use crate::{Source, Trial};
use psr_core::domain::{Pair, Test};
use psr_core::model::{Model, State};
use psr_core::numeric::Purpose;
use psr_core::score::GroundTruthRun;
use psr_core::steps::{Conditions, Step};

/// Steps that the learner never sees: a new run of its world, or the held-out part of its log, over and over.
pub(super) struct Walk {
    pub source: Source,
    pub conditions: Conditions,
    run: Option<GroundTruthRun>,
    held_out: std::ops::Range<usize>,
    steps_taken: usize,
}

impl Walk {
    pub fn new(trial: &Trial, purpose: Purpose) -> Self {
        let source = trial.job().source.clone();
        let conditions = trial.data().test_conditions(trial.steps_given());
        let held_out =
            source.log().map_or(0..0, |log| log.training_length().min(log.steps.len() - 1)..log.steps.len());
        Self {
            run: trial.data().ground_truth_run(conditions, purpose),
            source,
            conditions,
            held_out,
            steps_taken: 0,
        }
    }

    pub fn step(&mut self, action: Option<u16>) -> Step {
        let step = match &mut self.run {
            Some(run) => {
                let action = action.unwrap_or_else(|| run.choose());
                run.act(action)
            }
            None => self.recorded_next(),
        };
        self.steps_taken += 1;
        step
    }

    pub fn at_episode_start(&self) -> bool {
        let run = self.run.as_ref();
        run.map_or_else(|| self.recorded_next().starts_episode, |run| run.sampler().at_episode_start())
    }

    /// Puts a model back in its start state if the next step begins an episode.
    pub fn prepare(&self, model: &Model, state: &mut State) {
        if self.at_episode_start() {
            model.restart(state);
        }
    }

    pub fn scene(&self, last: Option<&Step>) -> Scene {
        let done = last.map(|&step| self.source.plain(Step { pair: self.effects(&[step.pair])[0], ..step }));
        Scene::new(self.run.as_ref().map(|run| run.sampler().hidden()), done.as_ref(), self.steps_taken)
    }

    pub fn belief(&self) -> Option<(&Model, &State)> {
        self.run.as_ref()?.belief()
    }

    /// The true probability of each observation after the action.
    pub fn truth(&mut self, action: u16) -> Option<Vec<f64>> {
        let mut chances = vec![0.0; self.source.labels().observations.len()];
        for (observation, chance) in self.run.as_mut()?.truth(action) {
            chances[usize::from(observation)] = chance;
        }
        Some(chances)
    }

    /// The test of the unchanged domain that does what this one does now.
    pub fn effects(&self, test: &[Pair]) -> Test {
        test.iter().map(|&pair| Pair { action: self.effect(pair.action), ..pair }).collect()
    }

    /// The inverse of [`Walk::effects`].
    pub fn named(&self, test: &[Pair]) -> Test {
        let actions = 0..self.source.labels().actions.len() as u16;
        let cause = |effect| actions.clone().find(|&action| self.effect(action) == effect).unwrap_or(effect);
        test.iter().map(|&pair| Pair { action: cause(pair.action), ..pair }).collect()
    }

    fn effect(&self, action: u16) -> u16 {
        self.conditions.effect(action, self.source.labels().actions.len(), 0)
    }

    fn recorded_next(&self) -> Step {
        let log = self.source.log().expect("a simulated source has a run");
        let offset = self.steps_taken % self.held_out.len();
        let step = log.steps[self.held_out.start + offset];
        Step { starts_episode: step.starts_episode || offset == 0, ..step }
    }
}
