// What the tab remembers of the links that have run the user's logs.

import { effect, untracked } from "@preact/signals";
import type { Outline } from "../../engine/generated/types";
import { changeLink } from "../../engine/links";
import { ask } from "../../engine/pool";
import { address, checkedLink } from "../address";
import { keptInTab } from "../keptInTab";
import { fileNamed } from "./files";

/** By the name of a log, the last link that ran it alone. */
export const lastLinks = keptInTab<string>("last links");

/** Links that ask for a literal reading, by the experiment that ran in their place on a log that is read otherwise. */
export const literalLinks = keptInTab<string>("literal links");

const KEYS_OF_THE_CHART = ["measure", "axis", "focus"];

export const logsWithNewChecks = ({ domains }: Outline) =>
  domains.flatMap((name) => fileNamed(name) ?? []).filter(({ kind, reading }) => kind === "log" && !reading.literal);

function keepAsLast({ domains: [name, ...others], experimentLink, display }: Outline): void {
  if (!name || others.length > 0 || fileNamed(name)?.kind !== "log") return;
  const ofChart = display.filter(([key]) => KEYS_OF_THE_CHART.includes(key));
  lastLinks.set(name, changeLink(experimentLink, Object.fromEntries(ofChart)));
}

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
