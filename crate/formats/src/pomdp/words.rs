use crate::fault::{FormatError, fault, quoted};
use crate::text::{line_at, number};

/// A word, and where in the text it begins.
#[derive(Clone, Copy)]
pub struct Word<'text> {
    pub text: &'text str,
    pub offset: usize,
}

/// The words of a file, with the next three in view.
pub struct Words<'text> {
    text: &'text str,
    rest: &'text str,
    ahead: [Option<Word<'text>>; 3],
}

impl<'text> Words<'text> {
    pub fn new(text: &'text str) -> Self {
        let mut words = Self { text, rest: text, ahead: [None; 3] };
        words.ahead = [words.scan(), words.scan(), words.scan()];
        words
    }

    fn scan(&mut self) -> Option<Word<'text>> {
        let mut rest = self.rest.trim_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|letter| letter != '\n' && letter != '\r').trim_start();
        }
        let end = rest.find(|letter: char| letter.is_whitespace() || matches!(letter, ':' | '*' | '#'));
        let (text, after) = rest.split_at(end.map_or(rest.len(), |end| end.max(1)));
        self.rest = after;
        (!text.is_empty()).then(|| Word { text, offset: self.text.len() - rest.len() })
    }

    pub fn take(&mut self) -> Option<Word<'text>> {
        let [first, second, third] = self.ahead;
        self.ahead = [second, third, self.scan()];
        first
    }

    pub fn in_view(&self) -> [&'text str; 3] {
        self.ahead.map(|word| word.map_or("", |word| word.text))
    }

    /// Takes the next word if it is this one.
    pub fn skip(&mut self, expected: &str) -> bool {
        self.in_view()[0] == expected && self.take().is_some()
    }

    /// The next word, unless it begins another statement.
    pub fn value(&mut self) -> Option<Word<'text>> {
        match self.in_view() {
            [_, ":", _] | ["start", "include" | "exclude", ":"] => None,
            _ => self.take(),
        }
    }

    /// Gives a fault the line of a byte offset.
    pub fn locate(&self, offset: usize, fault: FormatError) -> FormatError {
        fault.at(line_at(self.text, offset))
    }

    pub fn number(&self, word: Word) -> Result<f64, FormatError> {
        number(word.text)
            .ok_or_else(|| self.locate(word.offset, fault!("{} is not a number.", quoted(word.text))))
    }

    /// A number from 0 to 1, which the message calls by its `role`.
    pub fn fraction(&self, word: Word, role: &str) -> Result<f64, FormatError> {
        let value = self.number(word)?;
        if (0.0..=1.0).contains(&value) {
            return Ok(value);
        }
        Err(self.locate(word.offset, fault!("The {role} {} is not between 0 and 1.", quoted(word.text))))
    }
}
