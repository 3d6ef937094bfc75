use super::words::{Word, Words};
use super::{check_sum, count_fault};
use crate::fault::{FormatError, fault, quoted};
use crate::limits::{self, LabelBytes, Limit};
use crate::text::number;
use psr_core::domain::Alphabet;
use std::collections::HashMap;

pub const KEYWORDS: [&str; 6] = ["states", "actions", "observations", "discount", "values", "start"];
pub const ENTRY_KEYWORDS: [&str; 4] = ["T", "O", "OO", "R"];

/// The states, the actions or the observations.
pub struct Set {
    pub kind: &'static str,
    pub names: Vec<String>,
    indices: HashMap<String, u32>,
}

/// A statement of the header. `variant` is the `include` or `exclude` of a start.
struct Item<'text> {
    keyword: Word<'text>,
    variant: Option<&'text str>,
    values: Vec<Word<'text>>,
}

pub struct Header {
    pub states: Set,
    pub actions: Set,
    pub observations: Set,
    pub discount: Option<f64>,
    /// -1 where the file gives costs.
    pub reward_sign: f64,
    pub start: Vec<f64>,
}

fn is_index(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Set {
    fn read(
        kind: &'static str,
        limit: &Limit,
        item: Option<&Item>,
        words: &Words,
    ) -> Result<Self, FormatError> {
        let item = item.ok_or_else(|| match kind {
            "observation" => fault!("There is no “observations:” line, so this is an MDP and not a POMDP."),
            _ => {
                fault!("There is no “{kind}s:” line. It takes a count or a list of names, before any entry.")
            }
        })?;
        let mut set = Self { kind, names: Vec::new(), indices: HashMap::new() };
        match item.values[..] {
            [count] if is_index(count.text) => {
                let count = limit.check_digits(count.text).map_err(|why| words.locate(count.offset, why))?;
                set.names = (0..count).map(|index| index.to_string()).collect();
            }
            _ => {
                limit
                    .check(item.values.len() as u64)
                    .map_err(|why| words.locate(item.keyword.offset, why))?;
                let mut bytes = LabelBytes::default();
                for word in &item.values {
                    let declared = bytes.add(word.text).and_then(|()| set.declare(word.text));
                    declared.map_err(|why| words.locate(word.offset, why))?;
                }
            }
        }
        if set.names.is_empty() {
            return Err(words.locate(item.keyword.offset, fault!("“{kind}s:” needs at least one {kind}.")));
        }
        Ok(set)
    }

    fn declare(&mut self, name: &str) -> Result<(), FormatError> {
        if number(name).is_some() || name == "*" || name == ":" {
            return Err(fault!("{} cannot be the name of a {}.", quoted(name), self.kind));
        }
        if self.indices.insert(name.into(), self.names.len() as u32).is_some() {
            return Err(fault!("The {} {} is declared twice.", self.kind, quoted(name)));
        }
        self.names.push(name.into());
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The member that a name or an index stands for, or `None` for `*`.
    pub fn find(&self, word: Word, words: &Words) -> Result<Option<u32>, FormatError> {
        let (kind, last) = (self.kind, self.count() as u32 - 1);
        let found = match word.text {
            "*" => return Ok(None),
            text if is_index(text) => text.parse().ok().filter(|&index| index <= last).ok_or_else(|| {
                fault!("There is no {kind} {}. The indices run from 0 to {last}.", quoted(text))
            }),
            text => {
                self.indices.get(text).copied().ok_or_else(|| fault!("There is no {kind} {}.", quoted(text)))
            }
        };
        found.map(Some).map_err(|why| words.locate(word.offset, why))
    }
}

/// The fault for a word that stands where a statement should begin.
pub fn unknown_keyword(word: Word, words: &Words) -> FormatError {
    let known = [&KEYWORDS[..], &ENTRY_KEYWORDS].concat().join(", ");
    let why =
        fault!("{} does not begin a statement. That takes a colon after one of: {known}.", quoted(word.text));
    words.locate(word.offset, why)
}

fn read_items<'text>(words: &mut Words<'text>) -> Result<[Option<Item<'text>>; 6], FormatError> {
    let mut items = [const { None }; 6];
    while !ENTRY_KEYWORDS.contains(&words.in_view()[0])
        && let Some(keyword) = words.take()
    {
        let variant =
            ["include", "exclude"].into_iter().find(|word| keyword.text == "start" && words.skip(word));
        let place = KEYWORDS.iter().position(|known| *known == keyword.text).filter(|_| words.skip(":"));
        let item = &mut items[place.ok_or_else(|| unknown_keyword(keyword, words))?];
        if item.is_some() {
            return Err(words.locate(keyword.offset, fault!("“{}:” is given twice.", keyword.text)));
        }
        let values: Vec<Word> = std::iter::from_fn(|| words.value()).take(limits::STATES.most + 1).collect();
        limits::STATES.check_so_far(values.len()).map_err(|why| words.locate(keyword.offset, why))?;
        *item = Some(Item { keyword, variant, values });
    }
    Ok(items)
}

impl<'text> Item<'text> {
    fn only_value(&self, words: &Words) -> Result<Word<'text>, FormatError> {
        let (keyword, found) = (self.keyword, self.values.len());
        match self.values[..] {
            [word] => Ok(word),
            _ => {
                Err(words
                    .locate(keyword.offset, fault!("“{}:” needs 1 value, and has {found}.", keyword.text)))
            }
        }
    }

    fn reward_sign(&self, words: &Words) -> Result<f64, FormatError> {
        let word = self.only_value(words)?;
        match word.text {
            "reward" | "rewards" => Ok(1.0),
            "cost" | "costs" => Ok(-1.0),
            other => {
                Err(words
                    .locate(word.offset, fault!("“values:” takes reward or cost, not {}.", quoted(other))))
            }
        }
    }

    fn lists_probabilities(&self, states: usize) -> bool {
        let is_number = |word: &Word| number(word.text).is_some();
        match self.values[..] {
            _ if self.variant.is_some() => false,
            [word] if is_index(word.text) => states == 1 && word.text == "1",
            _ => {
                self.values.iter().all(is_number)
                    || self.values.iter().any(|word| is_number(word) && !is_index(word.text))
            }
        }
    }

    /// A weight for each state.
    fn start(&self, states: &Set, words: &Words) -> Result<Vec<f64>, FormatError> {
        let here = |why| words.locate(self.keyword.offset, why);
        if self.lists_probabilities(states.count()) {
            let weights = self.values.iter().map(|&word| words.fraction(word, "probability"));
            let weights = weights.collect::<Result<Vec<f64>, FormatError>>()?;
            if weights.len() != states.count() {
                return Err(here(count_fault("start", states.count() as u64, weights.len())));
            }
            check_sum(weights.iter().sum(), weights.len(), &|| "The start probabilities".into())
                .map_err(here)?;
            return Ok(weights);
        }
        let uniform = matches!((self.variant, &self.values[..]), (None, [Word { text: "uniform", .. }]));
        let (mut listed, mut all) = (vec![false; states.count()], uniform);
        for &word in self.values.iter().filter(|_| !uniform) {
            match states.find(word, words)? {
                Some(state) => listed[state as usize] = true,
                None => all = true,
            }
        }
        let chosen = |&listed: &bool| (listed || all) != (self.variant == Some("exclude"));
        if !listed.iter().any(chosen) {
            return Err(here(fault!("“start” leaves no state to start in.")));
        }
        Ok(listed.iter().map(|listed| f64::from(chosen(listed))).collect())
    }
}

impl Header {
    /// Reads up to the first entry.
    pub fn read(words: &mut Words) -> Result<Self, FormatError> {
        let [states, actions, observations, discount, values, start] = read_items(words)?;
        if [&states, &actions, &observations].iter().any(|item| item.is_none()) {
            find_late_item(words)?;
        }
        let states = Set::read("state", &limits::STATES, states.as_ref(), words)?;
        let actions = Set::read("action", &limits::ACTIONS, actions.as_ref(), words)?;
        let observations = Set::read("observation", &limits::OBSERVATIONS, observations.as_ref(), words)?;
        limits::check_alphabet(Alphabet { actions: actions.count(), observations: observations.count() })?;
        limits::ROWS.check(actions.count() as u64 * states.count() as u64)?;

        let discount =
            discount.map(|item| words.fraction(item.only_value(words)?, "discount")).transpose()?;
        let reward_sign = values.map_or(Ok(1.0), |item| item.reward_sign(words))?;
        let weights = start.map_or(Ok(vec![1.0; states.count()]), |item| item.start(&states, words))?;
        let total: f64 = weights.iter().sum();
        let start = weights.iter().map(|weight| weight / total).collect();
        Ok(Self { states, actions, observations, discount, reward_sign, start })
    }
}

pub fn late_item(keyword: Word, words: &Words) -> FormatError {
    words.locate(keyword.offset, fault!("“{}:” must come before the first T, O or R entry.", keyword.text))
}

/// A set that seems to be missing may only be in the wrong place.
fn find_late_item(words: &mut Words) -> Result<(), FormatError> {
    while let Some(word) = words.take() {
        if KEYWORDS[..3].contains(&word.text) && words.skip(":") {
            return Err(late_item(word, words));
        }
    }
    Ok(())
}
