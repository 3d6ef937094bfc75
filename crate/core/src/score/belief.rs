use crate::domain::Pair;
use crate::model::{Model, State};
use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};

const MOST_POSTPONED: usize = 1024;

/// The exact model's state along a run.
///
/// Most training steps are never scored, so their updates can be postponed. Many are then never needed: a
/// step whose operator has rank 1 leaves the same belief whatever came before it.
pub(super) struct LazyBelief {
    pub model: Arc<Model>,
    pub state: State,
    /// For each pair, whether its operator has rank 1.
    forgets: Vec<bool>,
    postponed: Box<[Pair; MOST_POSTPONED]>,
    postponed_count: usize,
    /// The first postponed step is one that forgets.
    forgotten: bool,
}

impl LazyBelief {
    pub fn new(model: Arc<Model>) -> Self {
        let mut forgets = vec![false; model.alphabet.pair_count()];
        for (pair, operator) in model.as_linear().into_iter().flat_map(|linear| linear.operators()) {
            forgets[model.alphabet.index(*pair)] = operator.has_rank_one();
        }
        let postponed = Box::new([Pair::default(); MOST_POSTPONED]);
        Self { state: model.start(), model, forgets, postponed, postponed_count: 0, forgotten: false }
    }

    pub fn restart(&mut self) {
        self.model.restart(&mut self.state);
        (self.postponed_count, self.forgotten) = (0, false);
    }

    #[inline]
    pub fn postpone(&mut self, pair: Pair) {
        let forgets = self.forgets[self.model.alphabet.index(pair)];
        let kept = self.postponed_count * usize::from(!forgets);
        self.postponed[kept] = pair;
        (self.postponed_count, self.forgotten) = (kept + 1, self.forgotten | forgets);
        if self.postponed_count == MOST_POSTPONED {
            self.catch_up();
        }
    }

    /// Makes the postponed updates. When and how often it is called changes no bit of the state.
    pub fn catch_up(&mut self) {
        if core::mem::take(&mut self.forgotten) {
            self.state.vector.fill(1.0);
        }
        for &pair in &self.postponed[..core::mem::take(&mut self.postponed_count)] {
            self.model.update(&mut self.state, pair);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::BUILTINS;
    use crate::numeric::Rng;
    use crate::steps::{Conditions, Sampler};

    #[test]
    fn postponed_updates_give_the_belief_of_the_plain_filter() {
        for domain in BUILTINS.iter().map(|builtin| (builtin.build)()) {
            let Some(model) = domain.tables().map(|tables| Arc::new(Model::exact(tables))) else { continue };
            let mut sampler = Sampler::new(&domain, Conditions::default(), Rng::from_word(3));
            let (mut plain, [mut seldom, mut always]) =
                (model.start(), [(); 2].map(|()| LazyBelief::new(model.clone())));
            for step in 1..=6000 {
                let pair = sampler.step(&domain).pair;
                model.update(&mut plain, pair);
                seldom.postpone(pair);
                always.postpone(pair);
                always.catch_up();
                if step % 1500 < 3 {
                    seldom.catch_up();
                    assert_eq!(seldom.state.vector, always.state.vector);
                    let mut gaps = plain.vector.iter().zip(&seldom.state.vector).map(|(a, b)| (a - b).abs());
                    assert!(gaps.all(|gap| gap < 1e-12));
                }
            }
        }
    }
}
