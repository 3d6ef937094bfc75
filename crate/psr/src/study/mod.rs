//! The papers' tables and figures, and the leaderboard, as experiments that anyone can rerun.

mod claims;
mod leaderboard;
mod table_2005;

pub use claims::{CLAIMS, Claim, ClaimVerdict, Repair};
pub use leaderboard::{Footnote, RankedDomain, Ranking, Standing, leaderboard_entry};
pub use table_2005::{PUBLISHED_2005, Published, table_2005_csv};

use crate::analysis::{Point, summary_csv};
use crate::{Checkpoints, Experiment, ExperimentBuilder, LearnerConfig, Measure, Result, Source};
use psr_core::choice;
use psr_core::learner::methods::{Cg, Cpsr, Em, Mcts, MctsPlus, SuffixHistory, Tpsr};
use serde::{Deserialize, Serialize};

choice! {
    /// A table or figure that can be rerun.
    #[derive(Serialize, Deserialize)]
    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    pub enum Study {
        /// Table 1 of McCracken and Bowling 2005.
        #[serde(rename = "table-2005")]
        Table2005 = "table-2005",
        /// Figure 1 of McCracken and Bowling 2005.
        #[serde(rename = "figure-2005")]
        Figure2005 = "figure-2005",
        /// Figure 1 of Liu et al. 2016.
        #[serde(rename = "figure-2016")]
        Figure2016 = "figure-2016",
        /// Every learner on the same data.
        #[serde(rename = "leaderboard")]
        Leaderboard = "leaderboard",
    }
}

choice! {
    /// How much of a study to run.
    #[derive(Serialize, Deserialize)]
    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    #[serde(rename_all = "lowercase")]
    pub enum StudySize {
        /// Fewer steps and trials, for a first look.
        Quick = "quick",
        /// As published.
        Full = "full",
    }
}

/// A study, in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StudyText {
    /// Which it is.
    pub name: Study,
    /// Its source, in brief.
    pub tab: &'static str,
    /// The question that it asks.
    pub title: &'static str,
    /// Its source and set-up.
    pub about: String,
    /// What the quick size runs.
    pub quick: &'static str,
    /// What the full size runs.
    pub full: &'static str,
    /// What its figure draws, where that is not the usual error.
    pub measure: Option<Measure>,
}

const SOURCE_2005: &str =
    "McCracken and Bowling, “Online Discovery and Learning of Predictive State Representations” (2005).";

/// Section 4.1 of the 2016 paper.
struct SetUp2016 {
    domain: &'static str,
    steps: usize,
    legal: usize,
    length: usize,
    quick: &'static [usize],
    full: &'static [usize],
}

const SET_UPS_2016: [SetUp2016; 3] = [
    SetUp2016 {
        domain: "cheese",
        steps: 20_000,
        legal: 10,
        length: 2,
        quick: &[3, 5, 7, 9, 11],
        full: &[3, 4, 5, 6, 7, 8, 9, 10, 11],
    },
    SetUp2016 {
        domain: "hallway2",
        steps: 20_000,
        legal: 20,
        length: 1,
        quick: &[10, 20, 30],
        full: &[10, 20, 30, 40, 50, 70, 92],
    },
    SetUp2016 {
        domain: "pocman",
        steps: 200_000,
        legal: 20,
        length: 1,
        quick: &[10, 25, 50],
        full: &[50, 100, 150, 200, 250, 300],
    },
];

impl StudySize {
    fn pick<Value>(self, quick: Value, full: Value) -> Value {
        if self == Self::Quick { quick } else { full }
    }
}

fn on_domains<'names>(names: impl IntoIterator<Item = &'names str>) -> Result<ExperimentBuilder> {
    Ok(Experiment::builder(names.into_iter().map(Source::builtin).collect::<Result<Vec<_>>>()?))
}

fn on_domains_2005() -> Result<ExperimentBuilder> {
    on_domains(PUBLISHED_2005.map(|row| row.domain))
}

fn figure_2016(set_up: &SetUp2016, size: StudySize) -> Result<Experiment> {
    let sized =
        ["mcts.tests", "mcts-plus.tests", "em.states", "tpsr~textbook.rank", "tpsr.rank", "cpsr.rank"];
    on_domains([set_up.domain])?
        .learner(Mcts {
            evaluation: 5000,
            legal: Some(set_up.legal),
            length: Some(set_up.length),
            ..Mcts::default()
        })
        .learner(MctsPlus::default())
        .learner(Em { iterations: 10, ..Em::default() })
        .learner(LearnerConfig::tagged(Tpsr { textbook: true, ..Tpsr::default() }, "textbook"))
        .learner(Tpsr::default())
        .learner(Cpsr::default())
        .steps(size.pick(20_000, set_up.steps))
        .trials(size.pick(2, 10))
        .checkpoints(Checkpoints::Last)
        .sweep(sized, size.pick(set_up.quick, set_up.full))
        .build()
}

impl Study {
    /// What it runs, one after another.
    pub fn experiments(self, size: StudySize) -> Result<Vec<Experiment>> {
        let paper_2005 = |(steps, trials)| -> Result<ExperimentBuilder> {
            Ok(on_domains_2005()?
                .learner(Cg::default())
                .learner(SuffixHistory::default())
                .steps(steps)
                .trials(trials))
        };
        let published = (1_000_000, 10);
        match self {
            Self::Table2005 => Ok(vec![
                paper_2005(size.pick((10_000, 20), published))?.checkpoints(Checkpoints::Last).build()?,
            ]),
            Self::Figure2005 => Ok(vec![paper_2005(size.pick((100_000, 3), published))?.build()?]),
            Self::Figure2016 => SET_UPS_2016.iter().map(|set_up| figure_2016(set_up, size)).collect(),
            Self::Leaderboard => leaderboard::experiments(size),
        }
    }

    /// Its own table, from the points of its experiments.
    pub fn to_csv(self, size: StudySize, points: &[Point]) -> String {
        match self {
            Self::Table2005 => table_2005_csv(points),
            Self::Figure2005 | Self::Figure2016 => summary_csv(points),
            Self::Leaderboard => Ranking::new(size, points).to_csv(),
        }
    }

    /// The study, in words.
    pub fn text(self) -> StudyText {
        let text = |tab, title, about: &str, [quick, full]: [&'static str; 2]| StudyText {
            name: self,
            tab,
            title,
            about: about.into(),
            quick,
            full,
            measure: (self == Self::Figure2016).then_some(Measure::Abs1),
        };
        match self {
            Self::Table2005 => text(
                "2005 · Table 1",
                "Which core tests are found, and how soon?",
                &format!(
                    "{SOURCE_2005} The published figures stand beside those that your device is computing now."
                ),
                ["10,000 steps, 20 trials", "1,000,000 steps, 10 trials"],
            ),
            Self::Figure2005 => text(
                "2005 · Figure 1",
                "How does the error fall as the data grow?",
                &format!(
                    "{SOURCE_2005} The paper finds online and offline error alike, with plateaus on the 4x3 maze, Bridge \
                     and Network. Its suffix-history curves were quoted from earlier work; here both learners get the \
                     same data."
                ),
                ["100,000 steps, 3 trials", "1,000,000 steps, 10 trials"],
            ),
            Self::Figure2016 => text(
                "2016 · Figure 1",
                "Does tree search find a better state of the same size?",
                "Liu, Zhu, Zeng and Dai, “Learning Predictive State Representations via Monte-Carlo Tree Search” (2016). \
                 The paper finds its search ahead in almost all cases, and EM the poorest. The search here has the set-up \
                 of its section 4.1, and EM stops after 10 iterations as it does there. The paper's TPSR is the textbook \
                 one; the other is our improved TPSR.",
                ["2 trials, small PocMan", "10 trials, the paper's data (slow)"],
            ),
            Self::Leaderboard => text(
                "Leaderboard",
                "Every learner on the same data",
                "Nothing here is stored: the ranking is computed on your device, now. Learners have their default \
                 settings, but EM gets more iterations. Each small world has 3 trials of 20,000 steps. The larger ones \
                 have 2 trials, of 20,000 steps on Hallway2 and 200,000 on PocMan.",
                ["Eight small worlds", "With Blend, Hallway2 and PocMan (slow)"],
            ),
        }
    }
}
