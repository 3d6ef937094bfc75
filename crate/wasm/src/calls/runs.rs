//! Links, runs, files and the analysis of a log.

use crate::Outcome;
use crate::analysis::AnalysisState;
use crate::engine::{Work, not_running};
use crate::files::{Content, Readable};
use psr::analysis::{self, Contest, Point, Remark, Spread};
use psr::catalogue::DomainFacts;
use psr::domain::Tables;
use psr::explore::{
    self, Answer, LocatedStates, Question, TestCandidates, TestSetScore, VisitedStates, WalkState,
};
use psr::external::{Code, Graded};
use psr::figures::{Drawing, FigureOptions};
use psr::findings::{Findings, Simulation};
use psr::formats::experiment_file::{EnclosedFile, ExperimentFile};
use psr::formats::{link, predictions, results};
use psr::learner::Progress;
use psr::learner::figure::Figure;
use psr::picture::HeldOutPart;
use psr::planning::{MeasuredReturn, PlannedStep, Planning, ReferenceReturns};
use psr::score::OfflineError;
use psr::study::{self, Ranking, Study, StudySize};
use psr::{
    Dataset, Fit, FittedModel, Link, Measure, Outline, Overview, Reading, Report, Row, SampleLog, Source,
    within_page_limit,
};
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlanningReport {
    measured: Option<MeasuredReturn>,
    finished: bool,
    discount: f64,
    horizon: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LogScore {
    bits: f64,
    notes: Vec<String>,
    /// That of `psr score`.
    table: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ScoredLog {
    overview: Overview,
    /// There is none while the overview has an error.
    score: Option<LogScore>,
}

/// What can be saved from an analysis.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum AnalysisFile {
    Report,
    Model,
    States,
    Simulated,
}

fn states_table(model: &FittedModel, data: &Dataset) -> Outcome<Content> {
    Content::new(model.replay(data)?.states_csv(false, |pieces| within_page_limit(pieces, "psr states"))??)
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or(Duration::MAX)
}

calls! {
    engine;

    readLink(text: String) -> Outline { engine.link(&text)?.outline()? }
    /// What a link says of how its logs are read.
    linkReading(text: String) -> Reading { Link::reading(&link::pairs(&text)?)? }
    heldOutPart(link: String, job: usize) -> Option<HeldOutPart> { HeldOutPart::of(&engine.link(&link)?.experiment.job(job)) }
    /// The form in which text travels inside a link.
    pack(text: Content) -> String { link::pack(&text.text()?) }
    unpack(packed: String) -> String { link::unpack(&packed)? }
    /// The same for the source of a learner, unless it is too long.
    packCode(source: String) -> String { Code::pack(&source)? }
    /// The constants of a learner's source that a sweep can vary.
    codeConstants(packed: String) -> Vec<(String, String)> { Code::constants(&link::unpack(&packed)?) }

    domainFacts(name: String, rewards_observed: bool) -> DomainFacts { (&engine.source(&name, rewards_observed)?).into() }
    /// This can take long on a large domain, so nothing should wait for it.
    dimension(name: String, rewards_observed: bool) -> Option<usize> {
        engine.source(&name, rewards_observed)?.tables().and_then(Tables::quick_dimension)
    }
    stateGraph(name: String) -> Option<Figure> { engine.registry.source(&name)?.domain().and_then(explore::state_graph) }
    domainText(name: String) -> String { engine.registry.source(&name)?.to_pomdp()? }
    sampleFile(name: String) -> Option<(String, Reading)> { SampleLog::named(&name).map(SampleLog::file) }

    summarise(rows: Vec<Row>) -> Vec<Point> { analysis::summarise(&rows) }
    summariseTable(file: Content) -> Vec<Point> { analysis::summarise(&results::read(&file.text()?)?) }
    resultsCsv(link: String, rows: Vec<Row>) -> String {
        let mut rows = rows;
        engine.link(&link)?.experiment.sort(&mut rows);
        results::write(&rows)
    }
    /// This needs each world's dimension, so it can take long.
    plateaus(link: String, points: Vec<Point>) -> Vec<Remark> { analysis::plateaus(&engine.link(&link)?.experiment, &points) }
    winners(link: String, rows: Vec<Row>, measure: Measure) -> Vec<Contest> {
        analysis::winners(&engine.link(&link)?.experiment, &rows, measure)
    }
    /// The spread of the trials' mean returns.
    spread(trials: Vec<Spread>) -> Option<Spread> { Spread::across(&trials) }
    /// To be run one after another.
    studyOutlines(study: Study, size: StudySize) -> Vec<Outline> {
        study.experiments(size)?.into_iter().map(|one| Link::from(one).outline()).collect::<psr::Result<_>>()?
    }
    /// What puts a link's own learners on the leaderboard, if it has any.
    leaderboardEntry(link: String) -> Option<String> {
        study::leaderboard_entry(&engine.link(&link)?.experiment)?.map(|entry| entry.link())
    }
    ranking(size: StudySize, points: Vec<Point>) -> Ranking { Ranking::new(size, &points) }

    /// Frees the worker of its trial, plan or fit.
    endWork() -> () { engine.work = Work::None }
    startTrial(link: String, job: usize) -> () {
        let job = engine.next_job(&link, job)?;
        engine.start(job)
    }
    /// The trial of the model without memory.
    startBaseline(domain: String, rewards_observed: bool, episode_length: Option<usize>) -> () {
        let job = analysis::memoryless(engine.source(&domain, rewards_observed)?, episode_length)?;
        engine.start(job)
    }
    /// Works on the trial or the fit.
    advance(milliseconds: f64) -> Report {
        if let Work::Fit(fit) = &mut engine.work {
            fit.advance(duration(milliseconds))?
        } else {
            engine.trial()?.advance(duration(milliseconds))?;
            engine.trial()?.report()
        }
    }
    /// Advances by so many rows, simulations or iterations.
    step(count: u32) -> Report {
        let trial = engine.trial()?;
        (0..count).try_for_each(|_| trial.step())?;
        trial.report()
    }
    /// The errors of the model as it stands between checkpoints, if there is one yet.
    interimError() -> Option<OfflineError> {
        let trial = engine.trial()?;
        trial.model().map(|model| trial.score(&model))
    }
    snapshot() -> Vec<psr::Panel> { engine.trial()?.snapshot() }
    visitedStates() -> Option<VisitedStates> { VisitedStates::new(engine.trial()?) }
    askTrial(question: Question) -> Answer { question.ask_trial(engine.trial()?)? }
    testCandidates(samples: usize) -> Option<TestCandidates> { engine.trial()?.test_candidates(samples) }
    scoreTests(tests: Vec<usize>) -> TestSetScore { engine.trial()?.score_tests(&tests)? }
    locatedStates() -> Option<LocatedStates> { LocatedStates::new(engine.trial()?) }
    /// The trial's model as it stands.
    modelFile() -> Content { Content::new([engine.trial()?.fitted_model()?.to_json()?])? }
    /// Takes up the trial's latest model, and gives predictions for the action `about`.
    followModel(about: u16) -> WalkState {
        let (explorer, trial) = engine.explorer()?;
        explorer.follow(trial);
        explorer.state(about)?
    }
    /// Takes the action, or a random one.
    walk(action: Option<u16>, about: u16) -> WalkState {
        let (explorer, _) = engine.explorer()?;
        explorer.act(action)?;
        explorer.state(about)?
    }

    /// The table of `psr simulate`, with `--test` or without.
    trialSteps(link: String, world: String, trial: u32, test: bool) -> Content {
        let grader = engine.grader(&link, &world, trial)?;
        let steps: &mut dyn Iterator<Item = String> = if test { &mut grader.test_csv() } else { &mut grader.training_csv() };
        Content::new(within_page_limit(steps, "psr simulate")?)?
    }
    /// Whether a file is headed by the observations of a link's world.
    holdsPredictions(link: String, world: String, file: Content) -> bool {
        predictions::is_table(&file.text()?, &engine.grader(&link, &world, 1)?.source().labels().observations)
    }
    grade(link: String, world: String, trial: u32, learner: String, file: Content) -> Graded {
        engine.grader(&link, &world, trial)?.grade_csv(&learner, &file.text()?)?
    }

    startPlanning(link: String, job: usize) -> () {
        engine.work = Work::None;
        let Link { experiment, plan, .. } = engine.link(&link)?;
        engine.work = Work::Planning(Planning::new(&experiment.job(job), plan.unwrap_or_default())?.into())
    }
    /// Works until the next return has been measured.
    advancePlanning() -> PlanningReport {
        let planning = engine.planning()?;
        let (measured, finished) = (planning.next_return()?, planning.is_finished());
        PlanningReport { measured, finished, discount: planning.discount(), horizon: planning.horizon() }
    }
    referenceReturns() -> ReferenceReturns { engine.planning()?.references()? }
    /// Lets the latest planned agent take a step.
    actOnPlan() -> Option<PlannedStep> { engine.planning()?.act() }

    /// Learns again the model that a job had after so many steps.
    startCheckpointFit(link: String, job: usize, steps: usize) -> () {
        engine.work = Work::Fit(Fit::of_checkpoint(engine.next_job(&link, job)?, steps).into())
    }
    /// Fits a job's learner to every step of its log.
    startWholeLogFit(link: String, job: usize) -> () {
        engine.work = Work::Fit(Fit::of_whole_log(&engine.next_job(&link, job)?)?.into())
    }
    /// Gives the fitted model's file.
    finishFit() -> Content {
        let Work::Fit(fit) = std::mem::take(&mut engine.work) else { return Err(not_running("fit")) };
        Content::new([fit.finish()?.to_json()?])?
    }

    overview(file: Readable) -> Overview {
        file.text().map_or_else(Overview::undecoded, |text| Overview::new(&file.name, &text, &file.reading))
    }
    fileText(file: Readable) -> String { file.text()? }
    /// The table of `psr inspect --tidy`.
    tidyLog(file: Readable) -> Content { Content::new(Dataset::parse(&file.name, &file.text()?, &file.reading)?.tidy_csv())? }
    /// What a link calls a file.
    domainName(file_name: String) -> String { link::as_item(&file_name) }
    /// The file is read when an experiment first names it. `packed` is its form in a link, if it is small.
    addFile(file: Readable, packed: Option<String>) -> () {
        engine.registry.add_source_lazily(&file.name.clone(), move |name| {
            let source = file.text().and_then(|text| Source::parse(name, &text, &file.reading));
            Ok(source.map_err(|why| why.in_file(name))?.carried_as(packed.as_deref()))
        })
    }
    removeFile(name: String) -> () { engine.registry.remove_source(&name) }
    readExperiment(file: Content) -> ExperimentFile { ExperimentFile::read(&file.text()?)? }
    writeExperiment(link: String, files: Vec<Readable>) -> Content {
        let enclose = |file: Readable| file.text().map(|text| EnclosedFile { name: file.name, reading: file.reading, text });
        Content::new([ExperimentFile { link, files: files.into_iter().map(enclose).collect::<psr::Result<_>>()? }.write()])?
    }

    /// `key` stays the same for as long as the model's file does.
    askSaved(key: String, model: Content, question: Question) -> Answer {
        question.ask_model(engine.saved_model(key, &model)?.model())?
    }
    score(key: String, model: Content, log: Readable) -> ScoredLog {
        let model = engine.saved_model(key, &model)?;
        let (overview, data) = match log.text_for(model) {
            Ok(text) => Overview::for_model(model, &text, &log.reading),
            Err(why) => (Overview::undecoded(why), None),
        };
        let replay = data.as_ref().map(|data| model.replay(data)).transpose()?;
        let score = replay.map(|replay| {
            let score = replay.score();
            LogScore { bits: score.bits_per_step, table: replay.score_csv(&score), notes: replay.notes().into_iter().chain(score.note).collect() }
        });
        ScoredLog { overview, score }
    }
    /// The table of `psr predict`.
    predict(key: String, model: Content, log: Readable) -> Content {
        let model = engine.saved_model(key, &model)?;
        let data = model.parse_log(&log.text_for(model)?, &log.reading)?;
        Content::new(within_page_limit(&mut model.replay(&data)?.predictions_csv(), "psr predict")?)?
    }
    /// The table of `psr states`.
    decode(key: String, model: Content, log: Readable) -> Content {
        let model = engine.saved_model(key, &model)?;
        states_table(model, &model.parse_log(&log.text_for(model)?, &log.reading)?)?
    }

    analysisTasks(link: String) -> usize { engine.new_analysis(&link)?.task_count() }
    startTask(link: String, task: usize) -> () {
        engine.work = Work::None;
        engine.work = Work::Task(engine.new_analysis(&link)?.start(task)?.into())
    }
    /// Gives the share that is done, or nothing once it has finished.
    advanceTask(milliseconds: f64) -> Option<f64> {
        let Work::Task(task) = &mut engine.work else { return Err(not_running("task")) };
        if let Progress::Working(share) = task.advance(duration(milliseconds)) { Some(share) } else { None }
    }
    finishTask() -> Content {
        let Work::Task(task) = std::mem::take(&mut engine.work) else { return Err(not_running("task")) };
        Content::new([task.finish()?.to_text()])?
    }
    findings(state: AnalysisState) -> Findings { engine.analysis(state)?.findings() }
    figure(state: AnalysisState, options: FigureOptions) -> Option<Drawing> { engine.analysis(state)?.figure(&options) }
    stepWords(state: AnalysisState, place: usize) -> String { engine.analysis(state)?.step_words(place)? }
    episodeNames(state: AnalysisState) -> Vec<String> { engine.analysis(state)?.data().episode_names().into() }
    simulation(state: AnalysisState) -> Simulation { engine.analysis(state)?.simulation()? }
    analysisFile(state: AnalysisState, file: AnalysisFile) -> Content {
        let analysis = engine.analysis(state)?;
        match file {
            AnalysisFile::Report => Content::new([analysis.report(analysis.data().name())?])?,
            AnalysisFile::Model => Content::new([analysis.model()?.to_json()?])?,
            AnalysisFile::States => states_table(analysis.model()?, analysis.data())?,
            AnalysisFile::Simulated => Content::new(within_page_limit(&mut analysis.simulated_csv()?, "psr simulate")?)?,
        }
    }
    analysisCommand(state: AnalysisState) -> String {
        let analysis = engine.analysis(state)?;
        analysis.command(analysis.data().name())
    }
}
