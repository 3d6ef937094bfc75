// The analyses that the tab keeps. The latest goes on wherever the user goes, and the others wait for a return.
import { untracked } from "@preact/signals";
import { sampleLog } from "../../engine/facts";
import { userSources } from "../../engine/pool";
import { LogAnalysis } from "./LogAnalysis";

const MOST_KEPT = 4;

interface Kept {
  analysis: LogAnalysis;
  seed: string;
  /** The user's file as it was when the analysis began. */
  source: unknown;
}

let kept: Kept[] = [];

const sourceOf = (domain: string) => (sampleLog(domain) ? undefined : userSources.value.get(domain));

const isCurrent = ({ analysis, source }: Kept) => source === sourceOf(analysis.domain);

function keep(entries: Kept[]): void {
  for (const entry of kept) if (!entries.includes(entry)) entry.analysis.isSetAside.value = true;
  kept = entries;
}

userSources.subscribe(() => keep(kept.filter(isCurrent)));

/** The analysis of a log as it is now, which begins unless it is kept. One that failed begins again. */
export function analysisOf(domain: string, seed: string): LogAnalysis {
  return untracked(() => {
    const sound = kept.filter((entry) => isCurrent(entry) && !entry.analysis.problem.value);
    const found = sound.find((entry) => entry.analysis.domain === domain && entry.seed === seed);
    const latest = found ?? { analysis: new LogAnalysis(domain, seed), seed, source: sourceOf(domain) };
    keep([latest, ...sound.filter((entry) => entry !== latest)].slice(0, MOST_KEPT));
    for (const entry of kept) entry.analysis.isSetAside.value = entry !== latest;
    return latest.analysis;
  });
}
