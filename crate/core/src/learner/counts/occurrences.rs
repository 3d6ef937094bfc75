//! The count of every string of steps. The places in the stream are sorted by what follows them, so the
//! occurrences of a string are one run of that list, and a string that never occurred takes no memory.

use crate::domain::{Alphabet, Pair, Test};
use crate::numeric::sort_by;
use crate::steps::{Step, episodes, observed_places};
use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::{cmp::Reverse, ops::Range};

/// Follows each episode, so that no string spans two. It sorts after every real pair.
pub(super) const END: Pair = Pair { action: u16::MAX, observation: u16::MAX - 1 };
/// Stands for a step whose observation is missing, so that no string spans one. It sorts last.
const GAP: Pair = Pair { action: u16::MAX, observation: u16::MAX };

/// Whether it is [`END`] or [`GAP`].
#[inline]
fn is_break(pair: Pair) -> bool {
    pair.action == u16::MAX
}

/// What is done about the late steps of an episode, which leave no room for a step and then a test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LateSteps {
    /// They are only the outcomes of tests, and the end of an episode says nothing about the world.
    LeftOut,
    /// They are regressed on like any other, and a test fails if the episode ends during it.
    Kept,
}

pub struct SuffixArray {
    pub alphabet: Alphabet,
    pub(super) text: Vec<Pair>,
    /// The places of the steps that were observed.
    pub(super) sorted: Vec<u32>,
    sorted_starts: Vec<u32>,
    /// The most steps in a row that were observed within one episode.
    longest_stretch: usize,
    pub late_steps: LateSteps,
    /// What each place counts for. Data leaves it empty, and so counts 1; exact probabilities fill it.
    pub(super) weights: Vec<f64>,
}

/// The places where one string occurs, or any other set of places, sorted by what follows.
#[derive(Clone, Copy)]
pub struct Occurrences<'counts> {
    pub(super) counts: &'counts SuffixArray,
    pub(super) places: &'counts [u32],
    /// How many steps from each place have been matched.
    pub(super) length: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Substring {
    /// Counted only where it begins an episode.
    pub from_start: bool,
    pub steps: Test,
}

impl SuffixArray {
    /// The longest string that can be looked up, unless episodes are short and their late steps are kept.
    pub const MAX_LENGTH: usize = 18;
    /// Episodes are short if no more than so many steps in a row are observed.
    pub const SHORT: usize = 32;

    pub fn new(alphabet: Alphabet, steps: &[Step], late_steps: LateSteps) -> Self {
        let mut text = Vec::with_capacity(steps.len() + 1);
        let mut keyed = Vec::with_capacity(steps.len());
        for episode in episodes(steps) {
            keyed.extend(observed_places(episode).map(|time| (text.len() + time) as u64));
            text.extend(
                episode.iter().map(|step| if step.pair.is_missing() { GAP } else { step.pair }).chain([END]),
            );
        }
        let longest_stretch = text.split(|&pair| is_break(pair)).map(<[Pair]>::len).max().unwrap_or(0);
        let is_whole = longest_stretch <= Self::SHORT && late_steps == LateSteps::Kept;
        sort_places(
            alphabet,
            &text,
            &mut keyed,
            0..if is_whole { Self::SHORT + 1 } else { Self::MAX_LENGTH },
        );
        let sorted: Vec<u32> = keyed.iter().map(|&entry| entry as u32).collect();
        let starts_episode = |place: &u32| *place == 0 || text[*place as usize - 1] == END;
        let sorted_starts = sorted.iter().copied().filter(starts_episode).collect();
        Self { alphabet, text, sorted, sorted_starts, longest_stretch, late_steps, weights: Vec::new() }
    }

    /// The empty string, which occurs before every observed step.
    pub fn anywhere(&self) -> Occurrences<'_> {
        Occurrences { counts: self, places: &self.sorted, length: 0 }
    }

    /// The empty string at the start of each episode.
    pub fn at_starts(&self) -> Occurrences<'_> {
        Occurrences { counts: self, places: &self.sorted_starts, length: 0 }
    }

    pub fn has_episodes(&self) -> bool {
        self.sorted_starts.len() > 1
    }

    /// The length of the longest episode, if episodes are short and their late steps are kept.
    pub fn whole_episode(&self) -> Option<usize> {
        (self.has_short_episodes() && self.late_steps == LateSteps::Kept).then_some(self.longest_stretch)
    }

    pub fn has_short_episodes(&self) -> bool {
        self.longest_stretch <= Self::SHORT
    }

    /// Longer tests would not fit in an episode, or would leave out too much of it.
    pub fn longest_useful_test(&self) -> usize {
        self.whole_episode().unwrap_or((self.longest_stretch / 3).max(1))
    }

    /// The most steps in a test, for a learner that wants so many, or that would take whole episodes.
    pub fn longest_test(&self, wanted: usize, to_the_end: bool) -> usize {
        self.whole_episode().filter(|_| to_the_end).unwrap_or(wanted.min(self.longest_useful_test()))
    }

    /// How many tests a table gets, within limits: one for each pair seen, or the most if they span whole episodes.
    pub fn test_count(&self, [least, most]: [usize; 2]) -> usize {
        if self.whole_episode().is_some() {
            most
        } else {
            self.anywhere().branches().count().clamp(least, most)
        }
    }

    /// The most steps after a start or a gap that are not left out, with tests of this length; at least 1.
    pub fn last_time(&self, test_length: usize) -> usize {
        match self.late_steps {
            LateSteps::LeftOut => self.longest_stretch.saturating_sub(test_length + 1).max(1),
            LateSteps::Kept => usize::MAX,
        }
    }

    /// For each place, whether it is left out: late in its episode, or, where gaps come at regular times, long after one.
    pub fn left_out(&self, test_length: usize) -> Vec<bool> {
        if self.late_steps == LateSteps::Kept {
            return vec![false; self.text.len()];
        }
        let episodes = || self.text.split_inclusive(|&pair| pair == END);
        let longest = episodes().map(|episode| episode.len() - 1).max().unwrap_or(0);
        let first_observed =
            episodes().filter_map(|episode| episode.iter().position(|&pair| !is_break(pair))).min();
        let last_time = longest.saturating_sub(test_length + 1).max(first_observed.unwrap_or(0) + 1);
        let (last_after_gap, mut time, mut after_gap) = (self.last_time(test_length), 0, 0);
        let is_late = |&pair: &Pair| {
            let is_late = time > last_time || after_gap > last_after_gap;
            time = if pair == END { 0 } else { time + 1 };
            after_gap = if is_break(pair) { 0 } else { after_gap + 1 };
            is_late
        };
        self.text.iter().map(is_late).collect()
    }

    /// Whether some string of two steps is common, and mostly ends at a place that is left out.
    pub fn has_late_string(&self, test_length: usize) -> bool {
        const COMMON: usize = 10;
        let left_out = self.left_out(test_length);
        let is_late = |(_, seen): (Pair, Occurrences)| {
            let late = seen.places.iter().filter(|&&place| left_out[place as usize + 1]).count();
            late >= COMMON && 2 * late > seen.places.len()
        };
        self.anywhere().branches().flat_map(|(_, seen)| seen.branches()).any(is_late)
    }

    pub fn find(&self, from_start: bool, steps: &[Pair]) -> Occurrences<'_> {
        let root = if from_start { self.at_starts() } else { self.anywhere() };
        steps.iter().fold(root, |seen, &pair| seen.after(pair))
    }

    /// Each pair that occurred, with its count, the commonest first.
    pub fn pairs(&self) -> Vec<(Pair, f64)> {
        let mut pairs: Vec<_> = self.anywhere().branches().map(|(pair, seen)| (pair, seen.count())).collect();
        sort_by(&mut pairs, |left, right| right.1.total_cmp(&left.1));
        pairs
    }

    /// The `most` strings of the highest `priority`, given their length and count; none whose priority is
    /// `None`. Each comes after its prefix. The empty string is first, and is not counted.
    pub fn commonest(
        &self,
        also_from_start: bool,
        most: usize,
        priority: &dyn Fn(usize, f64) -> Option<f64>,
    ) -> Vec<Substring> {
        let mut found = Vec::new();
        // Bits order positive numbers as their values do.
        let entry =
            |priority: f64, string: Substring| (priority.to_bits(), Reverse((string.steps.len(), string)));
        let roots = if also_from_start { vec![false, true] } else { vec![false] };
        let root = |from_start| entry(f64::INFINITY, Substring { from_start, steps: Test::new() });
        let mut waiting: BinaryHeap<_> = roots.into_iter().map(root).collect();
        while found.len() <= most
            && let Some((_, Reverse((length, string)))) = waiting.pop()
        {
            for (pair, seen) in self.find(string.from_start, &string.steps).branches() {
                if let Some(priority) = priority(length + 1, seen.count()) {
                    let steps = [&string.steps[..], &[pair]].concat();
                    waiting.push(entry(priority, Substring { steps, ..string }));
                }
            }
            found.push(string);
        }
        found
    }
}

/// A count halved for each step, so that long runs of one common step do not crowd out all other strings.
pub(super) fn discounted(count: f64, length: usize) -> f64 {
    count / (1u64 << length) as f64
}

/// Sorts the places, held in the low halves of `keyed`, by the steps at these depths. Each round packs as
/// many steps as fit into the high halves, and only ties go on to the next.
fn sort_places(alphabet: Alphabet, text: &[Pair], keyed: &mut [u64], depths: Range<usize>) {
    let depth = depths.start;
    let end_code = alphabet.pair_count() as u64;
    let bits = (end_code + 1).ilog2() + 1;
    let packed = ((32 / bits) as usize).min(depths.len());
    for entry in keyed.iter_mut() {
        let place = *entry as u32;
        let (mut key, mut position) = (0, place as usize + depth);
        for _ in 0..packed {
            let (pair, ended) = (text[position], is_break(text[position]));
            key = key << bits
                | if ended { end_code + u64::from(pair == GAP) } else { alphabet.index(pair) as u64 };
            position += usize::from(!ended);
        }
        *entry = key << 32 | u64::from(place);
    }
    keyed.sort_unstable();
    if packed < depths.len() {
        for ties in keyed.chunk_by_mut(|left, right| left >> 32 == right >> 32) {
            if ties.len() > 1 && (ties[0] >> 32) & ((1 << bits) - 1) < end_code {
                sort_places(alphabet, text, ties, depth + packed..depths.end);
            }
        }
    }
}

impl<'counts> Occurrences<'counts> {
    #[inline]
    pub fn count(self) -> f64 {
        match &self.counts.weights[..] {
            [] => self.places.len() as f64,
            weights => self.places.iter().map(|&place| weights[place as usize]).sum(),
        }
    }

    #[inline]
    fn next_at(self, place: u32) -> Pair {
        self.counts.text[place as usize + self.length]
    }

    /// Without those whose next observation is missing, which say nothing of what follows.
    #[inline]
    pub fn without_gaps(self) -> Self {
        match self.places.last() {
            Some(&last) if self.next_at(last) == GAP => Self {
                places: &self.places[..self.places.partition_point(|&place| self.next_at(place) != GAP)],
                ..self
            },
            _ => self,
        }
    }

    /// How many are followed by the end of their episode, where that makes a test fail.
    #[inline]
    pub fn ended(self) -> f64 {
        if self.counts.late_steps == LateSteps::LeftOut {
            return 0.0;
        }
        let places = self.without_gaps().places;
        Self { places: &places[places.partition_point(|&place| self.next_at(place) != END)..], ..self }
            .count()
    }

    /// Those that go on with the pair, one step further.
    pub fn after(self, pair: Pair) -> Self {
        let rest = &self.places[self.places.partition_point(|&place| self.next_at(place) < pair)..];
        let places = &rest[..rest.partition_point(|&place| self.next_at(place) == pair)];
        Self { places, length: self.length + 1, ..self }
    }

    /// Each pair that came next, in order, with the occurrences one step further.
    #[inline]
    pub fn branches(self) -> impl Iterator<Item = (Pair, Self)> {
        let runs = self.runs(|first, other| first == other);
        runs.map(|(pair, seen)| (pair, Self { length: seen.length + 1, ..seen }))
    }

    /// Each action that was taken next, in order, with the occurrences at which it was.
    #[inline]
    pub fn by_action(self) -> impl Iterator<Item = (u16, Self)> {
        self.runs(|first, other| first.action == other.action).map(|(pair, seen)| (pair.action, seen))
    }

    #[inline]
    fn runs(self, alike: impl Fn(Pair, Pair) -> bool) -> impl Iterator<Item = (Pair, Self)> {
        let mut rest = self.places;
        core::iter::from_fn(move || {
            let first = Some(self.next_at(*rest.first()?)).filter(|&pair| !is_break(pair))?;
            let belongs = |place: &u32| alike(first, self.next_at(*place));
            // Most runs are short, so the search for the end starts near and doubles.
            let mut reach = 1;
            while rest.get(reach).is_some_and(belongs) {
                reach *= 2;
            }
            let known = reach / 2 + 1;
            let places;
            (places, rest) =
                rest.split_at(known + rest[known..reach.min(rest.len())].partition_point(belongs));
            Some((first, Self { places, ..self }))
        })
    }
}
