import type { Labels, WalkState } from "../../engine/generated/types";
import { TestChips } from "./TestChips";

/** No room is kept for more than this, since one odd label in a log could be pages long. */
const MOST_RESERVED_CHARACTERS = 120;

const longestPhrase = (symbols: Labels["actions"]) =>
  symbols.reduce((longest, { phrase }) => (phrase.length > longest.length ? phrase : longest), "");

interface Props {
  domain?: string;
  walkState?: WalkState;
  labels: Labels;
  /** A screen reader says each step. */
  spoken: boolean;
}

export function LatestStep({ domain, walkState, labels, spoken }: Props) {
  const longest = `Last step: ${longestPhrase(labels.actions)}, ${longestPhrase(labels.observations)}`;
  return (
    <p
      class="latest-step"
      data-steps={walkState?.scene.steps}
      data-longest={longest.slice(0, MOST_RESERVED_CHARACTERS)}
      aria-live={spoken ? "polite" : "off"}
    >
      <span>
        <span class="muted">Last step: </span>
        {walkState?.lastStep && <TestChips domain={domain} words={walkState.lastStep} withWords />}
        {walkState?.newEpisode && <span class="muted">. Now a new episode starts.</span>}
      </span>
    </p>
  );
}
