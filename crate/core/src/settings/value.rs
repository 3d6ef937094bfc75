use super::SettingKind;
use alloc::string::{String, ToString};

/// A type that a setting can have.
pub trait Value {
    /// The value as a link spells it.
    fn text(&self, kind: SettingKind) -> String;

    /// Takes the value that the text spells. `None`, and no change, if `kind` does not allow it.
    fn parse(&mut self, text: &str, kind: SettingKind) -> Option<()>;
}

/// An enum that a setting can take. [`choice!`](crate::choice!) declares one.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every variant.
    const ALL: &[Self];
    /// The word that a link has for each.
    const WORDS: &[&str];

    /// The word for this one.
    fn word(self) -> &'static str {
        Self::WORDS[Self::ALL.iter().take_while(|&&other| other != self).count()]
    }

    /// The variant that a word stands for.
    fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().position(|&other| other == word).map(|index| Self::ALL[index])
    }
}

/// Every range is tested with `contains`, which a NaN fails.
fn number(text: &str, kind: SettingKind) -> Option<f64> {
    // Adding zero turns -0 into 0.
    let number = text.parse::<f64>().ok()? + 0.0;
    let is_allowed = match kind {
        SettingKind::Integer { min, max, .. } => {
            (min.into()..=max.into()).contains(&number) && libm::trunc(number) == number
        }
        SettingKind::Real { min, max } => (min..=max).contains(&number),
        SettingKind::Switch | SettingKind::Choice { .. } => false,
    };
    is_allowed.then_some(number)
}

macro_rules! numeric_values {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn text(&self, _: SettingKind) -> String {
                self.to_string()
            }

            fn parse(&mut self, text: &str, kind: SettingKind) -> Option<()> {
                let number = number(text, kind)?;
                (number as $type as f64 == number).then(|| *self = number as $type)
            }
        }
    )*};
}
numeric_values!(f64, usize, u32);

fn word_for_none(kind: SettingKind) -> Option<&'static str> {
    if let SettingKind::Integer { word, .. } = kind { word } else { None }
}

impl Value for Option<usize> {
    fn text(&self, kind: SettingKind) -> String {
        self.map_or_else(|| word_for_none(kind).unwrap_or_default().into(), |number| number.to_string())
    }

    fn parse(&mut self, text: &str, kind: SettingKind) -> Option<()> {
        *self = if word_for_none(kind) == Some(text) { None } else { Some(number(text, kind)? as usize) };
        Some(())
    }
}

impl Value for bool {
    fn text(&self, _: SettingKind) -> String {
        u8::from(*self).to_string()
    }

    fn parse(&mut self, text: &str, _: SettingKind) -> Option<()> {
        *self = match text {
            "1" | "true" | "on" => true,
            "0" | "false" | "off" => false,
            _ => return None,
        };
        Some(())
    }
}

impl<Options: Choice> Value for Options {
    fn text(&self, _: SettingKind) -> String {
        self.word().into()
    }

    fn parse(&mut self, text: &str, _: SettingKind) -> Option<()> {
        Self::from_word(text).map(|choice| *self = choice)
    }
}
