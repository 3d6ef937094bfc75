//! The figures of an analysis, as SVG. The page, its exports and the report all show these.

mod curves;
mod frame;
pub(crate) mod graph;
mod shares;
mod svg;
mod timeline;

pub(crate) use svg::escaped;

use crate::findings::Analysis;
use crate::picture::GroupKind;
use serde::{Deserialize, Serialize};

/// After Tol's muted scheme, with the darkest made lighter so that each shows on a dark page too.
const STATE_COLOURS: [&str; 12] = [
    "#cc6677", "#44aa99", "#7466cc", "#ddcc77", "#228833", "#88ccee", "#a23a6e", "#999933", "#d29be0",
    "#ee8866", "#667f99", "#8c6d4f",
];
/// Okabe and Ito's, as in the picture of a log.
const OBSERVATION_COLOURS: [&str; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#d55e00", "#56b4e9"];
const GREY: &str = "#a9b0b8";

pub(crate) fn state_colour(group: usize) -> &'static str {
    STATE_COLOURS[group % STATE_COLOURS.len()]
}

/// Missing steps are left blank.
pub(crate) fn observation_colour(kind: GroupKind, place: usize) -> &'static str {
    match kind {
        GroupKind::Single => OBSERVATION_COLOURS.get(place).unwrap_or(&GREY),
        GroupKind::Other => GREY,
        GroupKind::Missing => "none",
    }
}

/// What a figure shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FigureKind {
    /// Each model's gain over no memory.
    Models,
    /// The share of the gain that a window of steps keeps.
    Reach,
    /// Held-out loss against the number of states.
    Sizes,
    /// The states, and where each leads.
    Graph,
    /// The log's own steps, over the probabilities of the states.
    Timeline,
    /// The states' shares of each episode.
    Episodes,
    /// Their shares from the start of an episode to its end.
    Course,
    /// Their shares of each subject's steps.
    Subjects,
    /// The observations after the end of an episode.
    Forecast,
}

/// Which figure to draw, and how. Whatever is `None` takes the figure's own default.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct FigureOptions {
    /// What it shows.
    pub kind: FigureKind,
    /// In pixels. Each side is kept within [`FigureOptions::SIDES`].
    pub width: f64,
    /// In pixels.
    pub height: Option<f64>,
    /// An empty one takes no room.
    pub title: Option<String>,
    /// Of the horizontal axis.
    pub x_label: Option<String>,
    /// Of the vertical axis.
    pub y_label: Option<String>,
    /// Dark on white. Otherwise text takes the colour of the page around it.
    pub on_paper: bool,
    /// For the timeline: its first step in the whole log, counted from 0, and the step after its last.
    pub steps: Option<[usize; 2]>,
    /// For the timeline: steps to draw a box round, counted alike.
    pub marked: Option<[usize; 2]>,
    /// For the forecast: the place of its episode.
    pub episode: Option<usize>,
    /// For the forecast: the place of the action that is taken.
    pub action: Option<usize>,
}

impl FigureOptions {
    /// The least and the most pixels of a side.
    pub const SIDES: [f64; 2] = [200.0, 4000.0];

    /// With every default.
    pub fn new(kind: FigureKind, width: f64) -> Self {
        let (height, title, x_label, y_label, steps, marked, episode, action) = Default::default();
        Self { kind, width, height, title, x_label, y_label, on_paper: false, steps, marked, episode, action }
    }
}

/// A figure, with the size and the labels that it got.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Drawing {
    /// Its labels are text, which a drawing program can edit.
    pub svg: String,
    /// In pixels.
    pub width: f64,
    /// In pixels.
    pub height: f64,
    /// What it shows, in a few words.
    pub title: String,
    /// Of the horizontal axis. `None` if it has no such axis.
    pub x_label: Option<String>,
    /// The same for the vertical one.
    pub y_label: Option<String>,
    /// The pixels at which the horizontal axis begins and ends.
    pub x_range: [f64; 2],
    /// Its numbers, rounded, under a header. Only a figure on paper has them: any other shows them on hover.
    pub table: Vec<Vec<String>>,
    /// The same, unrounded.
    pub csv: String,
    /// The same: the header, and each row's name and numbers.
    #[serde(skip)]
    pub numbers: (Vec<String>, Vec<(String, Vec<f64>)>),
}

impl Analysis {
    /// `None` for a figure that this log does not have, or not yet.
    pub fn figure(&self, options: &FigureOptions) -> Option<Drawing> {
        let decoding = || self.decoding().ok();
        let several_states = || decoding().filter(|decoding| decoding.state_count() > 1);
        match options.kind {
            FigureKind::Models => curves::models(&self.answers(), options),
            FigureKind::Reach => curves::reach(&self.answers(), options),
            FigureKind::Sizes => {
                curves::sizes(&self.sizes.as_ref()?.scores, decoding()?.state_count(), options)
            }
            FigureKind::Graph => graph::draw(&decoding()?.cards(), options),
            FigureKind::Timeline => Some(timeline::draw(decoding()?, options)),
            FigureKind::Episodes => shares::by_episode(several_states()?, options),
            FigureKind::Course => shares::course(several_states()?, options),
            FigureKind::Subjects => shares::by_subject(several_states()?, options),
            FigureKind::Forecast => shares::forecast(decoding()?, options),
        }
    }
}
