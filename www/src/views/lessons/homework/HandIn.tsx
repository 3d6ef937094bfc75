import { useState } from "preact/hooks";
import type { Assignment } from "../../../engine/generated/types";
import {
  continueFrom,
  hasUnstoredWork,
  setStudentName,
  studentName,
  submissionText,
  useProgress,
} from "../../../state/homework/work";
import { Button } from "../../../ui/Button";
import { download } from "../../../ui/download";
import { messageOf, slugOf } from "../../../ui/format";
import { Notice } from "../../../ui/Notice";
import { OpenButton } from "../../../ui/OpenButton";
import "./homework.css";

const listed = new Intl.ListFormat("en-GB");

interface Outcome {
  words: string;
  isProblem?: boolean;
  undo?: () => void;
}

/** Saves a student's answers as one file, and takes them up again from it. */
export function HandIn({ assignment }: { assignment: Assignment }) {
  const [outcome, setOutcome] = useState<Outcome>();
  const unanswered = useProgress(assignment)?.unanswered.map(String);
  const attempt = (work: Promise<Outcome>, failure: string) =>
    work.then(setOutcome, (error) => setOutcome({ words: `${failure} ${messageOf(error)}`, isProblem: true }));
  const save = async () => {
    if (studentName().trim() === "") throw new Error("Type your name first.");
    const name = `${[studentName(), assignment.name].map((part) => slugOf(part).slice(0, 40)).join("-")}.homework.json`;
    download(name, await submissionText(assignment), "application/json");
    return { words: `Saved as “${name}”. Send that file to your teacher.` };
  };
  const takeUp = async (file: File) => ({
    undo: await continueFrom(file, assignment),
    words: `The answers in “${file.name}” are now in the questions.`,
  });
  return (
    <section class="stack hand-in" aria-label="Hand in">
      <h2>Hand in</h2>
      <p class="muted">
        {unanswered?.length === 0 && "Every question has an answer. "}
        {Boolean(unanswered?.length) && `Still without an answer: ${listed.format(unanswered ?? [])}. `}
        {!hasUnstoredWork() && "This browser keeps your answers, but sends them to no one."}
      </p>
      {hasUnstoredWork() && (
        <Notice problem>This browser will not store your answers. Save them before you close the page.</Notice>
      )}
      <label class="row">
        Your name
        <input
          autocomplete="name"
          maxLength={200}
          value={studentName()}
          onInput={(event) => setStudentName(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <Button kind="primary" icon="download" onClick={() => attempt(save(), "Nothing was saved.")}>
          Save my answers
        </Button>
        <OpenButton onFiles={([file]) => file && attempt(takeUp(file), `“${file.name}” was not opened.`)}>
          Continue from a saved file
        </OpenButton>
      </div>
      {outcome && (
        <Notice problem={outcome.isProblem}>
          <div class="row apart">
            <span>{outcome.words}</span>
            {outcome.undo && <Button onClick={() => setOutcome(void outcome.undo?.())}>Undo</Button>}
          </div>
        </Notice>
      )}
    </section>
  );
}
