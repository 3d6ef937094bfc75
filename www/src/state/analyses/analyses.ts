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

/** The analysis of a log as it is now, which begins unless it is kept. One that failed begins again. */
export function analysisOf(domain: string, seed: string): LogAnalysis {
  return untracked(() => {
    const isSound = ({ analysis, source }: Kept) => source === sourceOf(analysis.domain) && !analysis.problem.value;
    const earlier = kept;
    const found = earlier.find((entry) => entry.analysis.domain === domain && entry.seed === seed && isSound(entry));
    const latest = found ?? { analysis: new LogAnalysis(domain, seed), seed, source: sourceOf(domain) };
    kept = [latest, ...earlier.filter((entry) => entry !== latest && isSound(entry))].slice(0, MOST_KEPT);
    for (const entry of earlier) if (!kept.includes(entry)) entry.analysis.dispose();
    for (const entry of kept) entry.analysis.isSetAside.value = entry !== latest;
    return latest.analysis;
  });
}
