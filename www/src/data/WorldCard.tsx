import { useState } from "preact/hooks";
import { ask } from "../engine/pool";
import { sleep } from "../run/until";
import { Notice } from "../ui/Notice";
import { useAnswer } from "../ui/useAnswer";
import { faultWords, revise } from "./actions";
import { Editor } from "./Editor";
import { fileNamed } from "./files";
import { examine, keep, overviewOf } from "./keep";
import { FileCard, sizes } from "./parts";
import type { UserFile } from "./types";

/** With more text than this, typing in a browser's text area lags. */
const MOST_EDITED_BYTES = 300_000;
const PAUSE_IN_TYPING_MS = 350;

/** Reads the draft once the typing pauses. One that reads as a world becomes the file, and the run follows. */
async function tryDraft(file: UserFile, draft: string, abort: AbortSignal) {
  await sleep(PAUSE_IN_TYPING_MS);
  abort.throwIfAborted();
  // The ending makes the engine read it as a world, whatever its first line has become.
  const candidate = { name: `${file.name}.POMDP`, content: new Blob([draft]), reading: {} };
  const [overview, examined] = [await overviewOf(candidate), await examine(candidate)];
  if (examined.usable && fileNamed(file.name)?.draft === draft) await revise({ ...examined, name: file.name });
  return overview;
}

/** A `.POMDP` file, in the editor. */
export function WorldCard({ file }: { file: UserFile }) {
  const { content, draft } = file;
  const checked = useAnswer(
    (abort) => (draft === undefined ? overviewOf(file) : tryDraft(file, draft, abort)),
    [content, draft],
  );
  const overview = checked.value;
  const editable = draft !== undefined || (overview && overview.textBytes <= MOST_EDITED_BYTES);
  const [typed, setTyped] = useState(draft);

  const original = useAnswer(async () => (editable ? ask("fileText", content) : undefined), [editable]);
  const text = typed ?? original.value;
  const change = (changed: string) => {
    setTyped(changed);
    keep({ ...file, draft: changed });
  };
  const problem = overview?.fault ? faultWords(overview.fault) : (checked.error ?? original.error);
  return (
    <FileCard file={file} about={sizes(overview)}>
      {text !== undefined && <Editor text={text} faultyLine={overview?.fault?.line} onChange={change} />}
      {overview && !editable && <pre class="opening">{overview.opening}</pre>}
      {problem ? (
        <Notice problem>
          {problem} {file.usable && "The run shows the last text that had no fault."}
        </Notice>
      ) : (
        overview && (
          <p class="hint">
            {editable ? "Change a number, and the run starts again." : "It is too long to edit here."}{" "}
            {file.packed
              ? "The link carries this world."
              : "It is too large for a link: to share it, save an experiment file under Export."}
          </p>
        )
      )}
    </FileCard>
  );
}
