//! Actions that move the state alike, or show it alike, can share a table and pool their data.

use super::fit::{Climber, Fit};
use crate::learner::hidden::{ActionClasses, Family, Table};
use alloc::{collections::BTreeMap, sync::Arc, vec, vec::Vec};

/// Expected counts make two actions look more different than they are, so higher prices are tried too.
const PRICES: [f64; 3] = [1.5, 5.0, 15.0];
/// Every two actions are compared, which is too slow for more tables than this.
const MAX_LOTS: usize = 130;

/// The counts of one or more actions, by observation, each state's cells side by side.
#[derive(Clone, Default)]
struct Profile(BTreeMap<Option<u16>, Vec<f64>>);

impl Profile {
    fn add(&mut self, observation: Option<u16>, counts: &[f64]) {
        let sums = self.0.entry(observation).or_insert_with(|| vec![0.0; counts.len()]);
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }

    fn joined(&self, other: &Self) -> Self {
        let mut both = self.clone();
        other.0.iter().for_each(|(&observation, counts)| both.add(observation, counts));
        both
    }

    /// The log-likelihood of the counts, less a price for each free number.
    fn score(&self, states: usize, price: f64) -> f64 {
        let term =
            |count: f64| if count > 1e-3 { count * libm::log(count) - price * count.min(1.0) } else { 0.0 };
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

/// Each action joins the class whose score that raises most, or else founds one.
fn classes(counts: &Table, of_transitions: bool, price: f64) -> BTreeMap<u16, u16> {
    let (states, mut profiles) = (counts.shape.state_count(), BTreeMap::<u16, Profile>::new());
    for (place, part) in counts.shape.wiring.parts.iter().enumerate() {
        if let Some(action) = part.action.filter(|_| part.from.is_some() == of_transitions) {
            profiles.entry(action).or_default().add(part.observation, counts.part(place));
        }
    }
    let (mut founders, mut classes) = (Vec::<(u16, Profile, f64)>::new(), BTreeMap::new());
    for (action, profile) in profiles {
        let alone = profile.score(states, price);
        let gains = founders
            .iter()
            .map(|(_, class, score)| class.joined(&profile).score(states, price) - score - alone);
        match gains
            .enumerate()
            .filter(|&(_, gain)| gain > 0.0)
            .max_by(|left, right| left.1.total_cmp(&right.1))
        {
            Some((place, gain)) => {
                let (founder, class, score) = &mut founders[place];
                (*class, *score) = (class.joined(&profile), *score + alone + gain);
                classes.insert(action, *founder);
            }
            None => founders.push((action, profile, alone)),
        }
    }
    classes
}

fn with_classes(counts: &Table, classes: ActionClasses) -> Table {
    counts.rewired(Arc::new(counts.shape.wiring.with_classes(classes)))
}

/// The same model with a table for each action again.
pub fn unpooled(counts: &Table) -> Table {
    let is_pooled = counts.shape.wiring.classes != ActionClasses::default();
    if is_pooled { with_classes(counts, ActionClasses::default()) } else { counts.clone() }
}

impl Climber<'_> {
    /// Pools alike actions for as long as that raises the score.
    pub async fn pool_actions(&self, mut fit: Fit) -> Fit {
        let wiring = fit.counts.shape.wiring.clone();
        if wiring.family == Family::Clones || fit.counts.shape.lots.len() > MAX_LOTS || fit.state_count() == 1
        {
            return fit;
        }
        for price in PRICES {
            let old = &fit.counts.shape.wiring.classes;
            let pooled = ActionClasses {
                transitions: chained(&old.transitions, classes(&fit.counts, true, price)),
                views: chained(&old.views, classes(&fit.counts, false, price)),
            };
            self.pace.spend(50 * (fit.counts.values.len() * fit.counts.shape.lots.len()) as u64).await;
            if pooled != *old {
                let smaller = self.contest(with_classes(&fit.counts, pooled), &fit).await;
                let Some(smaller) = smaller else { break };
                fit = smaller;
            }
        }
        fit
    }
}

/// The classes that result when the founders of the old ones form the new.
fn chained(old: &BTreeMap<u16, u16>, mut new: BTreeMap<u16, u16>) -> BTreeMap<u16, u16> {
    for (&action, founder) in old {
        new.insert(action, *new.get(founder).unwrap_or(founder));
    }
    new
}
