import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { PIN_MARKS } from "../../charts/styles";
import type { Outline, Point } from "../../engine/generated/types";
import { userSources } from "../../engine/pool";
import { keptInTab } from "../keptInTab";
import type { Run } from "./Run";

/** A run's results, kept to compare with later ones. */
export interface Pin {
  link: string;
  /** What the user calls it. Without one, it goes by its number. */
  name: Signal<string>;
  outline: Outline;
  /** They grow for as long as the run goes on. */
  points: ReadonlySignal<Point[]>;
  /** The user's worlds and logs as they then were. */
  sources: ReadonlyMap<string, unknown>;
}

export const MOST_PINS = PIN_MARKS.length;

const FORMAT = "1";
const kept = keptInTab<{ link: string; name: string; outline: Outline; points: Point[] }[]>("pins");

/** A reload keeps them. It cannot tell whether the user's worlds are still the same, so those count as changed. */
export const pins = signal<Pin[]>(
  (kept.get(FORMAT) ?? []).map((one) => ({
    ...one,
    name: signal(one.name),
    points: signal(one.points),
    sources: new Map(),
  })),
);

addEventListener("pagehide", () =>
  kept.set(
    FORMAT,
    pins.value.map(({ link, name, outline, points }) => ({ link, name: name.value, outline, points: points.value })),
  ),
);

/** Whether a pinned world is the one that now has its name. */
export const isUnchanged = ({ sources }: Pin, domain: string) => sources.get(domain) === userSources.value.get(domain);

export function unpin(pinned: Pin): void {
  pins.value = pins.value.filter((other) => other !== pinned);
}

export function pin({ link, outline, points }: Run): void {
  const sources = userSources.value;
  const earlier = pins.value.find((other) => other.link === link && other.sources === sources);
  const name = earlier?.name ?? signal("");
  pins.value = [...pins.value.filter((other) => other !== earlier), { link, name, outline, points, sources }];
}
