use super::{Choice, Value};
use crate::numeric::grouped;
use alloc::{format, string::String, vec::Vec};
use serde::Serialize;

/// The values that a setting takes. Ranges include both ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum SettingKind {
    /// A whole number.
    Integer {
        /// The least.
        min: u32,
        /// The greatest.
        max: u32,
        /// One more value, such as "auto", which stands for no number.
        word: Option<&'static str>,
    },
    /// Any number.
    Real {
        /// The least.
        min: f64,
        /// The greatest.
        max: f64,
    },
    /// On or off.
    Switch,
    /// One of some words.
    Choice {
        /// The words.
        options: &'static [&'static str],
    },
}

impl SettingKind {
    /// What is allowed, to complete the words "It takes".
    pub fn allowed(self) -> String {
        match self {
            Self::Integer { min, max, word } => {
                let word = word.map(|word| format!(", or {word}")).unwrap_or_default();
                format!("a whole number from {} to {}{word}", grouped(min), grouped(max))
            }
            Self::Real { min, max } => format!("a number from {min} to {max}"),
            Self::Switch => "1 (on) or 0 (off)".into(),
            Self::Choice { options } => format!("one of: {}", options.join(", ")),
        }
    }
}

/// The declaration of one setting.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Setting {
    /// What links and flags call it.
    pub key: &'static str,
    /// What its control is called.
    pub name: &'static str,
    /// The paper's symbol for it, or nothing.
    pub symbol: &'static str,
    /// What it does, in a sentence or two.
    pub help: &'static str,
    /// What it takes.
    pub kind: SettingKind,
    /// Whether it is rarely changed.
    pub advanced: bool,
}

impl Setting {
    const fn new(name: &'static str, kind: SettingKind) -> Self {
        Self { key: "", name, symbol: "", help: "", kind, advanced: false }
    }

    /// For a `usize` or a `u32`.
    pub const fn integer(name: &'static str, [min, max]: [u32; 2]) -> Self {
        Self::new(name, SettingKind::Integer { min, max, word: None })
    }

    /// For an `Option<usize>`, whose `None` a link spells as `word`.
    pub const fn optional(name: &'static str, [min, max]: [u32; 2], word: &'static str) -> Self {
        Self::new(name, SettingKind::Integer { min, max, word: Some(word) })
    }

    /// For an `f64`.
    pub const fn real(name: &'static str, [min, max]: [f64; 2]) -> Self {
        Self::new(name, SettingKind::Real { min, max })
    }

    /// For a `bool`.
    pub const fn switch(name: &'static str) -> Self {
        Self::new(name, SettingKind::Switch)
    }

    /// For an enum made by [`choice!`](crate::choice!).
    pub const fn choice<Options: Choice>(name: &'static str) -> Self {
        Self::new(name, SettingKind::Choice { options: Options::WORDS })
    }

    /// Gives it the paper's symbol.
    pub const fn symbol(self, symbol: &'static str) -> Self {
        Self { symbol, ..self }
    }

    /// Marks it as rarely changed.
    pub const fn advanced(self) -> Self {
        Self { advanced: true, ..self }
    }

    #[doc(hidden)]
    pub const fn declared(self, key: &'static str, help: &'static str) -> Self {
        Self { key, help: help.trim_ascii(), ..self }
    }

    #[doc(hidden)]
    pub fn with_values(fields: &[(Self, &dyn Value)]) -> Vec<(Self, String)> {
        let group = |advanced| fields.iter().filter(move |(setting, _)| setting.advanced == advanced);
        group(false).chain(group(true)).map(|(setting, value)| (*setting, value.text(setting.kind))).collect()
    }
}
