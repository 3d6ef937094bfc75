import { useEffect, useState } from "preact/hooks";
import { withWorker } from "../engine/pool";
import type { Point } from "../engine/types";
import { counted, messageOf } from "../ui/format";
import { Notice } from "../ui/Notice";
import { keyOf, type Results } from "./curves";
import { MeasurePicker } from "./MeasurePicker";
import { ResultCharts } from "./ResultCharts";
import { SummaryTable } from "./SummaryTable";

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
  const trials = results.points.reduce(
    (most, { measures }) => Math.max(most, ...Object.values(measures).map((spread) => spread.trials)),
    0,
  );
  return (
    <section class="card stack" aria-label="Opened results">
      <div class="row apart">
        <h2>
          {file.name} <span class="hint">{counted(trials, "trial")}</span>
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
      <SummaryTable results={results} measure={measure} />
    </section>
  );
}
