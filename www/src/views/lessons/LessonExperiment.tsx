import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { changeLink, listOf, valuesOf } from "../../engine/links";
import { Inside } from "../../panels/inside/Inside";
import { sidePanels, widePanels } from "../../panels/list";
import { discoveryMarkers } from "../../panels/results/discoveries";
import { ResultCharts } from "../../panels/results/ResultCharts";
import { SummaryTable } from "../../panels/results/SummaryTable";
import { DownloadCsv, RunBar, RunProblems } from "../../panels/run/RunBar";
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
import { Notice } from "../../ui/Notice";

const USUAL_PARTS = ["chart", "results"];

function ChartAndTable({ run, parts, keys }: { run: Run; parts: string[]; keys: Map<string, string> }) {
  const results = resultsOf(run.outline, run.points.value);
  const shown = { results, measure: keys.get("measure"), againstSteps: keys.get("axis") === "steps" };
  const markers = (domain: string) => discoveryMarkers(run, domain);
  return (
    <>
      {parts.includes("chart") && <ResultCharts {...shown} baseline markers={markers} height={26} />}
      {parts.includes("results") && <SummaryTable {...shown} />}
    </>
  );
}

/** Any name that is neither a part of the scores nor a panel picks out one of the learner's figures. */
function Panels({ run, parts }: { run: Run; parts: string[] }) {
  const focus = run.focus.value;
  if (!focus) return null;
  const panels = [...sidePanels, ...widePanels];
  const known = [...USUAL_PARTS, "agent", ...panels.map(({ name }) => name)];
  const figures = parts.filter((part) => !known.includes(part));
  return (
    <ErrorBoundary>
      {parts.includes("agent") && <WorldPanel focus={focus} asAgent />}
      {panels.map(({ name, Component }) => parts.includes(name) && <Component key={name} run={run} focus={focus} />)}
      {figures.length > 0 && <Inside focus={focus} only={figures} />}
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
    view: undefined,
    ...NO_LESSON,
    ...(lacksPlan && { "plan.episodes": EPISODES_AT_FIRST }),
  });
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

function RunAndPanels({ link, children }: { link: string; children: ComponentChildren }) {
  const [keys, parts] = [valuesOf(link), partsOf(link)];
  const { run, refusal, restart } = useRun(plainLink(link), { paused: keys.get("paused") === "1", focus: 0 });
  useEffect(() => run?.focusOn(focusIndex(run.outline, keys.get("focus") ?? "")), [run]);
  return (
    <>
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

/** One of a lesson's experiments, which runs once its worlds and logs are at hand. */
export function LessonExperiment({ lesson, link }: { lesson: Lesson; link: string }) {
  const ready = useLessonSources(lesson, link);
  if (!ready) return null;
  return (
    <RunAndPanels link={ready}>
      {!isFixed("views") && <ToPlayground lesson={lesson} link={plainLink(link)} />}
    </RunAndPanels>
  );
}
