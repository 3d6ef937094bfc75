//! The training steps, with the answer to each question before each of them.

use super::classes::action_classes;
use super::features::{Answer, Feature, MAX_COUNT, NOTHING, Symbols, UNKNOWN, symbol};
use crate::domain::{Alphabet, Pair};
use crate::learner::paced::Pace;
use crate::steps::Step;
use alloc::{collections::BTreeMap, vec, vec::Vec};

/// Lags up to the first are counted in full. Longer ones, and periods, are first tried on a sample.
const NEAR_LAGS: u16 = 6;
pub const FAR_LAGS: u16 = 100;
const MAX_PERIOD: u16 = 60;
/// Two questions that say nothing alone are tried together up to this lag.
pub const PAIRED_LAGS: u16 = 12;
/// So many of the commonest actions and observations get questions of their own.
const OWN_QUESTIONS: usize = 8;
const EARLIER_RUNS: u16 = 3;
/// A lower limit on a count needs fewer contexts.
const COUNT_LIMITS: [u16; 3] = [4, 12, MAX_COUNT];
/// What one stored answer counts as, in multiplications.
const WORK_PER_ANSWER: u64 = 60;

pub struct History {
    pub(super) symbols: Symbols,
    pub(super) pairs: Vec<Pair>,
    /// Each step's place in its episode.
    pub(super) times: Vec<u32>,
    /// The questions that are counted in full, those that are tried on a sample, and those tried two at a time.
    pub(super) near: Vec<Feature>,
    pub(super) far: Vec<Feature>,
    pub(super) paired: Vec<Feature>,
    /// The answers that cannot be read off the steps.
    columns: Vec<(Feature, Vec<Answer>)>,
}

/// The symbols that occur, the commonest first.
fn by_frequency(size: usize, symbols: &mut dyn Iterator<Item = u16>) -> Vec<u16> {
    let mut keys: Vec<u64> = (0..size as u64).map(|symbol| u64::MAX << 16 | symbol).collect();
    symbols.for_each(|symbol| keys[usize::from(symbol)] -= 1 << 16);
    keys.retain(|&key| key < u64::MAX << 16);
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u16).collect()
}

impl History {
    pub async fn new(alphabet: Alphabet, steps: &[Step], pace: &Pace) -> Self {
        let pairs: Vec<Pair> = steps.iter().map(|step| step.pair).collect();
        let mut times = Vec::new();
        for step in steps {
            times.push(times.last().filter(|_| !step.starts_episode).map_or(0, |time| time + 1));
        }
        let actions = by_frequency(alphabet.actions, &mut pairs.iter().map(|pair| pair.action));
        let observations = by_frequency(
            alphabet.observations,
            &mut pairs.iter().filter(|pair| !pair.is_missing()).map(|pair| pair.observation),
        );
        let mut ranks = vec![u16::MAX; alphabet.observations];
        (0..).zip(&observations).for_each(|(rank, &observation)| ranks[usize::from(observation)] = rank);
        let classes = action_classes(alphabet, &pairs, &actions, pace).await;
        let has_classes = (2..actions.len() as Answer).contains(classes.iter().max().unwrap_or(&NOTHING));
        let mut history = Self {
            symbols: Symbols { alphabet, ranks, classes },
            pairs,
            times,
            near: Vec::from_iter(has_classes.then_some(Feature::ActionClass)),
            far: Vec::new(),
            paired: Vec::new(),
            columns: Vec::new(),
        };
        history.list_questions(&actions, &observations);
        history
    }

    /// Leaves only the questions about the present action and about single steps among so many of the last.
    pub fn limited_to(mut self, lags: u16) -> Self {
        for questions in [&mut self.near, &mut self.far, &mut self.paired] {
            questions.retain(|question| question.lag().is_some_and(|lag| lag <= lags));
        }
        self.columns.clear();
        self
    }

    /// For each action that was taken, the first of its class.
    pub fn alike_actions(&self) -> BTreeMap<u16, u16> {
        let mut firsts = BTreeMap::new();
        let classes = (0..=u16::MAX).zip(&self.symbols.classes).filter(|(_, class)| **class != NOTHING);
        classes.map(|(action, &class)| (action, *firsts.entry(class as u16).or_insert(action))).collect()
    }

    /// The cost of saying which class each action has, in nats.
    pub(super) fn classes_cost(&self) -> f64 {
        let classes = self.symbols.classes.iter().filter(|&&class| class != NOTHING);
        classes.clone().count() as f64 * libm::log(classes.max().map_or(1.0, |&last| last.into()))
    }

    fn list_questions(&mut self, actions: &[u16], observations: &[u16]) {
        let has_actions = actions.len() > 1;
        for lag in 0..=FAR_LAGS {
            let lagged =
                [(lag > 0).then_some(Feature::Observation(lag)), has_actions.then_some(Feature::Action(lag))];
            if lag <= NEAR_LAGS { &mut self.near } else { &mut self.far }.extend(lagged.iter().flatten());
            self.paired.extend(lagged.iter().flatten().filter(|_| lag <= PAIRED_LAGS));
        }
        self.far.extend((2..=MAX_PERIOD).map(Feature::Phase));
        self.near.extend(COUNT_LIMITS.map(Feature::Time));

        let mut stored: Vec<Feature> = (0..=EARLIER_RUNS).map(Feature::Run).collect();
        stored.extend(COUNT_LIMITS.map(Feature::RunLength));
        if self.times.iter().skip(1).any(|&time| time == 0) {
            stored.push(Feature::First);
            stored.extend(observations.iter().take(2 * OWN_QUESTIONS).copied().map(Feature::Seen));
        }
        for common in 1..observations.len().min(OWN_QUESTIONS) as u16 {
            stored.extend([Feature::Rare(common), Feature::SinceRare(common)]);
        }
        if has_actions {
            self.near.extend([1, 2].map(Feature::Pair));
            for &action in actions.iter().take(OWN_QUESTIONS) {
                stored.extend([Feature::Outcome(action), Feature::Taken(action)]);
            }
        }
        // The present run's observation serves the others, and as a question it is the last observation again.
        self.near.extend(&stored[1..]);
        self.columns = stored.into_iter().map(|feature| (feature, Vec::new())).collect();
    }

    /// Works out the answers that cannot be read off the steps. Each needs only its own, and those listed before it.
    pub(super) async fn fill_columns(&mut self, pace: &Pace) {
        for place in 0..self.columns.len() {
            let (feature, mut column) = (self.columns[place].0, vec![NOTHING; self.pairs.len()]);
            for step in (1..column.len()).filter(|&step| self.times[step] > 0) {
                let mut before =
                    |asked| if asked == feature { column[step - 1] } else { self.column(asked)[step - 1] };
                column[step] = feature.after(self.pairs[step - 1], &self.symbols, &mut before);
            }
            self.columns[place].1 = column;
            pace.spend(WORK_PER_ANSWER * self.pairs.len() as u64).await;
        }
    }

    fn column(&self, feature: Feature) -> &[Answer] {
        &self.columns.iter().find(|column| column.0 == feature).expect("the question is listed").1
    }

    /// Every known answer is below this.
    pub(super) fn answer_count(&self) -> usize {
        self.symbols.alphabet.pair_count().max(MAX_COUNT.into()) + 1
    }

    /// The answer before each of these steps.
    pub(super) fn answers(&self, feature: Feature, steps: &[u32]) -> Vec<Answer> {
        let steps = steps.iter().map(|&step| step as usize);
        let earlier = |step: usize, lag: u16| {
            (self.times[step] >= lag.into()).then(|| self.pairs[step - usize::from(lag)])
        };
        match feature {
            Feature::Action(lag) => {
                steps.map(|step| earlier(step, lag).map_or(NOTHING, |pair| symbol(pair.action))).collect()
            }
            Feature::Observation(lag) => steps
                .map(|step| earlier(step, lag).map_or(NOTHING, |pair| symbol(pair.observation)))
                .collect(),
            Feature::Pair(lag) => {
                steps.map(|step| earlier(step, lag).map_or(NOTHING, |pair| self.symbols.pair(pair))).collect()
            }
            Feature::ActionClass => steps
                .map(|step| feature.of_action(self.pairs[step].action, &self.symbols).unwrap_or(UNKNOWN))
                .collect(),
            Feature::Time(limit) => steps.map(|step| self.times[step].min(limit.into())).collect(),
            Feature::Phase(period) => steps.map(|step| self.times[step] % u32::from(period)).collect(),
            _ => {
                let column = self.column(feature);
                steps.map(|step| column[step]).collect()
            }
        }
    }
}
