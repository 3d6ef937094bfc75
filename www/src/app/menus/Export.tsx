import { SaveSingleFile } from "../../panels/export/SaveSingleFile";
import { chosenCode } from "../../state/choices";
import { showsAnalysis, showsRun } from "../../state/files/shown";
import { currentRun } from "../../state/runs/current";
import { Copyable } from "../../ui/Copyable";
import type { View } from "../View";
import { ExportFiles, ExportShownFile } from "./fileTools";

export function Export({ view }: { view: View }) {
  // The playground's run goes on behind other views and other files, but is not what they show.
  const run = view.independent || (view.name === "data" && !showsRun()) ? undefined : currentRun.value;
  const isAnalysis = showsRun() && showsAnalysis();
  return (
    <>
      <h2>Export</h2>
      <p class="hint">
        {isAnalysis
          ? "Each figure has its own button. The report is beside the results, and the states, the model and the command are under Use it."
          : "Each chart has its own buttons for SVG, PNG and CSV."}
      </p>
      {view.independent && <p class="hint">For an experiment’s command or model, open it in the playground.</p>}
      {run && (
        <>
          <h3>The same run on the command line</h3>
          {chosenCode().length > 0 && <p class="hint">It leaves out your code, which runs only in the page.</p>}
          <Copyable label="Command" action="Copy" text={`psr run "${run.link}"`} />
          <ExportFiles run={run} />
        </>
      )}
      <ExportShownFile />
      <SaveSingleFile />
    </>
  );
}
