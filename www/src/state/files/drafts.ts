// Edits of a world's text and of a log's choices. They are stored at once, and taken into use if they have no fault.

import type { Overview, Readable } from "../../engine/generated/types";

import { changeLink, linkedKey } from "../../engine/links";
import { sleep } from "../../engine/until";
import { amend, isFixed } from "../address";
import { show } from "./actions";
import { change } from "./changes";
import { examine, overviewOf, trainingStepsOf } from "./examine";
import { fileWithId, hasDraft } from "./files";
import { lastLinks } from "./logLinks";
import { isRunning, selected } from "./shown";
import { markAsBehind } from "./sync";
import type { UserFile } from "./types";

const PAUSE_IN_TYPING_MS = 350;

export function editText(file: UserFile, draft: string): void {
  change(file.id, { draft });
  if (isRunning(file)) markAsBehind(file);
}

/** The file as it is now, unless it has been edited further or removed. */
function unlessOvertaken({ id, draft, draftReading }: UserFile): UserFile | undefined {
  const file = fileWithId(id);
  return file?.draft === draft && file?.draftReading === draftReading ? file : undefined;
}

const asDrafted = ({ name, content, reading, draft, draftReading }: UserFile): Readable =>
  draft === undefined
    ? { name, content, reading: draftReading ?? reading }
    : // The ending makes the engine read it as a world, whatever its first line has become.
      { name: `${name}.POMDP`, content: new Blob([draft]), reading: {} };

/** Reads a file with its edits. If they have no fault they become the file, and its run follows. */
export async function applyDraft(file: UserFile): Promise<Overview> {
  const drafted = asDrafted(file);
  const overview = await overviewOf(drafted);
  // A log that an earlier release could not read may now need no choices.
  if ((file.usable && !hasDraft(file)) || overview.error || overview.kind !== file.kind) return overview;
  const { content, reading, packed } = await examine(drafted);
  // Other episodes move the start of a log's held-out part.
  const moved = file.usable && (await trainingStepsOf(drafted)) !== (await trainingStepsOf(file));
  const isAfresh = file.reading.literal && !reading.literal;
  await amend(() => {
    const present = unlessOvertaken(file);
    if (!present) return undefined;
    change(file.id, { content, reading, packed, usable: true, draft: undefined, draftReading: undefined });
    if (isAfresh) change(file.id, { literalReading: file.reading });
    const outdated = {
      ...(moved && { steps: undefined }),
      ...(isAfresh && { literal: undefined, ...(!isFixed("holdout") && { holdout: undefined }) }),
    };
    const last = lastLinks.get(present.name);
    if (last) lastLinks.set(present.name, changeLink(last, outdated));
    return isRunning(present) ? { [linkedKey(present.name)]: packed, ...outdated } : undefined;
  });
  const applied = fileWithId(file.id);
  if (!file.usable && applied?.usable && selected.value === file.id) await show(applied);
  return overview;
}

/** Applies a world's edits once the typing pauses, whether or not its editor is still in view. */
export async function applyDraftAfterPause(file: UserFile): Promise<Overview | undefined> {
  if (!hasDraft(file)) return applyDraft(file);
  await sleep(PAUSE_IN_TYPING_MS);
  return unlessOvertaken(file) && applyDraft(file);
}
