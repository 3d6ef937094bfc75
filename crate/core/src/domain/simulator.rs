use crate::numeric::Rng;
use alloc::{boxed::Box, sync::Arc};
use core::any::Any;
use core::fmt;
use dyn_clone::DynClone;

/// A world that can only be sampled. Its true predictions are estimated by replaying steps from its state.
/// For a seed to give the same run again, all chance must come from `rng`.
pub trait Simulator: Send + Sync + 'static {
    /// The hidden state, which no learner sees.
    type State: Clone + fmt::Debug + Send + Sync + 'static;

    /// Draws the state in which an episode starts.
    fn begin(&self, rng: &mut Rng) -> Self::State;

    /// Takes an action, and gives the observation and the reward. Both kinds of symbol are indices of labels.
    fn act(&self, state: &mut Self::State, action: u16, rng: &mut Rng) -> (u16, f64);
}

/// The state of some [`Simulator`].
pub trait AnyState: Any + DynClone + fmt::Debug + Send + Sync {}
impl<State: Any + Clone + fmt::Debug + Send + Sync> AnyState for State {}
dyn_clone::clone_trait_object!(AnyState);

pub(super) trait AnySimulator: Send + Sync {
    fn begin_any(&self, rng: &mut Rng) -> Box<dyn AnyState>;
    fn act_any(&self, state: &mut dyn Any, action: u16, rng: &mut Rng) -> (u16, f64);
}

impl<World: Simulator> AnySimulator for World {
    fn begin_any(&self, rng: &mut Rng) -> Box<dyn AnyState> {
        Box::new(self.begin(rng))
    }

    fn act_any(&self, state: &mut dyn Any, action: u16, rng: &mut Rng) -> (u16, f64) {
        self.act(state.downcast_mut().expect("the state belongs to this simulator"), action, rng)
    }
}

#[derive(Clone)]
pub(super) struct SharedSimulator(pub Arc<dyn AnySimulator>);

impl fmt::Debug for SharedSimulator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Simulator")
    }
}
