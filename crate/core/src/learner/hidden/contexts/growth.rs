//! Choosing the questions.
//!
//! Rule: in each round, take the question that gains most over all the leaves that it helps, and ask it there,
//! unless the contexts that it needs cost more than it gains.

use super::closure::Contexts;
use super::estimate::{CHOICES, Cell, Counter, Estimate, Gains, Shrinkage, logarithm};
use super::features::{Answer, Feature, MAX_COUNT, UNKNOWN};
use super::tree::{ROOT, Tree, WORK_PER_SORTED_STEP};
use super::{ContextAutomaton, History, Origin};
use crate::learner::paced::Pace;
use crate::model::Model;
use crate::numeric::Rng;
use crate::steps::Step;
use alloc::{collections::BTreeMap, sync::Arc, vec, vec::Vec};

const MAX_ROUNDS: usize = 40;
/// Growth ends after so many questions in a row that needed too many contexts.
const MAX_REFUSALS: usize = 8;
/// In nats: naming a question, giving one leaf a shrinkage of its own, and one more context.
const QUESTION_COST: f32 = 5.0;
const SHRINKAGE_COST: f32 = 2.0;
const CONTEXT_COST: f32 = 0.25;
/// The model of `markov` has so many for nothing, which is all that a short log gives it.
const FREE_CONTEXTS: usize = 100;
/// What a question costs a leaf on top, where it is the best of many on a sample.
const SAMPLED_COST: f32 = 3.0;
/// The shares of the leaves that a question may be expected to help. Saying which they are has a cost.
const SHARES_HELPED: [f32; 4] = [0.5, 0.1, 0.01, 0.001];
/// A leaf needs so many steps to be split, and so many for the questions that are tried on a sample.
const LEAST_STEPS: usize = 6;
const LEAST_SAMPLE: usize = 40;
const SAMPLE: usize = 500;
/// A leaf is tried with those only if it has this share of the loss.
const SAMPLED_SHARE: f64 = 1.0 / 64.0;
/// What weighing one leaf's gains counts as, in multiplications.
const WORK_PER_OFFER: u64 = 300;
/// The same for one step of a model, for each state and observation.
const WORK_PER_DIMENSION: u64 = 40;

/// An automaton, with what it scores on the steps that it was counted from.
pub struct ScoredAutomaton {
    pub automaton: Arc<ContextAutomaton>,
    /// Of each step, with that step left out.
    log_likelihoods: Vec<f32>,
    /// The steps for which a missing observation left a question open.
    open_steps: Vec<bool>,
    /// The cost of its questions and contexts.
    penalty: f64,
    /// Added to its score, so that any other model must beat it by this much.
    pub margin: f64,
}

impl ScoredAutomaton {
    /// How many steps it was counted from.
    pub fn step_count(&self) -> usize {
        self.log_likelihoods.len()
    }

    /// The part of its score that falls to so many of the first steps. Higher is better.
    pub fn score(&self, steps: usize) -> f64 {
        let log_likelihood: f64 = self.log_likelihoods[..steps].iter().copied().map(f64::from).sum();
        log_likelihood + (self.margin - self.penalty) * steps as f64 / self.step_count() as f64
    }

    /// Where a question was open, the tree gives up what a belief still knows. So those steps are scored by the
    /// automaton's model, less the optimism that it shows on the others.
    pub async fn rescore_open_steps(&mut self, model: &Model, steps: &[Step], pace: &Pace) {
        let (mut state, mut prediction) = (model.start(), vec![0.0; model.alphabet.observations]);
        let (mut optimism, mut others) = (0.0, 1.0);
        for ((&step, score), &is_open) in steps.iter().zip(&mut self.log_likelihoods).zip(&self.open_steps) {
            if step.starts_episode {
                model.restart(&mut state);
            }
            model.predict(&state, step.pair.action, &mut prediction);
            model.update(&mut state, step.pair);
            match prediction.get(usize::from(step.pair.observation)).map(|&chance| logarithm(chance as f32)) {
                Some(own) if is_open => *score = own,
                Some(own) => (optimism, others) = (optimism + f64::from(own - *score), others + 1.0),
                None => (),
            }
            pace.spend(WORK_PER_DIMENSION * (state.vector.len() + prediction.len()) as u64).await;
        }
        self.penalty +=
            optimism.max(0.0) / others * self.open_steps.iter().filter(|&&is_open| is_open).count() as f64;
    }

    /// The model of `markov`, of this order or the highest with no more contexts than the limit.
    pub async fn markov(history: &History, order: u16, limit: Option<usize>, pace: &Pace) -> Self {
        let mut growth = Growth::new(history, &[Shrinkage::TOTAL], pace);
        for lag in 0..=order {
            let question = if lag == 0 { Feature::Action(0) } else { Feature::Pair(lag) };
            // A context stops at the start of its episode.
            let goes_back = |&leaf: &usize| {
                growth
                    .predictions
                    .steps(leaf)
                    .first()
                    .is_some_and(|&step| history.times[step as usize] + 1 >= lag.into())
            };
            let splits = growth.leaves().filter(goes_back).map(|leaf| (leaf, Shrinkage::WITTEN_BELL));
            if !growth.ask(question, &splits.collect::<Vec<_>>(), limit).await {
                break;
            }
        }
        let penalty = f64::from(CONTEXT_COST) * growth.contexts.leaves.saturating_sub(FREE_CONTEXTS) as f64;
        growth.finish(penalty, Origin::Markov)
    }

    /// A context for each observation.
    pub async fn last_observation(history: &History, pace: &Pace) -> Self {
        let mut growth = Growth::new(history, &Shrinkage::CHOICES, pace);
        for question in [Feature::Observation(1), Feature::Action(0)] {
            let leaves: Vec<usize> = growth.leaves().collect();
            let splits = leaves
                .into_iter()
                .map(|leaf| (leaf, Shrinkage::CHOICES[best(&growth.gains(leaf, question)).0]));
            let splits: Vec<_> = splits.collect();
            growth.ask(question, &splits, Some(usize::MAX)).await;
        }
        growth.finish(0.0, Origin::Chosen)
    }

    /// The questions that pay, with no more contexts than the limit. Without a limit the tree is not closed, and serves
    /// only [`ContextAutomaton::predict_after`].
    pub async fn grown(history: &mut History, limit: Option<usize>, rng: &mut Rng, pace: &Pace) -> Self {
        history.fill_columns(pace).await;
        let mut growth = Growth::new(history, &Shrinkage::CHOICES, pace);
        let (mut offers, mut counted, mut penalty) = (BTreeMap::<Feature, Vec<Offer>>::new(), 0, 0.0);
        let mut refusals = 0;
        for _ in 0..MAX_ROUNDS {
            let open: Vec<usize> = growth.leaves().filter(|&leaf| growth.is_open(leaf)).collect();
            let loss: f64 = -open.iter().map(|&leaf| growth.estimates[leaf].log_likelihood()).sum::<f64>();
            for &leaf in open.iter().filter(|&&leaf| leaf >= counted) {
                for (question, gains) in growth.offers(leaf, loss, rng).await {
                    offers.entry(question).or_default().push(Offer { leaf, gains });
                }
            }
            counted = growth.estimates.len();
            let mut chosen: Option<(Feature, Plan)> = None;
            for (&question, offers) in &mut offers {
                offers.retain(|offer| growth.predictions.nodes[offer.leaf].question.is_none());
                let plan = Plan::best(offers, open.len());
                if plan.gain > chosen.as_ref().map_or(0.0, |chosen| chosen.1.gain) {
                    chosen = Some((question, plan));
                }
                pace.spend(WORK_PER_OFFER * offers.len() as u64).await;
            }
            let Some((question, plan)) = chosen.filter(|_| refusals < MAX_REFUSALS) else { break };
            let (splits, gain) = plan.splits(&offers.remove(&question).unwrap_or_default());
            let affordable = growth.contexts.leaves + (plan.gain / CONTEXT_COST) as usize;
            let accepted = growth.ask(question, &splits, limit.map(|limit| limit.min(affordable))).await;
            refusals = if accepted { 0 } else { refusals + 1 };
            if accepted {
                penalty += f64::from(gain - plan.gain);
            }
        }
        if growth.predictions.nodes.iter().any(|node| node.question == Some(Feature::ActionClass)) {
            penalty += history.classes_cost();
        }
        penalty += f64::from(CONTEXT_COST) * growth.contexts.leaves as f64;
        growth.finish(penalty, Origin::Chosen)
    }
}

/// The best choice of shrinkage, and its gain.
fn best(gains: &Gains) -> (usize, f32) {
    gains
        .iter()
        .copied()
        .enumerate()
        .fold((0, f32::MIN), |best, next| if next.1 >= best.1 { next } else { best })
}

/// What a question would gain at a leaf.
struct Offer {
    leaf: usize,
    gains: Gains,
}

impl Offer {
    /// Its choice of shrinkage where the others have this one, and its gain after the cost of differing.
    fn choice(&self, usual: usize) -> (usize, f32) {
        let (own, gain) = best(&self.gains);
        if gain - SHRINKAGE_COST > self.gains[usual] {
            (own, gain - SHRINKAGE_COST)
        } else {
            (usual, self.gains[usual])
        }
    }
}

/// Where to ask a question: at each leaf that gains more than the threshold.
struct Plan {
    shrinkage: usize,
    threshold: f32,
    /// After all costs but that of the contexts.
    gain: f32,
}

impl Plan {
    fn best(offers: &[Offer], leaves: usize) -> Self {
        let mut best = Self { shrinkage: 0, threshold: 0.0, gain: f32::MIN };
        for shrinkage in 0..CHOICES {
            let gains: Vec<f32> = offers.iter().map(|offer| offer.choice(shrinkage).1).collect();
            for share in SHARES_HELPED {
                let threshold = logarithm((1.0 - share) / share);
                let gain = gains.iter().map(|gain| (gain - threshold).max(0.0)).sum::<f32>()
                    + leaves as f32 * logarithm(1.0 - share)
                    - QUESTION_COST;
                if gain > best.gain {
                    best = Self { shrinkage, threshold, gain };
                }
            }
        }
        best
    }

    /// The leaves with their shrinkages, and what they gain before any cost.
    fn splits(&self, offers: &[Offer]) -> (Vec<(usize, Shrinkage)>, f32) {
        let (mut splits, mut total) = (Vec::new(), 0.0);
        for offer in offers {
            let (choice, gain) = offer.choice(self.shrinkage);
            if gain > self.threshold {
                splits.push((offer.leaf, Shrinkage::CHOICES[choice]));
                total += offer.gains[choice];
            }
        }
        (splits, total)
    }
}

struct Growth<'search> {
    history: &'search History,
    pace: &'search Pace,
    /// Holds the steps that have an observation, in the order of their observations.
    predictions: Tree,
    estimates: Vec<Estimate>,
    contexts: Contexts,
    counter: Counter,
}

impl<'search> Growth<'search> {
    /// The root takes the best of these shrinkages towards the uniform distribution.
    fn new(history: &'search History, shrinkages: &[Shrinkage], pace: &'search Pace) -> Self {
        let seen = (0..).zip(&history.pairs).filter(|(_, pair)| !pair.is_missing());
        let mut keys: Vec<u64> = seen.map(|(step, pair)| u64::from(pair.observation) << 32 | step).collect();
        keys.sort_unstable();
        let steps: Vec<u32> = keys.into_iter().map(|key| key as u32).collect();
        let uniform = 1.0 / history.symbols.alphabet.observations as f32;
        let roots = shrinkages
            .iter()
            .map(|&shrinkage| Estimate::new(&steps, &history.pairs, shrinkage, &|_| uniform));
        let root = roots.max_by(|left, right| left.log_likelihood().total_cmp(&right.log_likelihood()));
        Self {
            history,
            pace,
            estimates: Vec::from_iter(root),
            predictions: Tree::new(steps),
            contexts: Contexts::new(history.pairs.len()),
            counter: Counter::new(history.answer_count()),
        }
    }

    fn leaves(&self) -> impl Iterator<Item = usize> {
        (ROOT..self.estimates.len()).filter(|&node| self.predictions.nodes[node].question.is_none())
    }

    fn is_open(&self, leaf: usize) -> bool {
        self.estimates[leaf].cells.len() > 1 && self.predictions.steps(leaf).len() >= LEAST_STEPS
    }

    fn gains(&mut self, leaf: usize, question: Feature) -> Gains {
        self.counter
            .gains(&self.history.answers(question, self.predictions.steps(leaf)), &self.estimates[leaf].cells)
    }

    /// The questions that gain something at a leaf. `loss` is that of all the leaves.
    async fn offers(&mut self, leaf: usize, loss: f64, rng: &mut Rng) -> Vec<(Feature, Gains)> {
        let mut offers = Vec::new();
        for &question in &self.history.near {
            if self.predictions.answer(leaf, question) == UNKNOWN {
                offers.push((question, self.gains(leaf, question)));
            }
            self.pace.spend(core::mem::take(&mut self.counter.work)).await;
        }
        if self.predictions.steps(leaf).len() >= LEAST_SAMPLE
            && -self.estimates[leaf].log_likelihood() > SAMPLED_SHARE * loss
        {
            for (question, gains) in self.sampled_offers(leaf, rng).into_iter().flatten() {
                match offers.iter_mut().find(|offer| offer.0 == question) {
                    Some(offer) if best(&offer.1).1 < best(&gains).1 => offer.1 = gains,
                    Some(_) => (),
                    None => offers.push((question, gains)),
                }
            }
        }
        offers.retain(|offer| best(&offer.1).1 > 0.0);
        offers
    }

    /// The far question that does best on a sample, and the first of the two that do best together. That one is
    /// credited with what the two gain beyond their gains alone.
    fn sampled_offers(&mut self, leaf: usize, rng: &mut Rng) -> [Option<(Feature, Gains)>; 2] {
        let (history, steps, cells) =
            (self.history, self.predictions.steps(leaf), &self.estimates[leaf].cells);
        let (mut sample, mut sampled_cells, mut rest) = (Vec::new(), Vec::new(), steps);
        for cell in cells {
            let (before, run) = (sample.len(), rest.split_off(..cell.count as usize).unwrap_or_default());
            sample.extend(run.iter().filter(|_| rng.below(steps.len()) < SAMPLE));
            sampled_cells.push(Cell { count: (sample.len() - before) as u32, ..*cell });
        }
        let counter = &mut self.counter;
        let (mut far, mut two) = ((0.0, None), (0.0, None));
        for &question in &history.far {
            let gain = best(&counter.gains(&history.answers(question, &sample), &sampled_cells)).1;
            far = if gain > far.0 { (gain, Some(question)) } else { far };
        }
        let answers: Vec<_> =
            history.paired.iter().map(|&question| history.answers(question, &sample)).collect();
        let alone: Vec<f32> =
            answers.iter().map(|answers| best(&counter.gains(answers, &sampled_cells)).1.max(0.0)).collect();
        for second in 0..answers.len() {
            for first in 0..second {
                let together =
                    best(&counter.gains(&joined(&answers[first], &answers[second]), &sampled_cells)).1;
                let gain = together - alone[first] - alone[second];
                two = if gain > two.0 { (gain, Some([first, second])) } else { two };
            }
        }
        let far = far.1.map(|question| {
            (
                question,
                counter.gains(&history.answers(question, steps), cells).map(|gain| gain - SAMPLED_COST),
            )
        });
        let two = two.1.map(|places| {
            let [first, second] = places.map(|place| history.answers(history.paired[place], steps));
            let together = best(&counter.gains(&joined(&first, &second), cells)).1;
            let (own, other) = (counter.gains(&first, cells), best(&counter.gains(&second, cells)).1);
            let credit = together - best(&own).1.max(0.0) - other.max(0.0) - SAMPLED_COST - QUESTION_COST;
            (history.paired[places[0]], own.map(|gain| gain + credit))
        });
        [far, two]
    }

    /// Splits these leaves, unless that needs more contexts than the limit.
    async fn ask(&mut self, question: Feature, splits: &[(usize, Shrinkage)], limit: Option<usize>) -> bool {
        let mut predictions = self.predictions.clone();
        for &(leaf, _) in splits {
            predictions.split(leaf, question, self.history);
            self.pace.spend(WORK_PER_SORTED_STEP * predictions.steps(leaf).len() as u64).await;
        }
        if let Some(limit) = limit {
            let closed = self.contexts.clone().closed(&predictions, self.history, limit, self.pace).await;
            let Some(contexts) = closed else { return false };
            self.contexts = contexts;
        }
        for &(leaf, shrinkage) in splits {
            for child in predictions.nodes[leaf].children.clone() {
                let parent = |observation| self.estimates[leaf].left_out(observation);
                self.estimates.push(Estimate::new(
                    predictions.steps(child),
                    &self.history.pairs,
                    shrinkage,
                    &parent,
                ));
            }
        }
        self.predictions = predictions;
        true
    }

    fn finish(self, penalty: f64, origin: Origin) -> ScoredAutomaton {
        let Self { history, predictions, mut estimates, contexts, .. } = self;
        let mut counts: Vec<Vec<f64>> = estimates
            .iter()
            .map(|estimate| estimate.cells.iter().map(|cell| cell.count.into()).collect())
            .collect();
        while let Some(own) = counts.pop() {
            let (node, parent) = (counts.len(), predictions.nodes[counts.len()].parent);
            estimates[node].set_shares(&own);
            if node != ROOT && origin == Origin::Chosen {
                estimates[node].take_repeats(&own, &estimates[parent], &mut counts[parent]);
            }
        }
        let (mut log_likelihoods, mut open_steps) =
            (vec![0.0; history.pairs.len()], vec![false; history.pairs.len()]);
        for (node, estimate) in estimates.iter().enumerate() {
            for &step in predictions.open_steps(node) {
                open_steps[step as usize] = predictions.nodes[node].question.is_some();
                log_likelihoods[step as usize] =
                    logarithm(estimate.left_out(history.pairs[step as usize].observation));
            }
        }
        let automaton = ContextAutomaton {
            symbols: history.symbols.clone(),
            contexts: contexts.tree.without_steps(),
            predictions: predictions.without_steps(),
            estimates,
            origin,
        };
        ScoredAutomaton { automaton: Arc::new(automaton), log_likelihoods, open_steps, penalty, margin: 0.0 }
    }
}

/// One answer for two. Where there are many, some share one.
fn joined(first: &[Answer], second: &[Answer]) -> Vec<Answer> {
    let both = |(&first, &second): (&Answer, &Answer)| {
        if first.max(second) == UNKNOWN { UNKNOWN } else { (first * 31 + second) % Answer::from(MAX_COUNT) }
    };
    first.iter().zip(second).map(both).collect()
}
