import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { PIN_MARKS } from "../../charts/styles";
import type { Outline, Point } from "../../engine/generated/types";
import { userSources } from "../../engine/pool";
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
export const pins = signal<Pin[]>([]);

export function unpin(pinned: Pin): void {
  pins.value = pins.value.filter((other) => other !== pinned);
}

export function pin({ link, outline, points }: Run): void {
  const sources = userSources.value;
  const earlier = pins.value.find((other) => other.link === link && other.sources === sources);
  const name = earlier?.name ?? signal("");
  pins.value = [...pins.value.filter((other) => other !== earlier), { link, name, outline, points, sources }];
}
