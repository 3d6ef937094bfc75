import { useEffect } from "preact/hooks";
import { linkValue } from "../../state/address";
import { handout } from "../../state/lessons/handout";
import { type Lesson, lessonNamed } from "../../state/lessons/lesson";
import { lessonInAddress, putInAddress, receive } from "../../state/lessons/linkedLessons";
import { ownLessons } from "../../state/lessons/ownLessons";
import { lazy } from "../../ui/lazy";
import { useAnswer } from "../../ui/useAnswer";
import { Contents } from "./Contents";
import { LessonReader } from "./LessonReader";
import { builtInLessons, glossary, readyAssignments } from "./library";
import "./lessons.css";

const LessonEditor = lazy(() => import("./teach/LessonEditor").then((m) => m.LessonEditor));
const Marking = lazy(() => import("./teach/Marking").then((m) => m.Marking));

export function Lessons() {
  const teach = linkValue("teach");
  if (teach === "write") return <LessonEditor />;
  if (teach === "mark") return <Marking />;
  return teach ? <Contents problem={`teach cannot be “${teach}”. It takes one of: write, mark.`} /> : <Reading />;
}

/** The course leads on to its homework. A teacher's lessons lead only to each other. */
function lessonAfter({ name }: Lesson): Lesson | undefined {
  const lists: (readonly Lesson[])[] = [ownLessons.value, [...builtInLessons, ...readyAssignments]];
  return lists.flatMap((list) => list.filter((_, index) => list[index - 1]?.name === name))[0];
}

function Reading() {
  const [name, packed] = [linkValue("lesson"), linkValue("lesson_text")];
  const course = [...ownLessons.value, ...builtInLessons, glossary, ...readyAssignments];
  const lesson = packed ? lessonInAddress.value : lessonNamed(course, name);
  const unpacking = useAnswer(async () => packed && receive(packed), [packed]);
  useEffect(() => {
    // A lesson too large for a link is shown all the same, and Share says what is left out.
    if (lesson && ownLessons.value.includes(lesson) && !handout.lessons.includes(lesson))
      putInAddress(lesson).catch(() => {});
  }, [lesson]);

  if (lesson) {
    const next = lessonAfter(lesson);
    // Two links may hold the same text with other worlds.
    const identity = (lesson.files?.length && packed) || lesson.title + lesson.text;
    return <LessonReader key={identity} lesson={lesson} next={next} />;
  }
  if (!packed)
    return <Contents problem={name && `There is no lesson “${name}” here, and the link does not hold it.`} />;
  if (unpacking.stale || !unpacking.error) return <p class="muted">Opening the lesson…</p>;
  return <Contents problem={`The lesson in this link (lesson_text) was not opened. ${unpacking.error}`} />;
}
