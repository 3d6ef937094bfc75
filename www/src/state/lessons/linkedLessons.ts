// Lessons that travel inside a link. `lesson_text` is packed as a world is: the Markdown, and then, if the lesson uses
// worlds of its author's, a zero byte and those files as JSON.
import { computed, signal } from "@preact/signals";
import { changeLink } from "../../engine/links";
import { ask } from "../../engine/pool";
import { checkedLink, edit, linkValue } from "../address";
import { overviewOf, readableOf } from "../files/examine";
import { enclose, filesLacking } from "./enclosedFiles";
import { type Lesson, lessonNamed, lessonOf, MOST_LESSON_BYTES, without } from "./lesson";
import { ownLessons } from "./ownLessons";

interface LinkedLesson extends Lesson {
  packed: string;
}

const known = signal<LinkedLesson[]>([]);

/** Other people's lessons, from the links that were opened since the page was. */
export const receivedLessons = signal<LinkedLesson[]>([]);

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
  known.value = [...known.value, lesson];
  if (!ownLessons.value.some(({ title, text }) => title === lesson.title && text === lesson.text))
    receivedLessons.value = [...without(receivedLessons.value, [lesson]), lesson];
}

/** Fails, with the engine's reason, if no link can hold the lesson. */
export async function putInAddress(own: Lesson): Promise<void> {
  // A log may be private, so it never goes into a link.
  const worlds = filesLacking(own).filter(({ kind, content }) => kind === "pomdp" && content.size <= MOST_LESSON_BYTES);
  const lesson = await enclose(own, worlds);
  const enclosed = worlds.length > 0 ? `\0${JSON.stringify(lesson.files)}` : "";
  const packed = await ask("pack", new Blob([`# ${lesson.title}\n\n${lesson.text}${enclosed}`]));
  await ask("readLink", changeLink(checkedLink.peek()?.outline?.link ?? "#", { lesson_text: packed }));
  await ask("unpack", packed);
  known.value = [...known.value.filter((other) => other.packed !== packed), { ...lesson, packed }];
  const stillShown = () =>
    linkValue("view") === "lessons" &&
    !linkValue("lesson_text") &&
    lessonNamed(ownLessons.value, linkValue("lesson")) === own;
  await edit(() => (stillShown() ? { lesson_text: packed } : {}), { replace: true });
}
