import { useState } from "preact/hooks";
import { ask } from "../../engine/pool";
import { edit, isFixed } from "../../state/address";
import { editCopy, show } from "../../state/files/actions";
import { applyDraftAfterPause, editText } from "../../state/files/drafts";
import { linkedWorld } from "../../state/files/linkedWorld";
import { runFileAction } from "../../state/files/runFileAction";
import type { UserFile } from "../../state/files/types";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../ui/useAnswer";
import { Editor } from "./Editor";
import { FileCard, sizes } from "./FileCard";

/** With more text than this, typing in a browser's text area lags. */
const MOST_EDITED_BYTES = 300_000;

function BuilderButton({ file }: { file?: UserFile }) {
  if (isFixed("domain") || isFixed("views")) return null;
  const open = async () => {
    if (file) await show(file);
    await edit({ view: "builder" });
  };
  return (
    <div class="row">
      <Button onClick={() => runFileAction(open)}>Open in the builder</Button>
    </div>
  );
}

/** A world that came inside the link. It joins the user's files only if they ask. */
export function LinkedWorldCard({ name, packed }: { name: string; packed: string }) {
  const { value: { text, isBuilt } = {} } = useAnswer(() => linkedWorld(packed), [packed]);
  return (
    <section class="card stack detail" aria-label="The world in the link">
      <div class="file-head">
        <div>
          <h2>{name}</h2>
          <p class="hint">This world came inside the link.</p>
        </div>
        <Button onClick={() => runFileAction(() => editCopy(name))}>Keep and edit it</Button>
      </div>
      {isBuilt && <BuilderButton />}
      {text !== undefined && text.length <= MOST_EDITED_BYTES && <Editor text={text} />}
    </section>
  );
}

/** A `.POMDP` file, in the editor. */
export function WorldCard({ file }: { file: UserFile }) {
  const { content, draft } = file;
  const checked = useAnswer(() => applyDraftAfterPause(file), [content, draft]);
  const overview = checked.value;
  const [typed, setTyped] = useState(draft);
  const editable = typed !== undefined || (overview && overview.textBytes <= MOST_EDITED_BYTES);
  const original = useAnswer(async () => (editable ? ask("fileText", file) : undefined), [editable]);
  const text = typed ?? original.value;
  const change = (changed: string) => {
    setTyped(changed);
    editText(file, changed);
  };
  const problem = overview?.error?.message ?? checked.error ?? original.error;
  const contents = overview?.contents?.kind === "pomdp" ? overview.contents : undefined;
  return (
    <FileCard file={file} about={sizes(overview)}>
      {contents?.packedDesign && <BuilderButton file={file} />}
      {text !== undefined && <Editor text={text} faultyLine={overview?.error?.line} onChange={change} />}
      {overview && !editable && <pre class="opening">{overview.opening}</pre>}
      {contents?.note && <Notice>{contents.note}</Notice>}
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
