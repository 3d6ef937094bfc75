import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { isFixed, NO_LESSON, withRestrictions } from "../app/address";
import { Contained } from "../app/Contained";
import { sidePanels, widePanels } from "../app/parts";
import { attempt } from "../data/FileDrop";
import { changeLink, listOf, pairsOf } from "../engine/links";
import { Inside } from "../inside/Inside";
import { EPISODES_AT_FIRST } from "../plan/Plans";
import { focusIndex } from "../playground/current";
import { resultsOf } from "../results/curves";
import { discoveryMarkers } from "../results/discoveries";
import { ResultCharts } from "../results/ResultCharts";
import { SummaryTable } from "../results/SummaryTable";
import type { Run } from "../run/Run";
import { DownloadCsv, RunBar, RunProblems } from "../run/RunBar";
import { useRun } from "../run/useRun";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { WorldPanel } from "../world/WorldPanel";
import { enclosedFor, useLessonSources } from "./enclosedFiles";
import type { Lesson } from "./lesson";

const USUAL_PARTS = ["chart", "results"];

function Scores({ run, parts, keys }: { run: Run; parts: string[]; keys: Map<string, string> }) {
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
    <Contained>
      {parts.includes("agent") && <WorldPanel focus={focus} asAgent />}
      {panels.map(({ name, Component }) => parts.includes(name) && <Component key={name} run={run} focus={focus} />)}
      {figures.length > 0 && <Inside focus={focus} only={figures} />}
    </Contained>
  );
}

/** The link's `show` lists the parts to draw. */
function partsOf(link: string): string[] {
  const show = new Map(pairsOf(link)).get("show");
  return show === undefined ? USUAL_PARTS : listOf(show);
}

/** The link as the engine and the playground take it. */
function plainLink(link: string): string {
  // Planning starts from a setting, and only the playground has a button that adds one.
  const lacksPlan = partsOf(link).includes("plan") && !new Map(pairsOf(link)).has("plan.episodes");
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
      onClick={() => attempt((actions) => actions.openExperiment(link, files))}
    >
      {words}
    </Button>
  );
}

function Experiment({ link, children }: { link: string; children: ComponentChildren }) {
  const [keys, parts] = [new Map(pairsOf(link)), partsOf(link)];
  const { run, refusal, restart } = useRun(plainLink(link), { paused: keys.get("paused") === "1", focus: 0 });
  useEffect(() => run?.focusOn(focusIndex(run.outline, keys.get("focus") ?? "")), [run]);
  return (
    <>
      <section class="card stack" aria-label="The run">
        <RunBar run={run} restart={restart} idle={refusal ? "Not run" : undefined} />
        {refusal && <Notice problem>{refusal}</Notice>}
        <RunProblems run={run} />
        {run && <Scores run={run} parts={parts} keys={keys} />}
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
export function Bench({ lesson, link }: { lesson: Lesson; link: string }) {
  const ready = useLessonSources(lesson, link);
  if (!ready) return null;
  return (
    <Experiment link={ready}>{!isFixed("views") && <ToPlayground lesson={lesson} link={plainLink(link)} />}</Experiment>
  );
}
