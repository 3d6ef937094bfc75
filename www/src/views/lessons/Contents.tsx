import { changeLink } from "../../engine/links";
import { SaveSingleFile } from "../../panels/export/SaveSingleFile";
import { address, NO_LESSON } from "../../state/address";
import { STORAGE_CAVEAT } from "../../state/files/persistence";
import { openFiles } from "../../state/files/runFileAction";
import { handout } from "../../state/lessons/handout";
import type { Lesson } from "../../state/lessons/lesson";
import { receivedLessons } from "../../state/lessons/linkedLessons";
import { keepLesson, ownLessons, removedLessons, removeLesson } from "../../state/lessons/ownLessons";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { Notice } from "../../ui/Notice";
import { OpenButton } from "../../ui/OpenButton";
import example from "./example.md?raw";
import { builtInLessons, glossary } from "./library";
import { WithFormulas } from "./Prose";

/** Without a lesson, it leads to the list. */
export const linkTo = (lesson?: Lesson & { packed?: string }) =>
  changeLink(address.value, { ...NO_LESSON, lesson: lesson?.name, lesson_text: lesson?.packed });

function Card({ lesson, eyebrow, removable }: { lesson: Lesson; eyebrow?: string; removable?: boolean }) {
  const [, , summary = ""] = lesson.text.match(/^([*_])(?!\1)(.+)\1\n/) ?? [];
  return (
    <li class="card">
      {eyebrow && <span class="eyebrow">{eyebrow}</span>}
      <a href={linkTo(lesson)}>
        <WithFormulas text={lesson.title} />
      </a>
      <p class="muted">
        <WithFormulas text={summary} />
      </p>
      {removable && (
        <Button kind="quiet" icon="close" label={`Remove ${lesson.title}`} onClick={() => removeLesson(lesson)} />
      )}
    </li>
  );
}

function TeachersLessons() {
  const isStored = (lesson: Lesson) => !handout.lessons.includes(lesson);
  const cards = [
    ...receivedLessons.value.map((lesson) => <Card key={lesson.packed} lesson={lesson} eyebrow="From a link" />),
    ...ownLessons.value.map((lesson) => <Card key={lesson.name} lesson={lesson} removable={isStored(lesson)} />),
  ];
  return (
    <>
      {cards.length > 0 && <ol class="lesson-cards">{cards}</ol>}
      {removedLessons.value.map((lesson) => (
        <Notice key={lesson.name}>
          <div class="row apart">
            <span>
              “<WithFormulas text={lesson.title} />” was removed.
            </span>
            <Button onClick={() => keepLesson(lesson)}>Undo</Button>
          </div>
        </Notice>
      ))}
      {ownLessons.value.some(isStored) && <p class="hint">{STORAGE_CAVEAT}</p>}
    </>
  );
}

function ForTeachers() {
  return (
    <section class="card tiles" aria-label="For teachers">
      <div class="stack">
        <h2>Write your own</h2>
        <p class="hint">
          A lesson is a Markdown file, and a link to an experiment in it runs beside the text. Drop yours anywhere on
          this page. To hand it out, open it and choose Share.
        </p>
        <div class="row">
          <OpenButton onFiles={openFiles}>Open a lesson</OpenButton>
          <Button kind="quiet" icon="download" onClick={() => download("my-lesson.md", example, "text/markdown")}>
            An example to start from
          </Button>
        </div>
      </div>
      <div class="stack">
        <SaveSingleFile />
      </div>
    </section>
  );
}

/** `problem` says why the lesson in the address is not shown instead. */
export function Contents({ problem }: { problem?: string }) {
  return (
    <div class="stack lesson-contents">
      {problem && <Notice problem>{problem}</Notice>}
      <h1>Lessons</h1>
      <p class="prose muted">
        Each takes a few minutes: a short text, experiments that run beside it, and a question to try. The{" "}
        <a href={linkTo(glossary)}>glossary</a> has the terms.
      </p>
      <TeachersLessons />
      <ol class="lesson-cards">
        {builtInLessons.map((lesson, index) => (
          <Card key={lesson.name} lesson={lesson} eyebrow={`Lesson ${index + 1}`} />
        ))}
      </ol>
      <ForTeachers />
    </div>
  );
}
