//! Reads a lesson as a student would: its words, and the experiments that they link to.

use psr::analysis::{Point, summarise};
use psr::explore::{Explorer, Prediction};
use psr::formats::link::pairs;
use psr::learner::figure::{Bar, Figure};
use psr::{DataCache, Link, Measure, Panel, Registry, Trial};

pub struct Lesson {
    /// Without markup or line breaks.
    words: String,
    /// The words and the link of each experiment that has yet to be run.
    unrun: Vec<(String, String)>,
}

impl Lesson {
    pub fn read(file: &str) -> Self {
        let markdown =
            std::fs::read_to_string(format!("../../www/src/views/lessons/texts/{file}.md")).unwrap();
        let markdown = markdown.replace("\n>", " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let (mut words, mut unrun) = (String::new(), Vec::new());
        for part in markdown.split('[') {
            let Some((label, (link, rest))) =
                part.split_once("](").map(|(label, rest)| (label, rest.split_once(')').unwrap()))
            else {
                words += part;
                continue;
            };
            unrun.extend(link.starts_with("#domain=").then(|| (label.into(), link.into())));
            words.extend([label, rest]);
        }
        Self { words: words.replace('_', ""), unrun }
    }

    /// Ties the check that follows to the words that it checks.
    #[track_caller]
    pub fn says(&self, words: &str) {
        assert!(self.words.contains(words), "the lesson does not say “{words}”");
    }

    #[track_caller]
    pub fn link(&mut self, words: &str) -> Link {
        let (_, link) =
            self.unrun.remove(self.unrun.iter().position(|(label, _)| label.contains(words)).expect(words));
        let pairs = pairs(&link).unwrap().into_iter().filter(|(key, _)| key != "show").collect();
        Link::from_pairs(pairs, &mut Registry::default()).unwrap()
    }

    #[track_caller]
    pub fn run(&mut self, words: &str) -> Results {
        let (experiment, mut cache) = (self.link(words).experiment, DataCache::default());
        let mut focus = cache.start(experiment.job(0));
        let mut rows = focus.finish().unwrap().rows;
        rows.extend(
            (1..experiment.job_count())
                .flat_map(|job| cache.start(experiment.job(job)).finish().unwrap().rows),
        );
        Results { points: summarise(&rows), focus }
    }

    /// Fails if any experiment was not run.
    #[track_caller]
    pub fn finish(self) {
        assert_eq!(self.unrun, []);
    }
}

pub struct Results {
    points: Vec<Point>,
    /// The first job, which the page's panels show.
    pub focus: Trial,
}

impl Results {
    /// A curve is a learner's label, and then any swept value after a space. Without `steps`, at its end.
    #[track_caller]
    pub fn mean(&self, measure: Measure, curve: &str, steps: Option<usize>) -> f64 {
        let (learner, value) =
            curve.split_once(' ').map_or((curve, None), |(learner, value)| (learner, Some(value)));
        let mut own = self
            .points
            .iter()
            .filter(|point| point.learner == learner && point.sweep_value.as_deref() == value);
        own.rfind(|point| steps.is_none_or(|steps| steps == point.steps))
            .expect(curve)
            .mean(measure)
            .expect(curve)
    }

    pub fn error(&self, curve: &str) -> f64 {
        self.mean(Measure::OfflineMse, curve, None)
    }

    pub fn error_at(&self, curve: &str, steps: usize) -> f64 {
        self.mean(Measure::OfflineMse, curve, Some(steps))
    }

    pub fn panel(&self, id: &str) -> Panel {
        self.focus.snapshot().into_iter().find(|panel| panel.id == id).expect(id)
    }

    pub fn bars(&self, id: &str) -> Vec<Bar> {
        let Figure::Bars { bars, .. } = self.panel(id).figure else { panic!("{id} has no bars") };
        bars
    }

    pub fn agent(&self) -> Agent<'_> {
        let mut explorer = Explorer::new(&self.focus);
        explorer.follow(&self.focus);
        Agent { explorer, trial: &self.focus }
    }
}

/// The reader, acting in the world.
pub struct Agent<'results> {
    pub explorer: Explorer,
    trial: &'results Trial,
}

impl Agent<'_> {
    fn action(&self, phrase: &str) -> u16 {
        let actions = &self.trial.job().source().labels().actions;
        actions.iter().position(|symbol| symbol.phrase == phrase).expect(phrase) as u16
    }

    /// Gives the step in words.
    pub fn take(&mut self, action: &str) -> String {
        self.explorer.act(Some(self.action(action))).unwrap();
        self.explorer.state(0).unwrap().last_step.unwrap()
    }

    /// The learned and the true probability of an observation, if the action is taken.
    pub fn expects(&mut self, action: &str, observation: &str) -> [f64; 2] {
        let predictions = self.explorer.state(self.action(action)).unwrap().observations;
        let Prediction { learned, truth, .. } =
            predictions.iter().find(|one| one.words == observation).expect(observation);
        [learned, truth].map(|chance| chance.unwrap())
    }
}

/// The level of a chart's dotted line.
pub fn no_memory(domain: &str) -> f64 {
    let job = psr::analysis::memoryless(psr::Source::builtin(domain).unwrap(), None).unwrap();
    job.start().finish().unwrap().rows[0].offline_mse.unwrap()
}
