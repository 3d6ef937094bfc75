//! The figures in which a learner shows its insides. The page knows these shapes, and no learner.

use alloc::{string::String, vec::Vec};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Panel {
    pub title: &'static str,
    /// What to look for, in a sentence or two.
    pub caption: String,
    pub figure: Figure,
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
