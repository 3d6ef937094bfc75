use crate::builder::DesignError;
use crate::external::{BadPrediction, Fault};
use psr_core::domain::{BUILTINS, RewardError};
use psr_core::learner::LearnError;
use psr_core::numeric::grouped;
use psr_core::settings::SettingError;
use psr_formats::link::LinkError;
use psr_formats::log::Question;
use psr_formats::{FileKind, FormatError, listed, quoted};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

/// The outcome of anything that this crate can refuse.
pub type Result<Value, Why = Error> = std::result::Result<Value, Why>;

/// When nothing can run, this many of the reasons are told.
const MAX_REASONS_TOLD: usize = 5;

/// Every rule under which something is refused. Its text is for the user: it names the cause, and what is allowed.
#[derive(Clone, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum Error {
    /// A setting's key or value.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// A link's text.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// A file's content.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// Rewards that cannot be observed.
    #[error(transparent)]
    Rewards(#[from] RewardError),
    /// A world that was painted or drawn.
    #[error(transparent)]
    Design(#[from] DesignError),

    #[error("Cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: Arc<io::Error> },
    #[error("Cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: Arc<io::Error> },
    #[error("In {}: {cause}", quoted(name))]
    InFile { name: String, cause: Box<Error> },
    #[error("{}", not_a_log(*.0))]
    NotALog(FileKind),
    #[error("This name belongs to a built-in domain.")]
    ReservedName,
    #[error("{} is the log itself, or another log, which would be replaced.", .0.display())]
    WouldReplaceLog(PathBuf),
    #[error(
        "The world {0} needs actions and observations with labels that differ. Its start, and its outcomes for each \
         action and state, must be probabilities that add up to 1, of states and observations that it lists."
    )]
    UnsoundWorld(String),

    #[error("There is no domain “{0}”. {advice}The built-in ones are: {names}.",
        advice = if .0.contains('.') { "Open the file of that name first. " } else { "" },
        names = BUILTINS.each_ref().map(|builtin| builtin.name).join(", "))]
    UnknownDomain(String),
    #[error("There is no learner “{name}”. The learners are: {}.", known.join(", "))]
    UnknownLearner { name: String, known: Vec<&'static str> },
    #[error("The learner “{label}” needs up to {limit} letters or digits after the ~, as in {name}~b.")]
    BadTag { label: String, name: &'static str, limit: usize },
    #[error(
        "A learner cannot be called “{0}”. It takes letters, digits, - and _, and neither plan nor file."
    )]
    BadLearnerName(&'static str),
    #[error("“{key}” is not a setting. The allowed ones are: domain, learner, sweep, {}, and LEARNER.KEY as in cg.window.", allowed.join(", "))]
    UnknownKey { key: String, allowed: Vec<&'static str> },
    #[error("“{key}” is not a setting. {cause}")]
    KeyOfNoLearner { key: String, cause: Box<Error> },
    #[error("{key} cannot be “{value}”. It takes one of: {}.", allowed.join(", "))]
    BadDisplayValue { key: String, value: String, allowed: Vec<&'static str> },
    #[error("states cannot be “{0}”. It takes a whole number from 1.")]
    BadStateCount(String),
    #[error("sweep cannot vary “{0}”. It takes a setting of a listed learner, or one such as steps or seed.")]
    CannotSweep(String),
    #[error("domain, learner and sweep make {} combinations, and the limit is {}.", grouped(*count), grouped(*limit))]
    TooManyCombinations { count: usize, limit: usize },
    #[error("This makes {} runs, and the page takes {}. Lower trials, or give the link to psr run.", grouped(*count), grouped(*limit))]
    TooManyJobsForPage { count: usize, limit: usize },
    #[error("No random seed could be drawn: {0}")]
    NoRandomSeed(getrandom::Error),

    #[error("{learner} cannot run on {domain}: {cause}")]
    CannotRun { learner: String, domain: String, cause: LearnError },
    #[error("{cause} Swept values left out: {}.", values.join(", "))]
    CannotRunAtValues { values: Vec<String>, cause: Box<Error> },
    #[error("{}", .0.iter().take(MAX_REASONS_TOLD).map(Error::to_string).collect::<Vec<_>>().join(" "))]
    NothingRuns(Vec<Error>),
    #[error("{learner} failed on {domain}: {cause}")]
    LearnerFailed { learner: String, domain: String, cause: LearnError },
    #[error("{learner} failed on {domain}. {fault}")]
    ProgramFailed { learner: String, domain: String, fault: Fault },
    #[error("The model of {0} stays in its own language, so it cannot be saved or planned in.")]
    ExternalModel(String),
    #[error("{key} is not a setting, since the code has no line such as “const {name} = 1;”.")]
    NoConstant { key: String, name: String },
    #[error("{key} cannot be “{value}”. It takes a number.")]
    BadConstant { key: String, value: String },
    #[error(
        "There are {} predictions, and the test run has {} steps. Each step needs one, the first 100 too, though those are not scored.",
        grouped(*found), grouped(*wanted)
    )]
    PredictionCount { found: usize, wanted: usize },
    #[error("The prediction for step {} {cause}", grouped(*step))]
    BadPrediction { step: usize, cause: BadPrediction },
    #[error("{cause} These columns were left out, since no observation has their label: {}.", listed(names))]
    UnusedColumns { cause: Box<Error>, names: Vec<String> },
    #[error("A fit takes one learner and no sweep. A run compares several.")]
    SeveralFits,
    #[error("{0} has no model yet.")]
    NoModelYet(String),

    #[error("The {role} {} is not one that the model knows: {}.", quoted(label), listed(known))]
    UnknownLabel { role: &'static str, label: String, known: Vec<String> },
    #[error("There is no step with action {action} and observation {observation} here.")]
    UnknownPair { action: u16, observation: u16 },
    #[error("The log's numbers were not binned as the model's were. Read it through the model.")]
    OtherBins,
    #[error("The table is too large for the page. {command} has no such limit.")]
    TooLargeForPage { command: &'static str },
    #[error("This model has no hidden states. Those of auto, stream and em have them.")]
    NoHiddenStates,
    #[error("This model has no state vector. A Markov model and a blend have none.")]
    NoStateVector,
    #[error("There is no state {number} to name. They are numbered from 1 to {count}.")]
    NoSuchState { number: usize, count: usize },
    #[error("The name of a state can have at most {0} letters.")]
    LongStateName(usize),
    #[error(
        "The log is too short to judge, so it has no states. An analysis needs at least {0} observations."
    )]
    TooShortToJudge(usize),
    #[error("A forecast goes from 1 to {} steps ahead.", grouped(*.0))]
    BadForecastLength(usize),
    #[error(
        "This model forecasts only 1 step ahead. A longer forecast needs a linear model, such as that of auto."
    )]
    NoLongForecast,
    #[error("The log has no such episode, or the model no such action.")]
    NoSuchForecast,
    #[error("{0} has no tables to write.")]
    NoTables(String),
    #[error("{0} is a log, which cannot be simulated.")]
    NotSimulated(String),
    #[error("Only a search that has begun can judge tests.")]
    NoSearch,
    #[error("A set holds up to {limit} tests, each numbered below {candidates}.")]
    BadTestSet { limit: usize, candidates: usize },

    #[error(
        "Cannot plan on {0}: a return is measured by acting, and a log cannot be acted in. A model of a log can still predict its rewards, if they are read as observed."
    )]
    PlanOnLog(String),
    #[error("Cannot plan on {domain}. {cause}")]
    CannotPlan { domain: String, cause: Box<Error> },
    #[error("The limit for planning is {} {things}, and this has {}.{advice}", grouped(*limit), grouped(*count))]
    TooLargeToPlan { things: &'static str, count: usize, limit: usize, advice: &'static str },
    #[error("The rewards of {domain} cannot be observed. {cause}")]
    CannotObserveRewards { domain: String, cause: RewardError },
    #[error("With rewards as part of the observation, {0}")]
    WithRewards(Box<Error>),
    #[error("Plans are made in linear and Markov models, and {0} gives another kind.")]
    PlanInCustomModel(String),
}

/// The message, since that is what `main` and `unwrap` then print.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

fn not_a_log(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Pomdp => "This is a .POMDP file, and a log is needed here. psr simulate makes one from it.",
        FileKind::Results => "This is a results table, which the page and psr summarise open.",
        _ => {
            "This is one object in JSON, such as a model. A log in JSON is a list, or has an object on each line."
        }
    }
}

/// An [`Error`] as plain data, for another language.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ErrorReport {
    /// The whole text.
    pub message: String,
    /// The key of the setting whose value was refused.
    pub key: Option<String>,
    /// The line of the file at fault, counted from 1.
    pub line: Option<usize>,
    /// What the user must say in order to have the file read as it is.
    pub questions: Vec<Question>,
}

impl Error {
    pub(crate) fn reading(path: &Path, cause: io::Error) -> Self {
        Self::Read { path: path.into(), cause: cause.into() }
    }

    /// The same error, for a reader who must be told which file it is in.
    pub fn in_file(self, name: &str) -> Self {
        Self::InFile { name: name.into(), cause: self.into() }
    }

    /// What is wrong with a file's content, if that is the cause.
    pub fn format_error(&self) -> Option<&FormatError> {
        match self {
            Self::Format(error) => Some(error),
            Self::InFile { cause, .. } => cause.format_error(),
            _ => None,
        }
    }

    /// What the user must say in order to have a log read as it is. Each answer is a part of a [`crate::Reading`].
    pub fn questions(&self) -> Vec<Question> {
        self.format_error().map(FormatError::questions).unwrap_or_default()
    }

    /// The key of the setting whose value was refused, if that is the cause.
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Setting(SettingError::NotAllowed { key, .. })
            | Self::BadDisplayValue { key, .. }
            | Self::BadConstant { key, .. } => Some(key),
            Self::Link(LinkError::BadList { key } | LinkError::RepeatedItem { key, .. }) => Some(key),
            Self::Link(LinkError::BadSweep(_)) | Self::CannotSweep(_) => Some("sweep"),
            _ => None,
        }
    }

    /// The error as plain data.
    pub fn report(&self) -> ErrorReport {
        let (message, key) = (self.to_string(), self.key().map(String::from));
        let line = match self {
            Self::ProgramFailed { fault, .. } => fault.line,
            Self::Design(why) => why.line(),
            _ => self.format_error().and_then(|why| why.line),
        };
        ErrorReport { message, key, line, questions: self.questions() }
    }
}
