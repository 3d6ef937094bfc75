//! The search's diagrams.

use super::TreeSearch;
use super::clusters::{ClusterProcess, matrix_rows};
use super::tree::Simulation;
use crate::domain::Pair;
use crate::learner::TestNamer;
use crate::learner::figure::{Diagram, Edge, Figure, GraphNode, Phase, Series, Subject, TreeNode};
use crate::numeric::{sort_by, sort_by_key};
use alloc::{format, string::String, vec, vec::Vec};
use core::cmp::Reverse;

const MAX_NODES: usize = 120;
const MAX_POINTS: usize = 300;
const MAX_CLUSTERS: usize = 14;
const MAX_EDGES: usize = 40;

impl TreeSearch {
    pub(super) fn diagrams(&self, name_of: TestNamer) -> Vec<Diagram> {
        let (Some(latest), Some(answer)) = (self.tree.simulations.last(), self.answer()) else {
            return Vec::new();
        };
        let process = self.candidates.clustering().process(&answer.tests());
        vec![
            self.tree_diagram(latest, name_of),
            self.progress_diagram(),
            self.cluster_diagram(&process, name_of),
        ]
    }

    fn progress_diagram(&self) -> Diagram {
        let simulations = &self.tree.simulations;
        let points =
            (1..).zip(simulations).map(|(number, simulation)| [f64::from(number), simulation.objective]);
        let mut best: Vec<[f64; 2]> = Vec::new();
        for point in points.clone() {
            match best.last() {
                Some(&[_, record]) if point[1] >= record => {}
                // The line stays level until the moment of the next record.
                last => best.extend(last.map(|last| [point[0], last[1]]).into_iter().chain([point])),
            }
        }
        best.extend(best.last().map(|last| [simulations.len() as f64, last[1]]));
        let each = points.step_by(simulations.len().div_ceil(MAX_POINTS)).collect();
        Diagram {
            subject: Subject::BestScore,
            figure: Figure::Plot {
                x_axis: "Simulation",
                y_axis: self.settings.objective.name(),
                scatter: false,
                series: vec![
                    Series { name: "Best so far", points: best },
                    Series { name: "Each simulation", points: each },
                ],
            },
        }
    }

    /// The latest path, and then the most visited nodes, in the order in which they were made.
    fn nodes_to_show(&self, path: &[usize]) -> Vec<usize> {
        let nodes = &self.tree.nodes;
        // A parent has at least its child's visits, and is older, so it is never left out before its child.
        let mut shown: Vec<usize> = (0..nodes.len()).collect();
        sort_by_key(&mut shown, |&node| Reverse(nodes[node].visits));
        shown.truncate(MAX_NODES);
        shown.extend(path);
        sort_by(&mut shown, Ord::cmp);
        shown.dedup();
        shown
    }

    fn tree_diagram(&self, latest: &Simulation, name_of: TestNamer) -> Diagram {
        let path = self.tree.path_to(latest.leaf);
        let shown = self.nodes_to_show(&path);
        let place = |node: usize| shown.partition_point(|&other| other < node);
        let name = |test: usize| name_of(&self.candidates.tests()[test]);
        let nodes = shown.iter().map(|&node| &self.tree.nodes[node]).map(|node| TreeNode {
            parent: node.parent.map(place),
            label: name(node.test),
            visits: node.visits,
            value: node.value,
        });
        let path: Vec<usize> = path.into_iter().map(place).collect();
        let rolled_out = latest.tests()[path.len() - 1..].iter().map(|&test| name(test)).collect();
        Diagram {
            subject: Subject::SearchTree { nodes_shown: shown.len(), nodes: self.tree.nodes.len() },
            figure: Figure::Tree { nodes: nodes.collect(), phases: self.phases(latest, &path, rolled_out) },
        }
    }

    fn phases(&self, latest: &Simulation, path: &[usize], rolled_out: Vec<String>) -> Vec<Phase> {
        let (descent, added) = path.split_at(path.len() - usize::from(latest.expanded));
        let phase = |name, explanation: &str, nodes: &[usize], tests| Phase {
            name,
            explanation: explanation.into(),
            nodes: nodes.to_vec(),
            tests,
        };
        let expansion = if latest.expanded {
            "One candidate test that has not been tried here becomes a new node."
        } else {
            "No new set of tests lies below this node, so none is added."
        };
        let manner =
            if self.settings.informed { "by taking the most useful test each time" } else { "at random" };
        let rollout = format!(
            "The set is filled up to {} tests {manner}, and scores {:.4}.",
            self.tree.depth, latest.objective
        );
        vec![
            phase(
                "Descent",
                "From the root, take the child with the lowest mean score, less a bonus for having few visits.",
                descent,
                Vec::new(),
            ),
            phase("Expansion", expansion, added, Vec::new()),
            phase("Rollout", &rollout, &path[path.len() - 1..], rolled_out),
            phase(
                "Backup",
                "Every node on the path gains a visit, and takes the score into its mean.",
                path,
                Vec::new(),
            ),
        ]
    }

    fn cluster_diagram(&self, process: &ClusterProcess, name_of: TestNamer) -> Diagram {
        let mut visits = vec![0.0; process.representatives.len()];
        matrix_rows(&process.transitions).for_each(|(row, count)| visits[usize::from(row[0].from)] += count);
        let total = visits.iter().sum::<f64>().max(1.0);
        let mut shown: Vec<usize> = (0..visits.len()).collect();
        sort_by(&mut shown, |&left, &right| visits[right].total_cmp(&visits[left]));
        shown.truncate(MAX_CLUSTERS);
        let place = |cluster: u16| shown.iter().position(|&other| other == usize::from(cluster));
        let node = |&cluster: &usize| {
            let history = &self.candidates.table.histories.list[process.representatives[cluster]];
            let label = match (&history.steps[..], history.from_start) {
                ([], true) => "at the start".into(),
                ([], false) => "after a rare step".into(),
                (steps, true) => format!("after starting with {}", name_of(steps)),
                (steps, false) => format!("after {}", name_of(steps)),
            };
            GraphNode { label, weight: visits[cluster] / total }
        };
        let steps = matrix_rows(&process.transitions)
            .flat_map(|(row, total)| row.iter().map(move |step| (step, total)));
        let mut edges: Vec<(u32, usize, usize, Pair, f64)> = steps
            .filter_map(|(step, total)| {
                Some((
                    step.count,
                    place(step.from)?,
                    place(step.to)?,
                    step.pair,
                    f64::from(step.count) / total,
                ))
            })
            .collect();
        sort_by_key(&mut edges, |edge| Reverse(edge.0));
        let edges = edges.into_iter().take(MAX_EDGES).map(|(_, from, to, pair, probability)| Edge {
            from,
            to,
            label: name_of(&[pair]),
            probability,
        });
        Diagram {
            subject: Subject::HistoryClusters {
                clusters_shown: shown.len(),
                clusters: visits.len(),
                entropy: process.model_entropy(),
            },
            figure: Figure::Graph { nodes: shown.iter().map(node).collect(), edges: edges.collect() },
        }
    }
}
