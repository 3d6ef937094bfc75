// What the user's files add to the Share and Export menus.
import { address, linkValue } from "../app/address";
import { domainFacts, learnerTitle } from "../engine/facts";
import { withWorker } from "../engine/pool";
import { chosenDomains } from "../playground/choices";
import type { FocusTrial } from "../run/FocusTrial";
import type { Run } from "../run/Run";
import { Button } from "../ui/Button";
import { download } from "../ui/download";
import { Notice } from "../ui/Notice";
import { editCopy } from "./actions";
import { attempt } from "./FileDrop";
import { fileNamed, linkedKey } from "./files";
import { modelName, overviewOf } from "./keep";

/** The files that the address names and does not carry. */
const filesLeftOut = () =>
  chosenDomains().flatMap((name) => (linkValue(linkedKey(name)) ? [] : (fileNamed(name) ?? [])));

async function saveExperiment(): Promise<void> {
  const file = await withWorker((worker) => worker.call("writeExperiment", address.value, filesLeftOut()));
  download("experiment.json", file, "application/json");
}

async function saveModel(focus: FocusTrial): Promise<void> {
  const log = fileNamed(focus.combination.domain);
  const precedent = log?.kind === "log" ? (await overviewOf(log)).precedent : undefined;
  download(modelName(focus), await focus.call("modelFile", focus.link, precedent ?? {}), "application/json");
}

function SaveExperiment() {
  return (
    <Button
      icon="download"
      title="The settings and your files, for this page or for psr run"
      onClick={() => attempt(saveExperiment)}
    >
      Experiment file
    </Button>
  );
}

export function ShareFiles() {
  const names = filesLeftOut().map(({ name }) => `“${name}”`);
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

export function ExportFiles({ run }: { run: Run }) {
  const focus = run.focus.value;
  if (!focus) return null;
  const { learner, domain } = focus.combination;
  const isFile = fileNamed(domain) !== undefined;
  return (
    <>
      <h3>Files</h3>
      <div class="row">
        <Button
          icon="download"
          title={`The model of ${learnerTitle(learner)} in trial 1, as it stands`}
          onClick={() => attempt(() => saveModel(focus))}
        >
          Learned model
        </Button>
        <SaveExperiment />
        {!isFile && domainFacts(domain)?.states && (
          <Button onClick={() => attempt(() => editCopy(domain))}>Edit this world as .POMDP</Button>
        )}
      </div>
    </>
  );
}
