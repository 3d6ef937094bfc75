//! An experiment from a link and keywords, and the trials of its world.

use crate::columns::Table;
use crate::dataset::Dataset;
use crate::errors::{SettingError, keywords, raised};
use crate::learner::{self, Raised};
use crate::model::{Model, Noted};
use crate::run;
use crate::work::in_background;
use crate::world::World;
use numpy::PyReadonlyArray2;
use psr::external::{Graded, Grader};
use psr::formats::experiment_file::ExperimentFile;
use psr::formats::link::{self, FILE_PREFIX, Pairs};
use psr::formats::{log, predictions, results};
use psr::{FittedModel, Job, LearnerConfig, Link, Reading, Registry, Source};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use std::num::NonZero;
use std::path::PathBuf;

#[derive(FromPyObject)]
pub enum GivenSource<'py> {
    Model(Bound<'py, Model>),
    Log(Bound<'py, Dataset>),
}

/// All that the user has said.
struct Request {
    link: String,
    file: Option<PathBuf>,
    domains: Vec<String>,
    sources: Vec<Source>,
    settings: Pairs,
    reading: Reading,
    /// `None` if no learner is to run.
    learners: Option<Vec<LearnerConfig>>,
}

impl Request {
    /// The pairs of the link, and a registry with any files that it encloses.
    fn open_link(&self) -> psr::Result<(Pairs, Registry)> {
        let Some(path) = &self.file else { return Ok((link::pairs(&self.link)?, Registry::default())) };
        let file = ExperimentFile::read(&psr::read_text(path)?)?;
        Ok((link::pairs(&file.link)?, Registry::of_experiment_file(&file)?))
    }

    /// Adds the sources that were given, and the files that `domain` names.
    fn open_domains(&self, pairs: &mut Pairs, registry: &mut Registry) -> psr::Result<()> {
        self.sources.iter().for_each(|source| _ = registry.add_source(source.clone()));
        let reading = self.reading.clone().or(&Link::reading(pairs)?);
        let linked = link::last(pairs, "domain").map(|list| link::list("domain", list)).transpose()?;
        let given = self.domains.iter().map(String::as_str);
        let names = if self.domains.is_empty() { linked.unwrap_or_default() } else { given.collect() };
        for name in &names {
            let is_in_link = link::last(pairs, &format!("{FILE_PREFIX}{name}")).is_some();
            if !is_in_link && registry.source(&link::as_item(name)).is_err() && Source::names_a_file(name) {
                registry.add_source(Source::read(name, &reading)?);
            }
        }
        let items: Vec<String> = names.into_iter().map(link::as_item).collect();
        pairs.extend((!items.is_empty()).then(|| ("domain".into(), items.join(","))));
        Ok(())
    }

    /// The user's own learners join those that are listed.
    fn add_learners(&self, pairs: &mut Pairs, registry: &mut Registry) -> psr::Result<()> {
        let Some(own) = &self.learners else {
            pairs.retain(|(key, _)| key != "sweep");
            // It accepts every domain.
            pairs.push(("learner".into(), "markov".into()));
            return Ok(());
        };
        let listed = link::last(pairs, "learner").map(|list| link::list("learner", list)).transpose()?;
        let mut labels = listed.unwrap_or_default();
        for learner in own {
            registry.add_config(learner.clone());
            labels.extend((!labels.contains(&learner.name())).then_some(learner.name()));
        }
        pairs.extend((!labels.is_empty()).then(|| ("learner".into(), labels.join(","))));
        Ok(())
    }

    fn link(self) -> psr::Result<Noted<Link>> {
        let (mut pairs, mut registry) = self.open_link()?;
        pairs.extend(self.settings.clone());
        self.open_domains(&mut pairs, &mut registry)?;
        self.add_learners(&mut pairs, &mut registry)?;
        let link = Link::from_pairs(pairs, &mut registry)?;
        let experiment = &link.experiment;
        let mut notes = Job::idle_settings(&self.settings, experiment.first_jobs());
        for data in experiment.sources().iter().filter_map(Source::dataset) {
            notes.extend(data.notes().iter().map(|note| format!("{}: {note}", data.name())));
        }
        notes.extend(experiment.left_out().iter().map(|why| format!("{why} The table leaves it out.")));
        Ok((link, notes))
    }
}

#[pyclass(frozen, module = "psr_playground._native")]
pub struct Experiment {
    link: Link,
    notes: Vec<String>,
    has_learners: bool,
    raised: Raised,
}

impl Experiment {
    fn only_world(&self) -> PyResult<&Source> {
        match self.link.experiment.sources() {
            [world] => Ok(world),
            _ => Err(SettingError::new_err(("This takes one world at a time.", "domain"))),
        }
    }

    fn with_grader<Value: Send + 'static>(
        &self,
        py: Python,
        trial: u32,
        work: impl FnOnce(&Grader) -> psr::Result<Value> + Send + 'static,
    ) -> PyResult<Value> {
        let grader = self.link.experiment.grader(self.only_world()?, trial).map_err(raised)?;
        in_background(py, move || work(&grader))
    }
}

fn as_table(graded: Graded) -> Noted<Table> {
    (Table(results::columns(&[graded.row])), graded.notes)
}

#[pymethods]
impl Experiment {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are the fields of a request")]
    fn new(
        py: Python,
        link: String,
        file: Option<PathBuf>,
        domains: Vec<String>,
        sources: Vec<(String, GivenSource)>,
        settings: Pairs,
        reading: &str,
        learners: Option<Vec<(String, Py<PyAny>)>>,
    ) -> PyResult<Self> {
        let source = |(name, given): (String, GivenSource)| match given {
            GivenSource::Model(model) => FittedModel::clone(&model.get().0).into_world(&link::as_item(&name)),
            GivenSource::Log(data) => data.get().0.clone().named(&name).into(),
        };
        let is_taken = |name: &&String| Registry::default().learner(name).is_ok();
        if let Some(name) = learners.iter().flatten().map(|(name, _)| name).find(is_taken) {
            return Err(SettingError::new_err((
                format!("“{name}” is a built-in learner. Give yours another name."),
                "learners",
            )));
        }
        let (raised, has_learners) = (Raised::default(), learners.is_some());
        let config = |(name, class)| learner::config(name, class, &raised);
        let request = Request {
            link,
            file,
            domains,
            sources: sources.into_iter().map(source).collect(),
            settings,
            reading: keywords(reading)?,
            learners: learners.map(|learners| learners.into_iter().map(config).collect()),
        };
        let has_choices = request.reading != Reading::default();
        let (link, notes) = in_background(py, move || request.link())?;
        if has_choices && link.experiment.sources().iter().all(|source| source.dataset().is_none()) {
            return Err(SettingError::new_err(
                "The keywords for reading a log do not apply to a world. To observe its rewards, give rewards=\"observed\".",
            ));
        }
        Ok(Self { link, notes, has_learners, raised })
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// Without the learners that the page cannot run. With none left, the page takes its own.
    fn link(&self) -> PyResult<String> {
        let learners = self.link.experiment.learners().iter();
        let (kept, dropped): (Vec<_>, Vec<_>) =
            learners.partition(|learner| self.has_learners && !learner.is_external());
        let labels: Vec<&str> = kept.iter().map(|learner| learner.label()).collect();
        let is_dropped = |label: &str| dropped.iter().any(|learner| learner.label() == label);
        let pairs = link::pairs(&self.link.text()).map_err(|why| raised(why.into()))?;
        Ok(link::write(pairs.into_iter().filter_map(|(key, value)| match key.split_once('.') {
            Some((label, _)) if is_dropped(label) => None,
            None if key == "v" => None,
            None if key == "learner" => (!labels.is_empty()).then(|| (key, labels.join(","))),
            _ => Some((key, value)),
        })))
    }

    /// The rows that were finished, their notes, and the first refusal.
    fn run(
        &self,
        py: Python,
        workers: Option<NonZero<usize>>,
        progress: Option<Bound<PyAny>>,
    ) -> PyResult<(Table, Vec<String>, Option<Py<PyBaseException>>)> {
        let outcome = run::run(py, &self.link.experiment, workers, progress.as_ref(), &self.raised)?;
        let refusal = outcome.refusal.map(|refusal| raised(refusal).into_value(py));
        Ok((Table(results::columns(&outcome.rows)), outcome.notes, refusal))
    }

    fn steps(&self, py: Python, trial: u32, test: bool) -> PyResult<Table> {
        self.with_grader(py, trial, move |grader| {
            let labels = grader.source().labels();
            Ok(Table(if test {
                log::simulated_columns(labels, grader.test_steps().iter().copied())
            } else {
                log::simulated_columns(labels, grader.training_steps())
            }))
        })
    }

    fn grade(
        &self,
        py: Python,
        trial: u32,
        name: String,
        labels: Option<Vec<String>>,
        predictions: PyReadonlyArray2<f64>,
    ) -> PyResult<Noted<Table>> {
        let rows: Vec<Vec<f64>> = predictions.as_array().rows().into_iter().map(|row| row.to_vec()).collect();
        let grade = move |grader: &Grader| match labels {
            None => grader.grade(&name, rows),
            Some(labels) => {
                let observations = &grader.source().labels().observations;
                grader.grade_table(&name, predictions::by_label(&labels, &rows, observations)?)
            }
        };
        self.with_grader(py, trial, grade).map(as_table)
    }

    fn grade_file(&self, py: Python, trial: u32, name: String, path: PathBuf) -> PyResult<Noted<Table>> {
        self.with_grader(py, trial, move |grader| grader.grade_csv(&name, &psr::read_text(path)?))
            .map(as_table)
    }

    fn world(&self) -> PyResult<World> {
        World::of(self.only_world()?)
    }
}
