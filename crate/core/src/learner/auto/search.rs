//! The search over model structures, with its work divided among the families.

use super::AutoLearner;
use super::actions::untied;
use super::family::{FamilySearch, first_families};
use super::fewer::Fewer;
use super::fit::{Optimiser, ScoredModel, StoppingRule};
use super::sharing::shared_counts;
use super::split::{Split, split};
use super::standing::{FEWER_STATES_MARGIN, ROUNDS_EXTRAPOLATED, Stage, Standing};
use crate::learner::Task;
use crate::learner::hidden::{Family, Parameters};
use crate::learner::paced::{Pace, Shared};
use crate::numeric::Rng;
use crate::steps::Step;
use alloc::{vec, vec::Vec};
use core::ops::RangeInclusive;

/// The search begins on a prefix of the steps, no shorter than this, where rounds are cheap.
const FIRST_STAGE: usize = 4000;
/// Each stage has this many times the steps of the one before, and twice its deadline.
const STAGE_GROWTH: usize = 4;
/// Steps beyond these only refine the model that has won.
const MAX_SEARCHED_STEPS: usize = 1_000_000;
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
/// And for each nat of the penalty, since a large model always has something left to overfit.
const TOLERANCE_PER_PENALTY: f64 = 1e-2;
/// The last fit is the answer, so it gets the tightest tolerance.
const FINAL_FIT: StoppingRule = StoppingRule::new(3, 40, 0.05);
const FINAL_TOLERANCE_PER_PENALTY: f64 = 5e-4;
/// A model of so many states is doubled at the end, which may add about the budget divided by the next.
const DOUBLED_STATES: RangeInclusive<usize> = 12..=64;
const DOUBLING_WORK_DIVISOR: u64 = 2;
/// In the forecast of a doubling, which chooses less than a search does.
const DOUBLING_PENALTY_WEIGHT: f64 = 0.15;
/// The last fit may add the budget divided by this.
const FINAL_WORK_DIVISOR: u64 = 8;
/// So may a search without clones, and then the merging of its states.
const FEWER_WORK_DIVISOR: u64 = 8;

/// States are merged only if winning back this share of the penalty would beat the family's best, and actions
/// are tied only if this share would. Higher shares miss fewer good models, and take longer.
const MERGING_SAVES: f64 = 0.75;
const TYING_SAVES: f64 = 0.5;
/// A round succeeds if it gains this many nats, plus the penalty divided by the next. Asking less prolongs the search.
const LEAST_GAIN: f64 = 1.0;
const LEAST_GAIN_DIVISOR: f64 = 50.0;
/// At a new stage it goes on if this share of the penalty would, since more steps pay for more parameters.
const NEW_STAGE_GAIN: f64 = 0.5;

/// The progress shown when the last stage ends.
const PROGRESS_OF_STAGES: f64 = 0.9;
/// The number of rounds is unknown, so each covers this share of what is left.
const PROGRESS_PER_ROUND: f64 = 1.0 / 8.0;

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
    /// More steps will follow. The model then keeps the numbers that these do not need, and its states are not doubled.
    pub is_provisional: bool,
    pub fewer: Option<Fewer>,
}

/// Searches for the best model of at least one step, and keeps `shared` up to date.
pub async fn search(
    mut task: Task,
    steps: &[Step],
    budget: Budget,
    pace: &Pace,
    mut shared: Shared<AutoLearner>,
) {
    let rng = Rng::from_word(task.rng.word());
    let families = first_families(task, steps, budget, pace, &mut shared).await;
    let (searched, begun) = (steps.len().min(MAX_SEARCHED_STEPS), pace.spent());
    let stage = |stages_left: u32| {
        let steps = searched / STAGE_GROWTH.pow(stages_left);
        Stage { steps, share: steps as f64 / searched as f64, work: budget.work >> stages_left }
    };
    let stages = (searched / FIRST_STAGE).max(1).ilog(STAGE_GROWTH);
    let mut search = StructureSearch {
        families,
        budget,
        rng,
        pace,
        shared,
        progress: 0.0,
        stage: stage(stages),
        deadline: 0,
    };
    for stages_left in (0..=stages).rev() {
        (search.stage, search.deadline) = (stage(stages_left), begun + stage(stages_left).work);
        search.refit_all(stages_left == stages).await;
        search.run_stage(PROGRESS_OF_STAGES / f64::from(1 << stages_left)).await;
    }
    search.finish(steps.len()).await;
}

struct StructureSearch<'search> {
    families: Vec<FamilySearch>,
    budget: Budget,
    rng: Rng,
    pace: &'search Pace,
    shared: Shared<AutoLearner>,
    progress: f64,
    stage: Stage,
    /// The work by which the stage must end.
    deadline: u64,
}

impl StructureSearch<'_> {
    /// Refits every family to this stage's steps, which may tell apart actions that had looked alike.
    async fn refit_all(&mut self, is_first: bool) {
        for place in 0..self.families.len() {
            let (optimiser, counts) = (
                self.optimiser(place),
                untied(&self.families[place].fit.counts, &self.families[place].classes).with_pseudocounts(),
            );
            let fit = optimiser.tie_actions(optimiser.run_em(counts, REFIT).await).await;
            let entry = &mut self.families[place];
            entry.set_offset(self.stage.steps, self.pace).await;
            (entry.fit, entry.failures, entry.spent) = (fit, 0, 0);
            entry.transferred_score = f64::NEG_INFINITY;
        }
        let penalty = self.families[self.standing().leader].fit.penalty;
        for entry in self.families.iter_mut().filter(|_| !is_first) {
            // Clones cannot take over the best model, and have only their own rounds to catch up by.
            let own_penalty = if entry.tying().family == Family::Clones && entry.automaton.is_none() {
                entry.fit.penalty
            } else {
                0.0
            };
            entry.expected_gain = penalty.max(own_penalty) * NEW_STAGE_GAIN;
        }
    }

    /// Runs rounds until no family can gain, or the work is spent. The stage ends at this share of the progress.
    async fn run_stage(&mut self, last_progress: f64) {
        loop {
            let standing = self.standing();
            let (best_family, transfer, round) =
                (standing.best, standing.next_transfer(), standing.next_round(self.budget.patience));
            self.shared.update(|learner| learner.best = Some(self.families[best_family].fit.clone()));
            self.progress += (last_progress - self.progress) * PROGRESS_PER_ROUND;
            self.pace.pause_at(self.progress).await;
            if self.pace.spent() >= self.deadline {
                return;
            }
            if let Some(source) = transfer {
                self.transfer(source).await;
                for place in [source, self.standing().leader] {
                    self.families[place].transferred_score = self.families[place].score();
                }
            } else if let Some(place) = round {
                self.grow(place).await;
            } else {
                return;
            }
        }
    }

    /// The best family, or the joint family with the best model if that is a small one of clones. The joint
    /// form predicts alike, and its state is a plain belief.
    async fn final_family(&mut self) -> usize {
        let best_family = self.standing().best;
        let entry = &self.families[best_family];
        let is_small = entry.tying().family == Family::Clones
            && entry.automaton.is_none()
            && entry.fit.state_count() <= FEW_CLONES;
        let joint = self.families.iter().position(|entry| is_small && entry.tying().family == Family::Joint);
        let Some(place) = joint else { return best_family };
        let Some(counts) = self.families[place].converted(&entry.fit, self.stage.steps) else {
            return best_family;
        };
        let optimiser = self.optimiser(place);
        self.families[place].fit =
            optimiser.merge_states(optimiser.run_em(counts, AFTER_TRANSFER).await).await;
        place
    }

    /// Doubles the states for as long as that is expected to predict better. The penalty keeps a search from following
    /// noise, but it also refuses many faint states that together tell much, such as the places of a large maze.
    async fn double_states(&mut self, place: usize) {
        while DOUBLED_STATES.contains(&self.families[place].fit.state_count())
            && self.pace.spent() < self.deadline
        {
            let entry = &self.families[place];
            if entry.automaton.is_some() {
                return;
            }
            let Some(counts) = split(&entry.fit.counts, entry.size_limits, Split::Sticky, &mut self.rng)
            else {
                return;
            };
            let optimiser = Optimiser { deadline: u64::MAX, ..self.optimiser(place) };
            let fit = optimiser.run_em(counts, self.after_split(&entry.fit)).await;
            if fit.forecast(DOUBLING_PENALTY_WEIGHT)
                < entry.fit.forecast(DOUBLING_PENALTY_WEIGHT) + FEWER_STATES_MARGIN * self.stage.steps as f64
            {
                return;
            }
            self.families[place].fit = fit;
        }
    }

    fn after_split(&self, before: &ScoredModel) -> StoppingRule {
        let tolerance = self.stage.steps as f64 * TOLERANCE_PER_STEP + before.penalty * TOLERANCE_PER_PENALTY;
        StoppingRule { tolerance: AFTER_SPLIT.tolerance + tolerance, ..AFTER_SPLIT }
    }

    /// Fits the best model to all the steps, and gives it its last touches.
    async fn finish(mut self, steps: usize) {
        self.deadline = self.pace.spent() + self.budget.work / DOUBLING_WORK_DIVISOR;
        let place = self.final_family().await;
        if !self.budget.is_provisional {
            self.double_states(place).await;
        }
        self.deadline = self.pace.spent() + self.budget.work / FINAL_WORK_DIVISOR;
        let searched = core::mem::replace(&mut self.stage.steps, steps);
        let (FamilySearch { fit, classes, .. }, mut rng) = (&self.families[place], self.rng.clone());
        let tolerance = FINAL_FIT.tolerance.max(fit.penalty * FINAL_TOLERANCE_PER_PENALTY);
        let optimiser = self.optimiser(place);
        let mut fit = optimiser.run_em(fit.counts.clone(), StoppingRule { tolerance, ..FINAL_FIT }).await;
        if !self.budget.is_provisional {
            fit = optimiser.simplify(fit, classes, &mut rng).await;
        }
        let mut fits = vec![fit];
        if let Some(fewer) = self.budget.fewer.filter(|fewer| fewer.goes_below(fits[0].state_count())) {
            self.stage.steps = searched;
            fits.extend(self.with_fewer_states(place, &fits[0], fewer).await);
            if let Fewer::AtMost(_) = fewer {
                fits.drain(..fits.len() - 1);
            }
        }
        for fit in &mut fits {
            fit.counts = shared_counts(fit.counts.clone(), self.pace).await;
        }
        let best = Some(fits.remove(0));
        self.shared.update(|learner| (learner.best, learner.smaller, learner.finished) = (best, fits, true));
    }

    /// Models with fewer states than the winner, which is of the family at `place`. Clones merge only within their
    /// contexts, so where they have won, the other families search on without them.
    async fn with_fewer_states(
        &mut self,
        mut place: usize,
        winner: &ScoredModel,
        fewer: Fewer,
    ) -> Vec<ScoredModel> {
        let (mut largest, work) = (winner.clone(), self.budget.work / FEWER_WORK_DIVISOR);
        if self.families[place].tying().family == Family::Clones {
            self.deadline = self.pace.spent() + work;
            self.transfer(place).await;
            self.families.retain(|entry| entry.tying().family != Family::Clones);
            self.run_stage(self.progress).await;
            place = self.standing().best;
            largest = self.families[place].fit.clone();
        }
        self.deadline = self.pace.spent() + work;
        let mut fits = self.optimiser(place).merged_down(largest, fewer, &mut self.rng.clone()).await;
        fits.retain(|fit| fit.state_count() < winner.state_count());
        fits
    }

    fn standing(&self) -> Standing<'_> {
        Standing::new(&self.families, self.stage)
    }

    fn optimiser(&self, place: usize) -> Optimiser<'_> {
        Optimiser {
            sequence: &self.families[place].sequence[..self.stage.steps],
            pace: self.pace,
            deadline: self.deadline,
            pooled: &[],
        }
    }

    /// One round: split states, fit, and merge back those that were not needed.
    async fn grow(&mut self, place: usize) {
        let entry = &mut self.families[place];
        let Some(counts) =
            split(&entry.fit.counts, entry.size_limits, Split::after(entry.failures), &mut self.rng)
        else {
            entry.failures = self.budget.patience;
            return;
        };
        let rule = self.after_split(&self.families[place].fit);
        if !self.evaluate(place, counts, rule).await {
            self.families[place].failures += 1;
        }
    }

    /// Transfers the best model to the other families.
    async fn transfer(&mut self, best_family: usize) {
        for place in (0..self.families.len()).filter(|&place| place != best_family) {
            let (entry, model) = (&self.families[place], &self.families[best_family].fit);
            if let Some(counts) = entry.converted(model, self.stage.steps) {
                self.evaluate(place, counts, AFTER_TRANSFER).await;
            }
        }
    }

    /// Fits and simplifies a model, keeps it if it is its family's best, and says whether it gained much.
    async fn evaluate(&mut self, place: usize, counts: Parameters, rule: StoppingRule) -> bool {
        let (optimiser, begun) = (self.optimiser(place), self.pace.spent());
        let to_beat = self.families[place].score_to_beat();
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
            steps: self.stage.steps,
            score: fit.score() + entry.offset,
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
