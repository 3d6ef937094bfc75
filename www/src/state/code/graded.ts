// Predictions that other programs made, and that the user has had scored.
import { signal } from "@preact/signals";
import { domainFacts } from "../../engine/facts";
import { catalogue } from "../../engine/generated/catalogue";
import type { Graded, Outline, Point } from "../../engine/generated/types";
import { linkedKey, settingOf, valuesOf } from "../../engine/links";
import { ask, userSources, withWorker } from "../../engine/pool";
import { stemOf } from "../../ui/format";

export interface Entry extends Graded {
  /** What decides its steps, besides the trial. */
  conditions: string;
  /** The user's world as it then was. */
  source: unknown;
}

const entries = signal<Entry[]>([]);
/** The world and the trial whose steps are downloaded, and whose predictions are expected. */
export const chosenTrial = signal<{ world?: string; trial: number }>({ trial: 1 });
export const isGradingOpen = signal(false);

function conditionsOf(outline: Outline, world: string): string {
  const keys = catalogue.runSettings
    .map(({ key }) => key)
    .filter((key) => !["steps", "trials", "checkpoints"].includes(key));
  return JSON.stringify([
    world,
    valuesOf(outline.link).get(linkedKey(world)),
    keys.map((key) => settingOf(outline, key)),
  ]);
}

export const worldsOf = ({ domains }: Outline) => domains.filter((domain) => domainFacts(domain)?.simulated);

export function trialOf(outline: Outline): { world?: string; trial: number } {
  const [worlds, { world, trial }] = [worldsOf(outline), chosenTrial.value];
  return { world: worlds.find((name) => name === world) ?? worlds[0], trial: Math.min(trial, outline.trials) };
}

/** Those that were scored on the same data as an experiment's learners. */
export function gradedFor(outline: Outline): Entry[] {
  const fits = ({ row: { domain }, conditions, source }: Entry) =>
    outline.domains.includes(domain) &&
    conditions === conditionsOf(outline, domain) &&
    source === userSources.value.get(domain);
  return entries.value.filter(fits);
}

export const pointsOfGraded = (graded: Entry[]): Promise<Point[]> =>
  graded.length === 0
    ? Promise.resolve([])
    : ask(
        "summarise",
        graded.map(({ row }) => row),
      );

export function forget(entry: Entry): void {
  entries.value = entries.value.filter((other) => other !== entry);
}

/** Scores a file under its name. It replaces one of that name for the same trial and steps. */
export async function grade(outline: Outline, file: File): Promise<void> {
  const { world = "", trial } = trialOf(outline);
  const [name, source] = [stemOf(file.name), userSources.value.get(world)];
  const graded = await withWorker((worker) => worker.call("grade", outline.experimentLink, world, trial, name, file));
  const entry = { ...graded, conditions: conditionsOf(outline, world), source };
  const placeOf = ({ conditions, row }: Entry) => JSON.stringify([conditions, row.learner, row.trial, row.steps]);
  entries.value = [...entries.value.filter((other) => placeOf(other) !== placeOf(entry)), entry];
  isGradingOpen.value = true;
}

export async function holdsPredictions(outline: Outline, file: File): Promise<boolean> {
  const { world } = trialOf(outline);
  const asked = (world: string) =>
    withWorker((worker) => worker.call("holdsPredictions", outline.experimentLink, world, file));
  // A file that cannot be read says so when it is opened as any other.
  return world !== undefined && asked(world).catch(() => false);
}
