//! The figures in which a learner shows its insides. The page knows these shapes, and no learner.

use alloc::{string::String, vec::Vec};
use serde::Serialize;

/// One part of a learner's snapshot.
#[derive(Clone, Debug)]
pub struct Diagram {
    /// What it shows.
    pub subject: Subject,
    /// What to draw.
    pub figure: Figure,
}

/// What a figure shows, with the numbers that its caption quotes.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Subject {
    /// The newest rows and the first columns of the constrained gradient's matrix, and its full size.
    PredictionMatrix { rows_shown: usize, rows: usize, columns_shown: usize, columns: u64 },
    /// The stages by which the constrained gradient computes a row.
    NextRow,
    /// Candidate core tests, the steps between two choices, and the condition number of the core tests alone.
    Discovery { interval: usize, core_condition: f64 },
    /// The most visited nodes of the tree search, and how many it has in all.
    SearchTree { nodes_shown: usize, nodes: usize },
    /// The tree search's objective by simulation.
    BestScore,
    /// The largest clusters of histories, how many there are in all, and their model entropy.
    HistoryClusters { clusters_shown: usize, clusters: usize, entropy: f64 },
    /// The spectrum of a table of predictions.
    SingularValues(Cutoff),
    /// Held-out loss by dimension.
    DimensionSelection,
    /// Held-out loss by number of hidden states.
    StateCountSelection,
    /// Prequential loss by Markov order.
    OrderSelection,
    /// Training loss by iteration of EM.
    Likelihood,
    /// The penalised loss of each model in a search by splitting and merging states.
    ModelsTried,
    /// The number of hidden states over time.
    StatesInUse,
    /// A network's loss by round, on its training steps and on held-out ones.
    TrainingCurve { best_round: usize },
    /// The weight of each learner in a mixture.
    MixtureWeights,
    /// For a learner from another crate. Links name a figure by its id, which is in lower case with hyphens.
    Other { id: String, title: String, caption: String },
}

/// What decided how many singular values are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cutoff {
    /// The rank was given.
    Given,
    /// The loss on held-out steps.
    HeldOut,
    /// The sampling error of a table that grows in rounds.
    Noise {
        /// Counted from 1.
        round: usize,
        /// The table's rows.
        histories: usize,
        /// The table's columns.
        tests: usize,
    },
}

/// Something to draw.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Figure {
    /// Probabilities, row by row.
    HeatMap {
        /// Their labels.
        rows: Vec<String>,
        /// Their labels.
        columns: Vec<String>,
        /// Row-major.
        values: Vec<f64>,
        /// The columns to highlight.
        marked_columns: Vec<usize>,
    },
    /// A bar chart.
    Bars {
        /// The label of the value axis.
        axis: &'static str,
        /// Whether that axis is logarithmic.
        log: bool,
        /// In the order in which they are drawn.
        bars: Vec<Bar>,
        /// Where to draw a line across the bars.
        threshold: Option<f64>,
    },
    /// Points are joined by lines unless `scatter` is set.
    Plot {
        /// Its label.
        x_axis: &'static str,
        /// Its label.
        y_axis: &'static str,
        /// Whether the points stand alone.
        scatter: bool,
        /// All on the same axes.
        series: Vec<Series>,
    },
    /// One list of probabilities, as it passes through the stages of a computation.
    Stages {
        /// A label for each probability.
        columns: Vec<String>,
        /// In the order in which they run.
        stages: Vec<Stage>,
    },
    /// Parents come before their children.
    Tree {
        /// The root is first.
        nodes: Vec<TreeNode>,
        /// Those of the latest simulation.
        phases: Vec<Phase>,
    },
    /// A directed graph of transitions.
    Graph {
        /// Edges name them by their places here.
        nodes: Vec<GraphNode>,
        /// There may be several between two nodes.
        edges: Vec<Edge>,
    },
}

/// One bar of a bar chart.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Bar {
    /// What it stands for.
    pub label: String,
    /// Its length.
    pub value: f64,
    /// Chosen or kept.
    pub marked: bool,
}

/// One line or set of points in a plot.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Series {
    /// For the legend.
    pub name: &'static str,
    /// Each is x and y.
    pub points: Vec<[f64; 2]>,
}

/// One stage of a computation, and the values after it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stage {
    /// Its heading.
    pub name: &'static str,
    /// In TeX.
    pub formula: &'static str,
    /// What it does, in words.
    pub explanation: String,
    /// One for each column; `None` where it is not known yet.
    pub values: Vec<Option<f64>>,
}

/// One node of a search tree.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TreeNode {
    /// Its place in the list of nodes. `None` for the root.
    pub parent: Option<usize>,
    /// The test that it adds.
    pub label: String,
    /// How many simulations passed through it.
    pub visits: u32,
    /// Their mean objective.
    pub value: f64,
}

/// One phase of the latest simulation in a search tree.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Phase {
    /// Its heading.
    pub name: &'static str,
    /// What happened, in words.
    pub explanation: String,
    /// The nodes that it touched.
    pub nodes: Vec<usize>,
    /// The tests that it chose outside the tree.
    pub tests: Vec<String>,
}

/// One node of a graph.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GraphNode {
    /// What it stands for.
    pub label: String,
    /// Its share of the whole, from 0 to 1.
    pub weight: f64,
}

/// One transition of a graph.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edge {
    /// The node that it leaves.
    pub from: usize,
    /// The node that it enters.
    pub to: usize,
    /// What causes it.
    pub label: String,
    /// Its chance from the node that it leaves.
    pub probability: f64,
}
