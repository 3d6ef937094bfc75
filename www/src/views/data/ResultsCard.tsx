import { useState } from "preact/hooks";
import type { Point } from "../../engine/generated/types";
import { withWorker } from "../../engine/pool";
import { MeasurePicker } from "../../panels/results/MeasurePicker";
import { ResultCharts } from "../../panels/results/ResultCharts";
import { SummaryTable } from "../../panels/results/SummaryTable";
import type { UserFile } from "../../state/files/types";
import type { Results } from "../../state/results";
import { keyOf, trialsDone } from "../../state/results";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../ui/useAnswer";
import { FileCard } from "./FileCard";

/** Points come sorted by steps, so the last of a combination says how far it ran. */
function resultsFrom(points: Point[]): Results {
  return {
    points,
    combinations: [...new Map(points.map((point) => [keyOf(point), point])).values()],
    sweepName: "Swept value",
  };
}

function OpenedResults({ name, results }: { name: string; results: Results }) {
  const [measure, setMeasure] = useState<string>();
  const [againstSteps, setAgainstSteps] = useState(false);
  const shown = { results, measure, againstSteps };
  return (
    <section class="card stack" aria-label="Opened results">
      <div class="row apart">
        <h2>
          {name} <span class="hint">{trialsDone(results).words}</span>
        </h2>
        <MeasurePicker {...shown} onMeasure={setMeasure} onAgainstSteps={setAgainstSteps} />
      </div>
      <ResultCharts {...shown} height={28} />
      <SummaryTable {...shown} />
    </section>
  );
}

/** A table that `psr run` printed, as charts. */
export function ResultsCards({ file }: { file: UserFile }) {
  const { name, content } = file;
  const read = (abort: AbortSignal) => withWorker((worker) => worker.call("summariseTable", content), abort);
  const { value: results, error, stale } = useAnswer((abort) => read(abort).then(resultsFrom), [content]);
  return (
    <div class="outcome">
      <FileCard file={file} about="A table of results" />
      {stale && <p class="muted">Reading {name}…</p>}
      {error && <Notice problem>{`${name}: ${error}`}</Notice>}
      {results && <OpenedResults name={name} results={results} />}
    </div>
  );
}
