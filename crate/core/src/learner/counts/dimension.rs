use super::guarding::{BLOCK, affordable_steps, best_smoothing, leading_steps};
use super::{LateSteps, affordable_size};
use crate::domain::Alphabet;
use crate::learner::Training;
use crate::learner::figure::{Bar, Diagram, Figure, Subject};
use crate::learner::paced::Pace;
use crate::model::Model;
use crate::steps::{Step, observed_places};
use alloc::{format, sync::Arc, vec::Vec};

const MAX_SIZE: usize = 128;
/// A state that counts the steps of an episode may have this many entries for each, even with few data.
const ENTRIES_PER_TIME: usize = 4;
/// The steps fitted to are copied, so their number is bounded.
const MAX_FITTED: usize = 2_000_000;
/// The search ends when this many sizes in a row have not helped.
const PATIENCE: usize = 5;
/// A larger size must gain this many standard errors.
const MARGIN: f64 = 0.5;
/// Judging one size takes about this many multiplications at most.
const WORK: usize = 200_000_000;

/// Chooses the length of the state: models of growing size are fitted to the first four fifths of the
/// observed training steps, and judged by their log loss on the rest.
pub struct DimensionSelection {
    /// How many steps are fitted to.
    fitted: usize,
    /// No larger state could be estimated from them, or would fit in memory.
    pub largest: usize,
    /// Each size tried, with its loss on each held-out step summed in blocks.
    losses: Vec<(usize, Vec<f64>)>,
    best: usize,
    late_steps: LateSteps,
}

impl DimensionSelection {
    pub fn new(alphabet: Alphabet, training: &Training) -> Self {
        let (steps, counts) = (&training.steps, training.counts(alphabet));
        let observed = observed_places(steps).count();
        let observations = (observed - observed / 5).min(MAX_FITTED);
        let for_times =
            counts.whole_episode().map_or(0, |length| (ENTRIES_PER_TIME * length).min(observations.isqrt()));
        let largest = (observations.isqrt() / 3)
            .max(for_times)
            .min(affordable_size(alphabet, steps.len()))
            .clamp(2, MAX_SIZE);
        let fitted = observed_places(steps).nth(observations).unwrap_or(steps.len());
        Self { fitted, largest, losses: Vec::new(), best: 0, late_steps: counts.late_steps }
    }

    /// The steps to fit to.
    pub fn training_split(&self, steps: &[Step]) -> Arc<Training> {
        Training::with_late_steps(&steps[..self.fitted], self.late_steps)
    }

    /// The best size up to `largest`. `model_of` gives the model of a size from the training split, and `show`
    /// receives the figure after each.
    pub async fn select(
        mut self,
        largest: usize,
        steps: &[Step],
        pace: &Pace,
        model_of: impl Fn(usize) -> Model,
        mut show: impl FnMut(Diagram),
    ) -> usize {
        let mut size = 1;
        loop {
            pace.pause().await;
            let judged = self.judge(&model_of(size), steps);
            show(self.diagram());
            // A state that counts the steps of an episode may gain nothing until it can count them all.
            let gives_up = self.late_steps == LateSteps::LeftOut && self.losses.len() - self.best > PATIENCE;
            if judged >= largest || gives_up {
                return self.best();
            }
            size = (judged + (judged / 4).max(1)).min(largest);
        }
    }

    /// Judges a model on the rest of `steps`. It becomes the best only by a clear margin.
    /// Gives its size.
    fn judge(&mut self, model: &Model, steps: &[Step]) -> usize {
        let held_out = leading_steps(&steps[self.fitted..], affordable_steps(model, WORK));
        let losses = best_smoothing(model, held_out, 1.0 / steps.len() as f64).losses;
        if let Some((_, best)) = self.losses.get(self.best) {
            let gains = best.iter().zip(&losses).map(|(best, loss)| best - loss);
            let (gain, squares) = gains.fold((0.0, 0.0), |sums, gain| (sums.0 + gain, sums.1 + gain * gain));
            if gain > MARGIN * libm::sqrt(squares) {
                self.best = self.losses.len();
            }
        }
        let size = model.dimension().unwrap_or(1);
        self.losses.push((size, losses));
        size
    }

    fn best(&self) -> usize {
        self.losses.get(self.best).map_or(1, |best| best.0)
    }

    pub fn diagram(&self) -> Diagram {
        let shared = self.losses.iter().map(|tried| tried.1.len()).min().unwrap_or(0);
        let bar = |(size, losses): &(usize, Vec<f64>)| Bar {
            label: format!("{size}"),
            value: losses[..shared].iter().sum::<f64>() / (shared * BLOCK).max(1) as f64,
            marked: *size == self.best(),
        };
        Diagram {
            subject: Subject::DimensionSelection,
            figure: Figure::Bars {
                axis: "Bits per held-out step",
                log: false,
                bars: self.losses.iter().map(bar).collect(),
                threshold: None,
            },
        }
    }
}
