//! The different cells of a column.

use super::context::Context;
use super::question::answer;
use super::{Answer, Case, Topic};
use crate::error::quoted;
use crate::look_alike::{composed, difference, is_own_skeleton, skeleton};
use crate::text::number;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use std::collections::HashMap;
use std::hash::BuildHasher;

/// Numbers each text in the order in which they are met.
#[derive(Default)]
pub struct Spellings {
    texts: IndexSet<Box<str>, RandomState>,
    /// Where in the file each first appears.
    offsets: Vec<u32>,
    /// Some short texts, [`packed`] and with their codes. Most labels are short, and this finds one without hashing it.
    short: Vec<(u64, u32)>,
}

const SHORT_PLACES: usize = 256;

/// A text of up to 7 bytes as a number that is not 0, and its place among the short ones.
#[inline]
fn packed(text: &str) -> Option<(u64, usize)> {
    let key = (text.len() < 8).then(|| text.bytes().fold(1, |key, byte| key << 8 | u64::from(byte)))?;
    Some((key, (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize))
}

/// The places of the labels in their order: numbers first, and then by the alphabet.
pub fn sorted_places(labels: &[&str]) -> Vec<usize> {
    let key = |(place, &text): (usize, &&'_ str)| {
        (number(text).unwrap_or(f64::INFINITY), text.to_lowercase(), place)
    };
    let mut keys: Vec<_> = labels.iter().enumerate().map(key).collect();
    keys.sort_unstable_by(|left, right| {
        (left.0, &left.1, labels[left.2], left.2)
            .partial_cmp(&(right.0, &right.1, labels[right.2], right.2))
            .expect("no key is NaN")
    });
    keys.into_iter().map(|(.., place)| place).collect()
}

/// Stands for a cell where all that is asked is whether two are equal.
#[inline]
pub fn hash(cell: &str) -> u32 {
    foldhash::quality::FixedState::default().hash_one(cell) as u32
}

pub fn case_answers() -> Vec<Answer> {
    vec![answer!("They are the same", case: Case::Merge), answer!("They are different", case: Case::Keep)]
}

impl Spellings {
    pub fn len(&self) -> usize {
        self.texts.len()
    }

    pub fn text(&self, code: u32) -> &str {
        &self.texts[code as usize]
    }

    pub fn offset(&self, code: u32) -> usize {
        self.offsets[code as usize] as usize
    }

    pub fn codes(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    #[inline(always)]
    pub fn find(&self, text: &str) -> Option<u32> {
        let short =
            packed(text).and_then(|(key, place)| self.short.get(place).filter(|entry| entry.0 == key));
        short.map(|entry| entry.1).or_else(|| self.find_by_hash(text))
    }

    fn find_by_hash(&self, text: &str) -> Option<u32> {
        self.texts.get_index_of(text).map(|code| code as u32)
    }

    /// For a text that is not there yet.
    pub fn add(&mut self, text: &str, offset: usize) -> u32 {
        self.offsets.push(offset as u32);
        let code = self.texts.insert_full(text.into()).0 as u32;
        if let Some((key, place)) = packed(text) {
            self.short.resize(SHORT_PLACES, (0, 0));
            self.short[place] = (key, code);
        }
        code
    }

    #[inline]
    pub fn code(&mut self, text: &str, offset: usize) -> u32 {
        self.find(text).unwrap_or_else(|| self.add(text, offset))
    }

    /// For each spelling, the one that stands for it: itself, or the commonest of its look-alikes. Those with a
    /// count of 0 are left alone. It asks about look-alikes that may be meant as different.
    pub fn leaders(&self, counts: &[usize], role: &str, context: &mut Context) -> Vec<u32> {
        let (case, mut leaders) = (context.reading.case, self.codes().collect::<Vec<_>>());
        if case == Some(Case::Keep) || self.texts.iter().all(|text| is_own_skeleton(text)) {
            return leaders;
        }
        let (mut commonest, used) =
            (HashMap::new(), || self.codes().filter(|&code| counts[code as usize] > 0));
        for later in used() {
            let leader: &mut u32 = commonest.entry(skeleton(self.text(later))).or_insert(later);
            let (first, second) = (self.text(*leader), self.text(later));
            if case.is_none() && !context.has_asked(Topic::Case) && composed(first) != composed(second) {
                let text = format!(
                    "The {role} {} on line {} differs only in {} from {} on line {}. Are they the same?",
                    quoted(second),
                    context.line(self.offset(later)),
                    difference(first, second),
                    quoted(first),
                    context.line(self.offset(*leader)),
                );
                context.ask(Topic::Case, text, case_answers());
            }
            if counts[later as usize] > counts[*leader as usize] {
                *leader = later;
            }
        }
        used().for_each(|code| leaders[code as usize] = commonest[&skeleton(self.text(code))]);
        leaders
    }
}
