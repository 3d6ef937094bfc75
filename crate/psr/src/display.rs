//! The keys of a link that change how the page looks.

use crate::catalogue::QUANTITIES;
use crate::study::{Study, StudySize};
use psr_core::settings::Choice;

/// For a key that changes how the page looks and no result: its values, or none if it takes any.
pub fn display_values(key: &str) -> Option<Vec<&'static str>> {
    Some(match key {
        "view" => vec!["playground", "builder", "lessons", "papers", "data", "manual"],
        "paused" | "present" | "embed" => vec!["0", "1"],
        "lesson" | "lesson_text" | "experiment" | "hide" | "lock" | "focus" | "states" => vec![],
        "page" | "section" | "claim" | "repair" | "teach" => vec![],
        "panel" => vec!["world", "inside", "ask", "act", "plan", "why", "code", "errors"],
        "tab" => vec!["findings", "states", "timeline", "reliability", "use"],
        "measure" => QUANTITIES.iter().map(|quantity| quantity.key).collect(),
        "axis" => vec!["sweep", "steps"],
        "study" => Study::WORDS.into(),
        "size" => StudySize::WORDS.into(),
        _ => return None,
    })
}
