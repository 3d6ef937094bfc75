//! What the learner shows of itself, and what it says when discovery goes oddly.

use super::ConstrainedGradient;
use super::columns::{Block, TestColumns, values, values_mut};
use super::discovery::{Candidate, CoreTestSearch, DiscoveryLimit};
use super::row;
use crate::domain::Test;
use crate::learner::TestNamer;
use crate::learner::figure::{Bar, Diagram, Figure, Stage, Subject};
use crate::numeric::sort_by;
use alloc::{format, string::String, vec, vec::Vec};

const ROWS_SHOWN: usize = 30;
const MATRIX_COLUMNS_SHOWN: usize = 48;
const STAGE_COLUMNS_SHOWN: usize = 16;
const CANDIDATES_SHOWN: usize = 12;

impl ConstrainedGradient {
    pub(super) fn diagrams(&self, name_of: TestNamer) -> Vec<Diagram> {
        let diagrams = [
            Some(self.matrix_diagram(name_of)),
            self.next_row_diagram(name_of),
            Some(self.candidates_diagram(name_of)),
        ];
        diagrams.into_iter().flatten().collect()
    }

    /// The tests in `first`, then the shortest of the others, up to a count: as labels and as columns.
    fn shown(&self, first: &[Test], count: usize, name_of: TestNamer) -> (Vec<String>, Vec<usize>) {
        let rest = self.columns.tests().filter(|(test, _)| !first.contains(test));
        let tests = first.iter().map(|test| (test.clone(), self.columns.find(test).0)).chain(rest);
        tests.take(count).map(|(test, column)| (name_of(&test), column)).unzip()
    }

    fn matrix_diagram(&self, name_of: TestNamer) -> Diagram {
        let (labels, shown) = self.shown(&self.core, MATRIX_COLUMNS_SHOWN, name_of);
        let rows: Vec<&[f32]> = self.window.rows().rev().take(ROWS_SHOWN).map(values).collect();
        let newest = self.steps_seen - self.buffered().len();
        let label = |age| {
            if self.episodes > 1 || self.ever_withheld {
                format!("{age} rows back")
            } else {
                format!("after step {}", newest - age)
            }
        };
        Diagram {
            subject: Subject::PredictionMatrix {
                rows_shown: rows.len(),
                rows: self.window.rows().len(),
                columns_shown: shown.len(),
                columns: TestColumns::count_for(self.columns.alphabet(), &self.core),
            },
            figure: Figure::HeatMap {
                rows: (0..rows.len()).map(label).collect(),
                columns: labels,
                values: rows.iter().flat_map(|row| shown.iter().map(|&column| row[column].into())).collect(),
                marked_columns: (0..self.core.len().min(shown.len())).collect(),
            },
        }
    }

    /// Runs the stages of the next row on the side, with the steps that are in the buffer now.
    fn next_row_diagram(&self, name_of: TestNamer) -> Option<Diagram> {
        let (&pair, ahead) = self.buffered().split_first().filter(|(pair, _)| {
            !pair.is_missing() && !self.start_row_due && !self.options.one_optimisation
        })?;
        let ahead = &ahead[..ahead.iter().take_while(|pair| !pair.is_missing()).count()];
        let (columns, previous, floor) = (
            &self.columns,
            self.withheld.as_deref().or(self.unpeeked.as_deref()).map_or(self.window.latest(), values),
            self.options.floor,
        );
        let mut first: Vec<Test> = self.core.iter().take(STAGE_COLUMNS_SHOWN / 2).cloned().collect();
        for carried_out in (1..=ahead.len()).map(|length| ahead[..length].to_vec()) {
            if columns.find(&carried_out).1 == 1.0 && !first.contains(&carried_out) {
                first.push(carried_out);
            }
        }
        let (labels, shown) = self.shown(&first, STAGE_COLUMNS_SHOWN, name_of);
        let mut stages = Vec::new();
        let mut record = |name, formula, explanation: String, row: &[Block]| {
            let known =
                |&column: &usize| Some(f64::from(values(row)[column])).filter(|value| !value.is_nan());
            stages.push(Stage { name, formula, explanation, values: shown.iter().map(known).collect() });
        };

        let mut row = vec![Block::splat(f32::NAN); columns.blocks()];
        row::condition(columns, previous, pair, values_mut(&mut row));
        let explanation = format!(
            "The step was “{}”. The row before already predicted some tests with that step in front, and dividing gives them now.",
            name_of(&[pair])
        );
        record("Conditioning", r"p(t \mid hao) = \frac{p(aot \mid h)}{p(ao \mid h)}", explanation, &row);

        let (mut state, mut weights) = (self.state.clone(), self.state.clone());
        row::condition_core(columns, previous, pair, &mut state);
        self.window.weigh(&state, &mut weights);
        for (column, value) in values_mut(&mut row).iter_mut().enumerate() {
            *value = self.window.estimate(&weights, column) as f32;
        }
        let regressed = row.clone();
        row::condition(columns, previous, pair, values_mut(&mut row));
        let explanation = "The other tests are filled in from the core tests, with the weights that fit the earlier rows best.";
        record("Regression", r"p(t \mid h) = p(Q \mid h)\, m_t", explanation.into(), &row);

        row::normalise(columns, floor, &mut row);
        let explanation = "Negative values are raised to the floor, and tests that differ only in their last observation are scaled to add up to their parent.";
        let formula =
            r"p(tao \mid h) \leftarrow p(t \mid h)\, \frac{p(tao \mid h)}{\sum_{o'} p(tao' \mid h)}";
        record("Normalising", formula, explanation.into(), &row);

        let rate = self.options.gradient_rate(self.rate);
        row::follow_gradient(columns, ahead, rate, floor, &mut row);
        let explanation = match ahead {
            [] => "The step that follows has not been seen yet, so nothing moves.".into(),
            _ => format!(
                "Then came “{}”. The prediction of each test that succeeded goes up, with α = {rate}.",
                name_of(ahead)
            ),
        };
        record(
            "Gradient",
            r"p(tao \mid h) \leftarrow (1 - \alpha)\, p(tao \mid h) + \alpha\, p(t \mid h)",
            explanation,
            &row,
        );

        if self.options.damp {
            row::damp(&regressed, self.rate, &mut row);
            let explanation = format!(
                "Of all that has changed since the regression, only the share α = {} is kept.",
                self.rate
            );
            record(
                "Damping",
                r"p(t \mid h) \leftarrow (1 - \alpha)\, p(Q \mid h)\, m_t + \alpha\, p(t \mid h)",
                explanation,
                &row,
            );
        }

        Some(Diagram { subject: Subject::NextRow, figure: Figure::Stages { columns: labels, stages } })
    }

    fn candidates_diagram(&self, name_of: TestNamer) -> Diagram {
        let mut search = CoreTestSearch::new(&self.columns, &self.window, &self.dropped);
        let threshold = self.options.threshold_after(self.steps_seen);
        search.offer_extensions(&self.core, &self.core);
        let bar = |candidate: &Candidate| Bar {
            label: name_of(&candidate.test),
            value: search.condition_with(candidate),
            marked: false,
        };
        let mut bars: Vec<Bar> = search.candidates().iter().map(bar).collect();
        sort_by(&mut bars, |left, right| left.value.total_cmp(&right.value));
        bars.truncate(CANDIDATES_SHOWN);
        bars.iter_mut().for_each(|bar| bar.marked = bar.value < threshold);
        Diagram {
            subject: Subject::Discovery {
                interval: self.options.discovery_interval,
                core_condition: search.core_condition(),
            },
            figure: Figure::Bars { axis: "Condition number", log: true, bars, threshold: Some(threshold) },
        }
    }

    pub(super) fn explain_discovery(&self) -> Option<String> {
        let searched = !self.options.core_given && self.steps_seen >= self.options.discovery_interval;
        Some(match self.limit {
            Some(DiscoveryLimit::Tests) => format!(
                "Discovery stopped at the cap of {} core tests. A high threshold lets in tests that only fit noise.",
                self.options.max_tests
            ),
            Some(DiscoveryLimit::Memory) => {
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
