// Generated from crate/wasm by `npm run generate`. Do not edit.

export interface Calls {
  readLink(text: string): Outline;
  /** What a link says of how its logs are read. */
  linkReading(text: string): Reading;
  heldOutPart(link: string, job: number): HeldOutPart | null;
  /** The form in which text travels inside a link. */
  pack(text: Content): string;
  unpack(packed: string): string;
  /** The same for the source of a learner, unless it is too long. */
  packCode(source: string): string;
  /** The constants of a learner's source that a sweep can vary. */
  codeConstants(packed: string): Array<[string, string]>;
  domainFacts(name: string, rewards_observed: boolean): DomainFacts;
  /** This can take long on a large domain, so nothing should wait for it. */
  dimension(name: string, rewards_observed: boolean): number | null;
  stateGraph(name: string): Figure | null;
  domainText(name: string): string;
  sampleFile(name: string): [string, Reading] | null;
  summarise(rows: Array<Row>): Array<Point>;
  summariseTable(file: Content): Array<Point>;
  resultsCsv(link: string, rows: Array<Row>): string;
  /** This needs each world's dimension, so it can take long. */
  plateaus(link: string, points: Array<Point>): Array<Remark>;
  winners(link: string, rows: Array<Row>, measure: Measure): Array<Contest>;
  /** The spread of the trials' mean returns. */
  spread(trials: Array<Spread>): Spread | null;
  /** To be run one after another. */
  studyOutlines(study: Study, size: StudySize): Array<Outline>;
  /** What puts a link's own learners on the leaderboard, if it has any. */
  leaderboardEntry(link: string): string | null;
  ranking(size: StudySize, points: Array<Point>): Ranking;
  /** Frees the worker of its trial, plan or fit. */
  endWork(): null;
  startTrial(link: string, job: number): null;
  /** The trial of the model without memory. */
  startBaseline(domain: string, rewards_observed: boolean, episode_length: number | null): null;
  /** Works on the trial or the fit. */
  advance(milliseconds: number): Report;
  /** Advances by so many rows, simulations or iterations. */
  step(count: number): Report;
  /** The errors of the model as it stands between checkpoints, if there is one yet. */
  interimError(): OfflineError | null;
  snapshot(): Array<Panel>;
  visitedStates(): VisitedStates | null;
  askTrial(question: Question): Answer;
  testCandidates(samples: number): TestCandidates | null;
  scoreTests(tests: Array<number>): TestSetScore;
  locatedStates(): LocatedStates | null;
  /** The trial's model as it stands. */
  modelFile(): Content;
  /** Takes up the trial's latest model, and gives predictions for the action `about`. */
  followModel(about: number): WalkState;
  /** Takes the action, or a random one. */
  walk(action: number | null, about: number): WalkState;
  /** The table of `psr simulate`, with `--test` or without. */
  trialSteps(link: string, world: string, trial: number, test: boolean): Content;
  /** Whether a file is headed by the observations of a link's world. */
  holdsPredictions(link: string, world: string, file: Content): boolean;
  grade(link: string, world: string, trial: number, learner: string, file: Content): Graded;
  startPlanning(link: string, job: number): null;
  /** Works until the next return has been measured. */
  advancePlanning(): PlanningReport;
  referenceReturns(): ReferenceReturns;
  /** Lets the latest planned agent take a step. */
  actOnPlan(): PlannedStep | null;
  /** Learns again the model that a job had after so many steps. */
  startCheckpointFit(link: string, job: number, steps: number): null;
  /** Fits a job's learner to every step of its log. */
  startWholeLogFit(link: string, job: number): null;
  /** Gives the fitted model's file. */
  finishFit(): Content;
  overview(file: Readable): Overview;
  fileText(file: Readable): string;
  /** The table of `psr inspect --tidy`. */
  tidyLog(file: Readable): Content;
  /** What a link calls a file. */
  domainName(file_name: string): string;
  /** The file is read when an experiment first names it. `packed` is its form in a link, if it is small. */
  addFile(file: Readable, packed: string | null): null;
  removeFile(name: string): null;
  readExperiment(file: Content): ExperimentFile;
  writeExperiment(link: string, files: Array<Readable>): Content;
  /** `key` stays the same for as long as the model's file does. */
  askSaved(key: string, model: Content, question: Question): Answer;
  score(key: string, model: Content, log: Readable): ScoredLog;
  /** The table of `psr predict`. */
  predict(key: string, model: Content, log: Readable): Content;
  /** The table of `psr states`. */
  decode(key: string, model: Content, log: Readable): Content;
  analysisTasks(link: string): number;
  startTask(link: string, task: number): null;
  /** Gives the share that is done, or nothing once it has finished. */
  advanceTask(milliseconds: number): number | null;
  finishTask(): Content;
  findings(state: AnalysisState): Findings;
  figure(state: AnalysisState, options: FigureOptions): Drawing | null;
  stepWords(state: AnalysisState, place: number): string;
  episodeNames(state: AnalysisState): Array<string>;
  simulation(state: AnalysisState): Simulation;
  analysisFile(state: AnalysisState, file: AnalysisFile): Content;
  analysisCommand(state: AnalysisState): string;
  buildWorld(design: Design): BuiltWorld;
  /** A blank design, or that of a built-in maze. */
  startingWorld(name: string): BuiltWorld | null;
  /** The design in a world that a link carries, if it has one. */
  unpackWorld(packed: string): BuiltWorld | null;
  /** The same for a world of the user's, by its name. */
  builtWorld(name: string): BuiltWorld | null;
  /** This can take long on a large maze, so nothing should wait for it. */
  designFacts(design: Design): DesignFacts;
  /** The text of its `.POMDP` file. */
  designFile(design: Design): string;
  /** Gives nothing if the latest checkpoint is still that of `known_steps`. An error says why there is no diagnosis. */
  diagnose(known_steps: number | null): Diagnosis | null;
  claims(): Array<Claim>;
  readAssignment(title: string, markdown: string): Assignment;
  /** The lesson as students get it, with its answers sealed or removed. */
  handOut(markdown: string): string;
  /** For each question's source and its `StudentAnswer` as JSON, whether anything was given. */
  areAnswered(pairs: Array<[string, string]>): Array<boolean>;
  /** `answer` is a `StudentAnswer` as JSON. A large world can take long. */
  markAnswer(source: string, answer: string, by_teacher: boolean): AnswerMark;
  markRun(source: string, rows: Array<Row>, failure: string | null): AnswerMark;
  /** The student's file, from a `Submission` as JSON. */
  writeSubmission(submission: string): string;
  isSubmission(name: string, opening: Content): boolean;
  /** The `sheet` of its reading names a file in a zip archive. */
  readSubmission(file: Readable): ReadSubmission;
  /** There are none unless it is a zip archive of several files. */
  filesInArchive(file: Content): Array<string>;
  classTable(title: string, markdown: string, entries: Array<ClassEntry>): ClassTable;
  /** A world's belief and predictive state after a history, with the working of the last step. */
  workedStates(world: string, history: Array<Pair>): WorkedStates;
  /** A corner of a world's prediction matrix, as the picked columns explain it. */
  smallMatrix(world: string, picked: Array<number>): SmallMatrix;
}

/**
 * What can be saved from an analysis.
 */
export type AnalysisFile = "report" | "model" | "states" | "simulated";

/**
 * An analysis as far as it has got, and what the user has chosen of it.
 */
export type AnalysisState = { 
/**
 * It stays the same for as long as the log and the seed do.
 */
key: string, link: string, 
/**
 * By task.
 */
results: Array<Content | null>, states: number | null, 
/**
 * The names of the states, for each model's fingerprint.
 */
names: Array<[string, Array<string>]>, };

/**
 * The probability that a test succeeds, under the model and in truth.
 */
export type Answer = { 
/**
 * Under the model.
 */
learned: number | null, 
/**
 * With the history beginning at the start of a run.
 */
fromStart: number | null, 
/**
 * With the history beginning at a random moment of a run, which is all that a model of one unbroken
 * stream can assume. There is none for a run in episodes.
 */
midRun: number | null, 
/**
 * The world cannot produce the history.
 */
impossible: boolean, };

/**
 * What a question asks for. It holds no answer.
 */
export type AnswerForm = { "kind": "number", 
/**
 * How near it must be, as the author wrote it.
 */
within: string | null, } | { "kind": "choice", 
/**
 * In Markdown. An answer names options by their words, so their order may change.
 */
options: Array<string>, 
/**
 * Whether more than one may be chosen.
 */
several: boolean, } | { "kind": "text", 
/**
 * What the teacher looks for. A students' copy does not have it.
 */
guide: string | null, } | { "kind": "world", 
/**
 * What it must meet, in words.
 */
conditions: Array<string>, } | { "kind": "learner", 
/**
 * Which score, and on what.
 */
task: LearnerTask, };

/**
 * The outcome of marking an answer.
 */
export type AnswerMark = { 
/**
 * In a word.
 */
status: MarkStatus, 
/**
 * There are none while it is open.
 */
points: number | null, 
/**
 * Why, where that is not plain.
 */
note: string | null, 
/**
 * The author's explanation, in Markdown, once the answer is right.
 */
explanation: string | null, 
/**
 * For each condition on a world: what the world has, and whether that meets it.
 */
conditions: Array<[number, boolean]>, 
/**
 * Of a learner.
 */
score: number | null, 
/**
 * A learner is open until this has been run, and its rows given to [`HomeworkQuestion::mark_run`].
 */
run: LearnerRun | null, };

/**
 * A lesson with questions.
 */
export type Assignment = { 
/**
 * What students' files call it: the lesson's title, unless a question gives `assignment`.
 */
name: string, 
/**
 * The Markdown, in which each question's block holds only its number.
 */
text: string, 
/**
 * Those that are well written.
 */
questions: Array<HomeworkQuestion>, 
/**
 * One for each of the others.
 */
mistakes: Array<QuestionMistake>, 
/**
 * Of all the questions together.
 */
points: number, };

/**
 * One bar of a bar chart.
 */
export type Bar = { 
/**
 * What it stands for.
 */
label: string, 
/**
 * Its length.
 */
value: number, 
/**
 * Chosen or kept.
 */
marked: boolean, };

/**
 * Bayes' rule for one hidden state.
 */
export type BayesRow = { 
/**
 * Its probability before the step.
 */
before: number, 
/**
 * Its probability after the action, whatever is observed.
 */
moved: number, 
/**
 * The probability of the observation, if the action led to this state.
 */
likelihood: number, 
/**
 * `moved` times `likelihood`.
 */
product: number, };

/**
 * A game of PocMan. A cell is `17 * row + column`.
 */
export type Board = { layout: Array<string>, pocman: number, ghosts: [number, number, number, number], power: number, food: Array<number>, };

/**
 * A design, with all that is needed to draw it.
 */
export type BuiltWorld = { 
/**
 * As it was made.
 */
design: Design, 
/**
 * The form in which it travels inside a link.
 */
packed: string, 
/**
 * Where each hidden state is. A state that cannot be reached is not among them.
 */
spots: Array<StateSpot>, 
/**
 * The label of each action.
 */
actions: Array<string>, 
/**
 * The label of each observation.
 */
observations: Array<string>, 
/**
 * For each observation, a letter for each side, clockwise: 1 for a wall, 0 for none, and ? if it does not say.
 */
walls: Array<string>, 
/**
 * The probability of each arrow of a graph.
 */
arrowChances: Array<number>, 
/**
 * What its maker may not have meant.
 */
notes: Array<string>, 
/**
 * For an editor.
 */
limits: DesignLimits, };

/**
 * The models with a memory. That without one is fitted beside the first.
 */
export type Candidate = "last_steps" | "hidden_states" | "recurrent" | "far_steps";

/**
 * What to do with labels that differ only in letter case, or look alike in some other way.
 */
export type Case = "merge" | "keep";

/**
 * Every built-in thing.
 */
export type Catalogue = { 
/**
 * The product's.
 */
version: string, 
/**
 * The worlds.
 */
domains: Array<DomainText>, 
/**
 * The built-in logs.
 */
sampleLogs: [SampleLog, SampleLog], 
/**
 * The most letters in the name of a state.
 */
longestStateName: number, 
/**
 * The least and the most pixels of a figure's side.
 */
figureSides: [number, number], 
/**
 * A state comes back in a refit if it correlates at least so much with its match.
 */
leastRecovery: number, 
/**
 * With fewer trials, a lead is not tested against chance.
 */
leastTrials: number, 
/**
 * The longest text that a link can carry.
 */
maxLinkedBytes: number, 
/**
 * The learners, in the order in which they are offered.
 */
learners: Array<LearnerText>, 
/**
 * The learner of a fit or a plan, unless another is chosen.
 */
defaultLearner: string, 
/**
 * The settings that all learners share.
 */
runSettings: Array<Control>, 
/**
 * The `plan.` settings.
 */
planSettings: Array<Control>, 
/**
 * The settings of a link that leaves them out.
 */
defaults: Array<[string, string]>, 
/**
 * What the page opens with.
 */
first: Outline, 
/**
 * In the order of the columns.
 */
measures: Array<MeasureText>, 
/**
 * What a chart can show. The first is the usual one.
 */
quantities: Array<Quantity>, 
/**
 * What can be rerun.
 */
studies: Array<StudyText>, 
/**
 * Table 1 of the 2005 paper.
 */
published: Array<Published>, };

/**
 * One statement of a paper.
 */
export type Claim = { 
/**
 * The value of `claim` in a link.
 */
name: string, 
/**
 * The table or figure that it belongs to.
 */
study: Study, 
/**
 * What the paper says.
 */
says: string, 
/**
 * Whether it holds.
 */
verdict: ClaimVerdict, 
/**
 * What to see in the experiment.
 */
finding: string, 
/**
 * The experiment, with the measure to draw.
 */
link: string, 
/**
 * What removes the failure, where we know of something.
 */
repair: Repair | null, 
/**
 * The page of the manual that gives the full measurements, and the section there.
 */
manual: [string, string], };

/**
 * What we find, as we read the paper.
 */
export type ClaimVerdict = "holds" | "in-part" | "fails" | "open";

/**
 * One student's points for one question.
 */
export type ClassCell = { 
/**
 * There are none while the answer waits to be marked.
 */
points: number | null, 
/**
 * Why the points that the teacher typed do not count.
 */
problem: string | null, };

/**
 * What is known so far of one file that was handed in.
 */
export type ClassEntry = { 
/**
 * The file's name.
 */
file: string, 
/**
 * Why it could not be read. The other fields are then empty.
 */
problem: string | null, 
/**
 * The student's.
 */
name: string, 
/**
 * The assignment that it answers.
 */
assignment: string, 
/**
 * When it says that it was saved.
 */
saved: string, 
/**
 * The id and the fingerprint of each answer.
 */
answers: Array<[string, string]>, 
/**
 * For each of the assignment's questions, what marking gave, unless the answer is open.
 */
earned: Array<number | null>, 
/**
 * For each question, the points that the teacher typed, if any. They take the place of those earned.
 */
given: Array<string>, };

/**
 * One file's row.
 */
export type ClassRow = { 
/**
 * One for each question, or none if the file is not marked.
 */
cells: Array<ClassCell>, 
/**
 * Of the cells that have points. There is none if the file is not marked.
 */
total: number | null, 
/**
 * How many answers wait to be marked.
 */
open: number, 
/**
 * Why the file is not marked, or what the teacher should know of it.
 */
note: string, };

/**
 * The marks of a class.
 */
export type ClassTable = { 
/**
 * In the order of the entries.
 */
rows: Array<ClassRow>, 
/**
 * The same for a spreadsheet, in which no text runs as a formula.
 */
csv: string, };

/**
 * What the jobs of one curve have in common.
 */
export type Combination = { 
/**
 * The name of the world or log.
 */
domain: string, 
/**
 * The learner's label.
 */
learner: string, 
/**
 * The swept value, if the sweep touches this learner.
 */
sweep_value: string | null, 
/**
 * How many steps are learned from in the end.
 */
steps: number, 
/**
 * Whether the world's observations tell its rewards too. A results table does not say.
 */
rewards_observed?: boolean, };

/**
 * The answer to a question.
 */
export type Conclusion = "yes" | "no" | "unsure";

/**
 * A `Blob`, which crosses without being copied.
 */
export type Content = Blob;

/**
 * The facts of a world, a log or a model.
 */
export type Contents = { "kind": "pomdp", labels: Labels, states: number, 
/**
 * Its design, as a link carries that, if it comes from the builder.
 */
packedDesign: string | null, 
/**
 * Why the design in its comments was dropped.
 */
note: string | null, } | { "kind": "log", labels: Labels, steps: number, 
/**
 * The most that any seed leaves to train on.
 */
trainingSteps: number, episodes: number, notes: Array<string>, picture: LogPicture, } | { "kind": "model", labels: Labels, trainingSteps: number, dimension: number | null, coreTests: Array<string>, 
/**
 * Empty if it has no hidden states.
 */
states: Array<StateCard>, settings: Array<[string, string]>, schema: Schema, };

/**
 * The learners that were scored on the same data.
 */
export type Contest = { 
/**
 * The one with the lowest mean after its last step.
 */
winner: Combination, 
/**
 * The others, best first. There is at least one.
 */
rivals: Array<Rival>, 
/**
 * How many trials they have all finished. No other trial is used.
 */
trials: number, 
/**
 * What those trials can show.
 */
evidence: Evidence, 
/**
 * The value of a swept setting of the run, which they all share.
 */
sharedValue: string | null, };

/**
 * A setting, with its default.
 */
export type Control = { 
/**
 * As a link spells it.
 */
default: string, 
/**
 * Completes the words "It takes".
 */
allowed: string, 
/**
 * What links and flags call it.
 */
key: string, 
/**
 * What its control is called.
 */
name: string, 
/**
 * The paper's symbol for it, or nothing.
 */
symbol: string, 
/**
 * What it does, in a sentence or two.
 */
help: string, 
/**
 * What it takes.
 */
kind: SettingKind, 
/**
 * Whether it is rarely changed.
 */
advanced: boolean, };

/**
 * A test whose prediction is part of the state.
 */
export type CoreTest = { 
/**
 * Such as "listen, hear left".
 */
words: string, 
/**
 * When it was chosen, for a learner that chooses as the steps come in.
 */
step: number | null, };

/**
 * How to read a date such as 03/04/05.
 */
export type DateOrder = "day-first" | "month-first" | "year-first";

/**
 * A world as it was made.
 */
export type Design = { "maze": MazeDesign } | { "graph": GraphDesign };

/**
 * A move that an action can make.
 */
export type DesignArrow = { 
/**
 * The index of a state.
 */
from: number, 
/**
 * The index of an action.
 */
action: number, 
/**
 * The index of a state.
 */
to: number, 
/**
 * In per cent.
 */
chance: number, 
/**
 * What it pays.
 */
reward: number, };

/**
 * What follows from a design's true model.
 */
export type DesignFacts = { 
/**
 * With the rewards hidden.
 */
dimension: number, 
/**
 * With the rewards observed, unless they never vary or have too many values.
 */
dimensionWithRewards: number | null, 
/**
 * Whether the steps before the last one help to predict the next observation.
 */
needsMemory: boolean, 
/**
 * The same when each observation also tells the reward.
 */
needsMemoryWithRewards: boolean, 
/**
 * Both in a few words.
 */
verdict: string, 
/**
 * Why.
 */
reason: string, };

/**
 * The most that a design may have of each thing.
 */
export type DesignLimits = { 
/**
 * Rows of a maze, and columns.
 */
side: number, 
/**
 * Goals that a cue chooses between.
 */
cuedGoals: number, 
/**
 * Slip and sensor noise, in per cent.
 */
percent: number, 
/**
 * The size of a reward.
 */
reward: number, 
/**
 * Hidden states of a maze.
 */
hiddenStates: number, 
/**
 * Probabilities above 0 in the tables.
 */
outcomes: number, 
/**
 * States of a graph.
 */
states: number, 
/**
 * Actions of a graph.
 */
actions: number, 
/**
 * Letters in a name.
 */
letters: number, };

/**
 * A state of a graph.
 */
export type DesignState = { 
/**
 * No other state has it.
 */
name: string, 
/**
 * The name of the observation, which other states may share.
 */
shows: string, 
/**
 * From the left, in per cent of the picture.
 */
x: number, 
/**
 * From the top.
 */
y: number, 
/**
 * A run begins in one of the starts, or in any state if there is none.
 */
isStart: boolean, };

/**
 * What is wrong with the model of a trial's latest checkpoint.
 */
export type Diagnosis = { 
/**
 * How many steps the model learned from.
 */
steps: number, 
/**
 * Its `offline_mse`.
 */
error: number, 
/**
 * The error of the best predictions from the action alone, on the same test run.
 */
noMemory: number, 
/**
 * The two parts of `error`.
 */
split: ErrorSplit, 
/**
 * The worst first. No two are alike.
 */
mistakes: Array<Mistake>, };

/**
 * What there is to know of a world or a log, at once.
 */
export type DomainFacts = { 
/**
 * Its actions and observations.
 */
labels: Labels, 
/**
 * False for a log.
 */
simulated: boolean, 
/**
 * The names of its hidden states, if it has tables.
 */
states: Array<string> | null, 
/**
 * Of its rewards.
 */
discount: number | null, };

/**
 * A built-in world, in words.
 */
export type DomainText = { 
/**
 * What links call it.
 */
name: string, 
/**
 * What charts call it.
 */
title: string, 
/**
 * A sentence or two.
 */
about: string, 
/**
 * Who first described it.
 */
source: string, 
/**
 * Whether its true predictions are known exactly, and not just estimated.
 */
exact: boolean, };

/**
 * A figure, with the size and the labels that it got.
 */
export type Drawing = { 
/**
 * Its labels are text, which a drawing program can edit.
 */
svg: string, 
/**
 * In pixels.
 */
width: number, 
/**
 * In pixels.
 */
height: number, 
/**
 * What it shows, in a few words.
 */
title: string, 
/**
 * Of the horizontal axis. `None` if it has no such axis.
 */
xLabel: string | null, 
/**
 * The same for the vertical one.
 */
yLabel: string | null, 
/**
 * The pixels at which the horizontal axis begins and ends.
 */
xRange: [number, number], 
/**
 * Its numbers, rounded, under a header. Only a figure on paper has them: any other shows them on hover.
 */
table: Array<Array<string>>, 
/**
 * The same, unrounded.
 */
csv: string, };

/**
 * One transition of a graph.
 */
export type Edge = { 
/**
 * The node that it leaves.
 */
from: number, 
/**
 * The node that it enters.
 */
to: number, 
/**
 * What causes it.
 */
label: string, 
/**
 * Its chance from the node that it leaves.
 */
probability: number, };

/**
 * What an empty line means in a table of one column.
 */
export type EmptyLines = "ignore" | "missing" | "end";

/**
 * A world or a log inside an experiment file.
 */
export type EnclosedFile = { 
/**
 * What the link's `domain` calls it.
 */
name: string, 
/**
 * How to read it, if it is a log.
 */
reading: Reading, 
/**
 * Its content.
 */
text: string, };

/**
 * An [`Error`] as plain data, for another language.
 */
export type ErrorReport = { 
/**
 * The whole text.
 */
message: string, 
/**
 * The key of the setting whose value was refused.
 */
key: string | null, 
/**
 * The line of the file at fault, counted from 1.
 */
line: number | null, 
/**
 * What the user must say in order to have the file read as it is.
 */
questions: Array<LogQuestion>, };

/**
 * An error in two parts, which add up to it.
 */
export type ErrorSplit = { 
/**
 * What the state cannot express.
 */
state: number, 
/**
 * What the weights get wrong.
 */
weights: number, 
/**
 * What to call those two, for this kind of state.
 */
names: [string, string], 
/**
 * Which of them is larger, and what would help.
 */
verdict: string, 
/**
 * How they were measured.
 */
method: string, };

/**
 * Whether the trials can tell a lead from chance.
 */
export type Evidence = "enough" | "fewTrials" | "sameLog";

/**
 * The start of an episode, in words.
 */
export type Excerpt = { 
/**
 * What the file calls the episode.
 */
name: string, 
/**
 * How many steps the whole episode has.
 */
length: number, 
/**
 * Its first steps.
 */
steps: Array<ExcerptStep>, };

/**
 * One step of an [`Excerpt`].
 */
export type ExcerptStep = { 
/**
 * `None` if the log has no actions.
 */
action: string | null, 
/**
 * `None` if it is missing.
 */
observation: string | null, 
/**
 * The observation's group.
 */
group: number, };

/**
 * An experiment, with all that is needed to run it elsewhere.
 */
export type ExperimentFile = { 
/**
 * The experiment.
 */
link: string, 
/**
 * The files that the link names.
 */
files: Array<EnclosedFile>, };

/**
 * Something to draw.
 */
export type Figure = { "kind": "heatMap", 
/**
 * Their labels.
 */
rows: Array<string>, 
/**
 * Their labels.
 */
columns: Array<string>, 
/**
 * Row-major.
 */
values: Array<number>, 
/**
 * The columns to highlight.
 */
markedColumns: Array<number>, } | { "kind": "bars", 
/**
 * The label of the value axis.
 */
axis: string, 
/**
 * Whether that axis is logarithmic.
 */
log: boolean, 
/**
 * In the order in which they are drawn.
 */
bars: Array<Bar>, 
/**
 * Where to draw a line across the bars.
 */
threshold: number | null, } | { "kind": "plot", 
/**
 * Its label.
 */
xAxis: string, 
/**
 * Its label.
 */
yAxis: string, 
/**
 * Whether the points stand alone.
 */
scatter: boolean, 
/**
 * All on the same axes.
 */
series: Array<Series>, } | { "kind": "stages", 
/**
 * A label for each probability.
 */
columns: Array<string>, 
/**
 * In the order in which they run.
 */
stages: Array<Stage>, } | { "kind": "tree", 
/**
 * The root is first.
 */
nodes: Array<TreeNode>, 
/**
 * Those of the latest simulation.
 */
phases: Array<Phase>, } | { "kind": "graph", 
/**
 * Edges name them by their places here.
 */
nodes: Array<GraphNode>, 
/**
 * There may be several between two nodes.
 */
edges: Array<Edge>, };

/**
 * What a figure shows.
 */
export type FigureKind = "models" | "reach" | "sizes" | "graph" | "timeline" | "episodes" | "course" | "subjects" | "forecast";

/**
 * Which figure to draw, and how. Whatever is `None` takes the figure's own default.
 */
export type FigureOptions = { 
/**
 * What it shows.
 */
kind: FigureKind, 
/**
 * In pixels. Each side is kept within [`FigureOptions::SIDES`].
 */
width: number, 
/**
 * In pixels.
 */
height?: number, 
/**
 * An empty one takes no room.
 */
title?: string, 
/**
 * Of the horizontal axis.
 */
xLabel?: string, 
/**
 * Of the vertical axis.
 */
yLabel?: string, 
/**
 * Dark on white. Otherwise text takes the colour of the page around it.
 */
onPaper: boolean, 
/**
 * For the timeline: its first step in the whole log, counted from 0, and the step after its last.
 */
steps?: [number, number], 
/**
 * For the timeline: steps to draw a box round, counted alike.
 */
marked?: [number, number], 
/**
 * For the forecast: the place of its episode.
 */
episode?: number, 
/**
 * For the forecast: the place of the action that is taken.
 */
action?: number, };

/**
 * What a file is taken for.
 */
export type FileKind = "pomdp" | "log" | "model" | "experiment" | "results";

/**
 * All that is known so far. `psr analyse` prints it.
 */
export type Findings = { 
/**
 * How many the log has.
 */
steps: number, 
/**
 * The same.
 */
episodes: number, 
/**
 * Their labels.
 */
actions: Array<string>, 
/**
 * There are none until a model is [shown](Analysis::show).
 */
states: StateFindings | null, 
/**
 * What was run, with a paragraph on each line.
 */
methods: string, 
/**
 * Does the past help at all?
 */
past_helps: Conclusion | null, 
/**
 * Does order matter, or would shuffling within each episode do as well?
 */
order_matters: Conclusion | null, 
/**
 * Is there more than the last few steps hold?
 */
beyond_last_k: Conclusion | null, 
/**
 * Says so if the log is too short to judge, or to settle every question.
 */
note: string | null, 
/**
 * The same three, each with its effect.
 */
questions: Array<QuestionAnswer>, 
/**
 * Those that have been scored on every fold.
 */
models: Array<ModelLoss>, 
/**
 * How many held-out steps they were scored on.
 */
scored_steps: number, 
/**
 * How far back the model of the last steps chose to look.
 */
last_k: number | null, 
/**
 * The gain of the hidden states, as a share of the recurrent network's. It can be above 1.
 */
captured_share: number | null, 
/**
 * The shortest window that keeps 95% of the gain, if one of up to 256 steps does.
 */
reach_steps: number | null, 
/**
 * Each window, with the share that it keeps.
 */
reach: Array<[number, number]>, 
/**
 * The last two, in sentences.
 */
remarks: Array<string>, };

/**
 * A remark on a learner.
 */
export type Footnote = { 
/**
 * What marks the learner.
 */
sign: string, 
/**
 * A sentence.
 */
text: string, };

/**
 * The score of some predictions.
 */
export type Graded = { 
/**
 * A row of the results table.
 */
row: Row, 
/**
 * Sentences that explain an odd result.
 */
notes: Array<string>, };

/**
 * A world of named states.
 */
export type GraphDesign = { 
/**
 * Their names, which are also their phrases.
 */
actions: Array<string>, 
/**
 * The hidden states.
 */
states: Array<DesignState>, 
/**
 * Where the arrows of an action from a state add up to less than 100%, the agent otherwise stays. Where they
 * add up to more, each has its share.
 */
arrows: Array<DesignArrow>, 
/**
 * The chance of seeing one of the other observations, in per cent.
 */
noise: number, };

/**
 * One node of a graph.
 */
export type GraphNode = { 
/**
 * What it stands for.
 */
label: string, 
/**
 * Its share of the whole, from 0 to 1.
 */
weight: number, };

/**
 * What is in an [`ObservationGroup`].
 */
export type GroupKind = "single" | "other" | "missing";

/**
 * The part of its log that a job is scored on.
 */
export type HeldOutPart = { 
/**
 * How many steps are left to train on.
 */
trainingSteps: number, 
/**
 * Which steps are held out, in sentences.
 */
words: string, 
/**
 * For each strip of the log's picture, whether all of its episode is held out.
 */
strips: Array<boolean>, };

/**
 * A question that is well written.
 */
export type HomeworkQuestion = { 
/**
 * Ties answers to it, wherever it moves in the lesson.
 */
id: string, 
/**
 * Its place among the lesson's questions, from 1.
 */
number: number, 
/**
 * In Markdown.
 */
ask: string, 
/**
 * In Markdown.
 */
hint: string | null, 
/**
 * What a right answer earns.
 */
points: number, 
/**
 * What it asks for.
 */
form: AnswerForm, 
/**
 * Whether the page tells a student if an answer is right.
 */
isChecked: boolean, 
/**
 * The lines of its block, from which [`HomeworkQuestion::read`] makes it again.
 */
source: string, 
/**
 * Changes when its block does.
 */
fingerprint: string, };

/**
 * In bits per step, with its 99% interval.
 */
export type Interval = { 
/**
 * The mean.
 */
bits: number, 
/**
 * The lower end.
 */
low: number, 
/**
 * The upper end.
 */
high: number, };

/**
 * The names of a world's actions and observations.
 */
export type Labels = { 
/**
 * In the order of their indices.
 */
actions: Array<Symbol>, 
/**
 * In the order of their indices.
 */
observations: Array<Symbol>, };

/**
 * A step, as the world took it.
 */
export type LastStep = { 
/**
 * Its index.
 */
action: number, 
/**
 * Its index.
 */
observation: number, 
/**
 * What it paid.
 */
reward: number, };

/**
 * How the steps lie in a file.
 */
export type Layout = "long" | "wide" | "lines";

/**
 * Where a learner comes from.
 */
export type LearnerGroup = "papers" | "ours" | "baselines" | "yours";

/**
 * What must be run in order to mark a learner.
 */
export type LearnerRun = { 
/**
 * The question's experiment with the student's learner. It has one job for each trial.
 */
link: string, 
/**
 * A trial that takes longer is stopped.
 */
seconds: number, };

/**
 * What a learner must do.
 */
export type LearnerTask = { 
/**
 * A link with the data's settings, and no learner.
 */
experiment: string, 
/**
 * The name of its world or log.
 */
domain: string, 
/**
 * How many steps are learned from. There is no number if that is all of a log's.
 */
steps: number | null, 
/**
 * The score is the mean over so many trials.
 */
trials: number, 
/**
 * The names of the learners that may be used.
 */
learners: Array<string>, 
/**
 * What the score measures.
 */
measure: Measure, 
/**
 * The highest score that earns the points.
 */
atMost: number, 
/**
 * The code that the student begins with.
 */
starter: string | null, };

/**
 * A learner, in words.
 */
export type LearnerText = { 
/**
 * What links call it.
 */
name: string, 
/**
 * What charts call it.
 */
title: string, 
/**
 * A sentence or two, with the paper.
 */
about: string, 
/**
 * Where it comes from.
 */
group: LearnerGroup, 
/**
 * Of its paper, for the two that the project reproduces.
 */
year: number | null, 
/**
 * Whether the page offers it first.
 */
featured: boolean, 
/**
 * Whether it learns as the steps come in.
 */
online: boolean, 
/**
 * Its own settings.
 */
settings: Array<Control>, };

/**
 * A model's hidden states, or their groups if they are many, on the true states of its world.
 *
 * Rule: decode a walk that the learner never saw, and average the probabilities over the steps in each true state.
 */
export type LocatedStates = { 
/**
 * How many hidden states the model has.
 */
count: number, 
/**
 * One for each of them, or for each group.
 */
colours: Array<string>, 
/**
 * For each true state, the share of each learned one there. `None` if the walk never came there.
 */
shares: Array<Array<number> | null>, };

/**
 * One way to settle a question.
 */
export type LogAnswer = { 
/**
 * What it means, in a few words.
 */
label: string, 
/**
 * The choices to put in place of those made so far.
 */
reading: Reading, };

/**
 * The observations of a log, episode by episode and over time.
 */
export type LogPicture = { 
/**
 * The commonest observations in the log's order, and then any others and any that are missing.
 */
groups: Array<ObservationGroup>, 
/**
 * Episodes at even intervals through the log.
 */
strips: Array<Strip>, 
/**
 * How many steps of a strip go in one row.
 */
stepsInRow: number, 
/**
 * Equal ranges of the steps of an episode, from the first step to the last of the longest.
 */
periods: Array<Period>, 
/**
 * The first episodes.
 */
excerpts: Array<Excerpt>, };

/**
 * Something that only the file's owner knows.
 */
export type LogQuestion = { 
/**
 * What it is about.
 */
topic: Topic, 
/**
 * What was found, and the question.
 */
text: string, 
/**
 * The likely answers, the likeliest first.
 */
answers: Array<LogAnswer>, };

export type LogScore = { bits: number, notes: Array<string>, 
/**
 * That of `psr score`.
 */
table: string, };

/**
 * What became of an answer.
 */
export type MarkStatus = "blank" | "right" | "wrong" | "open";

/**
 * A test's predictions, and the weighted sum of the picked columns that comes closest to them.
 */
export type MatrixColumn = { 
/**
 * What is asked.
 */
test: Array<Pair>, 
/**
 * One for each row.
 */
predictions: Array<number>, 
/**
 * One for each picked column, by least squares.
 */
weights: Array<number>, 
/**
 * The weighted sum in each row.
 */
sums: Array<number>, 
/**
 * The largest distance between a prediction and its sum.
 */
gap: number, 
/**
 * Whether the sums are the predictions.
 */
explained: boolean, };

/**
 * What is painted on a cell.
 */
export type MazeCell = "wall" | "floor" | "start" | "goal" | "trap" | "cue" | "bonus";

/**
 * A world on a grid.
 */
export type MazeDesign = { 
/**
 * From north to south, each from west to east.
 */
rows: Array<Array<MazeCell>>, 
/**
 * Its actions.
 */
moves: MazeMoves, 
/**
 * The sides on which the agent senses walls, clockwise from north, or from ahead if it turns.
 */
sensors: [boolean, boolean, boolean, boolean], 
/**
 * It senses which cell it is in, and no walls.
 */
sensesPlace: boolean, 
/**
 * The chance that a move goes wrong, in per cent.
 */
slip: number, 
/**
 * The chance that a sensor or a cue is wrong, in per cent.
 */
noise: number, 
/**
 * What it pays.
 */
rewards: MazeRewards, };

/**
 * The actions of a maze.
 */
export type MazeMoves = "compass" | "one-way" | "turning";

/**
 * What a step pays.
 */
export type MazeRewards = { 
/**
 * On reaching a goal that pays.
 */
goal: number, 
/**
 * On reaching a trap, or a goal that the cue did not show.
 */
trap: number, 
/**
 * On reaching a bonus.
 */
bonus: number, 
/**
 * On any other step.
 */
step: number, };

/**
 * A column of the results table that holds a measurement.
 */
export type Measure = "dimension" | "online_mse" | "offline_mse" | "abs_1" | "abs_4" | "online_bits" | "bits" | "core_correct" | "last_core_step" | "learn_seconds";

/**
 * A measure, in words.
 */
export type MeasureText = { 
/**
 * Its column.
 */
measure: Measure, 
/**
 * What charts call it.
 */
name: string, 
/**
 * A sentence or two.
 */
help: string, 
/**
 * The measure of the model without memory that it can be set beside.
 */
baseline: Measure | null, };

/**
 * A measured return. `trials` in its spread counts episodes.
 */
export type MeasuredReturn = { 
/**
 * The steps that the model learned from.
 */
steps: number, 
/**
 * What the plan earned.
 */
returned: Spread, };

/**
 * A history after which the model's prediction is far from the truth.
 */
export type Mistake = { 
/**
 * Its place among [`Trial::test_steps`](crate::Trial::test_steps): that of the step which is predicted.
 */
place: number, 
/**
 * The steps that decide the true prediction, in words.
 */
history: string, 
/**
 * The action that comes next, and the observation whose probability is furthest from the truth.
 */
prediction: Prediction, 
/**
 * The steps that lead to it, and last the mistake itself.
 */
moments: Array<ReplayMoment>, };

/**
 * One model's held-out loss.
 */
export type ModelLoss = { 
/**
 * `None` for the one without memory.
 */
model: Candidate | null, 
/**
 * What a table calls it.
 */
title: string, 
/**
 * Per step.
 */
bits: number, 
/**
 * On the one without memory.
 */
gain: Interval | null, };

/**
 * A way out of a state.
 */
export type Move = { 
/**
 * The place of the card that it leads to.
 */
to: number, 
/**
 * Of the times that the state ends.
 */
share: number, };

/**
 * The observations that share a colour.
 */
export type ObservationGroup = { 
/**
 * Whether it is one observation.
 */
kind: GroupKind, 
/**
 * That observation's label, or else what the group is called.
 */
label: string, 
/**
 * Its share of all steps.
 */
share: number, };

/**
 * A frozen model's errors on a test run. Only `bits` can be had without a truth.
 */
export type OfflineError = { 
/**
 * The squared gap to the truth, averaged over observations and steps (McCracken and Bowling 2005, section 4).
 */
mse: number | null, 
/**
 * The absolute gap on the observation that occurred (Liu et al. 2016, eq. 8).
 */
abs_1: number | null, 
/**
 * The same for the observation four steps on, with the three between summed out.
 */
abs_4: number | null, 
/**
 * The log loss per step.
 */
bits: number | null, };

/**
 * An observation of a [`PredictionRow`].
 */
export type Outcome = { 
/**
 * Its label.
 */
observation: string, 
/**
 * Its probability.
 */
chance: number, 
/**
 * As in the log's picture.
 */
colour: string, };

/**
 * A link that will run, as plain data. Job `i` is combination `i % n` in trial `1 + i / n`, of `n` combinations.
 */
export type Outline = { 
/**
 * From the `#` on, with every setting spelled out and any random seed drawn.
 */
link: string, 
/**
 * The same, without the keys that only change how the page looks.
 */
experimentLink: string, 
/**
 * See [`Link::is_analysis`].
 */
isAnalysis: boolean, 
/**
 * Every setting that affects a result.
 */
settings: Array<[string, string]>, 
/**
 * The other keys.
 */
display: Array<[string, string]>, 
/**
 * The names of its worlds and logs.
 */
domains: Array<string>, 
/**
 * The labels of its learners.
 */
learners: Array<string>, 
/**
 * What it varies.
 */
sweep: Sweep | null, 
/**
 * How many times each combination runs.
 */
trials: number, 
/**
 * In the order of the results table.
 */
combinations: Array<Combination>, 
/**
 * Why each learner that cannot run on a world has no combination there.
 */
leftOut: Array<string>, 
/**
 * What to look at, if this is the experiment that the page opens with.
 */
introduction: string | null, };

/**
 * What a file holds, in brief.
 */
export type Overview = { 
/**
 * What it is taken for.
 */
kind: FileKind, 
/**
 * Why it cannot be read as that.
 */
error: ErrorReport | null, 
/**
 * Whether it is a log that was not read, and that other choices may read.
 */
isMendable: boolean, 
/**
 * Its length, once unpacked.
 */
textBytes: number, 
/**
 * Its first lines.
 */
opening: string, 
/**
 * The top of a table.
 */
preview: Preview | null, 
/**
 * What was read. There is none for a file that was refused, an experiment file or a results table.
 */
contents: Contents | null, };

/**
 * An action and the observation that followed it, as indices.
 */
export type Pair = { 
/**
 * An index into [`Labels::actions`].
 */
action: number, 
/**
 * An index into [`Labels::observations`], or in a log [`Pair::MISSING`].
 */
observation: number, };

/**
 * A figure of a learner's insides, with its text.
 */
export type Panel = { 
/**
 * What links and lessons call it. It stays the same when the title changes.
 */
id: string, 
/**
 * Its heading.
 */
title: string, 
/**
 * What to look for, in a sentence or two.
 */
caption: string, 
/**
 * In a bar chart, the label of the axis along which the bars stand.
 */
items?: string, 
/**
 * What to draw.
 */
figure: Figure, };

/**
 * A range of the steps of every episode.
 */
export type Period = { 
/**
 * Counted from 1.
 */
first: number, 
/**
 * It is included.
 */
last: number, 
/**
 * Each group's share of the steps in it.
 */
shares: Array<number>, };

/**
 * One phase of the latest simulation in a search tree.
 */
export type Phase = { 
/**
 * Its heading.
 */
name: string, 
/**
 * What happened, in words.
 */
explanation: string, 
/**
 * The nodes that it touched.
 */
nodes: Array<number>, 
/**
 * The tests that it chose outside the tree.
 */
tests: Array<string>, };

/**
 * The planned agent just after a step.
 */
export type PlannedStep = { 
/**
 * The world as it really is.
 */
scene: Scene, 
/**
 * Empty if the plan earned clearly less than its model promised, since no policy may earn such values.
 */
actionValues: Array<number>, 
/**
 * What it will do next.
 */
nextAction: number, };

export type PlanningReport = { measured: MeasuredReturn | null, finished: boolean, discount: number, horizon: number, };

/**
 * The rows that differ only in their trial.
 */
export type Point = { 
/**
 * The name of the world or log.
 */
domain: string, 
/**
 * The learner's label.
 */
learner: string, 
/**
 * The swept value, if the sweep touches this learner.
 */
sweep_value: string | null, 
/**
 * How many steps were learned from.
 */
steps: number, 
/**
 * The measures that apply.
 */
measures: { [key in Measure]?: Spread }, };

/**
 * What the model and the truth say about one event. Either may be missing.
 */
export type Prediction = { 
/**
 * The event.
 */
words: string, 
/**
 * Its probability under the model.
 */
learned: number | null, 
/**
 * Its true probability.
 */
truth: number | null, };

/**
 * The chances of a step's observations.
 */
export type PredictionRow = { 
/**
 * Such as `tone “high”`. `None` where there is only one.
 */
action: string | null, 
/**
 * The likeliest observations, in the log's order.
 */
outcomes: Array<Outcome>, 
/**
 * Both in words, the likeliest first.
 */
words: string, };

/**
 * The top of a table, for choosing its columns.
 */
export type Preview = { 
/**
 * The first 200 columns.
 */
columns: Array<PreviewColumn>, 
/**
 * The first rows, with long cells cut short.
 */
rows: Array<Array<string>>, 
/**
 * Whether the columns have names, and not numbers.
 */
hasHeader: boolean, 
/**
 * Whether it has rows and columns at all, and is not some other text.
 */
isRegular: boolean, };

/**
 * One column of a [`Preview`].
 */
export type PreviewColumn = { 
/**
 * What a reading calls it.
 */
name: string, 
/**
 * What it is read as, whether that was chosen or found.
 */
roles: Array<Role>, };

/**
 * A row of Table 1 of McCracken and Bowling 2005.
 */
export type Published = { 
/**
 * The world.
 */
domain: string, 
/**
 * The core tests that it needs.
 */
needed: number, 
/**
 * The tests that the constrained gradient chose.
 */
chosen: number, 
/**
 * Those of them that were independent.
 */
correct: number, 
/**
 * The step at which it chose the last.
 */
lastStep: number, 
/**
 * The result of suffix-history that the paper quotes: the tests found, and the steps needed.
 */
suffixHistory: [number, number] | null, };

/**
 * What a chart can show.
 */
export type Quantity = { 
/**
 * The value of `measure` in a link.
 */
key: string, 
/**
 * What a menu calls it.
 */
name: string, 
/**
 * The label of its axis.
 */
axis: string, 
/**
 * Whether that is logarithmic.
 */
log: boolean, 
/**
 * The main line.
 */
measure: Measure, 
/**
 * Drawn as a thin line beside it.
 */
online: Measure | null, };

/**
 * After this history, how likely is this test to succeed?
 */
export type Question = { 
/**
 * The steps since the start.
 */
history: Array<Pair>, 
/**
 * The steps that are asked about.
 */
test: Array<Pair>, };

/**
 * One of the three questions.
 */
export type QuestionAnswer = { 
/**
 * In words.
 */
question: string, 
/**
 * `None` while it is being worked out.
 */
answer: Conclusion | null, 
/**
 * What the answer means.
 */
meaning: string, 
/**
 * The gain that the question is about.
 */
effect: Interval | null, 
/**
 * The same in words.
 */
effect_words: string, 
/**
 * The model that has that gain.
 */
model: Candidate | null, };

/**
 * What is wrong with a question as it is written.
 */
export type QuestionMistake = { 
/**
 * The question's place among the lesson's, from 1.
 */
number: number, 
/**
 * Of the lesson's text, from 1.
 */
line: number, 
/**
 * For the question's author.
 */
message: string, };

/**
 * A world of the leaderboard.
 */
export type RankedDomain = { 
/**
 * Its name.
 */
domain: string, 
/**
 * What its errors are: bits where it has no exact truth.
 */
measure: Measure, 
/**
 * The least of them so far.
 */
lowest: number | null, };

/**
 * The learners in the order of their overall error.
 */
export type Ranking = { 
/**
 * The columns.
 */
domains: Array<RankedDomain>, 
/**
 * The rows, best first.
 */
standings: Array<Standing>, };

/**
 * A student's file that has been read.
 */
export type ReadSubmission = { 
/**
 * What it holds.
 */
submission: Submission, 
/**
 * One for each answer, which changes when the answer does.
 */
fingerprints: Array<string>, };

/**
 * What a worker needs to read a file.
 */
export type Readable = { name: string, content: Content, reading: Reading, };

/**
 * What the user has said about how to read a log. Whatever is left open is found from the file, or asked.
 *
 * A role takes a column's name or its number from 1, several with commas between, or an empty text for none.
 */
export type Reading = { 
/**
 * The sheet of a workbook, or the file in an archive.
 */
sheet?: string | null, 
/**
 * How the steps lie in the file.
 */
layout?: Layout | null, 
/**
 * Whether the first row names the columns.
 */
header?: boolean | null, 
/**
 * Whether each row begins with a name that the header has no cell for, as R writes it.
 */
row_names?: boolean | null, 
/**
 * The steps of a wide table, as `FIRST:LAST`.
 */
columns?: string | null, 
/**
 * What stands between the steps of an episode that lies in one cell or line. Empty if nothing is to be split.
 */
step_separator?: string | null, 
/**
 * What a step is in a line or a cell. With no layout, the file is plain text.
 */
split?: Split | null, 
/**
 * The role of what was seen after the action.
 */
observation?: string | null, 
/**
 * The role of what was done.
 */
action?: string | null, 
/**
 * The role that names the episode.
 */
episode?: string | null, 
/**
 * The role of the reward.
 */
reward?: string | null, 
/**
 * The role of what was seen after the action, where `observation` is what was seen before it.
 */
next_observation?: string | null, 
/**
 * The role that orders the rows. Empty says that the file's order is right.
 */
time?: string | null, 
/**
 * The role of a flag on the last row of each episode.
 */
done?: string | null, 
/**
 * The role of a counter that starts again with each episode, or of a flag such as `is_first`.
 */
restart?: string | null, 
/**
 * Only rows that match are read. Each is `COLUMN=VALUE`, and those of one column are alternatives.
 */
where?: Array<string> | null, 
/**
 * The labels that mean a missing value. Any of `NA`, `N/A`, `#N/A`, `NaN` and `null` stands for all five,
 * unless an empty text in the list says that those not named are labels.
 */
missing?: Array<string> | null, 
/**
 * What it means when an episode's name returns.
 */
returning?: Returning | null, 
/**
 * What an empty line means in a table of one column.
 */
empty_lines?: EmptyLines | null, 
/**
 * Settles dates that can be read in more than one way.
 */
dates?: DateOrder | null, 
/**
 * The rows are ordered by the time, even where that repeats throughout or starts again.
 */
sort_anyway?: boolean | null, 
/**
 * Every episode may have just one step.
 */
single_steps?: boolean | null, 
/**
 * What to do with labels that look alike.
 */
case?: Case | null, 
/**
 * How many ranges to sort the observations' numbers into. With 0, each number stays a label.
 */
bins?: number | null, 
/**
 * The same for the actions.
 */
action_bins?: number | null, 
/**
 * Each observation also tells its reward, so that a model predicts both.
 */
observe_rewards?: boolean | null, 
/**
 * Nothing is inferred or asked about the layout: rows are steps in the file's order, `NA` is a label, and an
 * episode that returns is a new one. Whatever was stored at version 1 is read so.
 */
literal?: boolean | null, };

/**
 * The returns that a learner's lies between.
 */
export type ReferenceReturns = { 
/**
 * Of uniform actions.
 */
random: Spread, 
/**
 * `None` for a domain without tables.
 */
trueModel: Spread | null, };

/**
 * Something worth saying about one curve.
 */
export type Remark = { 
/**
 * The curve.
 */
combination: Combination, 
/**
 * A few sentences.
 */
text: string, };

/**
 * A change to a paper's method. It runs beside the method as published.
 */
export type Repair = { 
/**
 * What it does.
 */
title: string, 
/**
 * What to see then.
 */
finding: string, 
/**
 * The keys that it changes in the claim's link.
 */
changes: string, };

/**
 * The moment before one step of the test run.
 */
export type ReplayMoment = { 
/**
 * The world as it really is.
 */
scene: Scene, 
/**
 * The step before, in words, unless an episode starts here.
 */
lastStep: string | null, 
/**
 * The action that comes next, in words.
 */
action: string, 
/**
 * What could follow it: all observations, or the likeliest of many.
 */
observations: Array<Prediction>, 
/**
 * The squared gap to the truth, averaged over all observations.
 */
error: number, };

/**
 * Where a trial stands, and what it has measured since the last report.
 */
export type Report = { 
/**
 * Rows of the results table.
 */
rows: Array<Row>, 
/**
 * Online error between checkpoints, for a live chart. These are not part of the table.
 */
interimRows: Array<Row>, 
/**
 * The steps that the learner has been given.
 */
steps: number, 
/**
 * Roughly the share of the work that is done.
 */
progress: number, 
/**
 * Whether it has reached its last checkpoint.
 */
finished: boolean, 
/**
 * Time spent since the last report on making the test run and scoring models on it.
 */
scoringSeconds: number, 
/**
 * Without the empty test.
 */
coreTests: Array<CoreTest>, 
/**
 * Sentences that explain an odd result.
 */
notes: Array<string>, };

/**
 * What it means when an episode's name returns after another's.
 */
export type Returning = "gather" | "new";

/**
 * How another learner did against the winner.
 */
export type Rival = { 
/**
 * The other learner.
 */
combination: Combination, 
/**
 * Its mean less the winner's. It is 0 in a tie.
 */
gap: number, 
/**
 * Its mean over the winner's. There is none for log loss, or where the winner's error is 0.
 */
ratio: number | null, 
/**
 * In how many trials the winner did better.
 */
wins: number, 
/**
 * Two-sided, and corrected for the number of pairs. There is none without [`Evidence::Enough`].
 */
pValue: number | null, 
/**
 * Whether that is under [`SIGNIFICANCE`].
 */
beyondChance: boolean, };

/**
 * What a column is read as. Each is named after its choice in [`Reading`].
 */
export type Role = "observation" | "action" | "episode" | "reward" | "next_observation" | "time" | "done" | "restart" | "columns" | "where";

/**
 * A row of the results table, with the fields in the order of its columns. `None` is an empty cell.
 */
export type Row = { 
/**
 * The name of the world or log.
 */
domain: string, 
/**
 * The learner's label.
 */
learner: string, 
/**
 * The swept value, if the sweep touches this learner.
 */
sweep_value: string | null, 
/**
 * Counted from 1.
 */
trial: number, 
/**
 * How many steps were learned from.
 */
steps: number, 
/**
 * The length of the model's state, the empty test included.
 */
dimension: number | null, 
/**
 * The mean squared gap to the true predictions over the last 1,000 steps, each predicted before it was seen.
 */
online_mse: number | null, 
/**
 * The mean squared gap to the true predictions, for the frozen model on a test run.
 */
offline_mse: number | null, 
/**
 * The absolute gap to the true probability of the observation that occurred.
 */
abs_1: number | null, 
/**
 * The absolute gap to the true probability of the observation four steps on.
 */
abs_4: number | null, 
/**
 * The log loss over the last 1,000 steps, each predicted before it was seen.
 */
online_bits: number | null, 
/**
 * The log loss of the frozen model on a test run. It needs no true model.
 */
bits: number | null, 
/**
 * How many of the chosen tests are truly independent, of the number that the world needs.
 */
core_correct: number | null, 
/**
 * The step at which the last core test was chosen.
 */
last_core_step: number | null, 
/**
 * The time that one trial spent learning, without simulation or scoring.
 */
learn_seconds: number | null, };

/**
 * A generated log, which a link needs only to name.
 */
export type SampleLog = { 
/**
 * What `domain` calls it.
 */
name: string, 
/**
 * What the page calls it.
 */
title: string, 
/**
 * What it is of.
 */
about: string, };

/**
 * A world as it really is. A log has neither a state nor a game.
 */
export type Scene = { 
/**
 * The index of the hidden state.
 */
state: number | null, 
/**
 * PocMan's.
 */
game: Board | null, 
/**
 * The step that led here, unless its observation is missing.
 */
last: LastStep | null, 
/**
 * How many steps have been taken.
 */
steps: number, };

/**
 * How a log was read, which a model keeps in order to read later logs alike.
 */
export type Schema = { 
/**
 * The choices that it was read with.
 */
reading: Reading, 
/**
 * The first names of its header, if it had one.
 */
columns: Array<string>, 
/**
 * The bins of the observations. Empty if there are none.
 */
bins: Array<Array<number> | null>, 
/**
 * The same for the actions.
 */
action_bins: Array<Array<number> | null>, };

export type ScoredLog = { overview: Overview, 
/**
 * There is none while the overview has an error.
 */
score: LogScore | null, };

/**
 * One line or set of points in a plot.
 */
export type Series = { 
/**
 * For the legend.
 */
name: string, 
/**
 * Each is x and y.
 */
points: Array<[number, number]>, };

/**
 * The values that a setting takes. Ranges include both ends.
 */
export type SettingKind = { "type": "integer", 
/**
 * The least.
 */
min: number, 
/**
 * The greatest.
 */
max: number, 
/**
 * One more value, such as "auto", which stands for no number.
 */
word: string | null, } | { "type": "real", 
/**
 * The least.
 */
min: number, 
/**
 * The greatest.
 */
max: number, } | { "type": "switch" } | { "type": "choice", 
/**
 * The words.
 */
options: Array<string>, };

/**
 * The real log beside those drawn from the model.
 */
export type Simulation = { 
/**
 * Those that the log has.
 */
statistics: Array<Statistic>, 
/**
 * How many agree, in a sentence or two.
 */
conclusion: string, };

/**
 * How the hidden-state models with at most so many states did.
 */
export type SizeScore = { 
/**
 * How many the model of the whole log has.
 */
states: number, 
/**
 * The held-out loss per step.
 */
bits: number, 
/**
 * That of its difference from the best size's.
 */
standard_error: number, 
/**
 * Whether each of its states, or groups of them, [is reliable](is_reliable).
 */
is_stable: boolean, };

/**
 * Its rank is that of the whole matrix, and the weights that explain a column here hold after every history.
 */
export type SmallMatrix = { 
/**
 * One for each row, from the start of a run. The first is empty.
 */
histories: Array<Array<Pair>>, 
/**
 * The shortest tests are first.
 */
columns: Array<MatrixColumn>, 
/**
 * The picked columns that the ones picked before them explain.
 */
needless: Array<number>, 
/**
 * The actions that always bring the same observation, which a label can therefore leave out.
 */
blind: Array<number>, };

/**
 * What an observation is in text.
 */
export type Split = "characters" | "words";

/**
 * One measure across trials.
 */
export type Spread = { 
/**
 * Their mean.
 */
mean: number, 
/**
 * 0 for a single trial.
 */
standardError: number, 
/**
 * The least value.
 */
lowest: number, 
/**
 * The greatest value.
 */
highest: number, 
/**
 * How many values there are.
 */
trials: number, };

/**
 * One stage of a computation, and the values after it.
 */
export type Stage = { 
/**
 * Its heading.
 */
name: string, 
/**
 * In TeX.
 */
formula: string, 
/**
 * What it does, in words.
 */
explanation: string, 
/**
 * One for each column; `None` where it is not known yet.
 */
values: Array<number | null>, };

/**
 * A learner's results.
 */
export type Standing = { 
/**
 * Its label.
 */
learner: string, 
/**
 * The geometric mean of its errors on the eight small worlds, once it has a result on each.
 */
error: number | null, 
/**
 * The time that one trial of each of those took to learn.
 */
seconds: number | null, 
/**
 * On each world.
 */
errors: Array<number | null>, 
/**
 * What a reader must know to compare it fairly.
 */
footnote: Footnote | null, };

/**
 * One state, or one group of them.
 */
export type StateCard = { 
/**
 * As it was given, or nothing.
 */
name: string, 
/**
 * That name, or else its number.
 */
title: string, 
/**
 * In every figure.
 */
colour: string, 
/**
 * How many states it holds.
 */
members: number, 
/**
 * Of all steps.
 */
share: number, 
/**
 * In steps. `None` if it is never left.
 */
mean_stay: number | null, 
/**
 * The same in words, such as "about 82 steps".
 */
stay: string, 
/**
 * It is only where episodes start, and no step leads to it.
 */
is_start: boolean, 
/**
 * What is observed at the step that leads to it, where that is unlike what it predicts.
 */
emissions: PredictionRow | null, 
/**
 * For the commonest actions.
 */
predictions: Array<PredictionRow>, 
/**
 * Where it leads when it ends, the likeliest first.
 */
moves: Array<Move>, 
/**
 * The same in a sentence or two.
 */
leads: string, 
/**
 * Its correlation with its match in each refit.
 */
recovery: Array<number>, 
/**
 * In how many of them it comes back.
 */
recovered: number, 
/**
 * It fails to come back too often to be relied on.
 */
is_doubtful: boolean, };

/**
 * The hidden states that are shown.
 */
export type StateFindings = { 
/**
 * How many the model has.
 */
count: number, 
/**
 * See [`FittedModel::fingerprint`].
 */
fingerprint: string, 
/**
 * How many are shown unless another number is chosen.
 */
suggested: number, 
/**
 * Why, in a sentence or two.
 */
reason: string, 
/**
 * The sizes that can be shown, the smallest first.
 */
sizes: Array<SizeScore>, 
/**
 * One for each state, or for each group if they are many.
 */
cards: Array<StateCard>, 
/**
 * What stands out about them, the largest change first.
 */
stories: Array<Story>, 
/**
 * How well they come back in the refits, in a sentence.
 */
recovery: string, 
/**
 * The stretches that the model expected least.
 */
surprises: Array<Surprise>, 
/**
 * The column that names the subjects, if any does.
 */
subject_column: string | null, };

/**
 * Where a hidden state is in its design.
 */
export type StateSpot = { 
/**
 * A cell of a maze, counted row by row, or a state of a graph. There is none before the agent enters a maze.
 */
place: number | null, 
/**
 * Quarter turns clockwise from north, if the agent has a heading.
 */
heading: number | null, 
/**
 * Which goal pays, counted row by row, if a cue says so.
 */
paying: number | null, };

/**
 * One figure of the real log, and of those drawn from the model with the same episodes, actions and gaps.
 */
export type Statistic = { 
/**
 * In words.
 */
name: string, 
/**
 * The real log's.
 */
real: number, 
/**
 * The least and the most of the simulated logs'.
 */
simulated: [number, number], 
/**
 * Whether the real one lies between them.
 */
is_within: boolean, };

/**
 * Something that stands out.
 */
export type Story = { 
/**
 * The places of the cards that it is about.
 */
states: Array<number>, 
/**
 * In a sentence or two.
 */
words: string, 
/**
 * What the state predicts, if the story is the first of just that one.
 */
about: string, 
/**
 * The figure that shows it.
 */
figure: FigureKind, };

/**
 * The start of an episode, in colours.
 */
export type Strip = { 
/**
 * What the file calls the episode.
 */
name: string, 
/**
 * How many steps the whole episode has.
 */
length: number, 
/**
 * The group of each of its first steps.
 */
groups: Array<number>, };

/**
 * What a student gave for one question. Only the fields of the question's kind count.
 */
export type StudentAnswer = { 
/**
 * The question's.
 */
id: string, 
/**
 * A number as it was typed, words, a `.POMDP` world, or code.
 */
text: string, 
/**
 * The words of the chosen options.
 */
options: Array<string>, 
/**
 * The name of a world's file.
 */
file: string, 
/**
 * The name of a learner.
 */
learner: string, 
/**
 * A built-in learner's own settings.
 */
settings: Array<[string, string]>, };

/**
 * A table or figure that can be rerun.
 */
export type Study = "table-2005" | "figure-2005" | "figure-2016" | "leaderboard";

/**
 * How much of a study to run.
 */
export type StudySize = "quick" | "full";

/**
 * A study, in words.
 */
export type StudyText = { 
/**
 * Which it is.
 */
name: Study, 
/**
 * Its source, in brief.
 */
tab: string, 
/**
 * The question that it asks.
 */
title: string, 
/**
 * Its source and set-up.
 */
about: string, 
/**
 * What the quick size runs.
 */
quick: string, 
/**
 * What the full size runs.
 */
full: string, 
/**
 * What its figure draws, where that is not the usual error.
 */
measure: Measure | null, };

/**
 * One student's answers to one assignment.
 */
export type Submission = { 
/**
 * Its [name](super::Assignment::name).
 */
assignment: string, 
/**
 * As the student typed it.
 */
name: string, 
/**
 * When, by the student's clock.
 */
saved: string, 
/**
 * In any order.
 */
answers: Array<StudentAnswer>, };

/**
 * Some steps of one episode that a model did not expect.
 */
export type Surprise = { 
/**
 * The episode's name.
 */
episode: string, 
/**
 * Its first and last step in the episode, counted from 1.
 */
steps: [number, number], 
/**
 * The place of its first step in the whole log, counted from 0.
 */
place: number, 
/**
 * Its log loss in all.
 */
bits: number, 
/**
 * The loss that the model's own predictions led it to expect.
 */
expected_bits: number, };

/**
 * Settings that take each of some values in turn, all together.
 */
export type Sweep = { 
/**
 * As a link spells them, such as `steps` or `cg.window`.
 */
keys: Array<string>, 
/**
 * As a link spells them.
 */
values: Array<string>, };

/**
 * The name of an action or an observation.
 */
export type Symbol = { 
/**
 * For tables and files: "north".
 */
label: string, 
/**
 * For sentences: "go north".
 */
phrase: string, };

/**
 * The tests that a search chooses from. A set of them is a list of places in `candidates`.
 */
export type TestCandidates = { 
/**
 * In words, shortest first. Place 0 is the empty test, which is part of every set without being listed.
 */
candidates: Array<string>, 
/**
 * The name of what the search makes small.
 */
objective: string, 
/**
 * The search's own answer so far.
 */
chosen: Array<number>, 
/**
 * Some of the sets that it has tried, from the best objective to the worst.
 */
tried: Array<Array<number>>, };

/**
 * How good a set of tests is.
 */
export type TestSetScore = { 
/**
 * By what the search makes small.
 */
objective: number, 
/**
 * By its model's true error.
 */
error: OfflineError, };

/**
 * What a question is about. Each is asked once.
 */
export type Topic = "sheet" | "header" | "row_names" | "columns" | "step_separator" | "observation" | "action" | "episode" | "reward" | "next_observation" | "time" | "done" | "restart" | "where" | "missing" | "returning" | "empty_lines" | "dates" | "sort_anyway" | "single_steps" | "case" | "bins" | "action_bins";

/**
 * One node of a search tree.
 */
export type TreeNode = { 
/**
 * Its place in the list of nodes. `None` for the root.
 */
parent: number | null, 
/**
 * The test that it adds.
 */
label: string, 
/**
 * How many simulations passed through it.
 */
visits: number, 
/**
 * Their mean objective.
 */
value: number, };

/**
 * The states that a model visits on one walk, beside the true model's on the same walk.
 *
 * Rule: two models' state vectors cannot be compared, but their predictions can. So each state becomes
 * its predictions for the walk's commonest short tests, and is drawn along the two principal components
 * of the true states, or of the learned ones where there is no truth.
 */
export type VisitedStates = { 
/**
 * The model's.
 */
learned: Array<[number, number]>, 
/**
 * The true model's, where there is one.
 */
truth: Array<[number, number]> | null, 
/**
 * The observation that led to each point, unless it is missing.
 */
observations: Array<number | null>, };

/**
 * All that there is to show of the present step.
 */
export type WalkState = { 
/**
 * The world as it really is.
 */
scene: Scene, 
/**
 * In words.
 */
lastStep: string | null, 
/**
 * That step ended an episode, so the scene and the predictions are of the next one's start.
 */
newEpisode: boolean, 
/**
 * What could follow the action that was asked about: all observations, or the likeliest of many.
 */
observations: Array<Prediction>, 
/**
 * The core tests, whose predictions are the state.
 */
tests: Array<Prediction>, 
/**
 * How many tests the model's state has besides the empty one. With none, `tests` are the world's own.
 */
ownTests: number, };

/**
 * A prediction, made from those of the core tests.
 */
export type WeightedSum = { 
/**
 * One for each core test. They are the same after every history.
 */
weights: Array<number>, 
/**
 * The prediction.
 */
value: number, };

/**
 * The two states after a history.
 */
export type WorkedStates = { 
/**
 * The probability of each hidden state.
 */
belief: Array<number>, 
/**
 * The core tests in words. The empty test is first.
 */
tests: Array<string>, 
/**
 * One for each core test.
 */
predictions: Array<number>, 
/**
 * For each action, the probability of each observation.
 */
next: Array<Array<number>>, 
/**
 * That of the last step, if there is one.
 */
update: WorkedUpdate | null, };

/**
 * The working of one step.
 */
export type WorkedUpdate = { 
/**
 * One for each hidden state.
 */
bayes: Array<BayesRow>, 
/**
 * The sum of their products, by which each is divided.
 */
total: number, 
/**
 * The core tests' predictions before the step.
 */
before: Array<number>, 
/**
 * For each core test, the prediction of the step followed by that test. The first is thus that of the step
 * alone, by which each is divided.
 */
sums: Array<WeightedSum>, };
