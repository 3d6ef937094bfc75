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

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Figure {
    /// Probabilities, row by row.
    HeatMap {
        rows: Vec<String>,
        columns: Vec<String>,
        values: Vec<f64>,
        marked_columns: Vec<usize>,
    },
    Bars {
        axis: &'static str,
        log: bool,
        bars: Vec<Bar>,
        threshold: Option<f64>,
    },
    /// Points are joined by lines unless `scatter` is set.
    Plot {
        x_axis: &'static str,
        y_axis: &'static str,
        scatter: bool,
        series: Vec<Series>,
    },
    /// One list of probabilities, as it passes through the stages of a computation.
    Stages {
        columns: Vec<String>,
        stages: Vec<Stage>,
    },
    /// Parents come before their children.
    Tree {
        nodes: Vec<TreeNode>,
        phases: Vec<Phase>,
    },
    Graph {
        nodes: Vec<GraphNode>,
        edges: Vec<Edge>,
    },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Bar {
    pub label: String,
    pub value: f64,
    /// Chosen or kept.
    pub marked: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Series {
    pub name: &'static str,
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stage {
    pub name: &'static str,
    /// In TeX.
    pub formula: &'static str,
    pub explanation: String,
    /// One for each column; `None` where it is not known yet.
    pub values: Vec<Option<f64>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TreeNode {
    pub parent: Option<usize>,
    pub label: String,
    pub visits: u32,
    pub value: f64,
}

/// One phase of the latest simulation in a search tree.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Phase {
    pub name: &'static str,
    pub explanation: String,
    /// The nodes that it touched.
    pub nodes: Vec<usize>,
    /// The tests that it chose outside the tree.
    pub tests: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GraphNode {
    pub label: String,
    /// Its share of the whole, from 0 to 1.
    pub weight: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub probability: f64,
}
