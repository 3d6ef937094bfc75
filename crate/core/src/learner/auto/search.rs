//! The race between the families of models.

use super::actions::unpooled;
use super::fit::{Climber, Fit, Goal};
use super::split::{Room, split};
use crate::learner::hidden::{ActionClasses, Family, Move, Pace, Shape, Table, Wiring};
use crate::numeric::Rng;
use crate::steps::Step;
use alloc::{sync::Arc, vec::Vec};
use spin::Mutex;

/// The search begins on a part of the steps, no fewer than this, and takes four times as many at each stage.
const FIRST_STAGE: usize = 4000;
/// Steps beyond these only refine the model that has won.
const MAX_SEARCHED_STEPS: usize = 1_000_000;
/// A family is not offered a model for which it would need more operator entries than this for each step.
const MAX_ENTRIES_PER_STEP: u64 = 20;
const FEW_CLONES: usize = 32;

const CATCH_UP: Goal = Goal::new(3, 10, 1.0);
const ADOPT: Goal = Goal::new(4, 25, 1.0);
/// Copies of a state take a while to drift apart.
const DIVERGE: Goal = Goal::new(15, 50, 0.5);
const POLISH: Goal = Goal::new(3, 40, 0.05);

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

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// In multiplications.
    pub work: u64,
    /// The best model is left alone after so many rounds in a row that gained next to nothing.
    pub patience: usize,
    pub operator_entries: usize,
}

/// Searches for the best model of at least one step, and keeps `findings` up to date.
pub async fn search(steps: &[Step], limits: Limits, rng: Rng, pace: &Pace, findings: &Mutex<Findings>) {
    let mut search = Search { tracks: Vec::new(), limits, rng, pace, findings, length: 0, deadline: 0 };
    let has_actions = steps.iter().any(|step| step.pair.action != steps[0].pair.action);
    for family in [Family::SharedViews, Family::ActionViews, Family::Joint, Family::Clones] {
        // With one action the first two families are the same.
        if has_actions || family != Family::ActionViews {
            search.tracks.extend(Track::new(family, steps, limits, pace).await);
        }
    }
    let (searched, begun) = (steps.len().min(MAX_SEARCHED_STEPS), pace.spent());
    let stages = (searched / FIRST_STAGE).max(1).ilog(4);
    for stages_left in (0..=stages).rev() {
        (search.length, search.deadline) =
            (searched >> (2 * stages_left), begun + (limits.work >> stages_left));
        search.catch_up(stages_left == stages).await;
        search.race(0.9 / f64::from(1 << stages_left)).await;
    }
    search.deadline = pace.spent() + limits.work / 8;
    let leader = search.finalist().await;
    search.length = steps.len();
    let winner = search.climber(leader).climb(search.tracks[leader].fit.counts.clone(), POLISH).await;
    findings.lock().best = Some(winner);
}

/// One family's best model.
struct Track {
    moves: Vec<Move>,
    room: Room,
    fit: Fit,
    /// Rounds in a row that gained next to nothing.
    failures: usize,
    /// What the next few rounds may be hoped to gain.
    promise: f64,
    spent: u64,
}

impl Track {
    /// The family's smallest model, unless there is no room even for that.
    async fn new(family: Family, steps: &[Step], limits: Limits, pace: &Pace) -> Option<Self> {
        let (mut wiring, mut moves, mut room) = (Wiring::new(family), Vec::with_capacity(steps.len()), None);
        for steps in steps.chunks(100_000) {
            moves.extend(steps.iter().map(|step| wiring.add(step)));
            room = Some(Room::new(&wiring, limits.operator_entries)?);
            pace.spend(500 * steps.len() as u64).await;
        }
        let fit = Fit::new(Table::zeros(Shape::with_states(Arc::new(wiring), 1)), f64::NEG_INFINITY);
        Some(Self { moves, room: room?, fit, failures: 0, promise: f64::INFINITY, spent: 0 })
    }

    /// Another family's model as counts of this one, if it can hold them and so many steps can fill them.
    fn adopted(&self, model: &Fit, steps: usize) -> Option<Table> {
        let (wiring, states) = (self.wiring(), model.state_count());
        let is_suitable = match wiring.family {
            Family::Clones => false,
            Family::Joint => wiring.operator_entries(states) <= MAX_ENTRIES_PER_STEP * steps as u64,
            Family::SharedViews | Family::ActionViews => true,
        };
        (is_suitable && states <= self.room.per_group)
            .then(|| model.counts.rewired(Arc::new(wiring.with_classes(ActionClasses::default()))).blurred())
    }

    fn wiring(&self) -> &Wiring {
        &self.fit.counts.shape.wiring
    }
}

struct Search<'search> {
    tracks: Vec<Track>,
    limits: Limits,
    rng: Rng,
    pace: &'search Pace,
    findings: &'search Mutex<Findings>,
    /// How many of the steps this stage uses, and the work by which it must end.
    length: usize,
    deadline: u64,
}

impl Search<'_> {
    /// Refits every family to this stage's steps, which may tell apart actions that had looked alike.
    async fn catch_up(&mut self, is_first: bool) {
        for place in 0..self.tracks.len() {
            let (climber, counts) = (self.climber(place), unpooled(&self.tracks[place].fit.counts).blurred());
            let fit = climber.pool_actions(climber.climb(counts, CATCH_UP).await).await;
            let track = &mut self.tracks[place];
            (track.fit, track.failures, track.spent) = (fit, 0, 0);
        }
        // More steps pay for more numbers, so what a family may gain goes with the penalties.
        let stakes = self.tracks[self.leader()].fit.penalty;
        for track in self.tracks.iter_mut().filter(|_| !is_first) {
            // Clones cannot take over the leader's model, and have only their own rounds to catch up by.
            let own_stakes = if track.wiring().family == Family::Clones { track.fit.penalty } else { 0.0 };
            track.promise = stakes.max(own_stakes) / 2.0;
        }
    }

    /// Plays rounds until no family has hope or work left. The stage ends at this share of the progress.
    async fn race(&mut self, last_progress: f64) {
        let mut shared_score = f64::NEG_INFINITY;
        loop {
            let leader = self.leader();
            let Track { fit, failures, .. } = &self.tracks[leader];
            {
                let mut findings = self.findings.lock();
                findings.best = Some(fit.clone());
                findings.progress += (last_progress - findings.progress) / 8.0;
            }
            self.pace.pause().await;
            if self.pace.spent() >= self.deadline {
                return;
            }
            if *failures > 0 && fit.score() > shared_score + fit.penalty / 5.0 {
                self.share(leader).await;
                shared_score = self.tracks[self.leader()].fit.score();
            } else if let Some(place) = self.next_track(leader) {
                self.grow(place).await;
            } else {
                return;
            }
        }
    }

    /// The leader, or the joint family with the leader's model if that is a small one of clones. The joint
    /// form predicts alike, and its state is a plain belief.
    async fn finalist(&mut self) -> usize {
        let leader = self.leader();
        let track = &self.tracks[leader];
        let is_small = track.wiring().family == Family::Clones && track.fit.state_count() <= FEW_CLONES;
        let joint = self.tracks.iter().position(|track| is_small && track.wiring().family == Family::Joint);
        let Some(place) = joint else { return leader };
        let Some(counts) = self.tracks[place].adopted(&track.fit, self.length) else { return leader };
        let climber = self.climber(place);
        self.tracks[place].fit = climber.prune(climber.climb(counts, ADOPT).await).await;
        place
    }

    fn leader(&self) -> usize {
        let score = |place: usize| self.tracks[place].fit.score();
        (0..self.tracks.len()).fold(0, |best, next| if score(next) > score(best) { next } else { best })
    }

    /// Of the families that may yet win, the one that has had the least work. The leader gets a double share.
    fn next_track(&self, leader: usize) -> Option<usize> {
        let best = self.tracks[leader].fit.score();
        let is_hopeful = |&(place, track): &(usize, &Track)| {
            let may_overtake = track.failures == 0 && track.fit.score() + track.promise > best;
            if place == leader { track.failures < self.limits.patience } else { may_overtake }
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
        let goal = Goal { tolerance: DIVERGE.tolerance + self.length as f64 * 1e-5, ..DIVERGE };
        if !self.try_out(place, counts, goal).await {
            self.tracks[place].failures += 1;
        }
    }

    /// Offers the leader's model to the other families.
    async fn share(&mut self, leader: usize) {
        for place in (0..self.tracks.len()).filter(|&place| place != leader) {
            let (track, model) = (&self.tracks[place], &self.tracks[leader].fit);
            if let Some(counts) = track.adopted(model, self.length) {
                self.try_out(place, counts, ADOPT).await;
            }
        }
    }

    /// Fits and simplifies a model, keeps it if it is its family's best, and says whether it gained much.
    async fn try_out(&mut self, place: usize, counts: Table, goal: Goal) -> bool {
        let (climber, begun) = (self.climber(place), self.pace.spent());
        let to_beat = self.tracks[place].fit.score();
        let mut fit = climber.climb(counts, goal).await;
        // Simplifying can win back only part of the penalty.
        if fit.score() + fit.penalty * 0.75 > to_beat {
            fit = climber.prune(fit).await;
        }
        if fit.score() + fit.penalty * 0.5 > to_beat {
            fit = climber.pool_actions(fit).await;
        }
        let (track, gain) = (&mut self.tracks[place], fit.score() - to_beat);
        let attempt = Attempt {
            family: track.wiring().family,
            states: fit.state_count(),
            steps: self.length,
            score: fit.score(),
        };
        self.findings.lock().attempts.push(attempt);
        track.spent += self.pace.spent() - begun;
        let gained_much = gain > 1.0 + fit.penalty / 50.0;
        if gained_much {
            (track.failures, track.promise) = (0, 3.0 * gain);
        }
        if gain > 0.0 {
            track.fit = fit;
        }
        gained_much
    }
}
