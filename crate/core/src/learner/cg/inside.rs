//! What the learner shows of itself, and what it says when discovery goes oddly.

use super::ConstrainedGradient;
use super::discovery::{Limit, Search};
use super::row;
use crate::learner::Words;
use crate::learner::panel::{Bar, Figure, Panel, Stage};
use alloc::{format, string::String, vec, vec::Vec};

const ROWS_SHOWN: usize = 30;
const MATRIX_COLUMNS_SHOWN: usize = 48;
const STAGE_COLUMNS_SHOWN: usize = 16;
const CANDIDATES_SHOWN: usize = 12;

impl ConstrainedGradient {
    pub(super) fn panels(&self, words: Words) -> Vec<Panel> {
        let panels =
            [Some(self.matrix_panel(words)), self.next_row_panel(words), Some(self.candidates_panel(words))];
        panels.into_iter().flatten().collect()
    }

    /// The columns in `first`, then those of the shortest tests, up to a count.
    fn columns_to_show(&self, first: &[usize], count: usize) -> Vec<usize> {
        let mut rest: Vec<usize> =
            (0..self.columns.width()).filter(|column| !first.contains(column)).collect();
        rest.sort_by_cached_key(|&column| self.columns.test(column).len());
        first.iter().copied().chain(rest).take(count).collect()
    }

    fn labels(&self, columns: &[usize], words: Words) -> Vec<String> {
        columns.iter().map(|&column| words(&self.columns.test(column))).collect()
    }

    fn matrix_panel(&self, words: Words) -> Panel {
        let shown = self.columns_to_show(self.columns.core(), MATRIX_COLUMNS_SHOWN);
        let rows: Vec<&[f64]> = self.window.rows().rev().take(ROWS_SHOWN).collect();
        let newest = self.steps_seen - self.buffered().len();
        let label = |age| {
            if self.episodes > 1 {
                format!("{age} rows back")
            } else {
                format!("after step {}", newest - age)
            }
        };
        Panel {
            title: "The prediction matrix",
            caption: format!(
                "Each row is a history, newest first, and each column a test: {} of {} rows and {} of {} columns. \
                 The marked columns are the core tests, and all the others are estimated from them.",
                rows.len(),
                self.window.rows().len(),
                shown.len(),
                self.columns.width(),
            ),
            figure: Figure::HeatMap {
                rows: (0..rows.len()).map(label).collect(),
                columns: self.labels(&shown, words),
                values: rows.iter().flat_map(|row| shown.iter().map(|&column| row[column])).collect(),
                marked_columns: (0..self.core.len().min(shown.len())).collect(),
            },
        }
    }

    /// Runs the stages of the next row on the side, with the steps that are in the buffer now.
    fn next_row_panel(&self, words: Words) -> Option<Panel> {
        let (&pair, ahead) = self.buffered().split_first().filter(|_| !self.start_row_due)?;
        let (columns, previous, floor) = (&self.columns, self.window.latest(), self.options.floor);
        let mut first: Vec<usize> = columns.core().iter().copied().take(STAGE_COLUMNS_SHOWN / 2).collect();
        let carried_out = (1..=ahead.len()).map(|length| columns.origin(&ahead[..length]));
        let carried_out: Vec<usize> =
            carried_out.map(|origin| origin.column).filter(|column| !first.contains(column)).collect();
        first.extend(carried_out);
        first.dedup();
        let shown = self.columns_to_show(&first, STAGE_COLUMNS_SHOWN);
        let mut stages = Vec::new();
        let mut record = |name, formula, explanation: String, row: &[f64]| {
            let values =
                shown.iter().map(|&column| Some(row[column]).filter(|value| !value.is_nan())).collect();
            stages.push(Stage { name, formula, explanation, values });
        };

        let mut row = vec![f64::NAN; columns.width()];
        row::condition(columns, previous, pair, &mut row);
        let explanation = format!(
            "The step was “{}”. The row before already predicted some tests with that step in front, and dividing gives them now.",
            words(&[pair])
        );
        record("Conditioning", r"p(t \mid hao) = \frac{p(aot \mid h)}{p(ao \mid h)}", explanation, &row);

        let mut state = self.state.clone();
        row::condition_core(columns, previous, pair, &mut state);
        self.regress_onto(&state, 0.., &mut row);
        row::condition(columns, previous, pair, &mut row);
        let explanation = "The other tests are filled in from the core tests, with the weights that fit the earlier rows best.";
        record("Regression", r"p(t \mid h) = p(Q \mid h)\, m_t", explanation.into(), &row);

        row::normalise(columns, floor, &mut row);
        let explanation = "Negative values are lifted, and tests that differ only in their last observation are scaled to add up to their parent.";
        let formula =
            r"p(tao \mid h) \leftarrow p(t \mid h)\, \frac{p(tao \mid h)}{\sum_{o'} p(tao' \mid h)}";
        record("Normalising", formula, explanation.into(), &row);

        row::follow_gradient(columns, ahead, self.rate, floor, &mut row);
        let explanation = match ahead {
            [] => "The step that follows has not been seen yet, so nothing moves.".into(),
            _ => format!(
                "Then came “{}”. Each test that this carried out moves up, with α = {}.",
                words(ahead),
                self.rate
            ),
        };
        record(
            "Gradient",
            r"p(tao \mid h) \leftarrow (1 - \alpha)\, p(tao \mid h) + \alpha\, p(t \mid h)",
            explanation,
            &row,
        );

        Some(Panel {
            title: "The next row",
            caption: "Every step adds one row to the matrix, in four stages.".into(),
            figure: Figure::Stages { columns: self.labels(&shown, words), stages },
        })
    }

    fn candidates_panel(&self, words: Words) -> Panel {
        let mut search = Search::new(&self.columns, &self.window);
        let candidates = search.candidates(&self.core).into_iter();
        let bar = |(test, origin): (Vec<_>, _)| Bar {
            label: words(&test),
            value: search.condition_with(origin),
            marked: false,
        };
        let mut bars: Vec<Bar> = candidates.map(bar).collect();
        bars.sort_by(|left, right| left.value.total_cmp(&right.value));
        bars.truncate(CANDIDATES_SHOWN);
        bars.iter_mut().for_each(|bar| bar.marked = bar.value < self.options.threshold);
        Panel {
            title: "Discovery",
            caption: format!(
                "A low condition number means that a test says something which the core tests do not. Every {} steps the lowest \
                 is chosen, if it is under the threshold. The core tests alone stand at {:.1}.",
                self.options.discovery_interval,
                search.core_condition(),
            ),
            figure: Figure::Bars {
                axis: "Condition number",
                log: true,
                bars,
                threshold: Some(self.options.threshold),
            },
        }
    }

    pub(super) fn explain_discovery(&self) -> Option<String> {
        let searched = !self.options.core_given && self.steps_seen >= self.options.discovery_interval;
        Some(match self.limit {
            Some(Limit::Tests) => format!(
                "Discovery stopped at the cap of {} core tests. A high threshold lets in tests that only fit noise.",
                self.options.max_tests
            ),
            Some(Limit::Memory) => {
                format!("Discovery stopped at {} core tests, because one more would not fit in memory. Keep fewer histories to make room.", self.core.len())
            }
            None if searched && self.core.len() == 1 && self.options.rate < 1.0 => format!(
                "No core test was found, so the model has no memory. With a learning rate of {} the rows differ too little for any \
                 column to stand out. Raise the rate or the threshold.",
                self.options.rate
            ),
            None if searched && self.core.len() == 1 => {
                "No core test was found, so the model has no memory. No column varies enough to pass the condition threshold.".into()
            }
            None => return None,
        })
    }
}
