import { ask } from "../../engine/pool";
import type { Run } from "../../state/runs/Run";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../ui/useAnswer";

/** Shows code that came from elsewhere, unless the code box does, and says that it waits for a click. */
export function CodeConsent({ run, codeInView }: { run: Run; codeInView?: boolean }) {
  const waiting = run.unallowedCode.value;
  const { value: sources } = useAnswer(
    () => Promise.all(waiting.map((packed) => ask("unpack", packed))),
    [String(waiting)],
  );
  if (waiting.length === 0) return null;
  return (
    <Notice>
      <p>
        This experiment came with code, which runs only when you press <strong>Run</strong>. It cannot reach your files,
        this page or the network.
      </p>
      {(!codeInView || waiting.length > 1) && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
        <pre class="brought-code" tabIndex={0}>
          {sources?.join("\n\n")}
        </pre>
      )}
    </Notice>
  );
}
