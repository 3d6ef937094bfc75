// What the user's files add to the Share and Export menus.

import { domainFacts } from "../../engine/facts";
import { withWorker } from "../../engine/pool";
import { SaveModel } from "../../panels/export/modelButtons";
import { address, linkValue } from "../../state/address";
import { editCopy } from "../../state/files/actions";
import { fileNamed, filesLeftOut } from "../../state/files/files";
import { runFileAction } from "../../state/files/runFileAction";
import { isRunning, shownFile } from "../../state/files/shown";
import type { Run } from "../../state/runs/Run";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { Notice } from "../../ui/Notice";

/** The file on screen, if it has no part in the address's experiment. */
function fileOutsideLink() {
  const file = linkValue("view") === "data" ? shownFile() : undefined;
  return file && !isRunning(file) ? file : undefined;
}

async function saveExperiment(): Promise<void> {
  const file = await withWorker((worker) => worker.call("writeExperiment", address.value, filesLeftOut(address.value)));
  download("experiment.json", file, "application/json");
}

function SaveExperiment() {
  return (
    <Button
      icon="download"
      title="The settings and your files, for this page or for psr run"
      onClick={() => runFileAction(saveExperiment)}
    >
      Experiment file
    </Button>
  );
}

export function ShareFiles() {
  const outside = fileOutsideLink();
  if (outside) return <Notice>The link does not hold “{outside.name}”. To share that, save it under Export.</Notice>;
  const names = filesLeftOut(address.value).map(({ name }) => `“${name}”`);
  if (names.length === 0) return null;
  return (
    <Notice>
      <div class="stack">
        <p>The link does not hold {names.join(" or ")}. An experiment file does, with the settings.</p>
        <SaveExperiment />
      </div>
    </Notice>
  );
}

export function ExportShownFile() {
  const file = fileOutsideLink();
  if (!file) return null;
  return (
    <>
      <h3>Files</h3>
      <div class="row">
        <Button icon="download" onClick={() => download(file.name, file.draft ?? file.content)}>
          {file.kind === "model" ? "Learned model" : "This file"}
        </Button>
        <p class="hint">{file.name}</p>
      </div>
    </>
  );
}

export function ExportFiles({ run }: { run: Run }) {
  const focus = run.focus.value;
  if (!focus) return null;
  const { domain } = focus.combination;
  const isFile = fileNamed(domain) !== undefined;
  return (
    <>
      <h3>Files</h3>
      <div class="row">
        <SaveModel run={run} focus={focus} />
      </div>
      <div class="row">
        <SaveExperiment />
        {!isFile && domainFacts(domain)?.states && (
          <Button onClick={() => runFileAction(() => editCopy(domain))}>Edit this world as .POMDP</Button>
        )}
      </div>
    </>
  );
}
