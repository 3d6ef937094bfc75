//! Discovery by Monte-Carlo tree search.
//!
//! Rule: a node is a set of tests. Each simulation descends by Eq. 7, adds one node, fills the set up, scores
//! it and backs the score up. The answer's model is that of Eq. 2. Source: Liu, Zhu, Zeng and Dai 2016.

mod candidates;
mod clusters;
mod denoising;
mod inside;
mod method;
mod residual;
#[cfg(test)]
mod tests;
mod tree;

use super::counts::{Moments, Sizing, simplification_note};
use super::figure::Diagram;
use super::{BatchLearner, LearnError, Learner, Progress, Task, TestNamer, TestSearch, Training};
use crate::domain::Test;
use crate::model::Model;
use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use candidates::{Blind, Candidates, Informed};
pub use method::{Mcts, MctsPlus, Objective, Selection};
use tree::{Choice, Simulation, Tree};

/// A set is called poor when greedy choice leaves this much less of the table unexplained.
const POOR_MARGIN: f64 = 0.15;

struct MctsLearner {
    task: Task,
    settings: Mcts,
    training: Arc<Training>,
    /// Only where the number of tests is not given.
    sizing: Option<Sizing>,
    rehearsal: Option<Rehearsal>,
    search: Option<Search>,
    notes: Vec<String>,
}

/// Greedy choice on part of the data, whose leading tests stand in for the best set of each size.
struct Rehearsal {
    candidates: Candidates,
    order: Choice,
    moments: Moments,
}

struct Search {
    settings: Mcts,
    candidates: Candidates,
    tree: Tree,
}

impl MctsLearner {
    fn start(settings: Mcts, task: Task, training: Arc<Training>) -> Box<dyn BatchLearner> {
        let settings = settings.as_search();
        let sizing = settings.tests.is_none().then(|| Sizing::new(task.alphabet, &training.steps));
        Box::new(Self { task, settings, training, sizing, rehearsal: None, search: None, notes: Vec::new() })
    }

    /// The number of tests, or `None` after one more piece of the work of choosing it.
    fn depth(&mut self) -> Option<usize> {
        let Some(sizing) = &mut self.sizing else { return self.settings.tests };
        let Some(Rehearsal { candidates, order, moments }) = &self.rehearsal else {
            let candidates = Candidates::new(
                self.task.alphabet,
                sizing.rehearsal(&self.training.steps),
                self.settings,
                sizing.largest,
                &mut self.task.rng,
            );
            let mut order = Choice::new();
            candidates.residual().complete_greedily(
                &mut order,
                candidates.most_useful().min(sizing.largest - 1),
                &[],
            );
            self.rehearsal = Some(Rehearsal { moments: candidates.moments(&order), candidates, order });
            return None;
        };
        let Some(size) = sizing.next(moments.size()) else {
            self.rehearsal = None;
            return Some((sizing.best() - 1).max(1));
        };
        sizing.judge(&candidates.model(moments, &order[..size - 1]), &self.training.steps);
        None
    }
}

impl Search {
    fn answer(&self) -> Option<&Simulation> {
        if self.settings.informed { self.tree.best_seen() } else { self.tree.greedy_path() }
    }

    fn notes(&self) -> Vec<String> {
        let (depth, mut notes) = (self.tree.depth, Vec::new());
        if self.settings.tests.is_some_and(|wanted| wanted > depth) {
            notes.push(format!("The data offers only {depth} candidate tests, so all of them are used."));
        }
        notes.extend(simplification_note(&self.candidates.table.counts, depth + 1));
        notes.extend(self.answer().and_then(|answer| self.why_poor(answer)));
        notes
    }

    fn why_poor(&self, answer: &Simulation) -> Option<String> {
        if self.settings.objective != Objective::Entropy || self.settings.simulations == 1 {
            return None;
        }
        let chosen = answer.tests();
        let own = self.candidates.unexplained(&chosen);
        let greedy = self.candidates.residual().complete_greedily(&mut Choice::new(), chosen.len(), &[]);
        (own > greedy + POOR_MARGIN).then(|| {
            format!(
                "These tests predict little: they explain {:.0}% of how predictions vary, where as many chosen greedily explain {:.0}%. \
                 Their entropy is low ({:.3}) all the same, because tests that tell few histories apart also make the next cluster certain. \
                 The residual objective, which mcts-plus uses, is not fooled in this way.",
                100.0 * (1.0 - own),
                100.0 * (1.0 - greedy),
                answer.objective,
            )
        })
    }
}

impl BatchLearner for MctsLearner {
    fn work(&mut self) -> Result<Progress, LearnError> {
        let settings = self.settings;
        if self.search.is_none()
            && let Some(depth) = self.depth()
        {
            let candidates = Candidates::new(
                self.task.alphabet,
                self.training.clone(),
                settings,
                depth,
                &mut self.task.rng,
            );
            let legal = settings.legal(candidates.table.counts.pairs().len());
            let tree = Tree::new(depth.min(candidates.count()), legal, settings.exploration);
            self.search = Some(Search { settings, candidates, tree });
        }
        let Some(search) = &mut self.search else { return Ok(Progress::Working(0.0)) };
        if settings.informed {
            search.tree.simulate(&mut Informed(&search.candidates));
        } else {
            search.tree.simulate(&mut Blind(&search.candidates, &mut self.task.rng));
        }
        let done = search.tree.simulations.len();
        if done < settings.simulations {
            return Ok(Progress::Working(done as f64 / settings.simulations as f64));
        }
        self.notes = search.notes();
        Ok(Progress::Finished)
    }
}

impl Learner for MctsLearner {
    fn model(&self) -> Option<Model> {
        let search = self.search.as_ref()?;
        Some(search.model_of(&search.chosen()))
    }

    fn snapshot(&self, name_of: TestNamer) -> Vec<Diagram> {
        let of_search = self.search.iter().flat_map(|search| search.diagrams(name_of));
        of_search.chain(self.sizing.iter().map(Sizing::diagram)).collect()
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    fn test_search(&self) -> Option<&dyn TestSearch> {
        self.search.as_ref().map(|search| search as &dyn TestSearch)
    }
}

impl TestSearch for Search {
    fn candidates(&self) -> &[Test] {
        self.candidates.tests()
    }

    fn objective_name(&self) -> &'static str {
        self.settings.objective.name()
    }

    fn chosen(&self) -> Vec<usize> {
        self.answer().map(Simulation::tests).unwrap_or_default()
    }

    fn tried(&self, count: usize) -> Vec<Vec<usize>> {
        let mut tried: Vec<&Simulation> = self.tree.simulations.iter().collect();
        tried.sort_by(|left, right| left.objective.total_cmp(&right.objective));
        tried.dedup_by(|next, kept| (next.objective - kept.objective).abs() < 1e-12);
        let count = count.min(tried.len());
        (0..count).map(|index| tried[index * (tried.len() - 1) / (count - 1).max(1)].tests()).collect()
    }

    fn objective(&self, chosen: &[usize]) -> f64 {
        self.candidates.objective(chosen)
    }

    fn model_of(&self, chosen: &[usize]) -> Model {
        self.candidates.model(&self.candidates.moments(chosen), chosen)
    }
}
