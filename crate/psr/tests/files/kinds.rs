//! What kind of thing a file is taken for.

use crate::fixture_text;
use psr::{Overview, Reading};

#[test]
fn an_experiment_file_that_is_cut_short_is_never_called_a_model() {
    let text = fixture_text("version-1/experiment.json");
    let format_ends = text.find(',').unwrap();
    for length in text.find('"').unwrap() + 1..text.trim_end().len() {
        let overview = Overview::new("experiment.json", &text[..length], &Reading::default());
        let message = overview.error.unwrap().message;
        let noun = if length < format_ends { "JSON" } else { "experiment" };
        assert!(
            message.contains(&format!("The {noun} file is damaged: it is cut short")),
            "{length}: {message}"
        );
    }
}
