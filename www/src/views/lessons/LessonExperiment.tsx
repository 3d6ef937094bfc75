import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { changeLink, isCode, listOf, sourceKey, valuesOf } from "../../engine/links";
import { ask } from "../../engine/pool";
import { Inside } from "../../panels/inside/Inside";
import { sidePanels, widePanels } from "../../panels/list";
import { Restrictable } from "../../panels/Restrictable";
import { discoveryMarkers } from "../../panels/results/discoveries";
import { ResultCharts } from "../../panels/results/ResultCharts";
import { SummaryTable } from "../../panels/results/SummaryTable";
import { DownloadCsv, RunBar, RunProblems } from "../../panels/run/RunBar";
import { workedFigures } from "../../panels/worked/list";
import { ShownRun } from "../../panels/worked/useSearchSteps";
import { WorldPanel } from "../../panels/world/WorldPanel";
import { isFixed, NO_LESSON, withRestrictions } from "../../state/address";
import { runFileAction } from "../../state/files/runFileAction";
import { enclosedFor, useLessonSources } from "../../state/lessons/enclosedFiles";
import type { Lesson } from "../../state/lessons/lesson";
import { resultsOf } from "../../state/results";
import { focusIndex } from "../../state/runs/current";
import { EPISODES_AT_FIRST } from "../../state/runs/Plans";
import type { Run } from "../../state/runs/Run";
import { useRun } from "../../state/runs/useRun";
import { Button } from "../../ui/Button";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { lazy } from "../../ui/lazy";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../ui/useAnswer";

const USUAL_PARTS = ["chart", "results"];
const WORKED_PARTS = workedFigures.map(({ name }) => name);

const WithCode = lazy(() => import("../../panels/code/LessonCodeBox").then((m) => m.LessonCodeBox));

function ChartAndTable({ run, parts, keys }: { run: Run; parts: string[]; keys: Map<string, string> }) {
  const results = resultsOf(run.outline, run.points.value);
  const shown = { results, measure: keys.get("measure"), againstSteps: keys.get("axis") === "steps" };
  const markers = (domain: string) => discoveryMarkers(run, domain);
  return (
    <>
      {parts.includes("chart") && (
        <ResultCharts {...shown} baseline markers={markers} height={parts.includes("code") ? 18 : 26} />
      )}
      {parts.includes("results") && <SummaryTable {...shown} />}
    </>
  );
}

/** Any name that is neither a part of the scores nor a panel picks out one of the learner's figures. */
function Panels({ run, parts }: { run: Run; parts: string[] }) {
  const focus = run.focus.value;
  if (!focus) return null;
  const panels = [...sidePanels, ...widePanels];
  const known = [...USUAL_PARTS, ...WORKED_PARTS, "agent", "code", ...panels.map(({ name }) => name)];
  const figures = parts.filter((part) => !known.includes(part));
  return (
    <ErrorBoundary>
      <ShownRun.Provider value={run}>
        {parts.includes("agent") && <WorldPanel focus={focus} asAgent />}
        {panels.map(({ name, Component }) => parts.includes(name) && <Component key={name} run={run} focus={focus} />)}
        {figures.length > 0 && <Inside focus={focus} only={figures} />}
      </ShownRun.Provider>
    </ErrorBoundary>
  );
}

/** The link's `show` lists the parts to draw. */
function partsOf(link: string): string[] {
  const show = valuesOf(link).get("show");
  return show === undefined ? USUAL_PARTS : listOf(show);
}

/** The link as the engine and the playground take it. */
function plainLink(link: string): string {
  // Planning starts from a setting, and only the playground has a button that adds one.
  const lacksPlan = partsOf(link).includes("plan") && !valuesOf(link).has("plan.episodes");
  return changeLink(link, {
    show: undefined,
    starter: undefined,
    view: undefined,
    ...NO_LESSON,
    ...(lacksPlan && { "plan.episodes": EPISODES_AT_FIRST }),
  });
}

/** `link` with the sources of `other`, whose worlds may go by other names. */
function withCodeOf(other: string, link: string): string {
  const sources = listOf(valuesOf(link).get("learner")).filter(isCode).map(sourceKey);
  return changeLink(link, Object.fromEntries(sources.map((key) => [key, valuesOf(other).get(key)])));
}

/** The playground runs only what a link carries or the user has stored, so the lesson's files are stored first. */
function ToPlayground({ lesson, link }: { lesson: Lesson; link: string }) {
  const [files, words] = [enclosedFor(lesson, link), "Change this experiment in the playground"];
  if (files.length === 0) return <a href={withRestrictions(link)}>{words}</a>;
  return (
    <Button
      title="Adds its files to Your data"
      onClick={() => runFileAction((actions) => actions.openExperiment(link, files))}
    >
      {words}
    </Button>
  );
}

interface RunProps {
  link: string;
  /** How often the reader has run the code. Each time starts the experiment again. */
  codeRuns?: number;
  codeBox?: (run?: Run) => ComponentChildren;
  children: ComponentChildren;
}

function RunAndPanels({ link, codeRuns, codeBox, children }: RunProps) {
  const [keys, parts] = [valuesOf(link), partsOf(link)];
  const { run, refusal, restart } = useRun(plainLink(link), { paused: keys.get("paused") === "1", focus: 0 });
  useEffect(() => run?.focusOn(focusIndex(run.outline, keys.get("focus") ?? "")), [run]);
  useEffect(() => void (codeRuns && restart({ paused: false })), [codeRuns]);
  return (
    <>
      {codeBox && <Restrictable name={listOf(keys.get("learner")).find(isCode) ?? "code"}>{codeBox(run)}</Restrictable>}
      <section class="card stack" aria-label="The run">
        <RunBar run={run} restart={restart} refused={Boolean(refusal)} />
        {refusal && <Notice problem>{refusal}</Notice>}
        <RunProblems run={run} />
        {run && <ChartAndTable run={run} parts={parts} keys={keys} />}
      </section>
      {run && <Panels run={run} parts={parts} />}
      <div class="row apart">
        {children}
        <DownloadCsv run={run} />
      </div>
    </>
  );
}

/** The figures that are worked out from the rules of the link's first world. */
function Worked({ link }: { link: string }) {
  const parts = partsOf(link);
  // Reading the link gives the engine any world that it carries, and finds a wrong key.
  const { value: outline, error } = useAnswer(() => ask("readLink", plainLink(link)), [link]);
  if (error) return <Notice problem>{error}</Notice>;
  const world = outline?.domains[0];
  return (
    <ErrorBoundary>
      {workedFigures.map(
        ({ name, Component }) => world && parts.includes(name) && <Component key={name} domain={world} />,
      )}
    </ErrorBoundary>
  );
}

/** One of a lesson's experiments, which runs once its worlds and logs are at hand. */
export function LessonExperiment({ lesson, link }: { lesson: Lesson; link: string }) {
  const ready = useLessonSources(lesson, link);
  if (!ready) return null;
  const parts = partsOf(link);
  const worked = parts.filter((part) => WORKED_PARTS.includes(part));
  const toPlayground = (shown: string) => !isFixed("views") && <ToPlayground lesson={lesson} link={plainLink(shown)} />;
  if (worked.length > 0 && worked.length === parts.length) return <Worked link={ready} />;
  return (
    <>
      {worked.length > 0 && <Worked link={ready} />}
      {parts.includes("code") ? (
        <WithCode link={ready}>
          {(withCode, codeRuns, codeBox) => (
            <RunAndPanels link={withCode} codeRuns={codeRuns} codeBox={codeBox}>
              {toPlayground(withCodeOf(withCode, link))}
            </RunAndPanels>
          )}
        </WithCode>
      ) : (
        <RunAndPanels link={ready}>{toPlayground(link)}</RunAndPanels>
      )}
    </>
  );
}
