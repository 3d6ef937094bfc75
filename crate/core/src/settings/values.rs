use super::setting::WORD;
use super::{Kind, Refusal, Setting};
use crate::refusal;
use alloc::{string::String, vec::Vec};

/// A checked value for each setting of a list. [`Values::set`] is the only way to change one, so code
/// that holds `Values` need not check them again.
#[derive(Clone, Debug)]
pub struct Values {
    settings: &'static [Setting],
    numbers: Vec<f64>,
}

impl Values {
    pub fn defaults(settings: &'static [Setting]) -> Self {
        Self { settings, numbers: settings.iter().map(|setting| setting.default).collect() }
    }

    /// Sets one value from its text. Anything up to a dot in `key`, as in `cg.window`, only serves
    /// the message.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), Refusal> {
        let Some(index) = self.position(key.split_once('.').map_or(key, |(_, own)| own)) else {
            let keys: Vec<&str> = self.settings.iter().map(|setting| setting.key).collect();
            let keys = if keys.is_empty() { "none".into() } else { keys.join(", ") };
            return Err(refusal!("“{key}” is not a setting. The allowed ones are: {keys}."));
        };
        let setting = &self.settings[index];
        self.numbers[index] = setting
            .parse(text.trim())
            .ok_or_else(|| refusal!("{key} cannot be “{text}”. It takes {}.", setting.allowed()))?;
        Ok(())
    }

    /// Each key with its value, spelled as in a link.
    pub fn texts(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.settings.iter().zip(&self.numbers).map(|(setting, &number)| (setting.key, setting.text(number)))
    }

    pub fn text(&self, setting: &Setting) -> String {
        setting.text(self.real(setting))
    }

    /// A setting that is not in this list has its default, so that variants of a learner can share code.
    pub fn real(&self, setting: &Setting) -> f64 {
        self.position(setting.key).map_or(setting.default, |index| self.numbers[index])
    }

    pub fn integer(&self, setting: &Setting) -> usize {
        self.real(setting) as usize
    }

    /// `None` when the value is the setting's word.
    pub fn optional(&self, setting: &Setting) -> Option<usize> {
        (self.real(setting) != WORD).then(|| self.integer(setting))
    }

    pub fn switch(&self, setting: &Setting) -> bool {
        self.real(setting) != 0.0
    }

    pub fn choice(&self, setting: &Setting) -> &'static str {
        let Kind::Choice { options } = setting.kind else { unreachable!("{} is no choice", setting.key) };
        options[self.integer(setting)]
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.settings.iter().position(|setting| setting.key == key)
    }
}
