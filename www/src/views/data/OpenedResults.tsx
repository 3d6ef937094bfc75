import { useEffect, useState } from "preact/hooks";
import { withWorker } from "../../engine/pool";
import type { Point } from "../../engine/types";
import { MeasurePicker } from "../../panels/results/MeasurePicker";
import { ResultCharts } from "../../panels/results/ResultCharts";
import { SummaryTable } from "../../panels/results/SummaryTable";
import { keyOf, type Results, trialsDone } from "../../state/results";
import { messageOf } from "../../ui/format";
import { Notice } from "../../ui/Notice";

/** Points come sorted by steps, so the last of a combination says how far it ran. */
function resultsFrom(points: Point[]): Results {
  return {
    points,
    combinations: [...new Map(points.map((point) => [keyOf(point), point])).values()],
    sweepName: "Swept value",
  };
}

/** The charts and summary of a table that `psr run` printed. */
export function OpenedResults({ file }: { file: File }) {
  const [opened, setOpened] = useState<{ results?: Results; refusal?: string }>({});
  const [measure, setMeasure] = useState<string>();
  const [againstSteps, setAgainstSteps] = useState(false);
  useEffect(() => {
    const replaced = new AbortController();
    setOpened({});
    withWorker((worker) => worker.call("summariseTable", file), replaced.signal).then(
      (points) => setOpened({ results: resultsFrom(points) }),
      (error) => replaced.signal.aborted || setOpened({ refusal: messageOf(error) }),
    );
    return () => replaced.abort();
  }, [file]);

  const { results, refusal } = opened;
  if (refusal) return <Notice problem>{`${file.name}: ${refusal}`}</Notice>;
  if (!results) return <p class="muted">Reading {file.name}…</p>;
  return (
    <section class="card stack" aria-label="Opened results">
      <div class="row apart">
        <h2>
          {file.name} <span class="hint">{trialsDone(results).words}</span>
        </h2>
        <MeasurePicker
          results={results}
          measure={measure}
          onMeasure={setMeasure}
          againstSteps={againstSteps}
          onAgainstSteps={setAgainstSteps}
        />
      </div>
      <ResultCharts results={results} measure={measure} againstSteps={againstSteps} height={28} />
      <SummaryTable results={results} measure={measure} againstSteps={againstSteps} />
    </section>
  );
}
