use super::grouped;
use alloc::format;
use alloc::string::{String, ToString};
use serde::Serialize;

/// The values that a setting takes. Ranges include both ends.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Kind {
    /// `word`, such as "auto", is one more value, which stands for no number.
    Integer {
        min: u32,
        max: u32,
        word: Option<&'static str>,
    },
    Real {
        min: f64,
        max: f64,
    },
    Switch,
    Choice {
        options: &'static [&'static str],
    },
}

/// The declaration of one setting.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Setting {
    /// What links and flags call it.
    pub key: &'static str,
    /// What its control is called.
    pub name: &'static str,
    /// The paper's symbol for it, or nothing.
    pub symbol: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// Rarely changed, so folded away in the page.
    pub advanced: bool,
    /// Every value is held as a number: a switch as 0 or 1, a choice as its index, a word as `WORD`.
    #[serde(skip)]
    pub(super) default: f64,
}

pub(super) const WORD: f64 = -1.0;

impl Setting {
    const fn new(key: &'static str, name: &'static str, kind: Kind, default: f64) -> Self {
        Self { key, name, symbol: "", help: "", kind, advanced: false, default }
    }

    pub const fn integer(key: &'static str, name: &'static str, range: [u32; 2], default: u32) -> Self {
        Self::new(key, name, Kind::Integer { min: range[0], max: range[1], word: None }, default as f64)
    }

    /// A whole number or else `word`, which is the default.
    pub const fn optional(
        key: &'static str,
        name: &'static str,
        range: [u32; 2],
        word: &'static str,
    ) -> Self {
        Self::new(key, name, Kind::Integer { min: range[0], max: range[1], word: Some(word) }, WORD)
    }

    pub const fn real(key: &'static str, name: &'static str, range: [f64; 2], default: f64) -> Self {
        Self::new(key, name, Kind::Real { min: range[0], max: range[1] }, default)
    }

    pub const fn switch(key: &'static str, name: &'static str, default: bool) -> Self {
        Self::new(key, name, Kind::Switch, default as u8 as f64)
    }

    /// The first option is the default.
    pub const fn choice(key: &'static str, name: &'static str, options: &'static [&'static str]) -> Self {
        Self::new(key, name, Kind::Choice { options }, 0.0)
    }

    pub const fn symbol(self, symbol: &'static str) -> Self {
        Self { symbol, ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn advanced(self) -> Self {
        Self { advanced: true, ..self }
    }

    /// The same setting with another default: a number, 1 for a switch that is on, or an option's index.
    pub const fn with_default(self, default: f64) -> Self {
        Self { default, ..self }
    }

    pub fn default_text(&self) -> String {
        self.text(self.default)
    }

    /// What is allowed, to complete the words "It takes".
    pub fn allowed(&self) -> String {
        match self.kind {
            Kind::Integer { min, max, word } => {
                let word = word.map(|word| format!(", or {word}")).unwrap_or_default();
                format!("a whole number from {} to {}{word}", grouped(min.into()), grouped(max.into()))
            }
            Kind::Real { min, max } => format!("a number from {min} to {max}"),
            Kind::Switch => "1 (on) or 0 (off)".into(),
            Kind::Choice { options } => format!("one of: {}", options.join(", ")),
        }
    }

    /// Every range is tested with `contains`, which a NaN fails.
    pub(super) fn parse(&self, text: &str) -> Option<f64> {
        // Adding zero turns -0 into 0.
        let number = text.parse::<f64>().ok().map(|number| number + 0.0);
        match self.kind {
            Kind::Integer { word, .. } if word == Some(text) => Some(WORD),
            Kind::Integer { min, max, .. } => number.filter(|number| {
                (min.into()..=max.into()).contains(number) && libm::trunc(*number) == *number
            }),
            Kind::Real { min, max } => number.filter(|number| (min..=max).contains(number)),
            Kind::Switch => match text {
                "1" | "true" | "on" => Some(1.0),
                "0" | "false" | "off" => Some(0.0),
                _ => None,
            },
            Kind::Choice { options } => {
                options.iter().position(|&option| option == text).map(|index| index as f64)
            }
        }
    }

    pub(super) fn text(&self, value: f64) -> String {
        match self.kind {
            Kind::Integer { word: Some(word), .. } if value == WORD => word.into(),
            Kind::Choice { options } => options[value as usize].into(),
            _ => value.to_string(),
        }
    }
}
