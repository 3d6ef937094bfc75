//! Parameter tying: actions with alike transitions, or alike emissions, share a table and so their data.

use super::fit::{NEGLIGIBLE_COUNT, Optimiser, ScoredModel};
use crate::learner::hidden::{ActionClasses, Family, Parameters};
use alloc::{collections::BTreeMap, sync::Arc, vec, vec::Vec};

/// Expected counts make two actions look more different than they are, so higher penalties are tried too.
const PARAMETER_PENALTIES: [f64; 3] = [1.5, 5.0, 15.0];
/// An action is compared with no more classes than this, which bounds the time.
const MAX_COMPARED: usize = 64;
/// What comparing one cell with one table counts as, in multiplications.
const COMPARISON_WORK: u64 = 50;

/// The counts of one or more actions, by observation, each state's cells side by side.
#[derive(Clone, Default)]
struct ActionCounts(BTreeMap<Option<u16>, Vec<f64>>);

impl ActionCounts {
    fn add(&mut self, observation: Option<u16>, counts: &[f64]) {
        let sums = self.0.entry(observation).or_insert_with(|| vec![0.0; counts.len()]);
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }

    fn joined(&self, other: &Self) -> Self {
        let mut both = self.clone();
        other.0.iter().for_each(|(&observation, counts)| both.add(observation, counts));
        both
    }

    /// The log-likelihood of the counts, less a penalty for each free number.
    fn score(&self, states: usize, penalty: f64) -> f64 {
        let term = |count: f64| {
            if count > NEGLIGIBLE_COUNT { count * libm::log(count) - penalty * count.min(1.0) } else { 0.0 }
        };
        let (mut score, mut totals) = (0.0, vec![0.0; states]);
        for counts in self.0.values() {
            for (total, row) in totals.iter_mut().zip(counts.chunks_exact(counts.len() / states)) {
                *total += row.iter().sum::<f64>();
                score += row.iter().copied().map(term).sum::<f64>();
            }
        }
        score - totals.into_iter().map(term).sum::<f64>()
    }
}

/// Each action joins the class whose score that raises most, or else starts one.
fn classes(counts: &Parameters, of_transitions: bool, penalty: f64) -> BTreeMap<u16, u16> {
    let (states, mut by_action) = (counts.shape.state_count(), BTreeMap::<u16, ActionCounts>::new());
    for (place, block) in counts.shape.tying.blocks.iter().enumerate() {
        if let Some(action) = block.action.filter(|_| block.from.is_some() == of_transitions) {
            by_action.entry(action).or_default().add(block.observation, counts.block(place));
        }
    }
    let (mut representatives, mut classes) = (Vec::<(u16, ActionCounts, f64)>::new(), BTreeMap::new());
    for (action, own) in by_action {
        let alone = own.score(states, penalty);
        let gains = representatives
            .iter()
            .take(MAX_COMPARED)
            .map(|(_, class, score)| class.joined(&own).score(states, penalty) - score - alone);
        match gains
            .enumerate()
            .filter(|&(_, gain)| gain > 0.0)
            .max_by(|left, right| left.1.total_cmp(&right.1))
        {
            Some((place, gain)) => {
                let (representative, class, score) = &mut representatives[place];
                (*class, *score) = (class.joined(&own), *score + alone + gain);
                classes.insert(action, *representative);
            }
            None => representatives.push((action, own, alone)),
        }
    }
    classes
}

fn with_classes(counts: &Parameters, classes: ActionClasses) -> Parameters {
    counts.retied(Arc::new(counts.shape.tying.with_classes(classes)))
}

/// The same model with only these ties.
pub fn untied(counts: &Parameters, kept: &ActionClasses) -> Parameters {
    if counts.shape.tying.classes != *kept { with_classes(counts, kept.clone()) } else { counts.clone() }
}

impl Optimiser<'_> {
    /// Ties alike actions for as long as that raises the score.
    pub async fn tie_actions(&self, mut fit: ScoredModel) -> ScoredModel {
        let tying = fit.counts.shape.tying.clone();
        if tying.family == Family::Clones || fit.state_count() == 1 {
            return fit;
        }
        for penalty in PARAMETER_PENALTIES {
            let old = &fit.counts.shape.tying.classes;
            let tied = ActionClasses {
                transitions: chained(&old.transitions, classes(&fit.counts, true, penalty)),
                emissions: chained(&old.emissions, classes(&fit.counts, false, penalty)),
            };
            self.pace
                .spend(
                    COMPARISON_WORK
                        * (fit.counts.values.len() * fit.counts.shape.cpds.len().min(MAX_COMPARED)) as u64,
                )
                .await;
            if tied != *old {
                let smaller = self.fit_if_better(with_classes(&fit.counts, tied), &fit).await;
                let Some(smaller) = smaller else { break };
                fit = smaller;
            }
        }
        fit
    }
}

/// The classes that result when the representatives of the old ones form the new.
fn chained(old: &BTreeMap<u16, u16>, mut new: BTreeMap<u16, u16>) -> BTreeMap<u16, u16> {
    for (&action, representative) in old {
        new.insert(action, *new.get(representative).unwrap_or(representative));
    }
    new
}
