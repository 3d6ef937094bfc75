//! The families that a search begins with, and the best model of each.

use super::automata::{MAX_COUNTED_STEPS, best_automaton};
use super::fit::{Optimiser, ScoredModel, StoppingRule};
use super::split::SizeLimits;
use super::{AutoLearner, Budget, export};
use crate::learner::Task;
use crate::learner::hidden::contexts::{History, ScoredAutomaton};
use crate::learner::hidden::{ActionClasses, EncodedStep, Family, ParameterTying, Parameters, Shape};
use crate::learner::paced::{Pace, Shared};
use crate::numeric::Rng;
use crate::steps::{Step, episodes};
use alloc::{sync::Arc, vec, vec::Vec};

/// A family is not offered a model for which it would need more operator entries than this for each step.
const MAX_ENTRIES_PER_STEP: u64 = 20;
/// With this many actions, one family ties those that counting finds alike. It finds states that no one
/// action has the steps for.
const MANY_ACTIONS: usize = 9;
/// Where no state is hidden, one pass counts and the next scores.
const COUNTING: StoppingRule = StoppingRule::new(2, 2, 0.0);
/// Steps are encoded this many at a time, so that slices stay short, and each counts as so many multiplications.
const ENCODED_AT_ONCE: usize = 100_000;
const ENCODING_WORK: u64 = 500;

/// One family's best model.
pub struct FamilySearch {
    pub sequence: Vec<EncodedStep>,
    pub size_limits: SizeLimits,
    /// The actions that it ties whatever the data says.
    pub classes: ActionClasses,
    pub fit: ScoredModel,
    /// Rounds in a row that gained next to nothing.
    pub failures: usize,
    /// What the next few rounds are expected to gain.
    pub expected_gain: f64,
    pub spent: u64,
    /// The best model is transferred again only once it has gained much on this score.
    pub transferred_score: f64,
    /// For the clones of the best automaton. Its contexts share their counts, which the penalty does not know, so
    /// `offset` makes up the difference between its own score and that of its contexts as states.
    pub automaton: Option<ScoredAutomaton>,
    pub offset: f64,
}

impl FamilySearch {
    /// The family's smallest model, unless even that is too large.
    async fn new(mut tying: ParameterTying, steps: &[Step], budget: Budget, pace: &Pace) -> Option<Self> {
        let (mut sequence, mut size_limits) = (Vec::with_capacity(steps.len()), None);
        for steps in steps.chunks(ENCODED_AT_ONCE) {
            sequence.extend(steps.iter().map(|step| tying.add(step)));
            size_limits = Some(SizeLimits::new(&tying, budget.operator_entries)?);
            pace.spend(ENCODING_WORK * steps.len() as u64).await;
        }
        let classes = tying.classes.clone();
        let fit =
            ScoredModel::new(Parameters::zeros(Shape::with_states(Arc::new(tying), 1)), f64::NEG_INFINITY);
        Some(Self {
            sequence,
            size_limits: size_limits?,
            classes,
            fit,
            failures: 0,
            expected_gain: f64::INFINITY,
            spent: 0,
            transferred_score: f64::NEG_INFINITY,
            automaton: None,
            offset: 0.0,
        })
    }

    pub fn score(&self) -> f64 {
        self.fit.score() + self.offset
    }

    /// What its next model must score, before the offset. An automaton's margin holds against its own clones too.
    pub fn score_to_beat(&self) -> f64 {
        let is_unsplit = self.fit.counts.shape.sizes.iter().all(|&size| size == 1);
        self.fit.score()
            + self.automaton.iter().filter(|_| is_unsplit).map(|automaton| automaton.margin).sum::<f64>()
    }

    /// Another family's model as counts of this one, if it can hold them and so many steps can fill them.
    pub fn converted(&self, model: &ScoredModel, steps: usize) -> Option<Parameters> {
        let (tying, states) = (self.tying(), model.state_count());
        let is_suitable = match tying.family {
            Family::Clones => false,
            Family::Joint => tying.operator_entries(states) <= MAX_ENTRIES_PER_STEP * steps as u64,
            Family::SharedEmissions | Family::ActionEmissions => true,
        };
        (is_suitable && states <= self.size_limits.per_group).then(|| {
            model.counts.retied(Arc::new(tying.with_classes(self.classes.clone()))).with_pseudocounts()
        })
    }

    /// Its clones with one state for each context, fitted to so many of the first steps.
    async fn unsplit(&self, steps: usize, pace: &Pace) -> ScoredModel {
        let blank = Parameters::zeros(Shape::with_states(self.fit.counts.shape.tying.clone(), 1));
        Optimiser { sequence: &self.sequence[..steps], pace, deadline: 0, pooled: &[] }
            .run_em(blank, COUNTING)
            .await
    }

    /// Sets the offset for a stage of so many steps.
    pub async fn set_offset(&mut self, steps: usize, pace: &Pace) {
        if let Some(automaton) = &self.automaton {
            let steps = steps.min(automaton.step_count());
            self.offset = automaton.score(steps) - self.unsplit(steps, pace).await.score();
        }
    }

    pub fn tying(&self) -> &ParameterTying {
        &self.fit.counts.shape.tying
    }
}

/// The episodes in a random order, so that the first steps are like the rest.
fn shuffled(steps: &[Step], rng: &mut Rng) -> Vec<Step> {
    let mut episodes: Vec<&[Step]> = episodes(steps).collect();
    // A window of a stream may begin within an episode, which then stays first.
    let fixed = usize::from(!steps[0].starts_episode);
    rng.shuffle(&mut episodes[fixed..]);
    episodes.concat()
}

/// Each family with its smallest model. That of the last observation is shown meanwhile. The automaton's comes last.
pub async fn first_families(
    mut task: Task,
    in_order: &[Step],
    budget: Budget,
    pace: &Pace,
    shared: &mut Shared<AutoLearner>,
) -> Vec<FamilySearch> {
    let (alphabet, steps) = (task.alphabet, &shuffled(in_order, &mut task.rng));
    let counted = &steps[..steps.len().min(MAX_COUNTED_STEPS)];
    let history = History::new(alphabet, counted, pace).await;
    let last_observation = ScoredAutomaton::last_observation(&history, pace).await;
    let clones =
        FamilySearch::new(ParameterTying::clones(last_observation.automaton), steps, budget, pace).await;
    if let Some(clones) = &clones {
        let first = clones.unsplit(counted.len(), pace).await;
        shared.update(|learner| learner.best = Some(first));
        pace.pause().await;
    }

    let (mut is_taken, mut families) = (vec![false; alphabet.actions], Vec::new());
    steps.iter().for_each(|step| is_taken[usize::from(step.pair.action)] = true);
    let actions = is_taken.iter().filter(|&&is_taken| is_taken).count();
    let alike = || ActionClasses { transitions: history.alike_actions(), ..ActionClasses::default() };
    let tyings = [
        (actions >= MANY_ACTIONS).then(|| ParameterTying::new(Family::SharedEmissions).with_classes(alike())),
        Some(ParameterTying::new(Family::SharedEmissions)),
        // With one action this family is the same as the one before.
        (actions > 1).then(|| ParameterTying::new(Family::ActionEmissions)),
        Some(ParameterTying::new(Family::Joint)),
    ];
    for tying in tyings.into_iter().flatten() {
        families.extend(FamilySearch::new(tying, steps, budget, pace).await);
    }
    families.extend(clones);

    let mut best = best_automaton(task, in_order, history, pace).await;
    if let Some(clones) =
        FamilySearch::new(ParameterTying::clones(best.automaton.clone()), steps, budget, pace).await
    {
        if counted.iter().any(|step| step.pair.is_missing()) {
            let model = export::model(&clones.unsplit(counted.len(), pace).await.counts, alphabet, 1.0);
            best.rescore_open_steps(&model, counted, pace).await;
        }
        families.push(FamilySearch { automaton: Some(best), ..clones });
    }
    families
}
