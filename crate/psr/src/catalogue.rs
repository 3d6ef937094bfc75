//! What there is to choose from, as plain data. The page's controls, the flags and the manual are made from it.

use crate::external::Code;
use crate::figures::FigureOptions;
use crate::planning::PlanSettings;
use crate::study::{PUBLISHED_2005, Published, Study, StudyText};
use crate::{
    FittedModel, LearnerConfig, Link, Measure, Outline, Registry, Result, RunSettings, SampleLog, Source,
};
use psr_core::domain::{BUILTINS, Builtin, Labels, Tables};
use psr_core::learner::Method;
use psr_core::learner::methods::{Auto, Blend, Cg, CgPlus, Markov, Mcts, MctsPlus, Stream};
use psr_core::settings::{Choice, Setting, Settings};
use psr_formats::limits::LINKED_BYTES;
use psr_formats::link::Pairs;
use serde::Serialize;

/// The page offers these first, and the others under "More".
const FEATURED: [&str; 6] = [Cg::NAME, Auto::NAME, Mcts::NAME, MctsPlus::NAME, Markov::NAME, Code::NAME];

/// Where a learner comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum LearnerGroup {
    /// One of the two papers.
    Papers,
    /// This project.
    Ours,
    /// An established method to compare with.
    Baselines,
    /// The user.
    Yours,
}

/// A learner's group, and the year of its paper if that is one of the two.
fn origin(name: &str) -> (LearnerGroup, Option<u16>) {
    match name {
        Cg::NAME => (LearnerGroup::Papers, Some(2005)),
        Mcts::NAME => (LearnerGroup::Papers, Some(2016)),
        Auto::NAME | Blend::NAME | Stream::NAME | CgPlus::NAME | MctsPlus::NAME => (LearnerGroup::Ours, None),
        Code::NAME => (LearnerGroup::Yours, None),
        _ => (LearnerGroup::Baselines, None),
    }
}

/// Every built-in thing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    /// The product's.
    pub version: &'static str,
    /// The worlds.
    pub domains: Vec<DomainText>,
    /// The built-in logs.
    pub sample_logs: [SampleLog; 2],
    /// The most letters in the name of a state.
    pub longest_state_name: usize,
    /// The least and the most pixels of a figure's side.
    pub figure_sides: [f64; 2],
    /// A state comes back in a refit if it correlates at least so much with its match.
    pub least_recovery: f64,
    /// With fewer trials, a lead is not tested against chance.
    pub least_trials: usize,
    /// The longest text that a link can carry.
    pub max_linked_bytes: usize,
    /// The learners, in the order in which they are offered.
    pub learners: Vec<LearnerText>,
    /// The learner of a fit or a plan, unless another is chosen.
    pub default_learner: String,
    /// The settings that all learners share.
    pub run_settings: Vec<Control>,
    /// The `plan.` settings.
    pub plan_settings: Vec<Control>,
    /// The settings of a link that leaves them out.
    pub defaults: Pairs,
    /// What the page opens with.
    pub first: Outline,
    /// In the order of the columns.
    pub measures: Vec<MeasureText>,
    /// What a chart can show. The first is the usual one.
    pub quantities: &'static [Quantity],
    /// What can be rerun.
    pub studies: Vec<StudyText>,
    /// Table 1 of the 2005 paper.
    pub published: &'static [Published],
}

/// A setting, with its default.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Control {
    /// Its declaration.
    #[serde(flatten)]
    pub setting: Setting,
    /// As a link spells it.
    pub default: String,
    /// Completes the words "It takes".
    pub allowed: String,
}

/// A built-in world, in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DomainText {
    /// What links call it.
    pub name: &'static str,
    /// What charts call it.
    pub title: &'static str,
    /// A sentence or two.
    pub about: &'static str,
    /// Who first described it.
    pub source: &'static str,
    /// Whether its true predictions are known exactly, and not just estimated.
    pub exact: bool,
}

/// A learner, in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LearnerText {
    /// What links call it.
    pub name: &'static str,
    /// What charts call it.
    pub title: String,
    /// A sentence or two, with the paper.
    pub about: &'static str,
    /// Where it comes from.
    pub group: LearnerGroup,
    /// Of its paper, for the two that the project reproduces.
    pub year: Option<u16>,
    /// Whether the page offers it first.
    pub featured: bool,
    /// Whether it learns as the steps come in.
    pub online: bool,
    /// Its own settings.
    pub settings: Vec<Control>,
}

/// A measure, in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MeasureText {
    /// Its column.
    pub measure: Measure,
    /// What charts call it.
    pub name: &'static str,
    /// A sentence or two.
    pub help: &'static str,
    /// The measure of the model without memory that it can be set beside.
    pub baseline: Option<Measure>,
}

/// What a chart can show.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Quantity {
    /// The value of `measure` in a link.
    pub key: &'static str,
    /// What a menu calls it.
    pub name: &'static str,
    /// The label of its axis.
    pub axis: &'static str,
    /// Whether that is logarithmic.
    pub log: bool,
    /// The main line.
    pub measure: Measure,
    /// Drawn as a thin line beside it.
    pub online: Option<Measure>,
}

const fn single(measure: Measure, axis: &'static str, log: bool) -> Quantity {
    Quantity { key: measure.column(), name: measure.name(), axis, log, measure, online: None }
}

pub(crate) const QUANTITIES: &[Quantity] = &[
    Quantity {
        key: "mse",
        name: "Online and offline error",
        online: Some(Measure::OnlineMse),
        ..single(Measure::OfflineMse, "Mean squared error", true)
    },
    single(Measure::OfflineMse, "Mean squared error, offline", true),
    single(Measure::OnlineMse, "Mean squared error, online", true),
    single(Measure::Abs1, "Absolute error, one step ahead", true),
    single(Measure::Abs4, "Absolute error, four steps ahead", true),
    Quantity { online: Some(Measure::OnlineBits), ..single(Measure::Bits, "Log loss, bits per step", false) },
    single(Measure::OnlineBits, "Log loss, bits per step, online", false),
    single(Measure::Dimension, "Dimension of the state", false),
    single(Measure::CoreCorrect, "Correct tests: those that are truly independent", false),
    single(Measure::LearnSeconds, "Seconds spent learning", true),
];

fn controls(entries: Vec<(Setting, String)>) -> Vec<Control> {
    entries
        .into_iter()
        .map(|(setting, default)| Control { setting, default, allowed: setting.kind.allowed() })
        .collect()
}

impl Catalogue {
    /// Builds every world once, to see which are exact.
    pub fn new() -> Result<Self> {
        let domain = |&Builtin { name, title, about, source, build }: &Builtin| DomainText {
            name,
            title,
            about,
            source,
            exact: build().tables().is_some(),
        };
        let learner = |learner: LearnerConfig| LearnerText {
            name: learner.name(),
            title: learner.title(),
            about: learner.about(),
            group: origin(learner.name()).0,
            year: origin(learner.name()).1,
            featured: FEATURED.contains(&learner.name()),
            online: learner.is_online(),
            settings: controls(learner.entries()),
        };
        let measure = |&measure: &Measure| {
            let baseline = match measure {
                Measure::OnlineMse => Some(Measure::OfflineMse),
                Measure::OnlineBits => Some(Measure::Bits),
                Measure::OfflineMse | Measure::Abs1 | Measure::Abs4 | Measure::Bits => Some(measure),
                _ => None,
            };
            MeasureText { measure, name: measure.name(), help: measure.help(), baseline }
        };
        let registry = &mut Registry::default();
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            domains: BUILTINS.iter().map(domain).collect(),
            sample_logs: SampleLog::ALL,
            longest_state_name: FittedModel::LONGEST_NAME,
            figure_sides: FigureOptions::SIDES,
            least_recovery: psr_core::cross_validation::RECOVERED,
            least_trials: crate::analysis::LEAST_TRIALS,
            max_linked_bytes: LINKED_BYTES.most,
            learners: LearnerConfig::builtins()
                .into_iter()
                .chain([Code::learner(None)])
                .map(learner)
                .collect(),
            default_learner: LearnerConfig::default().label().into(),
            run_settings: controls(RunSettings::default().entries()),
            plan_settings: controls(PlanSettings::default().entries()),
            defaults: Link::from_pairs(Pairs::new(), registry)?.settings(),
            first: Link::read("", registry)?.outline()?,
            measures: Measure::ALL.iter().map(measure).collect(),
            quantities: QUANTITIES,
            studies: Study::ALL.iter().map(|study| study.text()).collect(),
            published: &PUBLISHED_2005,
        })
    }
}

/// What there is to know of a world or a log, at once.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DomainFacts {
    /// Its actions and observations.
    pub labels: Labels,
    /// False for a log.
    pub simulated: bool,
    /// The names of its hidden states, if it has tables.
    pub states: Option<Vec<String>>,
    /// Of its rewards.
    pub discount: Option<f64>,
}

impl From<&Source> for DomainFacts {
    fn from(source: &Source) -> Self {
        Self {
            labels: source.labels().clone(),
            simulated: source.domain().is_some(),
            states: source.tables().map(Tables::state_names).map(Vec::from),
            discount: source.domain().and_then(|domain| domain.discount),
        }
    }
}
