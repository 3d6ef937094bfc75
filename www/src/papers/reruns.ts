// Reruns outlive the view, and each size of each study has its own. Only the user's Run or Reset replaces one.
import { signal } from "@preact/signals";
import { Rerun } from "./Rerun";
import { type Size, STUDIES, type Study } from "./studies";

interface Held {
  study: Study;
  size: Size;
  rerun: Rerun;
}

/** The one that was on show last comes first. */
const held = signal<Held[]>([]);

export const rerunOf = (study: Study, size: Size) =>
  held.value.find((one) => one.study === study && one.size === size)?.rerun;

export const lastStudy = () => held.value[0]?.study ?? STUDIES[0];
export const lastSize = (study: Study) => held.value.find((one) => one.study === study)?.size ?? "quick";

/** Starts the rerun if there is none. Only the one on show has workers. */
export function bringForward(study: Study, size: Size, paused: boolean): void {
  const rerun = rerunOf(study, size) ?? new Rerun(study.links(size), paused);
  const others = held.value.filter((one) => one.rerun !== rerun);
  for (const other of others) other.rerun.setAside();
  rerun.bringBack();
  held.value = [{ study, size, rerun }, ...others];
}

export function restart(study: Study, size: Size, paused: boolean): void {
  const earlier = rerunOf(study, size);
  earlier?.dispose();
  held.value = held.value.map((one) =>
    one.rerun === earlier ? { ...one, rerun: new Rerun(study.links(size), paused) } : one,
  );
}
