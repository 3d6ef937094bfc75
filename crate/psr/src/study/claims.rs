//! What the two papers claim, in our words, each with our verdict and a small experiment that shows it.

use super::Study;
use serde::Serialize;

/// What we find, as we read the paper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ClaimVerdict {
    /// Our measurements agree.
    Holds,
    /// They agree on some worlds, or at some sizes.
    InPart,
    /// They do not agree.
    Fails,
    /// They neither show it nor rule it out.
    Open,
}

/// One statement of a paper.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Claim {
    /// The value of `claim` in a link.
    pub name: &'static str,
    /// The table or figure that it belongs to.
    pub study: Study,
    /// What the paper says.
    pub says: &'static str,
    /// Whether it holds.
    pub verdict: ClaimVerdict,
    /// What to see in the experiment.
    pub finding: &'static str,
    /// The experiment, with the measure to draw.
    pub link: &'static str,
    /// What removes the failure, where we know of something.
    pub repair: Option<Repair>,
    /// The page of the manual that gives the full measurements, and the section there.
    pub manual: [&'static str; 2],
}

/// A change to a paper's method. It runs beside the method as published.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Repair {
    /// What it does.
    pub title: &'static str,
    /// What to see then.
    pub finding: &'static str,
    /// The keys that it changes in the claim's link.
    pub changes: &'static str,
}

const PLATEAUS: [&str; 2] = ["paper-2005", "the-plateaus"];
const FIGURE_2016: [&str; 2] = ["paper-2016", "figure-1"];
const REMOVE_BIAS: &str = "remove the bias from the rule";
const USE_RESIDUAL: &str = "choose the tests that leave the least unexplained";
const DENOISE: &str = "estimate each test from all the tests together";
const USE_IMPROVED: &str = "use the improved search";

/// In the order of each paper.
pub const CLAIMS: &[Claim] = &[
    Claim {
        name: "finds-tests",
        study: Study::Table2005,
        says: "Most of a world's core tests are found within a few thousand steps.",
        verdict: ClaimVerdict::Holds,
        finding: "After 2,000 steps the constrained gradient has over half of them in each of these worlds. Shuttle \
                  needs 7, Cheese 11 and Network 7.",
        link: "#domain=shuttle,cheese,network&learner=cg&steps=10000&trials=3&measure=core_correct",
        repair: None,
        manual: ["paper-2005", "table-1"],
    },
    Claim {
        name: "less-data",
        study: Study::Table2005,
        says: "The constrained gradient finds as many core tests as suffix-history, from far less data.",
        verdict: ClaimVerdict::Holds,
        finding: "After 1,000 steps it has more than suffix-history has after 5,000. With more data, suffix-history \
                  passes it on Cheese.",
        link: "#domain=shuttle,cheese,network&learner=cg,suffix-history&steps=10000&trials=3&measure=core_correct",
        repair: None,
        manual: ["paper-2005", "table-1"],
    },
    Claim {
        name: "online-offline",
        study: Study::Figure2005,
        says: "The error while learning (online) and the error on a test run (offline) are very similar.",
        verdict: ClaimVerdict::Holds,
        finding: "From 10,000 steps on, the thin line and the thick one stay close together.",
        link: "#domain=cheese&learner=cg&steps=50000&trials=3",
        repair: None,
        manual: ["paper-2005", "figure-1"],
    },
    Claim {
        name: "any-policy",
        study: Study::Figure2005,
        says: "The constrained gradient needs no resets, and the actions need not be chosen blindly.",
        verdict: ClaimVerdict::Holds,
        finding: "The run is one stream. On Float-Reset the error falls as far when half of the actions follow from \
                  the last observation (reactive) as when all are random (uniform).",
        link: "#domain=float-reset&learner=cg&steps=100000&trials=3&sweep=policy:uniform,reactive&measure=offline_mse",
        repair: None,
        manual: ["paper-2005", "other-policies"],
    },
    Claim {
        name: "keeps-improving",
        study: Study::Figure2005,
        says: "The predictions improve as more data comes in.",
        verdict: ClaimVerdict::InPart,
        finding: "Only up to a point. On Shuttle every core test is found, and still the error is no lower after \
                  200,000 steps than after 10,000.",
        link: "#domain=shuttle&learner=cg&steps=200000&trials=2&measure=offline_mse",
        repair: Some(Repair {
            title: REMOVE_BIAS,
            finding: "The improved rule takes its state before a row looks ahead, and damps every correction. Its \
                      error keeps falling.",
            changes: "learner=cg,cg-plus",
        }),
        manual: PLATEAUS,
    },
    Claim {
        name: "competitive",
        study: Study::Figure2005,
        says: "The error is competitive with that of suffix-history, which learns from all the data at once.",
        verdict: ClaimVerdict::Fails,
        finding: "The paper quotes earlier results. On the same data from Shuttle, our suffix-history ends with \
                  under a tenth of the constrained gradient's error.",
        link: "#domain=shuttle&learner=cg,suffix-history&steps=200000&trials=2&measure=offline_mse",
        repair: Some(Repair {
            title: REMOVE_BIAS,
            finding: "The improved rule closes most of the gap. Suffix-history is still ahead.",
            changes: "learner=cg,suffix-history,cg-plus",
        }),
        manual: ["paper-2005", "figure-1"],
    },
    Claim {
        name: "missing-tests",
        study: Study::Figure2005,
        says: "The error levels off on 4x3 Maze and Network because some core tests were not found.",
        verdict: ClaimVerdict::Fails,
        finding: "Given all the true core tests of 4x3 Maze, it levels off at the same error. The cause is a bias in \
                  its rule for the weights.",
        link: "#domain=maze-4x3&learner=cg,cg~given&cg~given.given=1&steps=200000&trials=2&measure=offline_mse",
        repair: Some(Repair {
            title: REMOVE_BIAS,
            finding: "The improved rule is given no tests, and still ends at about half of the error.",
            changes: "learner=cg,cg~given,cg-plus",
        }),
        manual: PLATEAUS,
    },
    Claim {
        name: "local-minimum",
        study: Study::Figure2005,
        says: "On Bridge all the core tests are found, so the error may level off in a local minimum.",
        verdict: ClaimVerdict::Open,
        finding: "Started from the true core tests, it ends at under half of the error. So where it starts matters, \
                  as it would with a local minimum. That does not prove one.",
        link: "#domain=bridge&learner=cg,cg~given&cg~given.given=1&steps=100000&trials=2&measure=offline_mse",
        repair: None,
        manual: PLATEAUS,
    },
    Claim {
        name: "lowest-entropy",
        study: Study::Figure2016,
        says: "Core tests have zero entropy (Proposition 1), so the tests with the lowest entropy should be chosen.",
        verdict: ClaimVerdict::Fails,
        finding: "The proposition is true, but tests that say little can have zero entropy too. With 3 tests on \
                  Cheese the search finds such a set, and predicts no better than random tests.",
        link: "#domain=cheese&learner=mcts,mcts~random&mcts~random.choice=random&steps=20000&trials=10\
               &checkpoints=last&sweep=mcts.tests,mcts~random.tests:3,4,5&measure=abs_1",
        repair: Some(Repair {
            title: USE_RESIDUAL,
            finding: "The same search with this objective (residual) has the lowest error at each size.",
            changes: "learner=mcts,mcts~random,mcts~residual&mcts~residual.objective=residual\
                      &sweep=mcts.tests,mcts~random.tests,mcts~residual.tests:3,4,5",
        }),
        manual: ["paper-2016", "how-the-entropy-is-fooled"],
    },
    Claim {
        name: "entropy-accuracy",
        study: Study::Figure2016,
        says: "The entropy of a set of tests measures how accurate its model is.",
        verdict: ClaimVerdict::InPart,
        finding: "On Cheese, tests chosen by entropy beat random ones clearly. On Hallway2 they are barely better.",
        link: "#domain=cheese,hallway2&learner=mcts,mcts~random&mcts~random.choice=random&steps=20000&trials=3\
               &checkpoints=last&sweep=mcts.tests,mcts~random.tests:7,11&measure=abs_1",
        repair: Some(Repair {
            title: USE_RESIDUAL,
            finding: "This objective (residual) gives a lower error than entropy in both worlds.",
            changes: "learner=mcts,mcts~random,mcts~residual&mcts~residual.objective=residual\
                      &sweep=mcts.tests,mcts~random.tests,mcts~residual.tests:7,11",
        }),
        manual: FIGURE_2016,
    },
    Claim {
        name: "search-wins",
        study: Study::Figure2016,
        says: "The search beats the other methods in almost all cases.",
        verdict: ClaimVerdict::Fails,
        finding: "On Hallway2, textbook TPSR is ahead with 10 and 20 tests, and level with 50.",
        link: "#domain=hallway2&learner=mcts,tpsr~textbook&tpsr~textbook.textbook=1&steps=20000&trials=2\
               &checkpoints=last&sweep=mcts.tests,tpsr~textbook.rank:10,20,50&measure=abs_1",
        repair: Some(Repair {
            title: DENOISE,
            finding: "With these estimates (denoised), the same search leads at 20 and 50. The paper does not say how \
                      it estimates, so this may explain its result.",
            changes: "learner=mcts,tpsr~textbook,mcts~denoised&mcts~denoised.denoise=1\
                      &sweep=mcts.tests,tpsr~textbook.rank,mcts~denoised.tests:10,20,50",
        }),
        manual: ["paper-2016", "what-each-change-is-worth"],
    },
    Claim {
        name: "em-poorest",
        study: Study::Figure2016,
        says: "TPSR beats EM, which is the poorest of the methods.",
        verdict: ClaimVerdict::Holds,
        finding: "When EM stops after 10 iterations, as in the paper, it has the highest error at each size.",
        link: "#domain=cheese&learner=mcts,tpsr~textbook,em&tpsr~textbook.textbook=1&em.iterations=10&steps=20000\
               &trials=3&checkpoints=last&sweep=mcts.tests,tpsr~textbook.rank,em.states:3,7,11&measure=abs_1",
        repair: None,
        manual: FIGURE_2016,
    },
    Claim {
        name: "em-converged",
        study: Study::Figure2016,
        says: "EM has mostly converged after 10 iterations.",
        verdict: ClaimVerdict::Fails,
        finding: "After 10 iterations on Cheese, its error is still falling fast.",
        link: "#domain=cheese&learner=em&em.states=11&steps=20000&trials=3&checkpoints=last\
               &sweep=em.iterations:2,5,10&measure=abs_1",
        repair: Some(Repair {
            title: "let EM run for 100 iterations",
            finding: "It then has under half of the error that it had after 10.",
            changes: "sweep=em.iterations:2,5,10,30,100",
        }),
        manual: ["paper-2016", "em-with-more-iterations"],
    },
    Claim {
        name: "matches-cpsr",
        study: Study::Figure2016,
        says: "On PocMan the search is competitive with CPSR.",
        verdict: ClaimVerdict::InPart,
        finding: "With few tests it is behind, as in this short run. With the paper's 200,000 steps it is level at \
                  300 tests, and behind at 50 and 100.",
        link: "#domain=pocman&learner=mcts,cpsr&steps=20000&trials=1&checkpoints=last\
               &sweep=mcts.tests,cpsr.rank:10,25&measure=abs_1",
        repair: Some(Repair {
            title: USE_IMPROVED,
            finding: "With a better objective and better estimates, it is ahead of CPSR at both sizes.",
            changes: "learner=mcts,cpsr,mcts-plus&sweep=mcts.tests,cpsr.rank,mcts-plus.tests:10,25",
        }),
        manual: FIGURE_2016,
    },
    Claim {
        name: "more-tests",
        study: Study::Figure2016,
        says: "The search's error falls as tests are added.",
        verdict: ClaimVerdict::InPart,
        finding: "It does on Cheese, and one step ahead on Hallway2. Four steps ahead, shown here, it rises again \
                  from 20 tests to 50.",
        link: "#domain=hallway2&learner=mcts&steps=20000&trials=2&checkpoints=last&sweep=mcts.tests:10,20,50\
               &measure=abs_4",
        repair: Some(Repair {
            title: DENOISE,
            finding: "With these estimates (denoised), the error falls at each size.",
            changes: "learner=mcts,mcts~denoised&mcts~denoised.denoise=1\
                      &sweep=mcts.tests,mcts~denoised.tests:10,20,50",
        }),
        manual: FIGURE_2016,
    },
    Claim {
        name: "tpsr-small",
        study: Study::Figure2016,
        says: "With a small state, TPSR is better than the search.",
        verdict: ClaimVerdict::Holds,
        finding: "On Cheese it has the lower error at 3, 4 and 5 dimensions.",
        link: "#domain=cheese&learner=mcts,tpsr~textbook&tpsr~textbook.textbook=1&steps=20000&trials=5\
               &checkpoints=last&sweep=mcts.tests,tpsr~textbook.rank:3,4,5&measure=abs_1",
        repair: None,
        manual: FIGURE_2016,
    },
    Claim {
        name: "tpsr-large",
        study: Study::Figure2016,
        says: "TPSR can get worse as its dimension grows.",
        verdict: ClaimVerdict::Holds,
        finding: "On Hallway2 its error rises from 20 dimensions to 50.",
        link: "#domain=hallway2&learner=tpsr~textbook&tpsr~textbook.textbook=1&steps=20000&trials=2\
               &checkpoints=last&sweep=tpsr~textbook.rank:10,20,50&measure=abs_1",
        repair: None,
        manual: FIGURE_2016,
    },
    Claim {
        name: "wider-search",
        study: Study::Figure2016,
        says: "A wider search should do much better. The paper expects this, and does not test it.",
        verdict: ClaimVerdict::Fails,
        finding: "On Cheese, with as many simulations, 100 legal tests at each node give a higher error than the \
                  paper's 10.",
        link: "#domain=cheese&learner=mcts&mcts.tests=7&steps=20000&trials=10&checkpoints=last\
               &sweep=mcts.legal:10,100&measure=abs_1",
        repair: Some(Repair {
            title: USE_IMPROVED,
            finding: "It tries the most useful tests first, and has under half of the error. Width then makes no \
                      difference.",
            changes: "learner=mcts,mcts-plus&mcts-plus.tests=7&sweep=mcts.legal,mcts-plus.legal:10,100",
        }),
        manual: ["paper-2016", "a-wider-search"],
    },
];
