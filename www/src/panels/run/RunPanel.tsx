import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Outline } from "../../engine/generated/types";
import { keyParts } from "../../engine/links";
import { awaitsEngine, checkedLink, edit, engineFailure, isHidden, linkValue } from "../../state/address";
import { shownOutline } from "../../state/choices";
import { gradedFor } from "../../state/code/graded";
import { hasOnlyFinalPoints, isBySweep, resultsOf, sweptKeysOf } from "../../state/results";
import { restart, speed } from "../../state/runs/current";
import type { Speed } from "../../state/runs/FocusTrial";
import { MOST_PINS, pin, pins } from "../../state/runs/pins";
import type { Run, RunOptions } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { lazy } from "../../ui/lazy";
import { GradingFold, showsCode } from "../code/lazyParts";
import { useGradedSeries } from "../code/useGradedSeries";
import { Restrictable } from "../Restrictable";
import { discoveryMarkers } from "../results/discoveries";
import { MeasurePicker } from "../results/MeasurePicker";
import { chooseQuantity } from "../results/measures";
import { ResultCharts } from "../results/ResultCharts";
import { SummaryTable } from "../results/SummaryTable";
import { EarlierReading } from "./EarlierReading";
import { EarlyStopping } from "./EarlyStopping";
import { Explanations } from "./Explanations";
import { pinnedSeries } from "./pinnedSeries";
import { Refusal } from "./Refusal";
import { DownloadCsv, RunBar, RunProblems } from "./RunBar";
import "./run-panel.css";

const Winners = lazy(() => import("../results/Winners").then((module) => module.Winners));
const PinRows = lazy(() => import("./PinRows").then((module) => module.PinRows));

const SPEEDS: Record<Speed, string> = { full: "Full speed", slow: "Slow motion", stepwise: "Step by step" };

/** A small run ends before the eye can follow it, so a first visit's chart is uncovered from left to right. */
const uncovering = signal(location.hash === "");

function SpeedPicker({ run }: { run?: Run }) {
  const choose = (chosen: Speed) => {
    speed.value = chosen;
    if (chosen !== "full") run?.startReplay();
  };
  return (
    <select
      aria-label="Speed"
      title="The speed of the learning, and of all that moves in the tabs"
      value={speed.value}
      onChange={(event) => choose(event.currentTarget.value as Speed)}
    >
      {Object.entries(SPEEDS).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** The values of a learner's swept setting compete too. */
const hasRivals = (outline: Outline) =>
  outline.combinations.length > outline.domains.length &&
  (outline.learners.length > 1 || sweptKeysOf(outline).every((key) => keyParts(key).owner));

function emptyWords(run?: Run): string {
  if (!run)
    return engineFailure.value ? "Nothing can run without the engine." : "The run starts when the engine has loaded.";
  if (run.state.value === "cancelled") return "The run was cancelled before there was anything to draw.";
  if (run.over) return "There is nothing to draw for this measure.";
  return run.state.value === "paused"
    ? "Paused. Press Run, and the error is drawn as it falls."
    : "Learning, up to the first checkpoint…";
}

/** Before there is a run, it holds the places of the chart and the table. */
function Outcome({ outline, run, children }: { outline: Outline; run?: Run; children?: ComponentChildren }) {
  const againstSteps = linkValue("axis") === "steps";
  const results = resultsOf(outline, run?.points.value ?? []);
  const measure = linkValue("measure");
  const gradedSeries = useGradedSeries(outline);
  const hasPins = pins.value.length > 0;
  const tableSaysAll =
    gradedFor(outline).length === 0 &&
    hasOnlyFinalPoints(results) &&
    !isBySweep(results, againstSteps) &&
    !hasPins &&
    !isHidden("summary");
  return (
    <>
      <div class="row chart-head">
        <Restrictable name="measure">
          <MeasurePicker
            results={results}
            measure={measure}
            onMeasure={(key) => edit({ measure: key }, { replace: true })}
            againstSteps={againstSteps}
            onAgainstSteps={(wanted) => edit({ axis: wanted ? "steps" : undefined }, { replace: true })}
          />
        </Restrictable>
        <Restrictable name="pin">
          <Button
            kind="quiet"
            icon="pin"
            title="Keep these curves, to compare with the next run"
            disabled={results.points.length === 0 || pins.value.length >= MOST_PINS}
            onClick={() => run && pin(run)}
          >
            Pin
          </Button>
        </Restrictable>
        {children}
      </div>
      {outline.introduction && <p class="hint introduction">{outline.introduction}</p>}
      {!tableSaysAll && (
        <div
          class={uncovering.value && results.points.length > 0 ? "charts uncovering" : "charts"}
          onAnimationEnd={() => (uncovering.value = false)}
        >
          <ResultCharts
            results={results}
            measure={measure}
            againstSteps={againstSteps}
            baseline
            extraSeries={run && ((...chart) => [...pinnedSeries(run, ...chart), ...gradedSeries(...chart)])}
            markers={run && ((domain) => discoveryMarkers(run, domain))}
            height={30}
            stretches
            empty={emptyWords(run)}
          />
        </div>
      )}
      <Restrictable name="summary">
        {hasRivals(outline) && (
          <section class="winners" aria-label="Who won">
            {run?.over ? (
              <Winners run={run} measure={measure} />
            ) : (
              <p class="muted">Who won is said when the run ends.</p>
            )}
          </section>
        )}
        <SummaryTable results={results} measure={measure} againstSteps={againstSteps}>
          {(columns) => run && hasPins && <PinRows run={run} columns={columns} againstSteps={againstSteps} />}
        </SummaryTable>
      </Restrictable>
      {run && hasPins && isHidden("summary") && <PinRows run={run} />}
      {run && !isHidden("notes") && <Explanations run={run} />}
      <Restrictable name="anytime">
        {run && <EarlyStopping run={run} quantity={chooseQuantity(measure, results)} />}
      </Restrictable>
      <Restrictable name="grade">{run && <GradingFold outline={outline} />}</Restrictable>
    </>
  );
}

interface Props {
  run?: Run;
  codeInView?: boolean;
  /** Puts the chart and the table in a tab. The controls and Download CSV stay above it. */
  inTab?: (outcome: ComponentChildren) => ComponentChildren;
}

/** The middle of the playground: the run's controls, its chart and its table. */
export function RunPanel({ run, codeInView = showsCode(), inTab }: Props) {
  const refusal = checkedLink.value?.refusal?.message;
  const outline = awaitsEngine.value ? shownOutline.value : run?.outline;
  const again = (options: RunOptions) => {
    uncovering.value = !options.paused && speed.value === "full";
    restart(options);
  };
  const download = (
    <Restrictable name="summary">
      <DownloadCsv run={run} />
    </Restrictable>
  );
  return (
    <section class="card stack run-panel" aria-label="The run">
      <RunBar run={run} restart={again} refused={Boolean(refusal)}>
        <Restrictable name="speed">
          <SpeedPicker run={run} />
        </Restrictable>
        {inTab && download}
      </RunBar>
      <div class="stack run-results">
        <RunProblems run={run} codeInView={codeInView} />
        {run && <EarlierReading run={run} />}
        {refusal && <Refusal reason={refusal} />}
        {outline && !inTab && (
          <Outcome outline={outline} run={run}>
            {download}
          </Outcome>
        )}
      </div>
      {inTab?.(<div class="stack run-results">{outline && <Outcome outline={outline} run={run} />}</div>)}
    </section>
  );
}
