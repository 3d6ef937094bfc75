//! A few groups of states, for a model with too many to show one by one.
//!
//! Rule: k-means on what the states predict next, each weighted by its share, with cross-entropy as the distance.
//! Each new group starts from the state that loses most in its present one.
//! Source: Dhillon, Mallela and Kumar 2003.

use super::HiddenStates;
use crate::numeric::vector::{argmax, normalise};
use alloc::{vec, vec::Vec};

/// More states than the first are put in up to the second number of groups.
const MOST_UNGROUPED: usize = 12;
const MOST_GROUPS: usize = 8;
const ITERATIONS: usize = 10;
/// In nats per step. A state that loses less than this in its group starts no other.
const LEAST_LOSS: f64 = 1e-6;
/// Keeps the logarithms finite.
const LEAST_CHANCE: f64 = 1e-9;

/// The group of each state. Groups are numbered from 0, and none is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Grouping(Vec<u16>);

impl Grouping {
    /// No grouping has more groups.
    pub const MOST_SHOWN: usize = MOST_UNGROUPED;

    /// `None` unless the groups are numbered from 0, none is empty, and they are few.
    pub fn from_list(groups: Vec<u16>) -> Option<Self> {
        let last = *groups.iter().max()?;
        (usize::from(last) < MOST_UNGROUPED && (0..last).all(|group| groups.contains(&group)))
            .then_some(Self(groups))
    }

    /// For each state.
    pub fn list(&self) -> &[u16] {
        &self.0
    }

    /// How many groups there are.
    pub fn count(&self) -> usize {
        self.0.iter().max().map_or(0, |&last| usize::from(last) + 1)
    }

    /// Whether any two states share a group.
    pub fn is_grouped(&self) -> bool {
        self.count() < self.0.len()
    }

    /// Writes each group's sum of its states' values.
    #[inline]
    pub fn sum(&self, by_state: &[f64], by_group: &mut [f64]) {
        by_group.fill(0.0);
        self.0.iter().zip(by_state).for_each(|(&group, value)| by_group[usize::from(group)] += value);
    }
}

/// A state's chances of the next pairs under a random action, each with the pair's index.
type Chances = Vec<(usize, f64)>;

impl HiddenStates<'_> {
    /// Each state by itself, if they are few.
    pub fn grouping(&self) -> Grouping {
        if self.count() <= MOST_UNGROUPED {
            return Grouping((0..self.count() as u16).collect());
        }
        let (alphabet, mut rows) = (self.model.alphabet, vec![Chances::new(); self.count()]);
        for action in 0..alphabet.actions {
            for (state, observation, chance) in self.linear.readout(action as u16).entries() {
                let pair = action * alphabet.observations + observation as usize;
                rows[state as usize].push((pair, chance / alphabet.actions as f64));
            }
        }
        let mut groups = vec![0; self.count()];
        for new in 1..MOST_GROUPS as u16 {
            let losses = self.reassign(&rows, &mut groups);
            let worst = argmax(losses.iter().copied());
            if losses[worst] < LEAST_LOSS {
                break;
            }
            groups[worst] = new;
            (0..ITERATIONS).for_each(|_| _ = self.reassign(&rows, &mut groups));
        }
        let mut met = Vec::new();
        for group in &mut groups {
            if !met.contains(group) {
                met.push(*group);
            }
            *group = met.iter().take_while(|other| *other != group).count() as u16;
        }
        Grouping(groups)
    }

    /// Moves each state to the group whose mean predicts most like it, and gives what each still loses there.
    fn reassign(&self, rows: &[Chances], groups: &mut [u16]) -> Vec<f64> {
        let count = groups.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let mut logarithms = vec![vec![0.0; self.model.alphabet.pair_count()]; count];
        for ((row, &group), share) in rows.iter().zip(&*groups).zip(&self.usual) {
            row.iter().for_each(|&(pair, chance)| logarithms[usize::from(group)][pair] += share * chance);
        }
        for mean in &mut logarithms {
            normalise(mean);
            mean.iter_mut().for_each(|chance| *chance = libm::log(chance.max(LEAST_CHANCE)));
        }
        let mut losses = Vec::new();
        for ((row, group), share) in rows.iter().zip(groups).zip(&self.usual) {
            let fit = |mean: &[f64]| row.iter().map(|&(pair, chance)| chance * mean[pair]).sum::<f64>();
            let best = argmax(logarithms.iter().map(|mean| fit(mean)));
            let own: f64 = row.iter().map(|&(_, chance)| chance * libm::log(chance)).sum();
            *group = best as u16;
            losses.push(share * (own - fit(&logarithms[best])));
        }
        losses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::builtin;
    use crate::model::Model;

    fn grouping(name: &str) -> (Model, Grouping) {
        let model = Model::exact((builtin(name).unwrap().build)().tables().unwrap());
        let grouping = HiddenStates::of(&model).unwrap().grouping();
        (model, grouping)
    }

    #[test]
    fn few_states_stay_apart_and_many_are_grouped() {
        assert_eq!(grouping("cheese").1.list(), Vec::from_iter(0..11));
        let hallway = grouping("hallway2").1;
        assert_eq!((hallway.list().len(), hallway.count()), (92, 8));
        assert_eq!(Grouping::from_list(hallway.list().into()), Some(hallway));
    }

    #[test]
    fn a_list_with_an_empty_group_is_refused() {
        assert_eq!([vec![], vec![0, 2], Vec::from_iter(0..13)].map(Grouping::from_list), [None, None, None]);
    }
}
