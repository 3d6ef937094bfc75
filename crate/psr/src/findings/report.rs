//! An analysis as one HTML file, which runs no script and loads nothing.

use super::html::Html;
use super::simulation::SIMULATIONS;
use super::words::bits;
use super::{Analysis, Answers, Simulation, StateFindings};
use crate::Result;
use crate::figures::FigureKind;
use psr_core::numeric::grouped;

impl Html {
    fn memory(&mut self, analysis: &Analysis, answers: &Answers) {
        self.add("h2", "Does it have memory?");
        self.answers(answers);
        if !answers.models.is_empty() {
            let mut rows = answers.models.iter().map(|model| {
                let gain = model
                    .gain
                    .map(|gain| format!("{} ({} to {})", bits(gain.bits), bits(gain.low), bits(gain.high)));
                vec![model.title.clone(), bits(model.bits), gain.unwrap_or_default()]
            });
            self.table(&["Model", "Held-out loss, bits per step", "Gain over no memory"], &mut rows);
        }
        self.figure(analysis, FigureKind::Models);
        self.figure(analysis, FigureKind::Reach);
    }

    fn states(&mut self, analysis: &Analysis, states: &StateFindings) {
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
        self.cards(&states.cards, true);
        use FigureKind::{Course, Episodes, Graph, Subjects, Timeline};
        [Graph, Timeline, Episodes, Course, Subjects]
            .into_iter()
            .for_each(|kind| self.figure(analysis, kind));
        self.add("h2", "How sure");
        self.add("p", &format!("{} {}", states.reason, states.recovery));
        self.figure(analysis, FigureKind::Sizes);
        let mut rows = states.sizes.iter().map(|size| {
            vec![grouped(size.states), format!("{:.4}", size.bits), format!("{:.4}", size.standard_error)]
        });
        self.table(
            &["States", "Held-out loss, bits per step", "Standard error of its gap to the best"],
            &mut rows,
        );
    }

    fn checks(&mut self, analysis: &Analysis, states: &StateFindings) -> Result<()> {
        self.add("h2", "What the model misses");
        self.add("p", "Logs were drawn from the model, with the real episodes, actions and gaps. Actions that were chosen in response to the observations can make the two differ, even if the model is right. A long log is sampled.");
        let Simulation { statistics, conclusion } = analysis.simulation()?;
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
        let mut report = Html(html.into());
        report.add("title", &title);
        report.0 += "</head>\n<body>\n<main>\n";
        report.add("h1", &title);
        report.memory(self, &findings.answers);
        if let Some(states) = &findings.states {
            report.states(self, states);
            report.checks(self, states)?;
        }
        report.add("h2", "Methods");
        findings.methods.lines().for_each(|paragraph| report.add("p", paragraph));
        self.data.notes().iter().for_each(|note| report.add("p", note));
        report.add("p", "This command repeats the analysis:");
        report.add("pre", &format!("{} --report report.html", self.command(file_name)));
        Ok(report.0 + "</main>\n</body>\n</html>\n")
    }
}
