import { domainTitle } from "../../engine/facts";
import type { Printout } from "../../state/code/CodeOutput";
import { combinationTitle } from "../../state/results";
import type { Run } from "../../state/runs/Run";
import { counted } from "../../ui/format";

export function Console({ printouts, run }: { printouts: Printout[]; run: Run }) {
  const heading = ({ combination, steps }: Printout) =>
    [
      combination.sweep_value === null ? "Trial 1" : `${combinationTitle(combination)}, trial 1`,
      run.outline.domains.length > 1 && domainTitle(combination.domain),
      counted(steps, "step"),
    ]
      .filter(Boolean)
      .join(", ");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <section class="code-console" aria-label="Console" tabIndex={0}>
      {printouts.map((printout) => (
        <div key={heading(printout)}>
          <p class="hint">{heading(printout)}</p>
          <pre>{printout.lines.join("\n")}</pre>
        </div>
      ))}
    </section>
  );
}
