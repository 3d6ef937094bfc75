use super::clusters::{Clustering, row_transitions};
use super::denoising::Denoiser;
use super::method::{Mcts, Objective};
use super::residual::Residual;
use super::tree::{ChosenTests, SearchPolicy};
use crate::domain::{Alphabet, Test};
use crate::learner::Training;
use crate::learner::counts::{
    FutureFeatures, HistoryTable, Moments, Noise, Predictions, RowSelection, TableLayout, TestSet, guarded,
    leading_steps, pick,
};
use crate::model::Model;
use crate::numeric::{Rng, sort_by};
use alloc::{sync::Arc, vec::Vec};
use spin::Once;

/// The limits of the number of candidates.
const CANDIDATES: [usize; 2] = [400, 800];

/// Denoising keeps this many more directions than there are tests.
const SPARE_DIRECTIONS: usize = 12;
/// Denoised tests are nearly dependent, so their regression gets this much more ridge.
const SHRINKAGE: f64 = 1.0;
/// A choice of size looks this far beyond the directions that stand above the noise.
const SPARE_TESTS: usize = 2;

/// The tests to choose from, their estimated predictions, and what any set of them is worth.
pub struct Candidates {
    training: Arc<Training>,
    settings: Mcts,
    pub table: Arc<HistoryTable>,
    /// The empty test, number 0, is in every state and is never chosen.
    predictions: Predictions,
    noise: Noise,
    denoiser: Option<Denoiser>,
    residual: Once<Residual>,
    clustering: Once<Clustering>,
}

impl Candidates {
    pub fn new(
        alphabet: Alphabet,
        training: Arc<Training>,
        settings: Mcts,
        most_tests: usize,
        rng: &mut Rng,
    ) -> Self {
        let counts = training.counts(alphabet);
        let pairs = counts.pairs().len();
        let tests = TestSet::commonest(
            &counts,
            counts.longest_test(settings.length(pairs), settings.to_end),
            counts.test_count(CANDIDATES),
        );
        let table = training.table(
            alphabet,
            TableLayout {
                histories: settings.histories,
                longest_test: tests.longest(),
                rows: RowSelection::Informative,
            },
        );
        let noise = Noise::new(&tests, &counts);
        let predictions = Predictions::new(table.clone(), tests);
        Self {
            denoiser: settings
                .denoise
                .then(|| Denoiser::new(&predictions, &noise, most_tests + SPARE_DIRECTIONS, rng)),
            predictions,
            noise,
            training,
            settings,
            table,
            residual: Once::new(),
            clustering: Once::new(),
        }
    }

    pub fn tests(&self) -> &[Test] {
        self.predictions.tests.tests()
    }

    pub fn count(&self) -> usize {
        self.tests().len() - 1
    }

    /// More tests than this could only repeat what the others say.
    pub fn most_useful(&self) -> usize {
        self.denoiser
            .as_ref()
            .map_or(self.count(), |denoiser| (denoiser.clear_directions + SPARE_TESTS).min(self.count()))
    }

    pub fn residual(&self) -> &Residual {
        self.residual
            .call_once(|| Residual::new(self.predictions.rows(), &self.table.weights(), &self.noise.scales))
    }

    pub fn clustering(&self) -> &Clustering {
        self.clustering.call_once(|| {
            let run = leading_steps(&self.training.steps, self.settings.evaluation);
            let (table, shares) = (&self.table, &self.noise.tried_shares);
            Clustering::new(
                self.predictions.rows(),
                &table.visits,
                shares,
                row_transitions(table, run),
                self.settings.clustering,
            )
        })
    }

    pub fn objective(&self, chosen: &[usize]) -> f64 {
        match self.settings.objective {
            Objective::Entropy => self.clustering().process(chosen).model_entropy(),
            Objective::Predictive => self.clustering().process(chosen).predictive_entropy(),
            Objective::Residual => self.unexplained(chosen),
        }
    }

    pub fn unexplained(&self, chosen: &[usize]) -> f64 {
        self.residual().span(chosen, chosen.len()).unexplained
    }

    fn core_tests(&self, chosen: &[usize]) -> Vec<Test> {
        [0].iter().chain(chosen).map(|&test| self.tests()[test].clone()).collect()
    }

    /// The sums behind Eq. 2.
    pub fn moments(&self, chosen: &[usize]) -> Moments {
        if let Some(denoiser) = &self.denoiser {
            let projection = denoiser.projection(&[&[0], chosen].concat());
            let moments =
                self.predictions.moments(chosen.len() + 1, &|row, state| projection.apply(row, state));
            return moments.with_shrinkage(SHRINKAGE);
        }
        let core_tests = self.core_tests(chosen);
        let own = Predictions::new(self.table.clone(), TestSet::new(&core_tests));
        let columns = own.tests.positions(&core_tests);
        own.moments(columns.len(), &|row, state| pick(row, &columns, state))
    }

    /// The model of Eq. 2, from the moments of these tests or of a longer list that begins with them.
    pub fn model(&self, moments: &Moments, chosen: &[usize]) -> Model {
        guarded(moments, chosen.len() + 1, &self.core_tests(chosen), &self.table.counts, &self.training.steps)
    }

    fn unused(&self, chosen: &[usize]) -> Vec<usize> {
        (1..self.tests().len()).filter(|test| !chosen.contains(test)).collect()
    }
}

/// The paper's policy: legal tests and rollouts are drawn at random.
pub struct RandomPolicy<'search>(pub &'search Candidates, pub &'search mut Rng);

impl SearchPolicy for RandomPolicy<'_> {
    fn ranked(&mut self, chosen: &[usize]) -> Vec<usize> {
        let mut tests = self.0.unused(chosen);
        for last in (1..tests.len()).rev() {
            tests.swap(last, self.1.below(last + 1));
        }
        tests
    }

    fn roll_out(&mut self, chosen: &mut ChosenTests, depth: usize, _passed_over: &[usize]) -> f64 {
        chosen.extend(self.ranked(chosen).into_iter().take(depth - chosen.len()));
        self.0.objective(chosen)
    }
}

/// Tests are taken by how much more of the table they explain, so the first simulation is the greedy answer.
/// A rollout avoids the tests that its path passed over, or it would only find that answer again.
pub struct GreedyPolicy<'search>(pub &'search Candidates);

impl SearchPolicy for GreedyPolicy<'_> {
    fn ranked(&mut self, chosen: &[usize]) -> Vec<usize> {
        let span = self.0.residual().span(chosen, chosen.len());
        let mut tests = self.0.unused(chosen);
        sort_by(&mut tests, |&left, &right| {
            span.regularised_gain(right).total_cmp(&span.regularised_gain(left))
        });
        tests
    }

    fn roll_out(&mut self, chosen: &mut ChosenTests, depth: usize, passed_over: &[usize]) -> f64 {
        let unexplained = self.0.residual().complete_greedily(chosen, depth, passed_over);
        if self.0.settings.objective == Objective::Residual { unexplained } else { self.0.objective(chosen) }
    }
}
