//! The parts of the report, and of what a notebook shows.

use super::words::percent;
use super::{Analysis, Answers, Conclusion, StateCard};
use crate::figures::{FigureKind, FigureOptions, escaped};

const FIGURE_WIDTH: f64 = 780.0;

/// Every text goes through [`escaped`].
pub(super) struct Html(pub String);

impl Html {
    pub fn add(&mut self, tag: &str, text: &str) {
        self.0 += &format!("<{tag}>{}</{tag}>\n", escaped(text));
    }

    pub fn table(&mut self, header: &[&str], rows: &mut dyn Iterator<Item = Vec<String>>) {
        self.0 += "<table>\n<tr>";
        header.iter().for_each(|name| self.add("th", name));
        for row in rows {
            self.0 += "</tr>\n<tr>";
            row.iter().for_each(|cell| self.add("td", cell));
        }
        self.0 += "</tr>\n</table>\n";
    }

    /// A figure that this log does not have is left out.
    pub fn figure(&mut self, analysis: &Analysis, kind: FigureKind) {
        let options = FigureOptions { on_paper: true, ..FigureOptions::new(kind, FIGURE_WIDTH) };
        if let Some(drawing) = analysis.figure(&options) {
            self.0 += &format!("<figure>{}</figure>\n", drawing.svg);
        }
    }

    pub fn answers(&mut self, answers: &Answers) {
        let mut rows = answers.questions.iter().map(|question| {
            let answer = match question.answer {
                Some(Conclusion::Yes) => "Yes",
                Some(Conclusion::No) => "No",
                Some(Conclusion::Unsure) | None => "Unsure",
            };
            vec![
                question.question.into(),
                format!("{answer}. {}", question.meaning),
                question.effect_words.clone(),
            ]
        });
        self.table(&["Question", "Answer", "Effect"], &mut rows);
        answers.note.iter().chain(&answers.remarks).for_each(|remark| self.add("p", remark));
    }

    /// Only the cards of an analysis say how often each state comes back.
    pub fn cards(&mut self, cards: &[StateCard], with_recovery: bool) {
        let header = ["State", "Share", "Lasts", "Observations", "When it ends", "Comes back in"];
        let width = header.len() - usize::from(!with_recovery);
        let mut rows = cards.iter().map(|card| {
            let predictions = card.emissions.iter().chain(&card.predictions).map(|row| &*row.words);
            let recovered = if card.recovery.is_empty() {
                String::new()
            } else {
                format!("{} of {}", card.recovered, card.recovery.len())
            };
            [
                card.title.clone(),
                percent(card.share),
                card.stay.clone(),
                predictions.collect::<Vec<_>>().join("\n"),
                card.leads.clone(),
                recovered,
            ][..width]
                .to_vec()
        });
        self.table(&header[..width], &mut rows);
    }
}
