use super::PomdpError;
use crate::error::FormatError;
use crate::text::{locate, number};

/// A token, and where in the text it begins.
#[derive(Clone, Copy)]
pub struct Token<'text> {
    pub text: &'text str,
    pub offset: usize,
}

/// The tokens of a file, with the next three in view.
pub struct Tokens<'text> {
    text: &'text str,
    rest: &'text str,
    ahead: [Option<Token<'text>>; 3],
}

impl<'text> Tokens<'text> {
    pub fn new(text: &'text str) -> Self {
        let mut tokens = Self { text, rest: text, ahead: [None; 3] };
        tokens.ahead = [tokens.scan(), tokens.scan(), tokens.scan()];
        tokens
    }

    fn scan(&mut self) -> Option<Token<'text>> {
        let mut rest = self.rest.trim_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|letter| letter != '\n' && letter != '\r').trim_start();
        }
        let end = rest.find(|letter: char| letter.is_whitespace() || matches!(letter, ':' | '*' | '#'));
        let (text, after) = rest.split_at(end.map_or(rest.len(), |end| end.max(1)));
        self.rest = after;
        (!text.is_empty()).then(|| Token { text, offset: self.text.len() - rest.len() })
    }

    pub fn take(&mut self) -> Option<Token<'text>> {
        let [first, second, third] = self.ahead;
        self.ahead = [second, third, self.scan()];
        first
    }

    pub fn in_view(&self) -> [&'text str; 3] {
        self.ahead.map(|token| token.map_or("", |token| token.text))
    }

    /// Takes the next token if it is this one.
    pub fn skip(&mut self, expected: &str) -> bool {
        self.in_view()[0] == expected && self.take().is_some()
    }

    /// The next token, unless it begins another statement.
    pub fn value(&mut self) -> Option<Token<'text>> {
        match self.in_view() {
            [_, ":", _] | ["start", "include" | "exclude", ":"] => None,
            _ => self.take(),
        }
    }

    /// Gives an error the line of a byte offset.
    pub fn locate(&self, offset: usize, error: impl Into<FormatError>) -> FormatError {
        locate(self.text, offset, error)
    }

    /// The error of a token that breaks a rule.
    pub fn refuse(&self, token: Token, rule: impl Fn(String) -> PomdpError) -> FormatError {
        self.locate(token.offset, rule(token.text.into()))
    }

    pub fn number(&self, token: Token) -> Result<f64, FormatError> {
        number(token.text).ok_or_else(|| self.refuse(token, PomdpError::NotANumber))
    }

    /// A number from 0 to 1, which the message calls by its `role`.
    pub fn fraction(&self, token: Token, role: &'static str) -> Result<f64, FormatError> {
        let value = self.number(token)?;
        if (0.0..=1.0).contains(&value) {
            return Ok(value);
        }
        Err(self.refuse(token, |text| PomdpError::NotAFraction { role, text }))
    }
}
