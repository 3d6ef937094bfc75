use super::{ContextTree, Dynamics, Lookahead, Model, State};
use crate::domain::Pair;
use crate::numeric::unrolled;
use crate::steps::Step;
use alloc::{vec, vec::Vec};

/// A table with more cells than this would have few of them read twice.
const MOST_CELLS: usize = 1 << 16;
const UNKNOWN: u32 = u32::MAX;

/// Runs a frozen model along steps. It gives the answers of [`Model`] and [`Lookahead`], to the bit.
pub struct ForwardFilter<'model> {
    model: &'model Model,
    state: State,
    lookahead: Option<Lookahead<'model>>,
    memo: Option<Memo<'model>>,
}

/// A small Markov model meets the same contexts again and again, so its answers are kept. Those that it
/// has yet to give are NaN.
struct Memo<'model> {
    tree: &'model ContextTree,
    /// The longest that the history ends with.
    context: usize,
    /// For each context and pair.
    next_contexts: Vec<u32>,
    predictions: Vec<f64>,
    /// For each context, run of four actions and last observation. Empty if there are too many.
    four_step: Vec<f64>,
}

impl<'model> Memo<'model> {
    fn new(model: &'model Model, state: &State) -> Option<Self> {
        let Dynamics::Markov(tree) = &model.dynamics else { return None };
        let fitting = |cells: Option<usize>| cells.filter(|&cells| cells <= MOST_CELLS);
        let cells = fitting(tree.context_count().checked_mul(model.alphabet.pair_count()))?;
        let four_step_cells =
            (1..Lookahead::STEPS).try_fold(cells, |cells, _| cells.checked_mul(model.alphabet.actions));
        Some(Self {
            tree,
            context: tree.longest_match(&state.recent),
            next_contexts: vec![UNKNOWN; cells],
            predictions: vec![f64::NAN; cells],
            four_step: vec![f64::NAN; fitting(four_step_cells).unwrap_or(0)],
        })
    }
}

impl<'model> ForwardFilter<'model> {
    /// It begins in the model's start state.
    pub fn new(model: &'model Model) -> Self {
        let state = model.start();
        Self { model, memo: Memo::new(model, &state), state, lookahead: None }
    }

    /// Takes a step, and gives what `ask` makes of the model just before it. A step that begins an episode is
    /// predicted from the start.
    #[inline(always)]
    pub fn take<Answer>(&mut self, step: Step, ask: impl FnOnce(&mut Self) -> Answer) -> Answer {
        if step.starts_episode {
            self.restart();
        }
        let answer = ask(self);
        self.update(step.pair);
        answer
    }

    /// What the model remembers of the steps taken.
    pub fn state(&self) -> &State {
        &self.state
    }

    fn restart(&mut self) {
        self.model.restart(&mut self.state);
        if let Some(memo) = &mut self.memo {
            memo.context = memo.tree.longest_match(&self.state.recent);
        }
    }

    /// Writes the probability of each observation after the action.
    #[inline]
    pub fn predict(&mut self, action: u16, prediction: &mut [f64]) {
        let Some(memo) = &mut self.memo else {
            return self.model.predict(&self.state, action, prediction);
        };
        let alphabet = self.model.alphabet;
        let first = (memo.context * alphabet.actions + usize::from(action)) * alphabet.observations;
        let kept = &mut memo.predictions[first..][..alphabet.observations];
        if kept[0].is_nan() {
            self.model.predict(&self.state, action, kept);
        }
        unrolled!(size = kept.len() => prediction[..size].copy_from_slice(&kept[..size]));
    }

    /// The chance of seeing `observation` after the last of the actions.
    #[inline]
    pub fn look_ahead(&mut self, actions: [u16; Lookahead::STEPS], observation: u16) -> Option<f64> {
        let (model, alphabet) = (self.model, self.model.alphabet);
        let mut unkept = f64::NAN;
        let kept = self.memo.as_mut().filter(|memo| !memo.four_step.is_empty()).map(|memo| {
            let run = actions
                .iter()
                .fold(memo.context, |run, &action| run * alphabet.actions + usize::from(action));
            &mut memo.four_step[run * alphabet.observations + usize::from(observation)]
        });
        let answer = kept.unwrap_or(&mut unkept);
        if answer.is_nan() {
            if self.lookahead.is_none() {
                self.lookahead = Lookahead::new(model);
            }
            *answer = self.lookahead.as_mut()?.probability(&self.state, actions, observation);
        }
        Some(*answer)
    }

    #[inline]
    fn update(&mut self, pair: Pair) {
        self.model.update(&mut self.state, pair);
        if let Some(memo) = &mut self.memo {
            let (alphabet, mut unkept) = (self.model.alphabet, UNKNOWN);
            let cell = memo.context * alphabet.pair_count() + alphabet.index(pair);
            let next = if alphabet.contains(pair) { &mut memo.next_contexts[cell] } else { &mut unkept };
            if *next == UNKNOWN {
                *next = memo.tree.longest_match(&self.state.recent) as u32;
            }
            memo.context = *next as usize;
        }
    }
}
