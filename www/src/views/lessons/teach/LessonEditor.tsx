import { useMemo, useRef, useState } from "preact/hooks";
import { ask } from "../../../engine/pool";
import { edit, linkValue, openLink, withRestrictions } from "../../../state/address";
import {
  discardDraft,
  discardedDrafts,
  drafts,
  isDraftName,
  newDraftName,
  restoreDraft,
} from "../../../state/lessons/drafts";
import { handout } from "../../../state/lessons/handout";
import {
  hasQuestions,
  type Lesson,
  lessonNamed,
  lessonOf,
  MOST_LESSON_BYTES,
  markdownOf,
} from "../../../state/lessons/lesson";
import { keepLesson, ownLessons } from "../../../state/lessons/ownLessons";
import { Button } from "../../../ui/Button";
import { download } from "../../../ui/download";
import { counted, slugOf } from "../../../ui/format";
import { Notice } from "../../../ui/Notice";
import { useLatestAnswer } from "../../../ui/useLatestAnswer";
import example from "../example.md?raw";
import { builtInLessons, readyAssignments } from "../library";
import { linkTo } from "../links";
import { Preview } from "./Preview";
import { placeForBlock, QUESTION_KINDS, type QuestionKind, questionBlock } from "./templates";
import "./teach.css";

function firstText(name: string, own?: Lesson): string {
  const builtIn = lessonNamed([...builtInLessons, ...readyAssignments], name);
  if (own) return markdownOf(own);
  return builtIn ? markdownOf({ ...builtIn, title: `${builtIn.title} (my copy)` }) : example;
}

function refusalToSave(markdown: string, lesson: Lesson, own?: Lesson): string | undefined {
  if (new Blob([markdown]).size > MOST_LESSON_BYTES) return `It is over the limit of ${MOST_LESSON_BYTES / 1e6} MB.`;
  if (lesson.title === "") return "Its first line must be its title, as in “# My lesson”.";
  if (lesson.text === "") return "It has no text.";
  const isTaken = ownLessons.value.some((other) => other.title === lesson.title && other !== own);
  return isTaken ? `You already have a lesson called “${lesson.title}”. Give this one another title.` : undefined;
}

/** A lesson's Markdown beside its preview. Each keystroke is kept as a draft, until the lesson is saved. */
export function LessonEditor() {
  const linked = linkValue("lesson");
  const name = useMemo(() => linked ?? newDraftName(), [linked]);
  const own = lessonNamed(ownLessons.value, name);
  const draft = drafts.get(name);
  const markdown = draft ?? firstText(name, own);
  const lesson = { ...lessonOf(markdown, ""), files: own?.files };
  const [area, wasFocused] = [useRef<HTMLTextAreaElement>(null), useRef(false)];
  const [refusal, setRefusal] = useState<string>();
  const read = useLatestAnswer(
    async () => ({
      lesson,
      assignment: hasQuestions(lesson) ? await ask("readAssignment", lesson.title, lesson.text) : undefined,
      linesAbove: markdown.slice(0, markdown.lastIndexOf(lesson.text)).split("\n").length - 1,
    }),
    [markdown],
  ).value;
  const { assignment, linesAbove = 0 } = read ?? {};

  const change = (text: string) => {
    setRefusal(undefined);
    drafts.set(name, text);
    // A reload must find the new draft.
    if (!linked) edit(() => (linkValue("teach") === "write" ? { lesson: name } : {}), { replace: true });
  };
  const insert = (kind: QuestionKind) => {
    const box = area.current;
    if (!box) return;
    const place = wasFocused.current ? placeForBlock(markdown, box.selectionEnd) : markdown.trimEnd().length;
    const gap = "\n\n".slice(markdown.slice(0, place).match(/\n{0,2}$/)?.[0].length);
    const block = `${gap}${questionBlock(kind, markdown)}${markdown.startsWith("\n\n", place) ? "" : "\n"}`;
    box.focus();
    box.setSelectionRange(place, place);
    // This way of inserting is the only one that Ctrl+Z can undo.
    if (!document.execCommand("insertText", false, block)) box.setRangeText(block, place, place, "end");
    change(box.value);
  };
  const goTo = (line: number) => {
    const start = markdown.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    area.current?.setSelectionRange(start, start);
    area.current?.focus();
    area.current?.setSelectionRange(start, `${markdown}\n`.indexOf("\n", start));
  };
  const save = async () => {
    const reason = refusalToSave(markdown, lesson, own);
    if (reason) return setRefusal(reason);
    const saved = { ...lesson, name: own?.title === lesson.title ? own.name : lesson.name, openedIn: handout.savedAt };
    if (!keepLesson(saved, own)) return setRefusal("The browser would not store it. Download it to keep it.");
    await openLink(linkTo(saved));
    drafts.set(name);
  };
  const isRenamed = own && hasQuestions(own) && own.title !== lesson.title && assignment?.name === lesson.title;

  return (
    <div class="stack teach lesson-editor">
      <div class="row apart">
        <div>
          <a href={linkTo()}>All lessons</a>
          <h1>Write a lesson</h1>
        </div>
        <div class="row">
          {draft !== undefined && (
            <Button kind="quiet" onClick={() => discardDraft(name)}>
              {isDraftName(name) ? "Discard the draft" : "Discard the changes"}
            </Button>
          )}
          {draft === undefined && discardedDrafts.value.has(name) && (
            <Button onClick={() => restoreDraft(name)}>Bring the draft back</Button>
          )}
          <Button
            icon="download"
            onClick={() => download(`${slugOf(lesson.title) || "lesson"}.md`, markdown, "text/markdown")}
          >
            Download as .md
          </Button>
          <Button kind="primary" onClick={save}>
            Save and open
          </Button>
        </div>
      </div>
      {refusal && <Notice problem>The lesson was not saved. {refusal}</Notice>}
      {drafts.hasUnstored() && (
        <Notice problem>This browser will not store your draft. Download it before you close the page.</Notice>
      )}
      <div class="editor-columns">
        <section class="card stack lesson-source" aria-label="The editor">
          <fieldset class="row" aria-label="Add a question">
            <span class="hint">Add a question</span>
            {QUESTION_KINDS.map((kind) => (
              <Button key={kind} onClick={() => insert(kind)}>
                {kind}
              </Button>
            ))}
          </fieldset>
          <textarea
            ref={area}
            aria-label="The lesson in Markdown"
            value={markdown}
            onFocus={() => (wasFocused.current = true)}
            onInput={(event) => change(event.currentTarget.value)}
          />
          {assignment?.mistakes.slice(0, 1).map(({ line, message }) => (
            <div key="mistake" class="notice problem">
              <button type="button" class="term" onClick={() => goTo(line + linesAbove)}>
                Line {line + linesAbove}
              </button>
              : {message}
            </div>
          ))}
          {isRenamed && (
            <Notice>
              Students’ answers go by the title. If some have begun, add “assignment: {own.title}” to a question.
            </Notice>
          )}
          <p class="hint">
            {assignment &&
              `${counted(assignment.questions.length, "question")}, ${counted(assignment.points, "point")}. `}
            This browser keeps your draft as you type. The manual has{" "}
            <a href={withRestrictions("#view=manual&page=writing-lessons")}>the Markdown</a> and{" "}
            <a href={withRestrictions("#view=manual&page=homework")}>the keys of questions</a>.
          </p>
        </section>
        {read && <Preview lesson={read.lesson} assignment={assignment} />}
      </div>
    </div>
  );
}
