use super::tokens::{Token, Tokens};
use super::{PomdpError, check_sum};
use crate::error::FormatError;
use crate::limits::{self, LabelBytes, SizeLimit};
use crate::text::number;
use psr_core::domain::Alphabet;
use std::collections::HashMap;

pub const KEYWORDS: [&str; 6] = ["states", "actions", "observations", "discount", "values", "start"];
pub const ENTRY_KEYWORDS: [&str; 4] = ["T", "O", "OO", "R"];

/// The states, the actions or the observations.
pub struct NameSet {
    pub kind: &'static str,
    pub names: Vec<String>,
    indices: HashMap<String, u32>,
}

/// A statement of the header. `variant` is the `include` or `exclude` of a start.
struct HeaderStatement<'text> {
    keyword: Token<'text>,
    variant: Option<&'text str>,
    values: Vec<Token<'text>>,
}

pub struct PomdpHeader {
    pub states: NameSet,
    pub actions: NameSet,
    pub observations: NameSet,
    pub discount: Option<f64>,
    /// -1 where the file gives costs.
    pub reward_sign: f64,
    pub start: Vec<f64>,
}

fn is_index(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

impl NameSet {
    fn read(
        kind: &'static str,
        limit: &SizeLimit,
        item: Option<&HeaderStatement>,
        tokens: &Tokens,
    ) -> Result<Self, FormatError> {
        let item = item.ok_or(match kind {
            "observation" => PomdpError::Mdp,
            _ => PomdpError::MissingSet(kind),
        })?;
        let mut set = Self { kind, names: Vec::new(), indices: HashMap::new() };
        match item.values[..] {
            [count] if is_index(count.text) => {
                let count = limit.check_digits(count.text).map_err(|why| tokens.locate(count.offset, why))?;
                set.names = (0..count).map(|index| index.to_string()).collect();
            }
            _ => {
                limit
                    .check(item.values.len() as u64)
                    .map_err(|why| tokens.locate(item.keyword.offset, why))?;
                let mut bytes = LabelBytes::default();
                for token in &item.values {
                    let declared = bytes.add(token.text).and_then(|()| set.declare(token.text));
                    declared.map_err(|why| tokens.locate(token.offset, why))?;
                }
            }
        }
        if set.names.is_empty() {
            return Err(tokens.locate(item.keyword.offset, PomdpError::EmptySet(kind)));
        }
        Ok(set)
    }

    fn declare(&mut self, name: &str) -> Result<(), FormatError> {
        if number(name).is_some() || name == "*" || name == ":" {
            return Err(PomdpError::BadName { set: self.kind, name: name.into() }.into());
        }
        if self.indices.insert(name.into(), self.names.len() as u32).is_some() {
            return Err(PomdpError::RepeatedName { set: self.kind, name: name.into() }.into());
        }
        self.names.push(name.into());
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// The member that a name or an index stands for, or `None` for `*`.
    pub fn find(&self, token: Token, tokens: &Tokens) -> Result<Option<u32>, FormatError> {
        let (set, last) = (self.kind, self.count() as u32 - 1);
        let found = match token.text {
            "*" => return Ok(None),
            text if is_index(text) => text
                .parse()
                .ok()
                .filter(|&index| index <= last)
                .ok_or_else(|| PomdpError::UnknownIndex { set, index: text.into(), last }),
            text => self
                .indices
                .get(text)
                .copied()
                .ok_or_else(|| PomdpError::UnknownName { set, name: text.into() }),
        };
        found.map(Some).map_err(|why| tokens.locate(token.offset, why))
    }
}

fn read_items<'text>(tokens: &mut Tokens<'text>) -> Result<[Option<HeaderStatement<'text>>; 6], FormatError> {
    let mut items = [const { None }; 6];
    while !ENTRY_KEYWORDS.contains(&tokens.in_view()[0])
        && let Some(keyword) = tokens.take()
    {
        let variant =
            ["include", "exclude"].into_iter().find(|token| keyword.text == "start" && tokens.skip(token));
        let place = KEYWORDS.iter().position(|known| *known == keyword.text).filter(|_| tokens.skip(":"));
        let item = &mut items[place.ok_or_else(|| tokens.refuse(keyword, PomdpError::UnknownKeyword))?];
        if item.is_some() {
            return Err(tokens.refuse(keyword, PomdpError::RepeatedKeyword));
        }
        let values: Vec<Token> =
            std::iter::from_fn(|| tokens.value()).take(limits::STATES.most + 1).collect();
        limits::STATES.check_so_far(values.len()).map_err(|why| tokens.locate(keyword.offset, why))?;
        *item = Some(HeaderStatement { keyword, variant, values });
    }
    Ok(items)
}

impl<'text> HeaderStatement<'text> {
    fn only_value(&self, tokens: &Tokens) -> Result<Token<'text>, FormatError> {
        let (keyword, found) = (self.keyword, self.values.len());
        match self.values[..] {
            [token] => Ok(token),
            _ => Err(tokens
                .locate(keyword.offset, PomdpError::NotOneValue { keyword: keyword.text.into(), found })),
        }
    }

    fn reward_sign(&self, tokens: &Tokens) -> Result<f64, FormatError> {
        let token = self.only_value(tokens)?;
        match token.text {
            "reward" | "rewards" => Ok(1.0),
            "cost" | "costs" => Ok(-1.0),
            _ => Err(tokens.refuse(token, PomdpError::NotRewardOrCost)),
        }
    }

    fn lists_probabilities(&self, states: usize) -> bool {
        let is_number = |token: &Token| number(token.text).is_some();
        match self.values[..] {
            _ if self.variant.is_some() => false,
            [token] if is_index(token.text) => states == 1 && token.text == "1",
            _ => {
                self.values.iter().all(is_number)
                    || self.values.iter().any(|token| is_number(token) && !is_index(token.text))
            }
        }
    }

    /// A weight for each state.
    fn start(&self, states: &NameSet, tokens: &Tokens) -> Result<Vec<f64>, FormatError> {
        let here = |why: FormatError| tokens.locate(self.keyword.offset, why);
        if self.lists_probabilities(states.count()) {
            let weights = self.values.iter().map(|&token| tokens.fraction(token, "probability"));
            let weights = weights.collect::<Result<Vec<f64>, FormatError>>()?;
            if weights.len() != states.count() {
                let (needed, found) = (states.count() as u64, weights.len());
                return Err(here(PomdpError::WrongCount { keyword: "start".into(), needed, found }.into()));
            }
            check_sum(weights.iter().sum(), weights.len(), &|| "The start probabilities".into())
                .map_err(here)?;
            return Ok(weights);
        }
        let uniform = matches!((self.variant, &self.values[..]), (None, [Token { text: "uniform", .. }]));
        let (mut listed, mut all) = (vec![false; states.count()], uniform);
        for &token in self.values.iter().filter(|_| !uniform) {
            match states.find(token, tokens)? {
                Some(state) => listed[state as usize] = true,
                None => all = true,
            }
        }
        let chosen = |&listed: &bool| (listed || all) != (self.variant == Some("exclude"));
        if !listed.iter().any(chosen) {
            return Err(here(PomdpError::NoStartState.into()));
        }
        Ok(listed.iter().map(|listed| f64::from(chosen(listed))).collect())
    }
}

impl PomdpHeader {
    /// Reads up to the first entry.
    pub fn read(tokens: &mut Tokens) -> Result<Self, FormatError> {
        let [states, actions, observations, discount, values, start] = read_items(tokens)?;
        if [&states, &actions, &observations].iter().any(|item| item.is_none()) {
            find_late_item(tokens)?;
        }
        let states = NameSet::read("state", &limits::STATES, states.as_ref(), tokens)?;
        let actions = NameSet::read("action", &limits::ACTIONS, actions.as_ref(), tokens)?;
        let observations =
            NameSet::read("observation", &limits::OBSERVATIONS, observations.as_ref(), tokens)?;
        limits::check_alphabet(Alphabet { actions: actions.count(), observations: observations.count() })?;
        limits::ROWS.check(actions.count() as u64 * states.count() as u64)?;

        let discount =
            discount.map(|item| tokens.fraction(item.only_value(tokens)?, "discount")).transpose()?;
        let reward_sign = values.map_or(Ok(1.0), |item| item.reward_sign(tokens))?;
        let weights = start.map_or(Ok(vec![1.0; states.count()]), |item| item.start(&states, tokens))?;
        let total: f64 = weights.iter().sum();
        let start = weights.iter().map(|weight| weight / total).collect();
        Ok(Self { states, actions, observations, discount, reward_sign, start })
    }
}

/// A set that seems to be missing may only be in the wrong place.
fn find_late_item(tokens: &mut Tokens) -> Result<(), FormatError> {
    while let Some(token) = tokens.take() {
        if KEYWORDS[..3].contains(&token.text) && tokens.skip(":") {
            return Err(tokens.refuse(token, PomdpError::LateKeyword));
        }
    }
    Ok(())
}
