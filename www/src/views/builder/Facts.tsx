import type { BuiltWorld } from "../../engine/generated/types";
import { withWorker } from "../../engine/pool";
import { hasPlaces } from "../../state/builder/editing";
import { counted } from "../../ui/format";
import { useLatestAnswer } from "../../ui/useLatestAnswer";

/** The size of a world at once, and its dimension and need for memory when a spare worker has found them. */
export function Facts({ world }: { world: BuiltWorld }) {
  const { design, packed, spots, observations, notes } = world;
  const { value, error } = useLatestAnswer(
    async () => ({ packed, ...(await withWorker((worker) => worker.call("designFacts", design))) }),
    [packed],
  );
  const facts = value?.packed === packed ? value : undefined;
  const withRewards = facts?.dimensionWithRewards;
  const sizes = [
    facts &&
      `Dimension ${facts.dimension}${withRewards && withRewards !== facts.dimension ? ` (${withRewards} with rewards)` : ""}`,
    counted(spots.length, "hidden state"),
    counted(observations.length, "observation"),
  ];
  return (
    <section class="design-facts" aria-label="About this world" aria-live="polite" aria-busy={!facts && !error}>
      {hasPlaces(world) ? (
        <>
          <h2>{facts?.verdict ?? (error ? "No verdict" : "Working it out…")}</h2>
          <p>{sizes.filter(Boolean).join(" · ")}</p>
          <p class="hint">{[facts?.reason ?? error, ...notes].join(" ")}</p>
        </>
      ) : (
        <p class="muted">Once the maze has a floor, its dimension shows here, and whether it needs memory.</p>
      )}
    </section>
  );
}
