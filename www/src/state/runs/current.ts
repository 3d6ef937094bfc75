// The playground's run. It goes on while another view is shown, and is suspended when the settings change.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Combination, Outline } from "../../engine/generated/types";
import { focusParts, focusText, linkedKey, valuesOf } from "../../engine/links";
import { userSources } from "../../engine/pool";
import { until } from "../../engine/until";
import { checkedLink, edit, linkValue } from "../address";
import type { Speed } from "./FocusTrial";
import { Run, type RunOptions } from "./Run";

/** So many runs are kept, for a return to their settings. */
const MOST_KEPT_RUNS = 8;

/** A run, and the user's files as they were when it started. */
interface RunWithSources {
  run: Run;
  sources: unknown[];
}

const latest = signal<RunWithSources>();
let earlierRuns: RunWithSources[] = [];
export const speed = signal<Speed>("full");

const SLOWER_BY: Record<Speed, number> = { full: 1, slow: 2, stepwise: 4 };
/** The time for one move of a walk or a figure, which takes `milliseconds` at full speed. */
export const paced = (milliseconds: number) => milliseconds * SLOWER_BY[speed.value];

/** A world that the link carries is left out, since comparing the links compares it. */
function sourcesOf(outline: Outline): unknown[] {
  const keys = valuesOf(outline.link);
  return outline.domains.map((name) => (keys.has(linkedKey(name)) ? undefined : userSources.value.get(name)));
}

const isRunOf = (outline: Outline, { run, sources }: RunWithSources) =>
  run.link === outline.experimentLink && sourcesOf(outline).every((source, index) => source === sources[index]);

/** The run of the experiment in the address. There is none while a new address is being read, so nothing stale shows. */
export const currentRun = computed(() => {
  const [outline, entry] = [checkedLink.value?.outline, latest.value];
  return outline && entry && isRunOf(outline, entry) ? entry.run : undefined;
});

function suspend(entry: RunWithSources): void {
  const { run } = entry;
  if (run.points.value.length === 0) {
    run.dispose();
    return;
  }
  run.suspend();
  const earlier = earlierRuns;
  earlierRuns = [entry, ...earlier.filter((other) => other.run.link !== run.link)].slice(0, MOST_KEPT_RUNS);
  for (const other of earlier) if (!earlierRuns.includes(other)) other.run.dispose();
}

function replaceLatest(next?: RunWithSources): void {
  batch(() => {
    if (latest.value) suspend(latest.value);
    latest.value = next;
  });
}

/** The value of `focus` in a link that picks out a combination: its learner, then whatever else it takes. */
export function focusName(outline: Outline, { learner, domain, sweep_value }: Combination): string {
  const severalDomains = outline.domains.length > 1;
  return focusText([learner, severalDomains ? domain : null, sweep_value]);
}

export function focusIndex(outline: Outline, wanted = linkValue("focus") ?? ""): number {
  const names = outline.combinations.map((combination) => focusName(outline, combination));
  const ofLearner = outline.combinations.findIndex(({ learner }) => learner === focusParts(wanted)[0]);
  return Math.max(0, names.includes(wanted) ? names.indexOf(wanted) : ofLearner);
}

/** Starts the experiment in the address afresh. */
export function restart(options: RunOptions): void {
  const outline = checkedLink.value?.outline;
  if (!outline) return;
  const run = new Run(outline, { ...options, speed: speed.value, focus: focusIndex(outline) });
  replaceLatest({ run, sources: sourcesOf(outline) });
  // A link that opened paused stops saying so once it is set going, so that a change of setting reruns at once.
  until(() => run.state.value !== "paused").then(() => {
    if (run.state.value === "running" && linkValue("paused")) edit({ paused: undefined }, { replace: true });
  });
}

/** A link that opens paused is for guessing first, so it shows no earlier results. */
function startOrRecall(outline: Outline): void {
  const paused = linkValue("paused") === "1";
  const earlier = paused ? undefined : earlierRuns.find((entry) => isRunOf(outline, entry));
  earlierRuns = earlierRuns.filter((entry) => entry !== earlier);
  earlier?.run.reactivate(focusIndex(outline));
  if (earlier) replaceLatest(earlier);
  else restart({ paused });
}

export function runWhatTheAddressSays(): void {
  effect(() => {
    const [checked, run] = [checkedLink.value, currentRun.value];
    const [outline, view] = [checked?.outline, linkValue("view") ?? "playground"];
    const isUsers = (name: string) => userSources.value.has(name);
    const inView = view === "playground" || (view === "data" && !outline?.isAnalysis && outline?.domains.some(isUsers));
    untracked(() => {
      if (run) run.focusOn(focusIndex(run.outline));
      else if (outline && inView) startOrRecall(outline);
      else if (checked) replaceLatest();
    });
  });
  effect(() => {
    if (latest.value) latest.value.run.speed.value = speed.value;
  });
}
