// The playground's run. It goes on while another view is shown, and ends when the settings change.
import { computed, effect, signal, untracked } from "@preact/signals";
import { edit, linkValue, reading } from "../app/address";
import { experimentLink, listOf, settingOf } from "../engine/links";
import { userSources } from "../engine/pool";
import type { Combination, Outline } from "../engine/types";
import { Run, type RunOptions, type Speed } from "../run/Run";
import { until } from "../run/until";

const latest = signal<{ run: Run; sources: unknown[] }>();
export const speed = signal<Speed>("full");

const sourcesOf = (outline: Outline) => listOf(settingOf(outline, "domain")).map((name) => userSources.value.get(name));

/** The run of the experiment in the address. There is none while a new address is being read, so nothing stale shows. */
export const currentRun = computed(() => {
  const [outline, held] = [reading.value?.outline, latest.value];
  if (!outline || held?.run.link !== experimentLink(outline)) return undefined;
  return sourcesOf(outline).every((source, index) => source === held.sources[index]) ? held.run : undefined;
});

/** The value of `focus` in a link that picks out a combination: its learner, then whatever else it takes. */
export function focusName(outline: Outline, { learner, domain, sweep_value }: Combination): string {
  const severalDomains = listOf(settingOf(outline, "domain")).length > 1;
  return [learner, severalDomains ? domain : null, sweep_value].filter((part) => part !== null).join(":");
}

export function focusIndex(outline: Outline, wanted = linkValue("focus") ?? ""): number {
  const names = outline.combinations.map((combination) => focusName(outline, combination));
  const ofLearner = outline.combinations.findIndex(({ learner }) => learner === wanted.split(":")[0]);
  return Math.max(0, names.includes(wanted) ? names.indexOf(wanted) : ofLearner);
}

/** Starts the experiment in the address afresh. */
export function restart(options: RunOptions): void {
  const outline = reading.value?.outline;
  if (!outline) return;
  latest.value?.run.dispose();
  const run = new Run(outline, { ...options, speed: speed.value, focus: focusIndex(outline) });
  latest.value = { run, sources: sourcesOf(outline) };
  // A link that opened paused stops saying so once it is set going, so that a change of setting reruns at once.
  until(() => run.state.value !== "paused").then(() => {
    if (run.state.value === "running" && linkValue("paused")) edit({ paused: undefined }, { replace: true });
  });
}

export function runWhatTheAddressSays(): void {
  effect(() => {
    const [verdict, run] = [reading.value, currentRun.value];
    const view = linkValue("view") ?? "playground";
    const inView = view === "playground" || (view === "data" && verdict?.outline && sourcesOf(verdict.outline)[0]);
    untracked(() => {
      if (run) run.focusOn(focusIndex(run.outline));
      else if (verdict?.outline && inView) restart({ paused: linkValue("paused") === "1" });
      else if (verdict) {
        latest.value?.run.dispose();
        latest.value = undefined;
      }
    });
  });
  effect(() => {
    if (latest.value) latest.value.run.speed.value = speed.value;
  });
}
