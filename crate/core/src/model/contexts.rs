use crate::domain::{Alphabet, Pair};
use crate::numeric::vector::scale;
use alloc::{vec, vec::Vec};
use serde::{Deserialize, Serialize};

/// Stands for the time before an episode began.
const BEFORE_START: Pair = Pair { action: u16::MAX, observation: u16::MAX };

/// The last few pairs, the latest first.
#[derive(Clone, Copy, Debug)]
pub struct Recent([Pair; ContextTree::MAX_ORDER]);

impl Default for Recent {
    fn default() -> Self {
        Self([BEFORE_START; ContextTree::MAX_ORDER])
    }
}

impl Recent {
    #[inline]
    pub(crate) fn push(&mut self, pair: Pair) {
        self.0 = core::array::from_fn(|age| if age == 0 { pair } else { self.0[age - 1] });
    }
}

/// What followed one run of recent pairs. Both lists are sorted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Context {
    counts: Vec<(Pair, u32)>,
    /// The contexts that reach one pair further back, as places in the tree's list.
    longer: Vec<(Pair, u32)>,
}

impl Context {
    fn after(&self, action: u16) -> &[(Pair, u32)] {
        let from = &self.counts[self.counts.partition_point(|(pair, _)| pair.action < action)..];
        &from[..from.partition_point(|(pair, _)| pair.action == action)]
    }
}

fn find(list: &[(Pair, u32)], pair: Pair) -> Result<usize, usize> {
    // One number compares faster than two, and in the same order.
    let packed = |pair: Pair| u32::from(pair.action) << 16 | u32::from(pair.observation);
    list.binary_search_by_key(&packed(pair), |entry| packed(entry.0))
}

/// The weight of one count, and the weight left for the shorter context. Source: Witten and Bell 1991.
fn witten_bell(counts: &[(Pair, u32)]) -> (f64, f64) {
    if counts.is_empty() {
        return (0.0, 1.0);
    }
    let per_count = 1.0 / counts.iter().map(|&(_, count)| f64::from(count) + 1.0).sum::<f64>();
    (per_count, counts.len() as f64 * per_count)
}

/// Counts of what followed each run of up to `order` pairs.
///
/// Rule: p(o | context, a) = (count + kinds · p(o | shorter context, a)) / (total + kinds), where `kinds`
/// is the number of different observations seen there. Beneath the empty context lies the uniform guess.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContextTree {
    order: usize,
    /// The empty context comes first.
    contexts: Vec<Context>,
}

impl ContextTree {
    /// The most pairs in a context.
    pub const MAX_ORDER: usize = 8;
    /// Once there are this many contexts no more are added, which bounds the memory.
    pub const MAX_CONTEXTS: usize = 500_000;

    pub(crate) fn new(order: usize) -> Self {
        Self { order, contexts: vec![Context::default()] }
    }

    /// The most pairs in a context of this tree.
    pub fn order(&self) -> usize {
        self.order
    }

    /// Whether a tree that was read from a file is one that counting could have made.
    pub fn is_sound(&self, alphabet: Alphabet) -> bool {
        let sorted = |list: &[(Pair, u32)]| list.is_sorted_by(|left, right| left.0 < right.0);
        let sound = |(place, Context { counts, longer }): (usize, &Context)| {
            let later = place + 1..self.contexts.len();
            sorted(counts)
                && sorted(longer)
                && counts.iter().all(|&(pair, _)| alphabet.contains(pair))
                && longer.iter().all(|&(_, place)| later.contains(&(place as usize)))
        };
        self.order <= Self::MAX_ORDER
            && !self.contexts.is_empty()
            && self.contexts.iter().enumerate().all(sound)
    }

    /// A copy without the contexts longer than `order`.
    pub(crate) fn cut_to(&self, order: usize) -> Self {
        let mut contexts = vec![self.contexts[0].clone()];
        let mut level = 0..1;
        for _ in 0..order {
            for place in level.clone() {
                for branch in 0..contexts[place].longer.len() {
                    let copy = contexts.len() as u32;
                    let original = core::mem::replace(&mut contexts[place].longer[branch].1, copy);
                    contexts.push(self.contexts[original as usize].clone());
                }
            }
            level = level.end..contexts.len();
        }
        contexts[level].iter_mut().for_each(|context| context.longer.clear());
        Self { order, contexts }
    }

    /// How many contexts are stored, the empty one included.
    pub fn context_count(&self) -> usize {
        self.contexts.len()
    }

    pub(crate) fn count(&mut self, recent: &Recent, pair: Pair) {
        let mut place = 0;
        for depth in 0..=self.order {
            let next_place = self.contexts.len();
            let context = &mut self.contexts[place];
            match find(&context.counts, pair) {
                Ok(found) => context.counts[found].1 += 1,
                Err(gap) => context.counts.insert(gap, (pair, 1)),
            }
            let Some(earlier) = Self::earlier(recent, depth).filter(|_| depth < self.order) else { return };
            place = match find(&context.longer, earlier) {
                Ok(found) => context.longer[found].1 as usize,
                Err(_) if next_place == Self::MAX_CONTEXTS => return,
                Err(gap) => {
                    context.longer.insert(gap, (earlier, next_place as u32));
                    self.contexts.push(Context::default());
                    next_place
                }
            };
        }
    }

    pub(crate) fn predict(&self, recent: &Recent, action: u16, prediction: &mut [f64]) {
        self.predict_with_order(self.order, recent, action, prediction);
    }

    pub(crate) fn predict_with_order(
        &self,
        order: usize,
        recent: &Recent,
        action: u16,
        prediction: &mut [f64],
    ) {
        prediction.fill(1.0 / prediction.len() as f64);
        for context in self.matching(recent).take(order + 1) {
            let counts = context.after(action);
            let (per_count, left) = witten_bell(counts);
            scale(prediction, left);
            for &(pair, count) in counts {
                prediction[usize::from(pair.observation)] += per_count * f64::from(count);
            }
        }
    }

    /// The probability that each order from 0 up gives the pair's observation, as far as contexts match.
    pub(crate) fn by_order(
        &self,
        recent: &Recent,
        pair: Pair,
        observations: usize,
    ) -> impl Iterator<Item = f64> {
        self.matching(recent).scan(1.0 / observations as f64, move |probability, context| {
            let counts = context.after(pair.action);
            let (per_count, left) = witten_bell(counts);
            let count = find(counts, pair).map_or(0, |found| counts[found].1);
            *probability = *probability * left + per_count * f64::from(count);
            Some(*probability)
        })
    }

    /// The pair that lengthens a context of this depth. A context stops at the start of its episode, and short of
    /// a missing observation.
    fn earlier(recent: &Recent, depth: usize) -> Option<Pair> {
        let pair = *recent.0.get(depth)?;
        (!pair.is_missing() || pair == BEFORE_START && (depth == 0 || recent.0[depth - 1] != BEFORE_START))
            .then_some(pair)
    }

    /// The places of the stored contexts that the recent pairs end with, shortest first.
    fn matching_places(&self, recent: &Recent) -> impl Iterator<Item = usize> {
        (0..=self.order).scan(Some(0usize), move |next, depth| {
            let (place, earlier) = ((*next)?, Self::earlier(recent, depth));
            let longer: &[(Pair, u32)] = &self.contexts[place].longer;
            *next =
                earlier.and_then(|earlier| find(longer, earlier).ok()).map(|found| longer[found].1 as usize);
            Some(place)
        })
    }

    fn matching(&self, recent: &Recent) -> impl Iterator<Item = &Context> {
        self.matching_places(recent).map(|place| &self.contexts[place])
    }

    pub(super) fn longest_match(&self, recent: &Recent) -> usize {
        self.matching_places(recent).last().unwrap_or_default()
    }
}
