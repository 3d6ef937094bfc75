// What the tab remembers of the links that have run the user's logs.

import { effect, untracked } from "@preact/signals";
import { sampleLog } from "../../engine/facts";
import { catalogue } from "../../engine/generated/catalogue";
import type { Outline } from "../../engine/generated/types";
import { type Changes, changeLink, listText } from "../../engine/links";
import { ask } from "../../engine/pool";
import { address, checkedLink, isFixed, isHidden, linkValue } from "../address";
import { chooseDomain } from "../choices";
import { keptInTab } from "../keptInTab";
import { fileNamed } from "./files";

/** By the name of a log, the last link that ran it alone. */
export const lastLinks = keptInTab<string>("last links");
/** And the last link to its analysis, with whether Your data has shown its comparison of learners since. */
const lastAnalyses = keptInTab<{ link?: string; isLeft?: boolean }>("last analyses");

/** Links that ask for a literal reading, by the experiment that ran in their place on a log that is read otherwise. */
export const literalLinks = keptInTab<string>("literal links");

const KEYS_OF_THE_CHART = ["measure", "axis", "focus"];
const KEYS_OF_AN_ANALYSIS = ["view", "tab", "states"];

export const logsWithNewChecks = ({ domains }: Outline) =>
  domains.flatMap((name) => fileNamed(name) ?? []).filter(({ kind, reading }) => kind === "log" && !reading.literal);

function keepAsLast({ domains: [name = "", ...others], experimentLink, display, isAnalysis }: Outline): void {
  if (others.length > 0 || (fileNamed(name)?.kind !== "log" && !sampleLog(name))) return;
  const kept = display.filter(([key]) => (isAnalysis ? KEYS_OF_AN_ANALYSIS : KEYS_OF_THE_CHART).includes(key));
  const link = changeLink(experimentLink, Object.fromEntries(kept));
  if (isAnalysis) lastAnalyses.set(name, { link });
  else lastLinks.set(name, link);
  if (!isAnalysis && linkValue("view") === "data") lastAnalyses.set(name, { ...lastAnalyses.get(name), isLeft: true });
}

export function forgetLinks(name: string): void {
  lastLinks.set(name);
  lastAnalyses.set(name);
}

/** The link to a log's analysis, as it was last seen. */
export function analysisLink(domain: string, changes: Changes = {}): string {
  const seed = isFixed("seed") ? { seed: linkValue("seed") } : {};
  return changeLink(lastAnalyses.get(domain)?.link ?? "#", { domain, view: "data", ...seed, ...changes });
}

/** The same for its comparison of learners. */
export function comparisonLink(domain: string): string {
  const first = changeLink("#", { ...chooseDomain(domain), learner: listText([catalogue.defaultLearner, "markov"]) });
  return changeLink(lastLinks.get(domain) ?? first, { view: "data" });
}

/** Whichever of the two Your data showed last. A log opens with its analysis, unless the link hides that. */
export const lastShownLink = (domain: string) =>
  lastAnalyses.get(domain)?.isLeft || isHidden("verdict") ? comparisonLink(domain) : analysisLink(domain);

async function keepIfLiteral(given: string, outline: Outline): Promise<void> {
  if (logsWithNewChecks(outline).length > 0 && (await ask("linkReading", given)).literal)
    literalLinks.set(outline.experimentLink, given);
}

export function rememberLogLinks(): void {
  // The engine writes the address anew, to say how the logs are read now.
  let given: string | undefined;
  effect(() => {
    const [link, checked] = [address.value, checkedLink.value];
    untracked(() => {
      if (checked?.outline) keepAsLast(checked.outline);
      if (checked?.outline && given) keepIfLiteral(given, checked.outline);
    });
    given = checked ? undefined : link;
  });
}
