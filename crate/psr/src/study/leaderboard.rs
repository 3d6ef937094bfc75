use super::{PUBLISHED_2005, SET_UPS_2016, SetUp2016, StudySize, on_domains, on_domains_2005};
use crate::analysis::Point;
use crate::{Checkpoints, Experiment, ExperimentBuilder, LearnerConfig, Measure, Result};
use psr_core::learner::Method;
use psr_core::learner::methods::{Blend, Cg, CgPlus, Em, Iterative, Myopic, Tpsr};
use psr_core::numeric::sort_by;
use psr_formats::sheet::{self, text_cell};
use serde::Serialize;

/// These keep a column or a count for every extension of a test, which the larger worlds make too many.
const SMALL_WORLDS_ONLY: [&str; 3] = [Cg::NAME, CgPlus::NAME, Myopic::NAME];

/// EM's default is the 2016 paper's 10 iterations, after which it has hardly begun to learn.
fn em_iterations(size: StudySize) -> usize {
    size.pick(100, 500)
}

/// `blend` fits three of the others twice over, which would double the time of the quick size.
fn learners(size: StudySize) -> impl Iterator<Item = LearnerConfig> {
    LearnerConfig::builtins()
        .into_iter()
        .filter(move |learner| size.pick(learner.name() != Blend::NAME, true))
}

fn large_worlds(size: StudySize) -> &'static [SetUp2016] {
    size.pick(&[], &SET_UPS_2016[1..])
}

fn on_small_worlds() -> Result<ExperimentBuilder> {
    Ok(on_domains_2005()?.steps(20_000).trials(3))
}

/// What puts the external learners of an experiment on the leaderboard: its eight small worlds, for them alone.
pub fn leaderboard_entry(experiment: &Experiment) -> Result<Option<Experiment>> {
    let own = || experiment.learners().iter().filter(|learner| learner.is_external()).cloned();
    let entry = own().fold(on_small_worlds()?, ExperimentBuilder::learner).checkpoints(Checkpoints::Last);
    own().next().map(|_| entry.build()).transpose()
}

pub(super) fn experiments(size: StudySize) -> Result<Vec<Experiment>> {
    let with_learners = |builder: ExperimentBuilder, left_out: &[&str]| {
        let learners = learners(size).filter(|learner| !left_out.contains(&learner.name()));
        let em = Em { iterations: em_iterations(size), ..Em::default() };
        let learners = learners.map(|learner| if learner.name() == Em::NAME { em.into() } else { learner });
        learners.fold(builder, ExperimentBuilder::learner).checkpoints(Checkpoints::Last).build()
    };
    let large = large_worlds(size).iter().map(|set_up| {
        with_learners(on_domains([set_up.domain])?.steps(set_up.steps).trials(2), &SMALL_WORLDS_ONLY)
    });
    [with_learners(on_small_worlds()?, &[])].into_iter().chain(large).collect()
}

/// The learners in the order of their overall error.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ranking {
    /// The columns.
    pub domains: Vec<RankedDomain>,
    /// The rows, best first.
    pub standings: Vec<Standing>,
}

/// A world of the leaderboard.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RankedDomain {
    /// Its name.
    pub domain: &'static str,
    /// What its errors are: bits where it has no exact truth.
    pub measure: Measure,
    /// The least of them so far.
    pub lowest: Option<f64>,
}

/// A learner's results.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Standing {
    /// Its label.
    pub learner: String,
    /// The geometric mean of its errors on the eight small worlds, once it has a result on each.
    pub error: Option<f64>,
    /// The time that one trial of each of those took to learn.
    pub seconds: Option<f64>,
    /// On each world.
    pub errors: Vec<Option<f64>>,
    /// What a reader must know to compare it fairly.
    pub footnote: Option<Footnote>,
}

/// A remark on a learner.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Footnote {
    /// What marks the learner.
    pub sign: &'static str,
    /// A sentence.
    pub text: String,
}

fn footnote(learner: &LearnerConfig, size: StudySize) -> Option<Footnote> {
    let (sign, words) = match learner.name() {
        Em::NAME => {
            ("*", &*format!("is stopped at {} iterations, and may not have converged", em_iterations(size)))
        }
        Tpsr::NAME => ("†", "is our improved TPSR"),
        Iterative::NAME => ("‡", "is the same as suffix-history on data that never restart, as here"),
        Myopic::NAME => ("§", "is given the true core tests"),
        _ => return None,
    };
    Some(Footnote { sign, text: format!("{} {words}.", learner.title()) })
}

fn geometric_mean(values: &[f64]) -> f64 {
    libm::exp(values.iter().map(|&value| libm::log(value)).sum::<f64>() / values.len() as f64)
}

impl Ranking {
    /// From the points that there are so far.
    pub fn new(size: StudySize, points: &[Point]) -> Self {
        let small = PUBLISHED_2005.map(|row| row.domain);
        let large = large_worlds(size).iter().map(|set_up| set_up.domain);
        let ranked = |domain| {
            let measure = if domain == "pocman" { Measure::Bits } else { Measure::OfflineMse };
            let errors =
                points.iter().filter(|point| point.domain == domain).filter_map(|point| point.mean(measure));
            RankedDomain { domain, measure, lowest: errors.reduce(f64::min) }
        };
        let domains: Vec<RankedDomain> = small.into_iter().chain(large).map(ranked).collect();
        let standing = |learner: &str, footnote| {
            let mean = |domain, measure| {
                points.iter().find(|point| point.learner == learner && point.domain == domain)?.mean(measure)
            };
            let on_small =
                |measure| small.iter().map(|&domain| mean(domain, measure)).collect::<Option<Vec<f64>>>();
            Standing {
                learner: learner.into(),
                error: on_small(Measure::OfflineMse).map(|errors| geometric_mean(&errors)),
                seconds: on_small(Measure::LearnSeconds).map(|times| times.iter().sum()),
                errors: domains.iter().map(|ranked| mean(ranked.domain, ranked.measure)).collect(),
                footnote,
            }
        };
        // Ratios to the best put learners in the order of their overall errors, and also place those that have
        // worlds to go.
        let behind = |standing: &Standing| {
            let on_small = standing.errors.iter().zip(&domains).take(small.len());
            let ratios: Vec<f64> =
                on_small.filter_map(|(&error, ranked)| Some(error? / ranked.lowest?)).collect();
            geometric_mean(&ratios).min(f64::MAX)
        };
        let mut standings: Vec<Standing> =
            learners(size).map(|learner| standing(learner.label(), footnote(&learner, size))).collect();
        for point in points {
            if standings.iter().all(|other| other.learner != point.learner) {
                standings.push(standing(&point.learner, None));
            }
        }
        sort_by(&mut standings, |one, other| behind(one).total_cmp(&behind(other)));
        Self { domains, standings }
    }

    /// A row for each learner, best first.
    pub fn to_csv(&self) -> String {
        let domains = self.domains.iter().map(|ranked| ranked.domain);
        let rows = self.standings.iter().map(|Standing { learner, error, seconds, errors, footnote }| {
            (text_cell(learner), error, seconds, errors, footnote.as_ref().map(|note| text_cell(&note.text)))
        });
        sheet::table(["learner", "overall_error", "seconds"].into_iter().chain(domains).chain(["note"]), rows)
    }
}
