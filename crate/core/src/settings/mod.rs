//! Settings, each declared once as a field of a struct. Controls, links, flags and the manual all derive from
//! the declarations.

mod declare;
mod setting;
mod value;

pub use setting::{Setting, SettingKind};
pub use value::{Choice, Value};

use alloc::{string::String, vec::Vec};

/// Why a setting was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    /// There is no setting of this name.
    #[error("“{key}” is not a setting. The allowed ones are: {}.", if allowed.is_empty() { "none".into() } else { allowed.join(", ") })]
    Unknown {
        /// As it was given, such as `cg.windw`.
        key: String,
        /// The keys that there are.
        allowed: Vec<&'static str>,
    },
    /// The value is of the wrong kind, or out of range.
    #[error("{key} cannot be “{value}”. It takes {}.", kind.allowed())]
    NotAllowed {
        /// As a link spells it, such as `cg.window`.
        key: String,
        /// As a link spells it.
        value: String,
        /// What the setting takes.
        kind: SettingKind,
    },
}

/// A struct whose fields are settings. [`settings!`](crate::settings!) declares one.
///
/// `prefix` is what a link puts before each key, such as `cg.`.
pub trait Settings {
    /// Each declaration, with its present value as a link spells it. Rarely changed ones come last.
    fn entries(&self) -> Vec<(Setting, String)>;

    /// The field that a key names.
    fn field(&mut self, key: &str) -> Option<&mut dyn Value>;

    /// Sets one value from its text.
    fn set(&mut self, prefix: &str, key: &str, text: &str) -> Result<(), SettingError> {
        let settings: Vec<Setting> = self.entries().into_iter().map(|(setting, _)| setting).collect();
        let declared = settings.iter().find(|setting| setting.key == key);
        let Some((&Setting { kind, .. }, field)) = declared.zip(self.field(key)) else {
            let allowed = settings.iter().map(|setting| setting.key).collect();
            return Err(SettingError::Unknown { key: [prefix, key].concat(), allowed });
        };
        field.parse(text.trim(), kind).ok_or_else(|| SettingError::NotAllowed {
            key: [prefix, key].concat(),
            value: text.into(),
            kind,
        })
    }

    /// Refuses any value that a link would be refused for, NaN included.
    fn validate(&mut self, prefix: &str) -> Result<(), SettingError> {
        self.entries().iter().try_for_each(|(setting, text)| self.set(prefix, setting.key, text))
    }

    /// Each key and value, as a link spells them.
    fn pairs(&self, prefix: &str) -> Vec<(String, String)> {
        self.entries().into_iter().map(|(setting, text)| ([prefix, setting.key].concat(), text)).collect()
    }
}
