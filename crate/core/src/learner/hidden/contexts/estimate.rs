//! What a node predicts, and how much a question would add. Each step is scored with its own count left out.

use super::features::{Answer, UNKNOWN};
use crate::domain::Pair;
use alloc::{vec, vec::Vec};

/// How far a node's counts are drawn towards its parent's prediction q.
///
/// Rule: p(o) ∝ count(o) − discount + (concentration + per_kind · kinds) q(o), where `kinds` is the number of
/// different observations. Source: Teh 2006.
#[derive(Clone, Copy, Debug)]
pub struct Shrinkage {
    concentration: f32,
    discount: f32,
    per_kind: f32,
}

impl Shrinkage {
    /// That of `markov`. Source: Witten and Bell 1991.
    pub const WITTEN_BELL: Self = Self { concentration: f32::MIN_POSITIVE, discount: 0.0, per_kind: 1.0 };
    /// The counts are not used.
    pub const TOTAL: Self = Self::pitman_yor(1e20, 0.0);
    /// From a question that settles the observation, to one that says very little.
    pub const CHOICES: [Self; CHOICES] = [
        Self::pitman_yor(0.01, 0.01),
        Self::pitman_yor(0.1, 0.15),
        Self::pitman_yor(0.5, 0.5),
        Self::pitman_yor(2.0, 0.2),
        Self::pitman_yor(5.0, 0.5),
        Self::pitman_yor(15.0, 0.5),
        Self::pitman_yor(50.0, 0.5),
        Self::pitman_yor(200.0, 0.5),
    ];

    const fn pitman_yor(concentration: f32, discount: f32) -> Self {
        Self { concentration, discount, per_kind: discount }
    }

    /// The probability of an observation with this count, once one of its steps is left out.
    #[inline(always)]
    fn left_out(self, count: f32, total: f32, kinds: f32, parent: f32) -> f32 {
        let (own, kinds) =
            if count > 1.0 { (count - 1.0 - self.discount, kinds) } else { (0.0, kinds - 1.0) };
        let escape = self.concentration + self.per_kind * kinds;
        let whole = total - 1.0 - self.discount * kinds + escape;
        own / whole + escape / whole * parent
    }
}

pub const CHOICES: usize = 8;
/// A gain in log-likelihood for each choice of shrinkage.
pub type Gains = [f32; CHOICES];

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub observation: u16,
    pub count: u32,
    /// The part of its probability that does not come from the parent.
    pub share: f64,
    /// Its whole probability, with one of its steps left out.
    pub left_out: f32,
}

#[derive(Clone, Debug)]
pub struct Estimate {
    /// In the order of their observations.
    pub cells: Vec<Cell>,
    /// The weight of the parent's prediction.
    pub escape: f64,
    shrinkage: Shrinkage,
}

impl Estimate {
    /// The steps are in the order of their observations. `parent` is as [`Estimate::left_out`].
    pub fn new(steps: &[u32], pairs: &[Pair], shrinkage: Shrinkage, parent: &dyn Fn(u16) -> f32) -> Self {
        let observation = |step: &u32| pairs[*step as usize].observation;
        let runs = steps.chunk_by(|left, right| observation(left) == observation(right));
        let (total, kinds) = (steps.len() as f32, runs.clone().count() as f32);
        let cell = |run: &[u32]| Cell {
            observation: observation(&run[0]),
            count: run.len() as u32,
            share: 0.0,
            left_out: shrinkage
                .left_out(run.len() as f32, total, kinds, parent(observation(&run[0])))
                .max(LEAST_CHANCE),
        };
        Self { cells: runs.map(cell).collect(), escape: 1.0, shrinkage }
    }

    fn escape_weight(&self) -> f64 {
        f64::from(self.shrinkage.concentration + self.shrinkage.per_kind * self.cells.len() as f32)
    }

    /// Makes it predict from these counts, one for each cell and none below 1.
    pub fn set_shares(&mut self, counts: &[f64]) {
        let discount = f64::from(self.shrinkage.discount);
        let whole = counts.iter().map(|count| count - discount).sum::<f64>() + self.escape_weight();
        self.cells.iter_mut().zip(counts).for_each(|(cell, count)| cell.share = (count - discount) / whole);
        self.escape = self.escape_weight() / whole;
    }

    /// Of each of its counts, takes off the parent's all that only repeats what the node had seen before. A parent
    /// then predicts what is new in a node, which is when it is asked (Kneser and Ney 1995).
    pub fn take_repeats(&self, counts: &[f64], parent: &Self, parent_counts: &mut [f64]) {
        for (cell, count) in self.cells.iter().zip(counts) {
            let place = parent.place(cell.observation);
            let weight = self.escape_weight() * f64::from(parent.cells[place].left_out);
            let drawn = 1.0
                + weight * libm::log1p((count - 1.0) / (weight + 1.0 - f64::from(self.shrinkage.discount)));
            parent_counts[place] -= f64::from(cell.count) - drawn.min(*count);
        }
    }

    fn place(&self, observation: u16) -> usize {
        self.cells.partition_point(|cell| cell.observation < observation)
    }

    /// The probability of one of its steps, with that step left out.
    pub fn left_out(&self, observation: u16) -> f32 {
        self.cells[self.place(observation)].left_out
    }

    pub fn log_likelihood(&self) -> f64 {
        self.cells.iter().map(|cell| f64::from(cell.count) * f64::from(logarithm(cell.left_out))).sum()
    }
}

/// Keeps a long chain of escapes within the range of `f32`.
const LEAST_CHANCE: f32 = 1e-20;

/// The natural logarithm of a positive number, without a branch, so that several are taken at once.
#[inline(always)]
pub fn logarithm(number: f32) -> f32 {
    let exponent = (number.to_bits() as i32 - core::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits((number.to_bits() as i32 - (exponent << 23)) as u32);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    exponent as f32 * core::f32::consts::LN_2
        + ratio * (2.0 + square * (2.0 / 3.0 + square * (0.4 + square * (2.0 / 7.0))))
}

/// Counts a leaf's steps by answer and observation. Its tables are zero between uses.
pub struct Counter {
    /// For each answer: its steps with the present observation, all its steps, and its kinds of observation.
    by_answer: Vec<[u32; 3]>,
    /// An answer, its count, and the leaf's own probability of the observation.
    cells: Vec<(Answer, u32, f32)>,
    /// In multiplications.
    pub work: u64,
}

const WORK_PER_STEP: u64 = 40;
const WORK_PER_CELL: u64 = 200;

impl Counter {
    pub fn new(answers: usize) -> Self {
        Self { by_answer: vec![[0; 3]; answers], cells: Vec::new(), work: 0 }
    }

    /// What a split would gain. The answers are those of the steps that `leaf` counts, in its order.
    pub fn gains(&mut self, mut answers: &[Answer], leaf: &[Cell]) -> Gains {
        self.work += WORK_PER_STEP * answers.len() as u64;
        self.cells.clear();
        let steps = answers.len() as f32;
        for cell in leaf {
            let (first, run) =
                (self.cells.len(), answers.split_off(..cell.count as usize).unwrap_or_default());
            for &answer in run.iter().filter(|&&answer| answer != UNKNOWN) {
                let count = &mut self.by_answer[answer as usize][0];
                if *count == 0 {
                    self.cells.push((answer, 0, cell.left_out));
                }
                *count += 1;
            }
            for (answer, count, _) in &mut self.cells[first..] {
                let [own, total, kinds] = self.by_answer[*answer as usize];
                (*count, self.by_answer[*answer as usize]) = (own, [0, total + own, kinds + 1]);
            }
        }
        let mut gains = [0.0; CHOICES];
        for &(answer, count, parent) in &self.cells {
            let [_, total, kinds] = self.by_answer[answer as usize];
            if total > 1 {
                let (count, per_parent) = (count as f32, 1.0 / parent);
                for (gain, shrinkage) in gains.iter_mut().zip(Shrinkage::CHOICES) {
                    *gain += count
                        * logarithm(
                            shrinkage.left_out(count, total as f32, kinds as f32, parent) * per_parent,
                        );
                }
            }
        }
        self.cells.iter().for_each(|cell| self.by_answer[cell.0 as usize] = [0; 3]);
        self.work += WORK_PER_CELL * self.cells.len() as u64;
        // Where the answer is missing, a belief will mostly know it. So those steps are taken to gain as the others do.
        let answered: u32 = self.cells.iter().map(|cell| cell.1).sum();
        gains.map(|gain| gain * steps / (answered as f32).max(steps / 2.0).max(1.0))
    }
}
