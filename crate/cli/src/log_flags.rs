//! The flags that say how to read a log.

use crate::flags::choice_parser;
use psr::Reading;
use psr::formats::log::{Case, DateOrder, EmptyLines, Layout, Returning, Split};

const LAYOUT: &str = "The layout of a log";
const ANSWERS: &str = "Answers to questions about a log";

#[derive(clap::Args, Default)]
#[command(
    next_help_heading = "The columns of a log (a name or a number, several with commas, or \"\" for none)"
)]
pub struct LogFlags {
    /// What was seen after the action [default: observation]
    #[arg(long, value_name = "COLUMNS")]
    observation: Option<String>,
    /// What was done [default: action]
    #[arg(long, value_name = "COLUMNS")]
    action: Option<String>,
    /// What names the episode [default: episode]
    #[arg(long, value_name = "COLUMNS")]
    episode: Option<String>,
    /// The reward [default: reward]
    #[arg(long, value_name = "COLUMN")]
    reward: Option<String>,
    /// Gather the rows by episode, and order them by this. "" says that the file's order is right
    #[arg(long, value_name = "COLUMNS")]
    time: Option<String>,
    /// A flag on the last row of each episode
    #[arg(long, value_name = "COLUMNS")]
    done: Option<String>,
    /// A counter that starts again with each episode, or a flag such as is_first
    #[arg(long, value_name = "COLUMN")]
    restart: Option<String>,
    /// What was seen after the action, where --observation is what was seen before it [default: next_observation]
    #[arg(long, value_name = "COLUMNS")]
    next_observation: Option<String>,
    /// Make the reward part of each observation, so that the model predicts rewards too
    #[arg(long)]
    observe_rewards: bool,

    /// A step in each row, an episode in each row, or an episode on each line of a text
    #[arg(long, help_heading = LAYOUT, value_parser = choice_parser::<Layout>())]
    layout: Option<Layout>,
    /// The columns of a wide table that hold the steps
    #[arg(long, help_heading = LAYOUT, value_name = "FIRST:LAST")]
    columns: Option<String>,
    /// What a step is in a line. Without --layout, the whole file is one text
    #[arg(long, help_heading = LAYOUT, value_parser = choice_parser::<Split>())]
    split: Option<Split>,
    /// Each row is an episode, with this between the steps in its cell. "" keeps each cell as one label
    #[arg(long, help_heading = LAYOUT, value_name = "TEXT", allow_hyphen_values = true)]
    step_separator: Option<String>,
    /// The first row is data, and the columns are numbered from 1
    #[arg(long, help_heading = LAYOUT)]
    no_header: bool,
    /// Keep only the rows that match. It may be repeated, and "" keeps all
    #[arg(long, help_heading = LAYOUT, value_name = "COLUMN=VALUE")]
    r#where: Vec<String>,
    /// The sheet of a workbook, or the file in a zip archive
    #[arg(long, help_heading = LAYOUT, value_name = "NAME")]
    sheet: Option<String>,

    /// Labels that mean a missing value. NA stands for N/A, #N/A, NaN and null too. "" keeps those as labels
    #[arg(long, help_heading = ANSWERS, value_name = "LABELS", value_delimiter = ',', allow_hyphen_values = true)]
    missing: Vec<String>,
    /// Where an episode's name returns, go on with that episode or start another
    #[arg(long, help_heading = ANSWERS, value_parser = choice_parser::<Returning>())]
    returning: Option<Returning>,
    /// What to do with labels that differ only in letter case, or as 1 and 1.0 do
    #[arg(long, help_heading = ANSWERS, value_parser = choice_parser::<Case>())]
    case: Option<Case>,
    /// Sort numeric observations into this many ranges. 0 keeps each number as a label
    #[arg(long, help_heading = ANSWERS, value_name = "COUNT")]
    bins: Option<usize>,
    /// The same for numeric actions
    #[arg(long, help_heading = ANSWERS, value_name = "COUNT")]
    action_bins: Option<usize>,
    /// What an empty line means in a table of one column
    #[arg(long, help_heading = ANSWERS, value_parser = choice_parser::<EmptyLines>())]
    empty_lines: Option<EmptyLines>,
    /// How to read dates such as 03/04/2024, where the column does not show it
    #[arg(long, help_heading = ANSWERS, value_parser = choice_parser::<DateOrder>())]
    dates: Option<DateOrder>,
    /// The first row is a header, though it looks like data
    #[arg(long, help_heading = ANSWERS, conflicts_with = "no_header")]
    header: bool,
    /// Each row begins with a name that the header has no cell for
    #[arg(long, help_heading = ANSWERS)]
    row_names: bool,
    /// It does not
    #[arg(long, help_heading = ANSWERS, conflicts_with = "row_names")]
    no_row_names: bool,
    /// Order the rows by --time, even where it repeats throughout or starts again
    #[arg(long, help_heading = ANSWERS)]
    sort_anyway: bool,
    /// Every episode has just one step
    #[arg(long, help_heading = ANSWERS)]
    single_steps: bool,
    /// Ask nothing about the layout: rows are steps in the file's order, NA is a label, and a returning episode is new
    #[arg(long, help_heading = ANSWERS)]
    literal: bool,
}

impl LogFlags {
    pub fn reading(self) -> Reading {
        let switch = |on: bool, off: bool| (on || off).then_some(on);
        let list = |items: Vec<String>| (!items.is_empty()).then_some(items);
        Reading {
            observation: self.observation,
            action: self.action,
            episode: self.episode,
            reward: self.reward,
            time: self.time,
            done: self.done,
            restart: self.restart,
            next_observation: self.next_observation,
            layout: self.layout,
            columns: self.columns,
            split: self.split,
            step_separator: self.step_separator,
            sheet: self.sheet,
            returning: self.returning,
            case: self.case,
            bins: self.bins,
            action_bins: self.action_bins,
            empty_lines: self.empty_lines,
            dates: self.dates,
            r#where: list(self.r#where),
            missing: list(self.missing),
            header: switch(self.header, self.no_header),
            row_names: switch(self.row_names, self.no_row_names),
            observe_rewards: self.observe_rewards.then_some(true),
            sort_anyway: self.sort_anyway.then_some(true),
            single_steps: self.single_steps.then_some(true),
            literal: self.literal.then_some(true),
        }
    }
}
