// A built world as a file: among the user's, or on their disk.
import { ask } from "../../engine/pool";
import { download } from "../../ui/download";
import { stemOf } from "../../ui/format";
import { add, change } from "../files/changes";
import { examine } from "../files/examine";
import { fileNamed, hasDraft } from "../files/files";
import { linkedWorld } from "../files/linkedWorld";
import type { UserFile } from "../files/types";
import { built, fileNameOf, inTurn, takeName } from "./editing";
import { allVersions, type Version, versionAt } from "./versions";

export const isSaved = ({ name, packed }: Version) => fileNamed(name)?.packed === packed;

const fileName = ({ name }: Version) => (/\.pomdp$/i.test(name) ? name : fileNameOf(stemOf(name)));

function withFile(use: (version: Version, text: string) => unknown): Promise<unknown> {
  return inTurn(async () => {
    const [version, world] = [versionAt(0), built.peek()];
    if (version && world) await use(version, await ask("designFile", world.design));
  });
}

export const downloadWorld = () => withFile((version, text) => download(fileName(version), text));

/** Whether Undo can bring back all of a file: it is a version of this world, and nothing has been typed into it. */
async function isEarlierVersion(file: UserFile, { world }: Version): Promise<boolean> {
  const same = allVersions().find((other) => other.world === world && other.packed === file.packed);
  return same !== undefined && !hasDraft(file) && (await file.content.text()) === (await linkedWorld(same.packed)).text;
}

/** Replaces only an earlier version of this same world. Any other file keeps its name. */
export const saveWorld = () =>
  withFile(async (version, text) => {
    const made = await examine({ name: fileName(version), content: new Blob([text]), reading: {} });
    const earlier = fileNamed(made.name);
    const replaces = earlier && (await isEarlierVersion(earlier, version));
    if (replaces) change(earlier.id, { content: made.content, packed: made.packed });
    await takeName(replaces ? earlier.name : (await add(made)).name);
  });
