//! The count of every string of steps. The places in the stream are sorted by what follows them, so the
//! occurrences of a string are one run of that list, and a string that never occurred takes no memory.

use crate::domain::{Alphabet, Pair, Test};
use crate::steps::{Step, episodes, observed_places};
use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

/// Follows each episode, so that no string spans two. It sorts after every real pair.
pub(super) const END: Pair = Pair { action: u16::MAX, observation: u16::MAX - 1 };
/// Stands for a step whose observation is missing, so that no string spans one. It sorts last.
pub(super) const GAP: Pair = Pair { action: u16::MAX, observation: u16::MAX };

/// Whether it is [`END`] or [`GAP`].
#[inline]
fn is_break(pair: Pair) -> bool {
    pair.action == u16::MAX
}

pub struct SuffixArray {
    pub alphabet: Alphabet,
    pub(super) text: Vec<Pair>,
    /// The places of the steps that were observed.
    pub(super) sorted: Vec<u32>,
    sorted_starts: Vec<u32>,
    /// The most steps in a row that were observed within one episode.
    longest_stretch: usize,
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
    /// The longest string that can be looked up.
    pub const MAX_LENGTH: usize = 18;

    pub fn new(alphabet: Alphabet, steps: &[Step]) -> Self {
        let mut text = Vec::with_capacity(steps.len() + 1);
        let mut keyed = Vec::with_capacity(steps.len());
        for episode in episodes(steps) {
            keyed.extend(observed_places(episode).map(|time| (text.len() + time) as u64));
            text.extend(
                episode.iter().map(|step| if step.pair.is_missing() { GAP } else { step.pair }).chain([END]),
            );
        }
        sort_places(alphabet, &text, &mut keyed, 0);
        let sorted: Vec<u32> = keyed.iter().map(|&entry| entry as u32).collect();
        let starts_episode = |place: &u32| *place == 0 || text[*place as usize - 1] == END;
        let sorted_starts = sorted.iter().copied().filter(starts_episode).collect();
        let longest_stretch = text.split(|&pair| is_break(pair)).map(<[Pair]>::len).max().unwrap_or(0);
        Self { alphabet, text, sorted, sorted_starts, longest_stretch, weights: Vec::new() }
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

    /// Longer tests would leave too little of an episode, or of the stretch between two gaps, for the histories.
    pub fn longest_useful_test(&self) -> usize {
        (self.longest_stretch / 3).max(1)
    }

    /// The most steps into such a stretch after which a step and a test of this length still fit; at least 1.
    pub fn last_time_with_room(&self, test_length: usize) -> usize {
        self.longest_stretch.saturating_sub(test_length + 1).max(1)
    }

    pub fn find(&self, from_start: bool, steps: &[Pair]) -> Occurrences<'_> {
        let root = if from_start { self.at_starts() } else { self.anywhere() };
        steps.iter().fold(root, |seen, &pair| seen.after(pair))
    }

    /// Each pair that occurred, with its count, the commonest first.
    pub fn pairs(&self) -> Vec<(Pair, f64)> {
        let mut pairs: Vec<_> = self.anywhere().branches().map(|(pair, seen)| (pair, seen.count())).collect();
        pairs.sort_by(|left, right| right.1.total_cmp(&left.1));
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
    count / f64::from(1 << length)
}

/// Sorts the places, held in the low halves of `keyed`, by the steps from `depth` on. Each round packs as
/// many steps as fit into the high halves, and only ties go on to the next.
fn sort_places(alphabet: Alphabet, text: &[Pair], keyed: &mut [u64], depth: usize) {
    let end_code = alphabet.pair_count() as u64;
    let bits = (end_code + 1).ilog2() + 1;
    let packed = ((32 / bits) as usize).min(SuffixArray::MAX_LENGTH - depth);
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
    if depth + packed < SuffixArray::MAX_LENGTH {
        for ties in keyed.chunk_by_mut(|left, right| left >> 32 == right >> 32) {
            if ties.len() > 1 && (ties[0] >> 32) & ((1 << bits) - 1) < end_code {
                sort_places(alphabet, text, ties, depth + packed);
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
