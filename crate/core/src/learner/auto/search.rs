//! The search over model structures, with its work divided among the families.

use super::AutoLearner;
use super::actions::untied;
use super::fit::{Optimiser, ScoredModel, StoppingRule};
use super::split::{SizeLimits, split};
use crate::learner::hidden::{ActionClasses, EncodedStep, Family, ParameterTying, Parameters, Shape};
use crate::learner::paced::{Pace, Shared};
use crate::numeric::Rng;
use crate::steps::Step;
use alloc::{sync::Arc, vec::Vec};

/// The search begins on a prefix of the steps, no shorter than this, where rounds are cheap.
const FIRST_STAGE: usize = 4000;
/// Each stage has this many times the steps of the one before, and twice its deadline.
const STAGE_GROWTH: usize = 4;
/// Steps beyond these only refine the model that has won.
const MAX_SEARCHED_STEPS: usize = 1_000_000;
/// A family is not offered a model for which it would need more operator entries than this for each step.
const MAX_ENTRIES_PER_STEP: u64 = 20;
/// A clone model up to this size ends as a joint one, whose operators grow with the square of the states.
const FEW_CLONES: usize = 32;

/// At a new stage the old parameters are nearly right already.
const REFIT: StoppingRule = StoppingRule::new(3, 10, 1.0);
/// A model from another family has further to go.
const AFTER_TRANSFER: StoppingRule = StoppingRule::new(4, 25, 1.0);
/// Copies of a state take a while to drift apart.
const AFTER_SPLIT: StoppingRule = StoppingRule::new(15, 50, 0.5);
/// Added to that tolerance for each step, since the log-likelihood grows with the steps.
const TOLERANCE_PER_STEP: f64 = 1e-5;
/// The last fit is the answer, so it gets the tightest tolerance.
const FINAL_FIT: StoppingRule = StoppingRule::new(3, 40, 0.05);
/// The last fit may add the budget divided by this.
const FINAL_WORK_DIVISOR: u64 = 8;

/// States are merged only if winning back this share of the penalty would beat the family's best, and actions
/// are tied only if this share would. Higher shares miss fewer good models, and take longer.
const MERGING_SAVES: f64 = 0.75;
const TYING_SAVES: f64 = 0.5;
/// A round succeeds if it gains this many nats, plus the penalty divided by the next. Asking less prolongs the search.
const LEAST_GAIN: f64 = 1.0;
const LEAST_GAIN_DIVISOR: f64 = 50.0;
/// A family that is behind goes on while this many times its last gain would put it ahead.
const ROUNDS_EXTRAPOLATED: f64 = 3.0;
/// At a new stage it goes on if this share of the penalty would, since more steps pay for more parameters.
const NEW_STAGE_GAIN: f64 = 0.5;
/// The best model is transferred again once it has gained its penalty divided by this. Each transfer costs a fit
/// in every other family.
const TRANSFER_GAIN_DIVISOR: f64 = 5.0;

/// The progress shown when the last stage ends.
const PROGRESS_OF_STAGES: f64 = 0.9;
/// The number of rounds is unknown, so each covers this share of what is left.
const PROGRESS_PER_ROUND: f64 = 1.0 / 8.0;
/// Steps are encoded this many at a time, so that slices stay short, and each counts as so many multiplications.
const ENCODED_AT_ONCE: usize = 100_000;
const ENCODING_WORK: u64 = 500;

/// A model that was tried.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub family: Family,
    pub states: usize,
    pub steps: usize,
    pub score: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// In multiplications.
    pub work: u64,
    /// The best model is left alone after so many rounds in a row that gained next to nothing.
    pub patience: usize,
    pub operator_entries: usize,
}

/// Searches for the best model of at least one step, and keeps `shared` up to date.
pub async fn search(steps: &[Step], budget: Budget, rng: Rng, pace: &Pace, shared: Shared<AutoLearner>) {
    let mut search = StructureSearch {
        families: Vec::new(),
        budget,
        rng,
        pace,
        shared,
        progress: 0.0,
        length: 0,
        deadline: 0,
    };
    let has_actions = steps.iter().any(|step| step.pair.action != steps[0].pair.action);
    for family in [Family::SharedEmissions, Family::ActionEmissions, Family::Joint, Family::Clones] {
        // With one action the first two families are the same.
        if has_actions || family != Family::ActionEmissions {
            search.families.extend(FamilySearch::new(family, steps, budget, pace).await);
        }
    }
    let (searched, begun) = (steps.len().min(MAX_SEARCHED_STEPS), pace.spent());
    let stages = (searched / FIRST_STAGE).max(1).ilog(STAGE_GROWTH);
    for stages_left in (0..=stages).rev() {
        (search.length, search.deadline) =
            (searched / STAGE_GROWTH.pow(stages_left), begun + (budget.work >> stages_left));
        search.refit_all(stages_left == stages).await;
        search.run_stage(PROGRESS_OF_STAGES / f64::from(1 << stages_left)).await;
    }
    search.deadline = pace.spent() + budget.work / FINAL_WORK_DIVISOR;
    let best_family = search.final_family().await;
    search.length = steps.len();
    let best = search
        .optimiser(best_family)
        .run_em(search.families[best_family].fit.counts.clone(), FINAL_FIT)
        .await;
    search.shared.update(|learner| (learner.best, learner.finished) = (Some(best), true));
}

/// One family's best model.
struct FamilySearch {
    sequence: Vec<EncodedStep>,
    size_limits: SizeLimits,
    fit: ScoredModel,
    /// Rounds in a row that gained next to nothing.
    failures: usize,
    /// What the next few rounds are expected to gain.
    expected_gain: f64,
    spent: u64,
}

impl FamilySearch {
    /// The family's smallest model, unless even that is too large.
    async fn new(family: Family, steps: &[Step], budget: Budget, pace: &Pace) -> Option<Self> {
        let (mut tying, mut sequence, mut size_limits) =
            (ParameterTying::new(family), Vec::with_capacity(steps.len()), None);
        for steps in steps.chunks(ENCODED_AT_ONCE) {
            sequence.extend(steps.iter().map(|step| tying.add(step)));
            size_limits = Some(SizeLimits::new(&tying, budget.operator_entries)?);
            pace.spend(ENCODING_WORK * steps.len() as u64).await;
        }
        let fit =
            ScoredModel::new(Parameters::zeros(Shape::with_states(Arc::new(tying), 1)), f64::NEG_INFINITY);
        Some(Self {
            sequence,
            size_limits: size_limits?,
            fit,
            failures: 0,
            expected_gain: f64::INFINITY,
            spent: 0,
        })
    }

    /// Another family's model as counts of this one, if it can hold them and so many steps can fill them.
    fn converted(&self, model: &ScoredModel, steps: usize) -> Option<Parameters> {
        let (tying, states) = (self.tying(), model.state_count());
        let is_suitable = match tying.family {
            Family::Clones => false,
            Family::Joint => tying.operator_entries(states) <= MAX_ENTRIES_PER_STEP * steps as u64,
            Family::SharedEmissions | Family::ActionEmissions => true,
        };
        (is_suitable && states <= self.size_limits.per_group).then(|| {
            model.counts.retied(Arc::new(tying.with_classes(ActionClasses::default()))).with_pseudocounts()
        })
    }

    fn tying(&self) -> &ParameterTying {
        &self.fit.counts.shape.tying
    }
}

struct StructureSearch<'search> {
    families: Vec<FamilySearch>,
    budget: Budget,
    rng: Rng,
    pace: &'search Pace,
    shared: Shared<AutoLearner>,
    progress: f64,
    /// How many of the steps this stage uses, and the work by which it must end.
    length: usize,
    deadline: u64,
}

impl StructureSearch<'_> {
    /// Refits every family to this stage's steps, which may tell apart actions that had looked alike.
    async fn refit_all(&mut self, is_first: bool) {
        for place in 0..self.families.len() {
            let (optimiser, counts) =
                (self.optimiser(place), untied(&self.families[place].fit.counts).with_pseudocounts());
            let fit = optimiser.tie_actions(optimiser.run_em(counts, REFIT).await).await;
            let entry = &mut self.families[place];
            (entry.fit, entry.failures, entry.spent) = (fit, 0, 0);
        }
        let penalty = self.families[self.best_family()].fit.penalty;
        for entry in self.families.iter_mut().filter(|_| !is_first) {
            // Clones cannot take over the best model, and have only their own rounds to catch up by.
            let own_penalty = if entry.tying().family == Family::Clones { entry.fit.penalty } else { 0.0 };
            entry.expected_gain = penalty.max(own_penalty) * NEW_STAGE_GAIN;
        }
    }

    /// Runs rounds until no family can gain, or the work is spent. The stage ends at this share of the progress.
    async fn run_stage(&mut self, last_progress: f64) {
        let mut transferred_score = f64::NEG_INFINITY;
        loop {
            let best_family = self.best_family();
            let FamilySearch { fit, failures, .. } = &self.families[best_family];
            self.shared.update(|learner| learner.best = Some(fit.clone()));
            self.progress += (last_progress - self.progress) * PROGRESS_PER_ROUND;
            self.pace.pause_at(self.progress).await;
            if self.pace.spent() >= self.deadline {
                return;
            }
            if *failures > 0 && fit.score() > transferred_score + fit.penalty / TRANSFER_GAIN_DIVISOR {
                self.transfer(best_family).await;
                transferred_score = self.families[self.best_family()].fit.score();
            } else if let Some(place) = self.next_family(best_family) {
                self.grow(place).await;
            } else {
                return;
            }
        }
    }

    /// The best family, or the joint family with the best model if that is a small one of clones. The joint
    /// form predicts alike, and its state is a plain belief.
    async fn final_family(&mut self) -> usize {
        let best_family = self.best_family();
        let entry = &self.families[best_family];
        let is_small = entry.tying().family == Family::Clones && entry.fit.state_count() <= FEW_CLONES;
        let joint = self.families.iter().position(|entry| is_small && entry.tying().family == Family::Joint);
        let Some(place) = joint else { return best_family };
        let Some(counts) = self.families[place].converted(&entry.fit, self.length) else {
            return best_family;
        };
        let optimiser = self.optimiser(place);
        self.families[place].fit =
            optimiser.merge_states(optimiser.run_em(counts, AFTER_TRANSFER).await).await;
        place
    }

    fn best_family(&self) -> usize {
        let score = |place: usize| self.families[place].fit.score();
        (0..self.families.len()).fold(0, |best, next| if score(next) > score(best) { next } else { best })
    }

    /// Of the families that may yet be best, the one that has had the least work. The best gets a double share.
    fn next_family(&self, best_family: usize) -> Option<usize> {
        let best = self.families[best_family].fit.score();
        let can_gain = |&(place, entry): &(usize, &FamilySearch)| {
            let may_overtake = entry.failures == 0 && entry.fit.score() + entry.expected_gain > best;
            if place == best_family { entry.failures < self.budget.patience } else { may_overtake }
        };
        let active = self.families.iter().enumerate().filter(can_gain);
        active
            .min_by_key(|&(place, entry)| entry.spent >> usize::from(place == best_family))
            .map(|(place, _)| place)
    }

    fn optimiser(&self, place: usize) -> Optimiser<'_> {
        Optimiser {
            sequence: &self.families[place].sequence[..self.length],
            pace: self.pace,
            deadline: self.deadline,
        }
    }

    /// One round: split states, fit, and merge back those that were not needed.
    async fn grow(&mut self, place: usize) {
        let entry = &mut self.families[place];
        let Some(counts) = split(&entry.fit.counts, entry.size_limits, entry.failures, &mut self.rng) else {
            entry.failures = self.budget.patience;
            return;
        };
        let rule = StoppingRule {
            tolerance: AFTER_SPLIT.tolerance + self.length as f64 * TOLERANCE_PER_STEP,
            ..AFTER_SPLIT
        };
        if !self.evaluate(place, counts, rule).await {
            self.families[place].failures += 1;
        }
    }

    /// Transfers the best model to the other families.
    async fn transfer(&mut self, best_family: usize) {
        for place in (0..self.families.len()).filter(|&place| place != best_family) {
            let (entry, model) = (&self.families[place], &self.families[best_family].fit);
            if let Some(counts) = entry.converted(model, self.length) {
                self.evaluate(place, counts, AFTER_TRANSFER).await;
            }
        }
    }

    /// Fits and simplifies a model, keeps it if it is its family's best, and says whether it gained much.
    async fn evaluate(&mut self, place: usize, counts: Parameters, rule: StoppingRule) -> bool {
        let (optimiser, begun) = (self.optimiser(place), self.pace.spent());
        let to_beat = self.families[place].fit.score();
        let mut fit = optimiser.run_em(counts, rule).await;
        if fit.score() + fit.penalty * MERGING_SAVES > to_beat {
            fit = optimiser.merge_states(fit).await;
        }
        if fit.score() + fit.penalty * TYING_SAVES > to_beat {
            fit = optimiser.tie_actions(fit).await;
        }
        let (entry, gain) = (&mut self.families[place], fit.score() - to_beat);
        let attempt = Attempt {
            family: entry.tying().family,
            states: fit.state_count(),
            steps: self.length,
            score: fit.score(),
        };
        self.shared.update(|learner| learner.attempts.push(attempt));
        entry.spent += self.pace.spent() - begun;
        let gained_much = gain > LEAST_GAIN + fit.penalty / LEAST_GAIN_DIVISOR;
        if gained_much {
            (entry.failures, entry.expected_gain) = (0, ROUNDS_EXTRAPOLATED * gain);
        }
        if gain > 0.0 {
            entry.fit = fit;
        }
        gained_much
    }
}
