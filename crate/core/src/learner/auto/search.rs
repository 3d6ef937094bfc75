//! The race between the families of models.

use super::fit::{Climber, Fit, Goal};
use super::split::{Room, split};
use crate::learner::hidden::{Family, Move, Pace, Shape, Table, Wiring};
use crate::numeric::Rng;
use crate::stream::Step;
use alloc::{rc::Rc, vec::Vec};
use core::cell::RefCell;

/// The search begins on a part of the steps, no fewer than this, and takes four times as many at each stage.
const FIRST_STAGE: usize = 4000;
/// Steps beyond these only refine the model that has won.
const MAX_SEARCHED_STEPS: usize = 1_000_000;

/// A model that was tried.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub family: Family,
    pub states: usize,
    pub steps: usize,
    pub score: f64,
}

/// What the search has found so far.
#[derive(Default)]
pub struct Findings {
    pub best: Option<Fit>,
    pub attempts: Vec<Attempt>,
    /// From 0 to 1.
    pub progress: f64,
}

/// One family's best model.
struct Track {
    moves: Vec<Move>,
    room: Room,
    fit: Fit,
    /// Rounds in a row that gained next to nothing.
    failures: usize,
    /// What another round may be expected to gain.
    promise: f64,
    spent: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// In multiplications.
    pub work: u64,
    /// The best model is left alone after so many rounds in a row that gained next to nothing.
    pub patience: usize,
    pub operator_entries: usize,
}

/// Searches for the best model of at least one step, and keeps `findings` up to date.
pub async fn search(steps: &[Step], limits: Limits, rng: Rng, pace: &Pace, findings: &RefCell<Findings>) {
    let mut search = Search { tracks: Vec::new(), limits, rng, pace, findings, length: 0, deadline: 0 };
    let has_actions = steps.iter().any(|step| step.pair.action != steps[0].pair.action);
    for family in [Family::SharedViews, Family::ActionViews, Family::Joint, Family::Clones] {
        // With one action the first two families are the same.
        if has_actions || family != Family::ActionViews {
            search.enter(family, steps).await;
        }
    }
    let winner = search.run().await;
    findings.borrow_mut().best = Some(winner);
}

struct Search<'search> {
    tracks: Vec<Track>,
    limits: Limits,
    rng: Rng,
    pace: &'search Pace,
    findings: &'search RefCell<Findings>,
    /// How many of the steps this stage uses, and the work by which it must end.
    length: usize,
    deadline: u64,
}

impl Search<'_> {
    /// Enters a family in the race, unless there is no room for it.
    async fn enter(&mut self, family: Family, steps: &[Step]) {
        let (mut wiring, mut moves) = (Wiring::new(family), Vec::with_capacity(steps.len()));
        for steps in steps.chunks(100_000) {
            moves.extend(steps.iter().map(|step| wiring.add(step)));
            self.pace.spend(500 * steps.len() as u64).await;
            if Room::new(&wiring, self.limits.operator_entries).is_none() {
                return;
            }
        }
        if let Some(room) = Room::new(&wiring, self.limits.operator_entries) {
            let fit = Fit::new(Table::zeros(Shape::with_states(Rc::new(wiring), 1)), f64::NEG_INFINITY);
            self.tracks.push(Track { moves, room, fit, failures: 0, promise: f64::INFINITY, spent: 0 });
        }
    }

    async fn run(&mut self) -> Fit {
        let budget = self.limits.work;
        let steps = self.tracks[0].moves.len();
        let searched = steps.min(MAX_SEARCHED_STEPS);
        let (begun, stages) = (self.pace.spent(), (searched / FIRST_STAGE).max(1).ilog(4));
        for stages_left in (0..=stages).rev() {
            self.length = searched >> (2 * stages_left);
            self.deadline = begun + (budget >> stages_left);
            self.stage(stages_left == stages).await;
            self.findings.borrow_mut().progress = 0.9 / f64::from(1 << stages_left);
        }
        (self.length, self.deadline) = (steps, self.pace.spent() + budget / 8);
        let leader = self.leader();
        let goal = Goal { least: 3, most: 40, tolerance: 0.05, rival: None };
        self.climber(leader).climb(self.tracks[leader].fit.counts.clone(), goal).await
    }

    async fn stage(&mut self, is_first: bool) {
        for place in 0..self.tracks.len() {
            let goal = Goal { least: 3, most: 10, tolerance: 1.0, rival: None };
            let mut counts = self.tracks[place].fit.counts.clone();
            counts = counts.blurred();
            let fit = self.climber(place).climb(counts, goal).await;
            let track = &mut self.tracks[place];
            (track.fit, track.failures, track.spent) = (fit, 0, 0);
        }
        let stakes = if is_first { f64::INFINITY } else { self.tracks[self.leader()].fit.penalty * 0.5 };
        self.tracks.iter_mut().for_each(|track| track.promise = stakes);
        self.publish();
        let mut shared_score = f64::NEG_INFINITY;
        while self.pace.spent() < self.deadline {
            let leader = self.leader();
            let best = self.tracks[leader].fit.score();
            let is_stalled = self.tracks[leader].failures > 0;
            if is_stalled && best > shared_score + self.tracks[leader].fit.penalty * 0.2 {
                self.share(leader).await;
                shared_score = self.tracks[self.leader()].fit.score();
            } else if let Some(place) = self.next_track(leader) {
                self.grow(place).await;
            } else {
                break;
            }
            self.publish();
            self.pace.pause().await;
        }
    }

    fn leader(&self) -> usize {
        let score = |place: usize| self.tracks[place].fit.score();
        (0..self.tracks.len()).fold(0, |best, next| if score(next) > score(best) { next } else { best })
    }

    /// Of the families that may yet win, the one that has had the least work. The leader gets a double share.
    fn next_track(&self, leader: usize) -> Option<usize> {
        let best = self.tracks[leader].fit.score();
        let is_hopeful = |&(place, track): &(usize, &Track)| {
            if place == leader {
                track.failures < self.limits.patience
            } else {
                track.failures == 0 && track.fit.score() + track.promise > best
            }
        };
        let hopeful = self.tracks.iter().enumerate().filter(is_hopeful);
        hopeful
            .min_by_key(|&(place, track)| track.spent >> usize::from(place == leader))
            .map(|(place, _)| place)
    }

    fn climber(&self, place: usize) -> Climber<'_> {
        Climber { moves: &self.tracks[place].moves[..self.length], pace: self.pace, deadline: self.deadline }
    }

    /// One round: split states, fit, and merge back those that were not needed.
    async fn grow(&mut self, place: usize) {
        let track = &mut self.tracks[place];
        let Some(counts) = split(&track.fit.counts, track.room, track.failures, &mut self.rng) else {
            track.failures = self.limits.patience;
            return;
        };
        let goal = Goal { least: 15, most: 50, tolerance: 0.5 + self.length as f64 * 1e-5, rival: None };
        if !self.try_out(place, counts, goal).await {
            self.tracks[place].failures += 1;
        }
    }

    /// Offers the leader's model to the other families.
    async fn share(&mut self, leader: usize) {
        for place in (0..self.tracks.len()).filter(|&place| place != leader) {
            let (track, model) = (&self.tracks[place], &self.tracks[leader].fit);
            let wiring = &track.fit.counts.shape.wiring;
            if wiring.family != Family::Clones && model.state_count() <= track.room.per_group {
                let goal = Goal { least: 4, most: 25, tolerance: 1.0, rival: None };
                self.try_out(place, model.counts.rewired(wiring.clone()).blurred(), goal).await;
            }
        }
    }

    /// Fits and prunes a model, keeps it if it is its family's best, and says whether it gained much.
    async fn try_out(&mut self, place: usize, counts: Table, goal: Goal) -> bool {
        let (climber, begun) = (self.climber(place), self.pace.spent());
        let before = &self.tracks[place].fit;
        let mut fit = climber.climb(counts, goal).await;
        // Merging lowers the penalty, but seldom by more than half and never raises the likelihood by much.
        if fit.score() + fit.penalty * 0.75 > before.score() {
            fit = climber.prune(fit).await;
        }
        let gain = fit.score() - before.score();
        let family = fit.counts.shape.wiring.family;
        let attempt = Attempt { family, states: fit.state_count(), steps: self.length, score: fit.score() };
        self.findings.borrow_mut().attempts.push(attempt);
        let gained_much = gain > 1.0 + fit.penalty * 0.02;
        let track = &mut self.tracks[place];
        track.spent += self.pace.spent() - begun;
        if gain > 0.0 {
            track.fit = fit;
        }
        if gained_much {
            (track.failures, track.promise) = (0, 3.0 * gain);
        }
        gained_much
    }

    fn publish(&self) {
        self.findings.borrow_mut().best = Some(self.tracks[self.leader()].fit.clone());
    }
}
