// Takes in the students' files that are dropped on the page.
import { signal } from "@preact/signals";
import { withWorker } from "../../engine/pool";
import { counted, messageOf } from "../../ui/format";
import { linkAside, NO_LESSON, openLink } from "../address";
import { opening } from "../files/files";
import { changeHandedIn, classLoaded, type HandedIn, handedIn } from "./handedIn";

const MOST_FILES = 1000;

/** The assignment whose table is on show, or was asked for last. */
export const tableOnShow = signal<string>();
/** What became of the latest files, if the table does not tell. */
export const remarkOnDrop = signal<string>();

type Opened = Pick<HandedIn, "file" | "read" | "problem">;

/** A zip archive gives an entry for each file in it. */
function open(content: File): Promise<Opened[]> {
  const unread = (file: string) => (error: unknown) => ({ file, problem: messageOf(error) });
  return withWorker(async (worker) => {
    const parts = await worker.call("filesInArchive", content);
    if (parts.length > MOST_FILES) throw new Error(`It holds over ${MOST_FILES} files.`);
    const read = (file: string, sheet?: string): Promise<Opened> =>
      worker
        .call("readSubmission", { name: file, content, reading: { sheet } })
        .then((read) => ({ file, read }), unread(file));
    return Promise.all(parts.length > 0 ? parts.map((part) => read(part, part)) : [read(content.name)]);
  }).catch((error) => [unread(content.name)(error)]);
}

/** `preferred` wins a tie, and stands in if no file could be read. */
function commonestAssignment(opened: Opened[], preferred?: string): string {
  const names = opened.flatMap(({ read }) => read?.submission.assignment ?? []);
  const count = (name: string) => names.filter((other) => other === name).length;
  const candidates = new Set(preferred === undefined ? names : [preferred, ...names]);
  return [...candidates].sort((one, other) => count(other) - count(one))[0] ?? "";
}

const contentOf = ({ file, read, problem }: Opened) => JSON.stringify([file, read, problem]);

/** They join the table of the assignment which most of them answer. */
export async function openSubmissions(files: File[], isMarking: boolean): Promise<void> {
  if (files.length > MOST_FILES) throw new Error(`A table takes at most ${MOST_FILES} files, and none was opened.`);
  const opened: Opened[] = [];
  for (const file of files.toSorted((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }))) {
    opening.value = file.name;
    opened.push(...(await open(file)));
  }
  opening.value = undefined;
  await classLoaded;
  const onShow = isMarking ? tableOnShow.peek() : undefined;
  const table = commonestAssignment(opened, onShow);
  const listed = new Set(handedIn.peek().flatMap((entry) => (entry.table === table ? contentOf(entry) : [])));
  const fresh = opened.filter((entry) => !listed.has(contentOf(entry)));
  if (listed.size + fresh.length > MOST_FILES)
    throw new Error(`A table takes at most ${MOST_FILES} files, so none of these was added.`);
  const repeats = opened.length - fresh.length;
  remarkOnDrop.value = repeats > 0 ? `The table already has ${counted(repeats, "file")} of these.` : undefined;
  const now = Date.now();
  await changeHandedIn({
    add: fresh.map((entry, index) => ({ ...entry, table, key: `${now} ${String(index).padStart(4, "0")}` })),
  });
  tableOnShow.value = table;
  if (table !== onShow) await openLink(linkAside({ ...NO_LESSON, view: "lessons", teach: "mark" }));
}
