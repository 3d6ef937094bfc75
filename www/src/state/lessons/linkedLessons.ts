// Lessons that travel inside a link. `lesson_text` is packed as a world is: the Markdown, and then, if the lesson uses
// worlds of its author's, a zero byte and those files as JSON.
import { computed, signal } from "@preact/signals";
import { changeLink } from "../../engine/links";
import { ask } from "../../engine/pool";
import { checkedLink, edit, linkValue } from "../address";
import { overviewOf, readableOf } from "../files/examine";
import { enclose, filesLacking, handedOutText } from "./enclosedFiles";
import { isText, keptInBrowser } from "./keptInBrowser";
import { type Lesson, lessonNamed, lessonOf, MOST_LESSON_BYTES, markdownOf, without } from "./lesson";
import { ownLessons } from "./ownLessons";

export interface LinkedLesson extends Lesson {
  packed: string;
}

const known = signal<LinkedLesson[]>([]);

const received = signal<LinkedLesson[]>([]);
/** By title. They have no files here, since opening one unpacks it again. */
const begun = keptInBrowser<LinkedLesson>("psr-linked-lessons-1", ({ title, text, packed }) =>
  [title, text, packed].every(isText),
);

/** Other people's lessons: from the links that were opened since the page was, and those whose questions were begun. */
export const receivedLessons = computed(() => {
  const kept = begun.names().flatMap((title) => begun.get(title) ?? []);
  return [...without(kept, received.value), ...received.value];
});

/** Keeps a lesson from a link in the list, so that a student finds it again without the link. */
export function keepReceived({ title, text }: Lesson): void {
  const lesson = received.peek().find((other) => other.title === title && other.text === text);
  if (lesson && begun.get(title)?.packed !== lesson.packed) begun.set(title, { ...lesson, files: undefined });
}

/** Its answers stay, and show again when its link is opened. */
export function forgetReceived(lesson: Lesson): void {
  begun.set(lesson.title);
  known.value = known.value.filter((other) => other.title !== lesson.title);
  received.value = without(received.value, [lesson]);
}

/** The lesson that the address holds, once it has been unpacked. */
export const lessonInAddress = computed(() => known.value.find(({ packed }) => packed === linkValue("lesson_text")));

export async function receive(packed: string): Promise<void> {
  if (known.value.some((lesson) => lesson.packed === packed)) return;
  const [markdown = "", enclosed = "[]"] = (await ask("unpack", packed)).split("\0");
  const files: Lesson["files"] = JSON.parse(enclosed);
  if (!Array.isArray(files) || !files.every((file) => typeof file?.name === "string" && typeof file.text === "string"))
    throw new Error("Its worlds are damaged.");
  for (const file of files)
    if ((await overviewOf(readableOf(file))).kind !== "pomdp")
      throw new Error(`A link may bring only worlds, and “${file.name}” is not one.`);
  const lesson = { ...lessonOf(markdown, "A lesson"), files, packed };
  const own = ownLessons.value.find(({ title }) => title === lesson.title);
  const isOwn = own && [own.text, await handedOutText(own)].includes(lesson.text);
  known.value = [...known.value, isOwn ? { ...lesson, text: own.text } : lesson];
  if (isOwn) return;
  received.value = [...without(received.value, [lesson]), lesson];
  if (begun.get(lesson.title)) keepReceived(lesson);
}

/** Fails, with the engine's reason, if no link can hold the lesson. */
export async function putInAddress(own: Lesson): Promise<void> {
  // A log may be private, so it never goes into a link.
  const worlds = filesLacking(own).filter(({ kind, content }) => kind === "pomdp" && content.size <= MOST_LESSON_BYTES);
  const lesson = await enclose(own, worlds);
  const enclosed = worlds.length > 0 ? `\0${JSON.stringify(lesson.files)}` : "";
  const packed = await ask("pack", new Blob([markdownOf(lesson), enclosed]));
  await ask("readLink", changeLink(checkedLink.peek()?.outline?.link ?? "#", { lesson_text: packed }));
  await ask("unpack", packed);
  // Its author goes on seeing their own text, with the mistakes in its questions.
  known.value = [...known.value.filter((other) => other.packed !== packed), { ...lesson, text: own.text, packed }];
  const stillShown = () =>
    linkValue("view") === "lessons" &&
    !linkValue("lesson_text") &&
    !linkValue("teach") &&
    lessonNamed(ownLessons.value, linkValue("lesson")) === own;
  await edit(() => (stillShown() ? { lesson_text: packed } : {}), { replace: true });
}
