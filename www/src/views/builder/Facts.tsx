import type { BuiltWorld } from "../../engine/generated/types";
import { hasPlaces } from "../../state/builder/editing";
import { useDesignFacts } from "../../state/builder/useDesignFacts";
import { counted } from "../../ui/format";

/** The size of a world at once, and its dimension and need for memory when those have been found. */
export function Facts({ world }: { world: BuiltWorld }) {
  const { spots, observations, notes } = world;
  const { facts, error } = useDesignFacts(world);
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
          <p class="sizes">
            {sizes.filter(Boolean).map((size, index) => [index > 0 && " · ", <span key={size}>{size}</span>])}
          </p>
          <p class="hint">{[facts?.reason ?? error, ...notes].join(" ")}</p>
        </>
      ) : (
        <p class="muted">Once the maze has a floor, its dimension shows here, and whether it needs memory.</p>
      )}
    </section>
  );
}
