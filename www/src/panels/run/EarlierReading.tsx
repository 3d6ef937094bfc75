import { literalLinks, logsWithNewChecks } from "../../state/files/logLinks";
import { runFileAction } from "../../state/files/runFileAction";
import type { Run } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";

/** Says so if the link was made for an earlier reading of a log than the one that runs. */
export function EarlierReading({ run }: { run: Run }) {
  const [link, logs] = [literalLinks.get(run.link), logsWithNewChecks(run.outline)];
  if (!link || logs.length === 0) return null;
  return (
    <Notice>
      <div class="row apart">
        This link was made for an earlier way of reading {logs.map(({ name }) => `“${name}”`).join(" and ")}, so its
        results may differ now.
        <Button onClick={() => runFileAction((actions) => actions.openWithLiteralCopies(link, logs))}>
          Run a copy, read the earlier way
        </Button>
      </div>
    </Notice>
  );
}
