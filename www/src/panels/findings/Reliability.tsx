import { catalogue } from "../../engine/generated/catalogue";
import { Table } from "../../ui/Table";
import { Figure } from "./Figure";
import { SizeSlider } from "./SizeSlider";
import { Swatch } from "./StateCards";
import type { Shown } from "./types";

/** How sure the number of states is, and each of them, and the models behind the three answers. */
export function Reliability({ state, findings, states }: Shown) {
  const refitted = states.cards.filter(({ recovery }) => recovery.length > 0);
  return (
    <>
      <SizeSlider states={states} />
      <p>{states.reason}</p>
      <Figure state={state} kind="sizes" />
      {states.sizes.length > 1 && (
        <p class="hint">Lower is better. A bar is one standard error of the gap to the best size.</p>
      )}
      <section class="stack" aria-label="Do the states come back?">
        <h3>Do the states come back?</h3>
        <p class="hint">
          A refit learns the model again, with another seed and without a fifth of the log. A state comes back if the
          refit finds it at nearly the same steps: with a correlation of {catalogue.leastRecovery} or more.
        </p>
        <p>{states.recovery}</p>
        {refitted.length > 0 && (
          <Table
            label="The states in the refits"
            columns={["State", "Comes back in", "Correlation with its match in each refit"]}
            rows={refitted.map(({ title, colour, recovery, recovered }) => [
              <>
                <Swatch colour={colour} /> {title}
              </>,
              `${recovered} of ${recovery.length}`,
              recovery.map((correlation) => (Math.floor(100 * correlation) / 100).toFixed(2)).join(" · "),
            ])}
          />
        )}
      </section>
      <details>
        <summary>The models behind the three answers</summary>
        <Figure state={state} kind="models" />
        <Figure state={state} kind="reach" />
      </details>
      <details>
        <summary>Methods</summary>
        {findings.methods.split("\n").map((paragraph) => (
          <p key={paragraph} class="prose">
            {paragraph}
          </p>
        ))}
      </details>
    </>
  );
}
