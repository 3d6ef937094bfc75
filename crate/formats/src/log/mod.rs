//! Logs, in all the layouts that docs/logs.md describes.
//!
//! A file is read as its owner means it, or the reading stops and asks. The reader of each layout makes a draft,
//! and every stage adds its questions to one list, so that they are all asked at once.

mod alignment;
mod bins;
mod column;
mod columns;
mod context;
mod doubts;
mod draft;
mod episodes;
mod error;
mod filter;
mod header;
mod identifiers;
mod labelled;
mod layouts;
mod lists;
mod long;
mod missing;
mod names;
mod order;
mod preview;
mod question;
mod reading;
mod recording;
mod records;
mod roles;
mod sequences;
mod spellings;
mod strings;
mod table;
mod time;
mod unused;
mod write;

pub use alignment::Alignment;
pub use column::ColumnRole;
pub use columns::read_columns;
pub use draft::{ONLY_ACTION, START};
pub use error::LogError;
pub use identifiers::{Identifiers, Subjects};
pub use labelled::Recorder;
pub use preview::{Preview, PreviewColumn};
pub use question::{Answer, Question, Topic};
pub use reading::{
    Case, DateOrder, Edges, EmptyLines, Layout, Reading, Returning, Schema, Split, shell_word,
};
pub use recording::Recording;
pub(crate) use records::is_json;
pub use roles::Role;
pub use write::{simulated_columns, step_columns, write, write_simulated, write_tidy};

use crate::error::FormatError;
use crate::text::refuse_nul;
use context::{Context, Lines};
use records::Records;
use roles::Roles;
use strings::Strings;
use table::{Table, USUAL_NAMES};

/// With the `schema` of a model's own log, its columns, bins and choices apply wherever `reading` is silent.
pub fn read(text: &str, reading: &Reading, schema: Option<&Schema>) -> Result<Recording, FormatError> {
    examine(text, reading, schema).0
}

/// As [`read`], with the top of the table if the log is one, even if it was not read.
pub fn examine(
    text: &str,
    chosen: &Reading,
    schema: Option<&Schema>,
) -> (Result<Recording, FormatError>, Option<Preview>) {
    let reading = inherit(chosen, schema, &|earlier| is_tidy(text, earlier));
    let is_text = reading.is_plain_text() || reading.layout == Some(Layout::Lines);
    let records = (!is_text && is_json(text)).then(|| Records::read(text, &reading)).transpose();
    // Version 1 took a title in brackets for no JSON.
    let records = records.or_else(|why| if reading.is_literal() { Ok(None) } else { Err(why) });
    let mut records = match refuse_nul(text).and(records) {
        Ok(records) => records,
        Err(why) => return (Err(why), None),
    };
    let lines = records.as_mut().map(|records| Lines::Records(std::mem::take(&mut records.lines)));
    let mut context = Context::new(records.as_ref().map_or(text, |records| &records.text), reading, schema);
    (context.lines, context.chosen) = (lines.unwrap_or(context.lines), chosen.clone());
    let outcome = read_layout(records.as_ref().map(Records::names), &mut context);
    // The answers may put right what seemed to be at fault.
    (context.settled().and(outcome), context.preview)
}

/// The user's choices, and those for a model's own log wherever they are silent. Given the latter, `is_tidy` says
/// whether this log is tidy.
fn inherit(chosen: &Reading, schema: Option<&Schema>, is_tidy: &dyn Fn(&Reading) -> bool) -> Reading {
    let earlier = schema.map(|schema| applicable(&schema.reading, chosen, is_tidy)).unwrap_or_default();
    let mut reading = chosen.clone().or(&earlier);
    if let Some(missing) = reading.missing.as_mut().filter(|_| chosen.missing.is_some()) {
        // The user has spoken of NA and its like, and not of a code such as -999.
        missing
            .extend(earlier.missing.into_iter().flatten().filter(|label| !missing::is_blank_or_mark(label)));
    }
    reading
}

fn is_tidy(text: &str, earlier: &Reading) -> bool {
    let table = Table::find(&mut Context::new(text, Reading::default(), None));
    let has_observations =
        |table: &Table| table.place(USUAL_NAMES[0], false).is_ok_and(|place| place.is_some());
    if earlier.is_plain_text() {
        !earlier.is_literal()
            && table.is_ok_and(|table| table.is_tidy() && table.is_regular() && table.names.len() > 1)
    } else {
        is_json(text) || table.is_ok_and(|table| has_observations(&table))
    }
}

/// The choices for a model's own log, less those that a later log or the user's own choices show not to apply.
fn applicable(earlier: &Reading, chosen: &Reading, is_tidy: &dyn Fn(&Reading) -> bool) -> Reading {
    let mut earlier = earlier.clone();
    let is_other_layout = earlier.layout.is_some()
        || earlier.split.is_some()
        || earlier.columns.is_some()
        || earlier.header == Some(false);
    let chooses_layout = chosen.layout.is_some_and(|layout| Some(layout) != earlier.layout)
        || chosen.is_plain_text()
        || chosen.observation.is_some() && matches!(earlier.layout, Some(Layout::Lines | Layout::Wide));
    if chooses_layout || is_other_layout && earlier.layout != Some(Layout::Long) && is_tidy(&earlier) {
        if earlier.header.take() == Some(false) {
            (earlier.observation, earlier.episode, earlier.time) = Default::default();
            earlier.action.take_if(|columns| !columns.is_empty());
        }
        (earlier.layout, earlier.columns, earlier.split, earlier.step_separator) = Default::default();
    }
    earlier.returning.take_if(|_| chosen.time.is_some());
    earlier.row_names = None;
    earlier
}

/// `names` are those of the columns, if the text was made from JSON.
fn read_layout(names: Option<Vec<String>>, context: &mut Context) -> Result<Recording, FormatError> {
    let (text, reading) = (context.text, &context.reading);
    let is_open = names.is_none() && reading.layout.is_none() && reading.header.is_none();
    let draft = if is_open
        && !reading.is_literal()
        && reading.split != Some(Split::Words)
        && sequences::is_fasta(text)
    {
        context.reading.split = None;
        context.tell_idle("FASTA", &[]);
        sequences::fasta(context)?
    } else if reading.is_plain_text() {
        context.tell_idle("plain text", &[]);
        sequences::plain_text(context)?
    } else if reading.layout == Some(Layout::Lines) {
        context.tell_idle("lines", &[]);
        sequences::of_lines(context)?
    } else if is_open && !reading.is_literal() && records::follows_comment(text) {
        return Err(LogError::TextAboveJson.into());
    } else if let Some(strings) = Strings::find(text).filter(|_| is_open) {
        return strings.read(context)?.record(context);
    } else {
        return read_table(names, context);
    };
    draft.finish(context)
}

fn read_table(names: Option<Vec<String>>, context: &mut Context) -> Result<Recording, FormatError> {
    let table = match names {
        Some(names) if names.is_empty() => return Err(LogError::NoSteps.into()),
        Some(names) => Table::of_records(context.text, names),
        None => Table::find(context)?,
    };
    read_steps(&table, context)
}

fn read_steps(table: &Table, context: &mut Context) -> Result<Recording, FormatError> {
    if write::is_simulated(table) {
        context.reading = context.reading.clone().or(&Reading::as_spelled());
    }
    let roles = Roles::find(table, context)?;
    let draft = if roles.wide.is_some() || context.has_asked(Topic::Columns) {
        context.tell_idle("a wide table", &["episode", "where"]);
        sequences::rows(table, roles, context)?
    } else if context.reading.step_separator().is_some() || context.reading.split.is_some() {
        context.tell_idle("episodes in cells", &["episode", "where", "observation", "action"]);
        sequences::rows(table, roles, context)?
    } else {
        long::read(table, roles, context)?
    };
    let mut recording = draft.finish(context)?;
    recording.schema.columns =
        table.names.iter().take(Schema::COLUMNS_KEPT).map(|name| name.chars().take(1000).collect()).collect();
    Ok(recording)
}
