//! Reads a lesson as a student would: its words, and the experiments that they link to.

use psr::analysis::{Point, summarise};
use psr::domain::Pair;
use psr::explore::{Explorer, Prediction};
use psr::formats::link::pairs;
use psr::learner::figure::{Bar, Figure};
use psr::planning::Planning;
use psr::{DataCache, Experiment, Link, Measure, Panel, Registry, Source, Trial};
use std::cell::RefCell;
use std::ops::Range;

const FOLDER: &str = "../../www/src/views/lessons";
const EXERCISE: &str = "> **Try it.**";
/// Besides digits. "Zero", "one" and "two" are left out, since they are seldom results.
const NUMBER_WORDS: [&str; 17] = [
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "hundred",
    "twice",
    "half",
    "third",
    "quarter",
    "fifth",
    "tenth",
    "fiftieth",
    "hundredth",
];

pub fn glossary() -> String {
    std::fs::read_to_string(format!("{FOLDER}/glossary.md")).unwrap()
}

/// Each lesson's name and Markdown, in the order of the course.
pub fn course() -> Vec<(String, String)> {
    let mut files: Vec<_> =
        std::fs::read_dir(format!("{FOLDER}/texts")).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let read = |path: &std::path::PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap().split_once('-').unwrap().1;
        (name.into(), std::fs::read_to_string(path).unwrap())
    };
    files.iter().map(read).collect()
}

/// A link's words, as a range of its passage, and where it leads.
pub struct Anchor {
    pub place: Range<usize>,
    pub target: String,
}

/// The words without markup or line breaks, and the links among them.
pub fn plain(markdown: &str) -> (String, Vec<Anchor>) {
    let lines = markdown.lines().map(|line| match line.split_once(". ") {
        Some((number, item)) if number.len() == 1 => item,
        _ => line.trim_start_matches('>'),
    });
    let joined = lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    let (mut words, mut anchors) = (String::new(), Vec::new());
    let bare = |text: &str| text.replace(['_', '*'], "");
    for part in joined.split('[') {
        let Some((label, after)) = part.split_once("](") else {
            words += &bare(part);
            continue;
        };
        let (target, rest) = after.split_once(')').unwrap();
        anchors.push(Anchor { place: words.len()..words.len() + bare(label).len(), target: target.into() });
        words += &bare(&[label, rest].concat());
    }
    (words, anchors)
}

/// Checks a lesson up to its exercise, with the seed that its links have.
pub fn text(name: &str, check: impl Fn(&Passage)) {
    let failures = Passage::new(name, 0, 1).checked_by(&check);
    assert!(failures.is_empty(), "{failures:#?}");
}

/// Checks an exercise and its answer, on as many seeds as `PSR_LESSON_SEEDS` says, or else on that of its links.
pub fn exercise(name: &str, check: impl Fn(&Passage)) {
    let seeds =
        std::env::var("PSR_LESSON_SEEDS").map_or(1, |count| count.parse().expect("a number of seeds"));
    let failures: Vec<_> =
        (1..=seeds.max(1)).flat_map(|seed| Passage::new(name, 1, seed).checked_by(&check)).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

/// A part of a lesson. Each of its experiments must be opened, and each of its numbers must be in a claim.
pub struct Passage {
    name: String,
    words: String,
    seed: u32,
    unopened: RefCell<Vec<Anchor>>,
    claimed: RefCell<Vec<Range<usize>>>,
    failures: RefCell<Vec<String>>,
}

impl Passage {
    fn new(name: &str, part: usize, seed: u32) -> Self {
        let (_, markdown) = course().into_iter().find(|(other, _)| other == name).expect(name);
        let (words, mut anchors) = plain(markdown.split(EXERCISE).nth(part).unwrap());
        anchors.retain(|anchor| anchor.target.starts_with("#domain="));
        Self {
            name: name.into(),
            words,
            seed,
            unopened: anchors.into(),
            claimed: RefCell::default(),
            failures: RefCell::default(),
        }
    }

    fn checked_by(self, check: &dyn Fn(&Self)) -> Vec<String> {
        check(&self);
        let mut failures = self.failures.take();
        failures
            .extend(self.unopened.take().iter().map(|anchor| format!("{} was not opened", anchor.target)));
        let (claimed, mut start) = (self.claimed.take(), 0);
        for word in self.words.split(' ') {
            let letters = word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase();
            let is_year = letters.len() == 4 && letters.starts_with("20") && word.ends_with(')');
            let digit = word.find(|letter: char| letter.is_ascii_digit()).filter(|_| !is_year);
            let number = digit.or(NUMBER_WORDS.contains(&letters.as_str()).then_some(1));
            if number.is_some_and(|offset| !claimed.iter().any(|range| range.contains(&(start + offset)))) {
                let context: String = self.words[start..].chars().take(40).collect();
                failures.push(format!("no claim holds the number at “{context}”"));
            }
            start += word.len() + 1;
        }
        failures.into_iter().map(|failure| format!("seed {}: {failure}", self.seed)).collect()
    }

    /// The passage says these words, and `holds` is whether they are true.
    pub fn claim(&self, words: &str, holds: bool) {
        let places: Vec<_> =
            self.words.match_indices(words).map(|(start, _)| start..start + words.len()).collect();
        let mut failures = self.failures.borrow_mut();
        failures.extend(places.is_empty().then(|| format!("the lesson does not say “{words}”")));
        failures.extend((!holds).then(|| format!("“{words}” is not true")));
        self.claimed.borrow_mut().extend(places);
    }

    /// For words about JavaScript, which runs only in the page. tests/browser/worked.spec.ts checks them.
    pub fn leave_to_browser(&self, words: &str) {
        self.claim(words, true);
        self.unopened.borrow_mut().retain(|anchor| !anchor.target.contains("learner=code"));
    }

    /// The experiment whose link has these words.
    #[track_caller]
    pub fn link(&self, words: &str) -> Link {
        let mut unopened = self.unopened.borrow_mut();
        let place = unopened.iter().position(|anchor| self.words[anchor.place.clone()].contains(words));
        let mut pairs = pairs(&unopened.remove(place.expect(words)).target).unwrap();
        pairs.retain(|(key, _)| key != "show");
        pairs.push(("seed".into(), self.seed.to_string()));
        Link::from_pairs(pairs, &mut Registry::default()).unwrap()
    }

    /// The lesson up to its exercise, with the same seed. An exercise may send the reader back to it.
    pub fn text_above(&self) -> Self {
        Self::new(&self.name, 0, self.seed)
    }

    /// The world of a figure that is worked out exactly.
    #[track_caller]
    pub fn world(&self, words: &str) -> Source {
        self.link(words).experiment.sources()[0].clone()
    }

    #[track_caller]
    pub fn run(&self, words: &str) -> Results {
        let (experiment, mut cache) = (self.link(words).experiment, DataCache::default());
        let mut focus = cache.start(experiment.job(0));
        let mut rows = focus.finish().unwrap().rows;
        rows.extend(
            (1..experiment.job_count())
                .flat_map(|job| cache.start(experiment.job(job)).finish().unwrap().rows),
        );
        Results { points: summarise(&rows), focus, experiment }
    }
}

/// Whether an experiment has all these settings, which are given as `key=value` with spaces between.
pub fn has(experiment: &Experiment, settings: &str) -> bool {
    crate::support::pairs(settings).iter().all(|pair| experiment.pairs().contains(pair))
}

pub fn is_near(value: f64, expected: f64, margin: f64) -> bool {
    (value - expected).abs() < margin
}

/// Whether each number rounds to the one that is printed with four places.
pub fn prints_as(values: &[f64], printed: &[f64]) -> bool {
    values.len() == printed.len()
        && values.iter().zip(printed).all(|(&value, &shown)| is_near(value, shown, 5.1e-5))
}

pub struct Results {
    points: Vec<Point>,
    /// The first job, which the page's panels show.
    pub focus: Trial,
    pub experiment: Experiment,
}

impl Results {
    pub fn has(&self, settings: &str) -> bool {
        has(&self.experiment, settings)
    }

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

    /// In Tiger: 1 for a growl on the left, and -1 for one on the right.
    pub fn listen(&mut self) -> i32 {
        if self.take("listen").ends_with("left") { 1 } else { -1 }
    }

    /// In Tiger: the learned and the true chance of a growl on the side of this sign.
    pub fn hears(&mut self, side: i32) -> [f64; 2] {
        self.expects("listen", if side > 0 { "hear it on the left" } else { "hear it on the right" })
    }

    /// In the Cheese Maze: goes to the top left corner, and then one step south.
    pub fn enter_corridor(&mut self) {
        while !["go north", "go west"].map(|action| self.take(action))[1].ends_with("west corner") {}
        self.take("go south");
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
    let job = psr::analysis::memoryless(Source::builtin(domain).unwrap(), None).unwrap();
    job.start().finish().unwrap().rows[0].offline_mse.unwrap()
}

/// Steps as the page words them, such as "listen, hear it on the left; listen, hear it on the right".
pub fn steps(world: &Source, words: &str) -> Vec<Pair> {
    let labels = world.labels();
    let step = |words| labels.alphabet().pairs().find(|&pair| labels.words(&[pair]) == words).expect(words);
    words.split("; ").map(step).collect()
}

/// The mean return of each of a link's two learners, and the planning of the first.
pub fn returns(link: &Link) -> ([f64; 2], Planning) {
    let [(first, planning), (second, _)] = [0, 1].map(|job| {
        let mut planning = Planning::new(&link.experiment.job(job), link.plan.unwrap()).unwrap();
        let last = std::iter::from_fn(|| planning.next_return().unwrap()).last().unwrap();
        (last.returned.mean, planning)
    });
    ([first, second], planning)
}

/// The different rewards that an action can bring, lowest first.
pub fn rewards(world: &Source, action: usize) -> Vec<f64> {
    let tables = world.tables().unwrap();
    let outcomes = (0..tables.state_count()).flat_map(|state| tables.outcomes(action, state));
    let mut rewards: Vec<f64> = outcomes.map(|outcome| outcome.reward).collect();
    rewards.sort_by(f64::total_cmp);
    rewards.dedup();
    rewards
}
