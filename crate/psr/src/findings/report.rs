//! An analysis as one HTML file, which runs no script and loads nothing.

use super::simulation::SIMULATIONS;
use super::words::{bits, percent};
use super::{Analysis, Answers, Conclusion, Simulation, StateFindings};
use crate::Result;
use crate::figures::{FigureKind, FigureOptions, escaped};
use psr_core::numeric::grouped;

const FIGURE_WIDTH: f64 = 780.0;

/// Every text goes through [`escaped`].
struct Report<'analysis> {
    analysis: &'analysis Analysis,
    html: String,
}

impl Report<'_> {
    fn add(&mut self, tag: &str, text: &str) {
        self.html += &format!("<{tag}>{}</{tag}>\n", escaped(text));
    }

    fn table(&mut self, header: &[&str], rows: &mut dyn Iterator<Item = Vec<String>>) {
        self.html += "<table>\n<tr>";
        header.iter().for_each(|name| self.add("th", name));
        for row in rows {
            self.html += "</tr>\n<tr>";
            row.iter().for_each(|cell| self.add("td", cell));
        }
        self.html += "</tr>\n</table>\n";
    }

    /// A figure that this log does not have is left out.
    fn figure(&mut self, kind: FigureKind) {
        let options = FigureOptions { on_paper: true, ..FigureOptions::new(kind, FIGURE_WIDTH) };
        if let Some(drawing) = self.analysis.figure(&options) {
            self.html += &format!("<figure>{}</figure>\n", drawing.svg);
        }
    }

    fn memory(&mut self, answers: &Answers) {
        self.add("h2", "Does it have memory?");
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
        if !answers.models.is_empty() {
            let mut rows = answers.models.iter().map(|model| {
                let gain = model
                    .gain
                    .map(|gain| format!("{} ({} to {})", bits(gain.bits), bits(gain.low), bits(gain.high)));
                vec![model.title.clone(), bits(model.bits), gain.unwrap_or_default()]
            });
            self.table(&["Model", "Held-out loss, bits per step", "Gain over no memory"], &mut rows);
        }
        self.figure(FigureKind::Models);
        self.figure(FigureKind::Reach);
    }

    fn states(&mut self, states: &StateFindings) {
        self.add("h2", "The states");
        states
            .stories
            .iter()
            .for_each(|story| self.add("p", format!("{} {}", story.words, story.about).trim()));
        if states.count > states.cards.len() {
            self.add(
                "p",
                &format!(
                    "The model has {} states. Those that predict alike are shown as one group.",
                    grouped(states.count)
                ),
            );
        }
        let mut rows = states.cards.iter().map(|card| {
            let predictions = card.emissions.iter().chain(&card.predictions).map(|row| &*row.words);
            let recovered = if card.recovery.is_empty() {
                String::new()
            } else {
                format!("{} of {}", card.recovered, card.recovery.len())
            };
            vec![
                card.title.clone(),
                percent(card.share),
                card.stay.clone(),
                predictions.collect::<Vec<_>>().join("\n"),
                card.leads.clone(),
                recovered,
            ]
        });
        self.table(&["State", "Share", "Lasts", "Observations", "When it ends", "Comes back in"], &mut rows);
        use FigureKind::{Course, Episodes, Graph, Subjects, Timeline};
        [Graph, Timeline, Episodes, Course, Subjects].into_iter().for_each(|kind| self.figure(kind));
        self.add("h2", "How sure");
        self.add("p", &format!("{} {}", states.reason, states.recovery));
        self.figure(FigureKind::Sizes);
        let mut rows = states.sizes.iter().map(|size| {
            vec![grouped(size.states), format!("{:.4}", size.bits), format!("{:.4}", size.standard_error)]
        });
        self.table(
            &["States", "Held-out loss, bits per step", "Standard error of its gap to the best"],
            &mut rows,
        );
    }

    fn checks(&mut self, states: &StateFindings) -> Result<()> {
        self.add("h2", "What the model misses");
        self.add("p", "Logs were drawn from the model, with the real episodes, actions and gaps. Actions that were chosen in response to the observations can make the two differ, even if the model is right. A long log is sampled.");
        let Simulation { statistics, conclusion } = self.analysis.simulation()?;
        self.add("p", &conclusion);
        let mut rows = statistics.into_iter().map(|statistic| {
            let ([least, most], verdict) =
                (statistic.simulated, if statistic.is_within { "" } else { "Outside" });
            vec![
                statistic.name,
                format!("{:.3}", statistic.real),
                format!("{least:.3} to {most:.3}"),
                verdict.into(),
            ]
        });
        self.table(&["Statistic", "Real", &format!("In {SIMULATIONS} simulated logs"), ""], &mut rows);
        if states.surprises.is_empty() {
            return Ok(());
        }
        let mut rows = states.surprises.iter().map(|surprise| {
            let [first, last] = surprise.steps.map(grouped);
            let [bits, expected] = [surprise.bits, surprise.expected_bits].map(|bits| format!("{bits:.1}"));
            vec![surprise.episode.clone(), format!("{first} to {last}"), bits, expected]
        });
        self.table(&["Most surprising episode", "Steps", "Loss, bits", "Expected loss"], &mut rows);
        Ok(())
    }
}

impl Analysis {
    /// The figures, the numbers, the methods and the command, where the log is in the file of this name.
    pub fn report(&self, file_name: &str) -> Result<String> {
        let (findings, title) = (self.findings(), format!("Memory and hidden states in {file_name}"));
        let html = concat!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n",
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
            "<style>\n",
            include_str!("report.css"),
            "</style>\n"
        );
        let mut report = Report { analysis: self, html: html.into() };
        report.add("title", &title);
        report.html += "</head>\n<body>\n<main>\n";
        report.add("h1", &title);
        report.memory(&findings.answers);
        if let Some(states) = &findings.states {
            report.states(states);
            report.checks(states)?;
        }
        report.add("h2", "Methods");
        findings.methods.lines().for_each(|paragraph| report.add("p", paragraph));
        self.data.notes().iter().for_each(|note| report.add("p", note));
        report.add("p", "This command repeats the analysis:");
        report.add("pre", &format!("{} --report report.html", self.command(file_name)));
        Ok(report.html + "</main>\n</body>\n</html>\n")
    }
}
