import { type ComponentChildren, Fragment } from "preact";
import { SaveSingleFile } from "../../panels/export/SaveSingleFile";
import { isFixed } from "../../state/address";
import { STORAGE_CAVEAT } from "../../state/files/persistence";
import { openFiles } from "../../state/files/runFileAction";
import { useAssignment } from "../../state/homework/assignments";
import { discardDraft, discardedDrafts, drafts, restoreDraft } from "../../state/lessons/drafts";
import { handout } from "../../state/lessons/handout";
import { hasQuestions, type Lesson, lessonOf } from "../../state/lessons/lesson";
import { forgetReceived, receivedLessons } from "../../state/lessons/linkedLessons";
import { keepLesson, ownLessons, removedLessons, removeLesson, swapLessons } from "../../state/lessons/ownLessons";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { OpenButton } from "../../ui/OpenButton";
import { Progress } from "./homework/Progress";
import { builtInLessons, glossary, readyAssignments } from "./library";
import { linkTo, linkToTeach } from "./links";
import { WithFormulas } from "./Prose";

interface CardProps {
  lesson: Lesson;
  href?: string;
  eyebrow?: string;
  /** What can be done with it. */
  children?: ComponentChildren;
}

function Card({ lesson, href = linkTo(lesson), eyebrow, children }: CardProps) {
  const [, , summary = ""] = lesson.text.match(/^([*_])(?!\1)(.+)\1\n/) ?? [];
  const assignment = useAssignment(lesson);
  return (
    <li class="card">
      {eyebrow && <span class="eyebrow">{eyebrow}</span>}
      <a href={href}>
        <WithFormulas text={lesson.title} />
      </a>
      <p class="muted">
        <WithFormulas text={summary} />
      </p>
      {assignment && <Progress assignment={assignment} />}
      {children && <div class="row lesson-tools">{children}</div>}
    </li>
  );
}

const Remove = ({ title, onClick }: { title: string; onClick: () => void }) => (
  <Button kind="quiet" icon="close" label={`Remove ${title}`} onClick={onClick} />
);

/** At the end of the list the button stays enabled, since a disabled one would lose the keyboard's focus. */
function Move({ lesson, lessons, by }: { lesson: Lesson; lessons: Lesson[]; by: -1 | 1 }) {
  const [other, word] = [lessons[lessons.indexOf(lesson) + by], by < 0 ? "earlier" : "later"];
  const move = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    if (other) swapLessons(lesson, other);
    // An element that moves in the page loses the focus.
    requestAnimationFrame(() => currentTarget.focus());
  };
  return (
    <button
      type="button"
      class="button quiet icon-only"
      aria-label={`Move ${lesson.title} ${word}`}
      title={`Move it ${word}`}
      aria-disabled={!other}
      onClick={move}
    >
      <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
        <path d={by < 0 ? "M13 8H3M7 4L3 8l4 4" : "M3 8h10M9 4l4 4-4 4"} />
      </svg>
    </button>
  );
}

const Undo = ({ title, onClick }: { title: string; onClick: () => void }) => (
  <Notice>
    <div class="row apart">
      <span>
        “<WithFormulas text={title} />” was removed.
      </span>
      <Button onClick={onClick}>Undo</Button>
    </div>
  </Notice>
);

const draftOf = (markdown = "") => lessonOf(markdown, "No title yet");

function TeachersLessons() {
  const stored = ownLessons.value.filter((lesson) => !handout.lessons.includes(lesson));
  const cards = [
    ...receivedLessons.value.map((lesson) => (
      <Card key={lesson.packed} lesson={lesson} eyebrow="From a link">
        {hasQuestions(lesson) && <Remove title={lesson.title} onClick={() => forgetReceived(lesson)} />}
      </Card>
    )),
    ...ownLessons.value.map((lesson) => (
      <Card key={lesson.name} lesson={lesson}>
        {stored.includes(lesson) && (
          <>
            <a class="button quiet" aria-label={`Edit ${lesson.title}`} href={linkToTeach("write", lesson.name)}>
              Edit
            </a>
            {stored.length > 1 && <Move lesson={lesson} lessons={stored} by={-1} />}
            {stored.length > 1 && <Move lesson={lesson} lessons={stored} by={1} />}
            <Remove title={lesson.title} onClick={() => removeLesson(lesson)} />
          </>
        )}
      </Card>
    )),
    ...drafts.names().map((name) => {
      const draft = draftOf(drafts.get(name));
      return (
        <Card key={`draft ${name}`} lesson={{ ...draft, text: "" }} href={linkToTeach("write", name)} eyebrow="Draft">
          <Remove title={`the draft ${draft.title}`} onClick={() => discardDraft(name)} />
        </Card>
      );
    }),
  ];
  return (
    <>
      {cards.length > 0 && <ol class="lesson-cards">{cards}</ol>}
      {removedLessons.value.map((lesson) => (
        <Undo key={lesson.name} title={lesson.title} onClick={() => keepLesson(lesson)} />
      ))}
      {[...discardedDrafts.value].map(([name, markdown]) => (
        <Undo key={`draft ${name}`} title={`${draftOf(markdown).title} (draft)`} onClick={() => restoreDraft(name)} />
      ))}
      {stored.length > 0 && <p class="hint">{STORAGE_CAVEAT}</p>}
    </>
  );
}

function ForTeachers() {
  return (
    <section class="card tiles" aria-label="For teachers">
      <div class="stack">
        <h3>Write your own</h3>
        <p class="hint">
          A lesson is Markdown, with experiments and questions in it. Write it here, or drop its file on this page. To
          hand it out, open it and choose Share.
        </p>
        <div class="row">
          <a class="button" href={linkToTeach("write")}>
            Write a lesson
          </a>
          <OpenButton onFiles={openFiles}>Open a lesson</OpenButton>
        </div>
        <p class="hint">
          Or edit a copy of{" "}
          {readyAssignments.map(({ name }, index) => (
            <Fragment key={name}>
              {index > 0 && " or "}
              <a href={linkToTeach("write", name)}>assignment {index + 1}</a>
            </Fragment>
          ))}
          .
        </p>
      </div>
      <div class="stack">
        <h3>Mark a class</h3>
        <p class="hint">Each student saves one file. Drop them all on this page, and get a table of marks.</p>
        <div class="row">
          <a class="button" href={linkToTeach("mark")}>
            Mark homework
          </a>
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
      <h2>Homework</h2>
      <ol class="lesson-cards">
        {readyAssignments.map((lesson, index) => (
          <Card key={lesson.name} lesson={lesson} eyebrow={`Assignment ${index + 1}`} />
        ))}
      </ol>
      {!isFixed("teach") && <h2>For teachers</h2>}
      {!isFixed("teach") && <ForTeachers />}
    </div>
  );
}
