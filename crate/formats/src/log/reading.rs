//! What the user can say about how to read a log.

use psr_core::choice;
use psr_core::settings::Choice;
use serde::{Deserialize, Serialize};

/// Declares a choice that files, flags and the page all spell with the same words.
macro_rules! options {
    ($($(#[$about:meta])* $name:ident $variants:tt)+) => {$(
        choice! {
            $(#[$about])*
            #[derive(Serialize, Deserialize)]
            #[serde(rename_all = "kebab-case")]
            #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
            pub enum $name $variants
        }
        impl Flag for $name {
            fn spell(&self, name: &str) -> String {
                format!("--{name} {}", self.word())
            }
        }
    )+};
}

options! {
    /// How the steps lie in a file.
    Layout {
        /// A table with one step in each row.
        Long = "long",
        /// A table with one episode in each row.
        Wide = "wide",
        /// Text with one episode on each line.
        Lines = "lines",
    }
    /// What an observation is in text.
    Split {
        /// Each character, blanks included.
        Characters = "characters",
        /// Each run of characters between blanks.
        Words = "words",
    }
    /// What to do with labels that differ only in letter case, or look alike in some other way.
    Case {
        /// They are one label, in its commonest spelling.
        Merge = "merge",
        /// They are different labels.
        Keep = "keep",
    }
    /// What it means when an episode's name returns after another's.
    Returning {
        /// The same episode goes on.
        Gather = "gather",
        /// Another episode starts.
        New = "new",
    }
    /// What an empty line means in a table of one column.
    EmptyLines {
        /// Nothing.
        Ignore = "ignore",
        /// A step whose observation is missing.
        Missing = "missing",
        /// The end of an episode.
        End = "end",
    }
    /// How to read a date such as 03/04/05.
    DateOrder {
        /// The 3rd of April.
        DayFirst = "day-first",
        /// The 4th of March.
        MonthFirst = "month-first",
        /// A day in 2003.
        YearFirst = "year-first",
    }
}

/// A value as the command line takes it.
trait Flag {
    fn spell(&self, name: &str) -> String;
}

/// Text as one word of a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let is_bare = |letter: char| letter.is_alphanumeric() || "_-.,:=/+".contains(letter);
    match text {
        "" => "\"\"".into(),
        _ if text.chars().all(is_bare) => text.into(),
        _ => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

impl Flag for String {
    fn spell(&self, name: &str) -> String {
        format!("--{name} {}", shell_word(self))
    }
}

impl Flag for Vec<String> {
    fn spell(&self, name: &str) -> String {
        self.iter().map(|value| value.spell(name)).collect::<Vec<_>>().join(" ")
    }
}

impl Flag for usize {
    fn spell(&self, name: &str) -> String {
        self.to_string().spell(name)
    }
}

impl Flag for bool {
    fn spell(&self, name: &str) -> String {
        format!("--{}{name}", if *self { "" } else { "no-" })
    }
}

macro_rules! reading {
    ($($(#[$about:meta])* $field:ident: $type:ty,)+) => {
        /// What the user has said about how to read a log. Whatever is left open is found from the file, or asked.
        ///
        /// A role takes a column's name or its number from 1, several with commas between, or an empty text for none.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
        pub struct Reading {
            $(
                $(#[$about])*
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $field: Option<$type>,
            )+
        }

        impl Reading {
            /// The name of each choice.
            pub fn keys() -> Vec<&'static str> {
                [$(stringify!($field),)+].map(|field| field.trim_start_matches("r#")).into()
            }

            /// These choices, and those of `other` wherever these are silent.
            pub fn or(self, other: &Self) -> Self {
                Self { $($field: self.$field.or_else(|| other.$field.clone()),)+ }
            }

            /// The choices as flags of the command line.
            pub fn flags(&self) -> String {
                let spell = |field: &str, value: &dyn Flag| value.spell(&field.replace("r#", "").replace('_', "-"));
                let flags = [$(self.$field.as_ref().map(|value| spell(stringify!($field), value)),)+];
                flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
            }
        }
    };
}

reading! {
    /// The sheet of a workbook, or the file in an archive.
    sheet: String,
    /// How the steps lie in the file.
    layout: Layout,
    /// Whether the first row names the columns.
    header: bool,
    /// Whether each row begins with a name that the header has no cell for, as R writes it.
    row_names: bool,
    /// The steps of a wide table, as `FIRST:LAST`.
    columns: String,
    /// What stands between the steps of an episode that lies in one cell or line. Empty if nothing is to be split.
    step_separator: String,
    /// What a step is in a line or a cell. With no layout, the file is plain text.
    split: Split,
    /// The role of what was seen after the action.
    observation: String,
    /// The role of what was done.
    action: String,
    /// The role that names the episode.
    episode: String,
    /// The role of the reward.
    reward: String,
    /// The role of what was seen after the action, where `observation` is what was seen before it.
    next_observation: String,
    /// The role that orders the rows. Empty says that the file's order is right.
    time: String,
    /// The role of a flag on the last row of each episode.
    done: String,
    /// The role of a counter that starts again with each episode, or of a flag such as `is_first`.
    restart: String,
    /// Only rows that match are read. Each is `COLUMN=VALUE`, and those of one column are alternatives.
    r#where: Vec<String>,
    /// The labels that mean a missing value. Any of `NA`, `N/A`, `#N/A`, `NaN` and `null` stands for all five,
    /// unless an empty text in the list says that those not named are labels.
    missing: Vec<String>,
    /// What it means when an episode's name returns.
    returning: Returning,
    /// What an empty line means in a table of one column.
    empty_lines: EmptyLines,
    /// Settles dates that can be read in more than one way.
    dates: DateOrder,
    /// The rows are ordered by the time, even where that repeats throughout or starts again.
    sort_anyway: bool,
    /// Every episode may have just one step.
    single_steps: bool,
    /// What to do with labels that look alike.
    case: Case,
    /// How many ranges to sort the observations' numbers into. With 0, each number stays a label.
    bins: usize,
    /// The same for the actions.
    action_bins: usize,
    /// Each observation also tells its reward, so that a model predicts both.
    observe_rewards: bool,
    /// Nothing is inferred or asked about the layout: rows are steps in the file's order, `NA` is a label, and an
    /// episode that returns is a new one. Whatever was stored at version 1 is read so.
    literal: bool,
}

impl Reading {
    /// What was stored at version 1, as it is said today.
    pub fn from_version_1(self) -> Self {
        Self { literal: Some(true), observe_rewards: self.observe_rewards.filter(|&wanted| wanted), ..self }
    }

    pub(super) fn is_literal(&self) -> bool {
        self.literal == Some(true)
    }

    /// Whether each reward is part of its observation.
    pub fn observes_rewards(&self) -> bool {
        self.observe_rewards == Some(true)
    }

    pub(super) fn step_separator(&self) -> Option<&str> {
        self.step_separator.as_deref().filter(|separator| !separator.is_empty())
    }

    /// Whether the whole file is one text.
    pub(super) fn is_plain_text(&self) -> bool {
        self.split.is_some() && self.layout.is_none()
    }
}

/// For each column of a role, where one bin ends and the next begins, if it is binned.
pub type Edges = Vec<Option<Vec<f64>>>;

/// How a log was read, which a model keeps in order to read later logs alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Schema {
    /// The choices that it was read with.
    pub reading: Reading,
    /// The first names of its header, if it had one.
    pub columns: Vec<String>,
    /// The bins of the observations. Empty if there are none.
    pub bins: Edges,
    /// The same for the actions.
    pub action_bins: Edges,
}

impl Schema {
    pub(super) const COLUMNS_KEPT: usize = 100;
}
