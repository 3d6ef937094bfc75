// The worlds and logs that a lesson's experiments use: gathered on its author's device, and opened on a reader's.
import { examine } from "../data/examine";
import { fileNamed, linkedKey } from "../data/files";
import { add } from "../data/keep";
import type { UserFile } from "../data/types";
import { changeLink, listOf, pairsOf } from "../engine/links";
import { ask, withWorker } from "../engine/pool";
import type { Lesson } from "./lesson";
import { experimentsIn, tokensOf } from "./markdown";

/** Each domain that a link names, and its packed text if the link carries that. */
function domainsOf(link: string) {
  const keys = new Map(pairsOf(link));
  return listOf(keys.get("domain")).map((name) => ({ name, packed: keys.get(linkedKey(name)) }));
}

const enclosedIn = ({ files }: Lesson, name: string) => files?.find((file) => file.name === name);

/** The user's files that the lesson needs and does not hold. */
export function filesLeftOut(lesson: Lesson): UserFile[] {
  const domains = experimentsIn(tokensOf(lesson.text)).flatMap(domainsOf);
  const lacking = domains.filter(({ name, packed }) => !packed && !enclosedIn(lesson, name));
  return [...new Set(lacking.flatMap(({ name }) => fileNamed(name) ?? []))];
}

export async function enclose(lesson: Lesson, files: UserFile[]): Promise<Lesson> {
  const enclosed = [...(lesson.files ?? [])];
  for (const { name, reading, content } of files)
    enclosed.push({ name, reading, text: await withWorker((worker) => worker.call("fileText", content)) });
  return { name: lesson.name, title: lesson.title, text: lesson.text, files: enclosed };
}

/** Adds what one of the lesson's experiments needs to the user's files, and gives its link by their names there. */
export async function openEnclosed(lesson: Lesson, link: string): Promise<string> {
  const domains = domainsOf(link);
  const names: string[] = [];
  for (const { name, packed } of domains) {
    const file = packed ? { text: await ask("unpackLinked", packed), reading: {} } : enclosedIn(lesson, name);
    const kept = file && (await add(await examine({ name, content: new Blob([file.text]), reading: file.reading })));
    names.push(kept?.name ?? name);
  }
  const carried = Object.fromEntries(domains.map(({ name }) => [linkedKey(name), undefined]));
  return changeLink(link, { ...carried, domain: names.join(",") || undefined });
}
