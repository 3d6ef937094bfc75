// What the user can do with files, from opening one to running it.
import { builtInDomain, sampleLog } from "../../engine/facts";
import type { Overview, Readable, Reading } from "../../engine/generated/types";
import { changeLink, linkedKey, renameDomains } from "../../engine/links";
import { ask, userSources, withWorker } from "../../engine/pool";
import { messageOf } from "../../ui/format";
import { address, edit, linkValue, NO_LESSON, openLink } from "../address";
import { chosenDomains } from "../choices";
import { grade, holdsPredictions } from "../code/graded";
import { isLessonFile, openLessonFile } from "../lessons/lessonFiles";
import { currentRun } from "../runs/current";
import { add, lastCopy } from "./changes";
import { copyOf, examine, overviewOf, readableOf } from "./examine";
import { canRun, fileNamed, opening, reportProblem } from "./files";
import { linkedWorld } from "./linkedWorld";
import { lastShownLink } from "./logLinks";
import { rememberSelection, selected, shownDomain, shownFile, showsRun } from "./shown";
import type { UserFile } from "./types";

/** The engine that reads the address must have the file first, since it puts a small domain into the link. */
const handOver = (file: UserFile) => ask("addFile", file, file.packed ?? null);

const isMissing = (name: string) => !userSources.value.has(name) && !builtInDomain(name);

const isLog = (name: string) => sampleLog(name) !== undefined || fileNamed(name)?.kind === "log";

export async function trySample(name: string): Promise<void> {
  await openLink(lastShownLink(name));
  selected.value = undefined;
}

async function run(file: UserFile): Promise<void> {
  await handOver(file);
  const [domain, domains] = [file.name, chosenDomains()];
  const view = (linkValue("view") ?? "playground") === "playground" ? undefined : "data";
  const ownCopy = { view, ...NO_LESSON, [linkedKey(domain)]: undefined };
  // A link that names the file was made for it.
  if (domains.includes(domain)) await edit(ownCopy);
  else if (file.kind === "log") await openLink(lastShownLink(domain));
  // Settings that were made for a log would be a poor start for a world, and a missing file may have been a log.
  else if (domains.some(isLog)) await openLink(changeLink("#", { view, domain }));
  else await edit({ ...ownCopy, domain, ...(domains.some(isMissing) && { steps: undefined, trials: undefined }) });
}

/** Shows a file, and runs it if it is a world or a log. */
export async function show(file: UserFile): Promise<void> {
  const runs = canRun(file);
  // The address cannot name this file, so Back needs an entry for the one that it takes the place of.
  if (!runs && linkValue("view") === "data" && shownFile()?.id !== file.id) history.pushState(history.state, "");
  // The address takes a while to follow a large log.
  selected.value = file.id;
  await (runs ? run(file) : edit({ view: "data", ...NO_LESSON }));
  if (runs && selected.value === file.id && shownDomain() === file.name) selected.value = undefined;
  rememberSelection();
}

/** Says that a file is being read. Gives it unless the user has gone to another view meanwhile, and will find it later. */
async function whileReading(name: string, work: () => Promise<UserFile | undefined>): Promise<UserFile | undefined> {
  const view = linkValue("view");
  opening.value = name;
  const file = await work().finally(() => (opening.value = undefined));
  return linkValue("view") === view ? file : undefined;
}

const addText = async (name: string, content: BlobPart, reading: Reading = {}) =>
  add(await examine({ name, content: new Blob([content]), reading }));

/** Adds something that the page has made, and shows it. */
export async function create(name: string, content: BlobPart, reading?: Reading): Promise<void> {
  const file = await whileReading(name, () => addText(name, content, reading));
  if (file) await show(file);
}

/** Adds what the user has pasted, which is read as a file would be. */
export const paste = (text: string) => openFiles([new File([text], "pasted.txt")]);

/** Opens a built-in world, or one that came inside the link, as text of the user's own. */
export async function editCopy(domain: string): Promise<void> {
  const packed = linkValue(linkedKey(domain));
  const name = packed ? domain : `${domain}.POMDP`;
  const text = async () => (packed ? (await linkedWorld(packed)).text : ask("domainText", domain));
  const file = await whileReading(name, async () => addText(name, await text()));
  if (!file) return;
  await edit({ view: "data" }, { replace: linkValue("view") === "data" });
  await show(file);
}

/** Adds the files to the user's, and opens the link with the names that they get there. */
export async function openExperiment(link: string, files: Readable[]): Promise<void> {
  const names = new Map<string, string>();
  for (const brought of files) {
    const file = await add(await examine(brought));
    await handOver(file);
    names.set(brought.name, file.name);
  }
  selected.value = undefined;
  await openLink(renameDomains(link, names));
}

/** Opens a link on copies of its logs that are read literally. The logs keep their own choices. */
export async function openWithLiteralCopies(link: string, logs: UserFile[]): Promise<void> {
  const names = new Map<string, string>();
  let unread: UserFile | undefined;
  for (const { name, content, literalReading = { literal: true } } of logs) {
    const copy = await whileReading(name, async () => add(await examine({ name, content, reading: literalReading })));
    if (!copy) return;
    if (copy.usable) await handOver(copy);
    else unread = copy;
    names.set(name, copy.name);
  }
  selected.value = undefined;
  await openLink(changeLink(renameDomains(link, names), { view: linkValue("view") }));
  if (unread) await show(unread);
}

const notOpened = ({ name }: File, reason: string) => `“${name}” was not opened. ${reason}`;

const firstLine = ({ opening }: Overview) => opening.split(/[\r\n]/)[0];

/** The choices made for a log pass to a new version of it: one that has the same first line, and so its columns. */
async function choicesFrom(earlier: UserFile, dropped: File): Promise<Reading> {
  const { literal, ...reading } = earlier.draftReading ?? earlier.reading;
  const before = await overviewOf({ ...earlier, reading });
  const now = await overviewOf({ name: dropped.name, content: dropped, reading });
  return now.kind === "log" && (!now.error || now.isMendable) && firstLine(now) === firstLine(before) ? reading : {};
}

/** A stored log of the file's name says how to read it, and so does an old link that waits for it. */
async function firstReading(dropped: File): Promise<Reading> {
  const name = await ask("domainName", dropped.name);
  const [earlier, isAwaited] = [lastCopy(name), chosenDomains().includes(name) && !fileNamed(name)];
  // A damaged link or stored reading says so itself.
  if (isAwaited) return ask("linkReading", address.value).catch(() => ({}));
  return earlier?.kind === "log" ? choicesFrom(earlier, dropped).catch(() => ({})) : {};
}

/** Gives the file as it is kept, unless it is an experiment, which is opened at once. */
export async function importFile(dropped: File): Promise<UserFile | undefined> {
  const source = { name: dropped.name, content: dropped, reading: await firstReading(dropped) };
  const { kind, error, isMendable } = await overviewOf(source);
  // A bare file says nothing of how to read it, so the choices made for it before still hold.
  const copy = async () => add({ ...(await examine(source)), content: await copyOf(dropped) }, { anyReading: true });
  if (error && !isMendable) {
    const remedy = kind === "pomdp" ? { label: "Mend it in the editor", act: () => copy().then(show) } : undefined;
    reportProblem(notOpened(dropped, error.message), remedy);
    return undefined;
  }
  if (kind !== "experiment") return copy();
  const { link, files } = await withWorker((worker) => worker.call("readExperiment", dropped));
  await openExperiment(link, files.map(readableOf));
  return undefined;
}

/** A program may have put the field that names the format last, so more of a JSON file is searched. */
const searchedPart = (file: File) => file.slice(0, /\.json$/i.test(file.name) ? 5e6 : 1000);

async function holdSubmission(files: File[]): Promise<boolean> {
  opening.value = files[0]?.name;
  // A file that cannot be read says so when it is opened.
  const verdicts = await Promise.all(
    files.map((file) => ask("isSubmission", file.name, searchedPart(file)).catch(() => false)),
  );
  opening.value = undefined;
  return verdicts.includes(true);
}

/** Opens each file, and shows the last that was accepted. */
export async function openFiles(chosen: File[]): Promise<void> {
  let last: UserFile | undefined;
  const view = linkValue("view");
  const isMarking = view === "lessons" && linkValue("teach") === "mark";
  // Among students' files, each gets a row however damaged it is, and none may replace the teacher's lesson.
  const isClass = !chosen.every(isLessonFile) && (isMarking || (await holdSubmission(chosen)));
  const hasLeft = linkValue("view") !== view;
  if (isClass) return (await import("../homework/submissionFiles")).openSubmissions(chosen, isMarking);
  for (const file of chosen) {
    const outline = linkValue("view") === "data" && !showsRun() ? undefined : currentRun.peek()?.outline;
    try {
      if (isLessonFile(file)) await openLessonFile(file, isMarking);
      else if (outline && (await holdsPredictions(outline, file))) await grade(outline, file);
      else last = (await whileReading(file.name, () => importFile(file))) ?? last;
    } catch (error) {
      reportProblem(notOpened(file, messageOf(error)));
    }
  }
  if (last && !hasLeft) await show(last);
}
