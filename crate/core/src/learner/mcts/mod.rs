//! Discovery by Monte-Carlo tree search.
//!
//! Rule: a node is a set of tests. Each simulation descends by Eq. 7, adds one node, fills the set up, scores
//! it and backs the score up. The answer's model is that of Eq. 2. Source: Liu, Zhu, Zeng and Dai 2016.

mod candidates;
mod clusters;
mod denoising;
mod diagrams;
mod method;
mod residual;
#[cfg(test)]
mod tests;
mod tree;

use super::counts::{DimensionSelection, late_steps_note, simplification_note};
use super::figure::Diagram;
use super::paced::{Pace, Paced, Shared};
use super::{BatchLearner, Learner, Task, TestNamer, TestSearch, Training};
use crate::domain::Test;
use crate::model::Model;
use crate::numeric::{Rng, sort_by};
use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use candidates::{Candidates, GreedyPolicy, RandomPolicy};
pub use method::{Mcts, MctsPlus, Objective, Selection};
use tree::{ChosenTests, Simulation, Tree};

/// A set is called poor when greedy choice leaves this much less of the table unexplained.
const POOR_MARGIN: f64 = 0.15;

#[derive(Default)]
struct MctsLearner {
    /// Only where the number of tests is not given.
    selection: Option<Diagram>,
    search: Option<TreeSearch>,
    notes: Vec<String>,
}

struct TreeSearch {
    settings: Mcts,
    candidates: Candidates,
    tree: Tree,
}

impl MctsLearner {
    fn start(settings: Mcts, mut task: Task, training: Arc<Training>) -> Box<dyn BatchLearner> {
        let settings = settings.as_search();
        Box::new(Paced::new(Self::default(), |pace, mut shared| async move {
            let depth = match settings.tests {
                Some(tests) => tests,
                None => select_depth(settings, &mut task, &training, &pace, &mut shared).await,
            };
            let candidates = Candidates::new(task.alphabet, training, settings, depth, &mut task.rng);
            let legal = settings.legal(candidates.table.counts.pairs().len());
            let tree = Tree::new(depth.min(candidates.count()), legal, settings.exploration);
            shared.update(|learner| learner.search = Some(TreeSearch { settings, candidates, tree }));
            for done in 1..=settings.simulations {
                shared.update(|learner| learner.search.as_mut().map(|search| search.simulate(&mut task.rng)));
                if done < settings.simulations {
                    pace.pause_at(done as f64 / settings.simulations as f64).await;
                }
            }
            shared.update(|learner| {
                learner.notes = learner.search.iter().flat_map(TreeSearch::notes).collect()
            });
        }))
    }
}

/// The number of tests that predicts held-out steps best. The first greedy choices stand in for
/// the best set of each size.
async fn select_depth(
    settings: Mcts,
    task: &mut Task,
    training: &Training,
    pace: &Pace,
    shared: &mut Shared<MctsLearner>,
) -> usize {
    let selection = DimensionSelection::new(task.alphabet, training);
    let mut show = |diagram| shared.update(|learner| learner.selection = Some(diagram));
    show(selection.diagram());
    let split = selection.training_split(&training.steps);
    let candidates = Candidates::new(task.alphabet, split, settings, selection.largest, &mut task.rng);
    let (mut order, most) = (ChosenTests::new(), candidates.most_useful().min(selection.largest - 1));
    candidates.residual().complete_greedily(&mut order, most, &[]);
    let moments = candidates.moments(&order);
    let model_of = |size: usize| candidates.model(&moments, &order[..size - 1]);
    let size = selection.select(moments.size(), &training.steps, pace, model_of, show).await;
    pace.pause().await;
    (size - 1).max(1)
}

impl TreeSearch {
    fn simulate(&mut self, rng: &mut Rng) {
        if self.settings.informed {
            self.tree.simulate(&mut GreedyPolicy(&self.candidates));
        } else {
            self.tree.simulate(&mut RandomPolicy(&self.candidates, rng));
        }
    }

    fn answer(&self) -> Option<&Simulation> {
        if self.settings.informed { self.tree.best_seen() } else { self.tree.greedy_path() }
    }

    fn notes(&self) -> Vec<String> {
        let (depth, mut notes) = (self.tree.depth, Vec::new());
        if self.settings.tests.is_some_and(|wanted| wanted > depth) {
            notes.push(format!("The data offers only {depth} candidate tests, so all of them are used."));
        }
        notes.extend(late_steps_note(&self.candidates.table.counts));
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
        let greedy = self.candidates.residual().complete_greedily(&mut ChosenTests::new(), chosen.len(), &[]);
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

impl Learner for MctsLearner {
    fn model(&self) -> Option<Model> {
        let search = self.search.as_ref()?;
        Some(search.model_of(&search.chosen()))
    }

    fn snapshot(&self, name_of: TestNamer) -> Vec<Diagram> {
        let of_search = self.search.iter().flat_map(|search| search.diagrams(name_of));
        of_search.chain(self.selection.clone()).collect()
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    fn test_search(&self) -> Option<&dyn TestSearch> {
        self.search.as_ref().map(|search| search as &dyn TestSearch)
    }
}

impl TestSearch for TreeSearch {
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
        sort_by(&mut tried, |left, right| left.objective.total_cmp(&right.objective));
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
