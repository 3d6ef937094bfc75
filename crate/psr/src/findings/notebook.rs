//! A model and an analysis in brief, as fragments of HTML for a notebook.

use super::Analysis;
use super::html::Html;
use crate::FittedModel;
use crate::figures::{FigureKind, FigureOptions, graph};
use psr_core::numeric::grouped;
use psr_formats::frame::names;
use psr_formats::{counted, listed};

const GRAPH_WIDTH: f64 = 640.0;
const MOST_TESTS: usize = 12;
const OPENING: &str = "<div class=\"psr-playground\">\n<style>div.psr-playground table td, div.psr-playground table th \
    { padding: 0.3em 0.6em; text-align: left; vertical-align: top; white-space: pre-line }</style>\n";

impl FittedModel {
    /// Such as "auto, 3 hidden states, from 1,000 steps".
    pub fn description(&self) -> String {
        let size = match (self.states(), self.model().dimension()) {
            (Ok(states), _) => Some(counted(states.count(), "hidden state")),
            (_, dimension) => dimension.map(|dimension| format!("dimension {}", grouped(dimension))),
        };
        let steps = format!("from {}", counted(self.training_steps() as usize, "step"));
        self.settings()
            .get("learner")
            .cloned()
            .into_iter()
            .chain(size)
            .chain([steps])
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// What made it, its labels, and its hidden states or its core tests.
    pub fn summary_html(&self) -> String {
        let (mut html, labels) = (Html(OPENING.into()), self.labels());
        html.add("strong", &format!("Model: {}", self.description()));
        let [actions, observations] =
            [&labels.actions, &labels.observations].map(|symbols| listed(&names(symbols)));
        html.add("p", &format!("Actions: {actions}. Observations: {observations}."));
        let tests = self.core_tests();
        if let Ok(cards) = self.state_cards() {
            html.cards(&cards, false);
            let options =
                FigureOptions { on_paper: true, ..FigureOptions::new(FigureKind::Graph, GRAPH_WIDTH) };
            html.0.extend(graph::draw(&cards, &options).map(|drawing| drawing.svg));
        } else if !tests.is_empty() {
            let more = (tests.len() > MOST_TESTS).then(|| format!("and {} more", tests.len() - MOST_TESTS));
            html.table(
                &["Core tests"],
                &mut tests.into_iter().take(MOST_TESTS).chain(more).map(|test| vec![test]),
            );
        }
        html.0 + "</div>\n"
    }
}

impl Analysis {
    /// The three answers, the states and their main figures.
    pub fn summary_html(&self) -> String {
        let (mut html, findings) = (Html(OPENING.into()), self.findings());
        let [steps, episodes] = [(findings.steps, "step"), (findings.episodes, "episode")]
            .map(|(count, noun)| counted(count, noun));
        html.add("strong", &format!("Analysis of {}: {steps} in {episodes}", self.data.name()));
        html.answers(&findings.answers);
        if let Some(states) = &findings.states {
            html.cards(&states.cards, true);
            html.add("p", &format!("{} {}", states.reason, states.recovery));
            [FigureKind::Graph, FigureKind::Timeline].into_iter().for_each(|kind| html.figure(self, kind));
        }
        html.0 + "</div>\n"
    }
}
