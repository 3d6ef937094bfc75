import { useEffect, useState } from "preact/hooks";
import type { Assignment } from "../../../engine/generated/types";
import { edit, linkValue } from "../../../state/address";
import { files } from "../../../state/files/files";
import { openFiles } from "../../../state/files/runFileAction";
import { assignmentOf } from "../../../state/homework/assignments";
import { ClassMarking } from "../../../state/homework/ClassMarking";
import {
  changeHandedIn,
  classLoaded,
  type HandedIn,
  handedIn,
  isClassUnstored,
} from "../../../state/homework/handedIn";
import { remarkOnDrop, tableOnShow } from "../../../state/homework/submissionFiles";
import { handout } from "../../../state/lessons/handout";
import { hasQuestions, type Lesson } from "../../../state/lessons/lesson";
import { ownLessons } from "../../../state/lessons/ownLessons";
import { Button } from "../../../ui/Button";
import { counted } from "../../../ui/format";
import { Notice } from "../../../ui/Notice";
import { OpenButton } from "../../../ui/OpenButton";
import { useAnswer } from "../../../ui/useAnswer";
import { builtInLessons, readyAssignments } from "../library";
import { linkTo, linkToTeach } from "../links";
import { ClassMarks } from "./ClassMarks";
import "./teach.css";

interface Copy {
  lesson: Lesson;
  assignment: Assignment;
}

/** The latest, so that a look at another view does not run every learner again. */
let latest: { marking: ClassMarking; inputs: unknown[] } | undefined;

function markingOf({ lesson, assignment }: Copy): ClassMarking {
  const inputs = [lesson.title, lesson.text, files.value];
  if (!latest?.inputs.every((input, index) => input === inputs[index]))
    latest = { marking: new ClassMarking(lesson, assignment), inputs };
  return latest.marking;
}

/** A lesson from a link is never among them, since a student could have sent that. */
async function teachersCopies(): Promise<Copy[]> {
  const lessons = [...ownLessons.value, ...readyAssignments, ...builtInLessons].filter(hasQuestions);
  await classLoaded;
  return Promise.all(lessons.map(async (lesson) => ({ lesson, assignment: await assignmentOf(lesson) })));
}

function Tables({ copies }: { copies: Copy[] }) {
  const [removed, setRemoved] = useState<HandedIn[]>([]);
  const linked = copies.find(({ lesson }) => lesson.name === linkValue("lesson"));
  const tables = [
    ...new Set([...copies.map(({ assignment }) => assignment.name), ...handedIn.value.map(({ table }) => table)]),
  ];
  const asked = tables.find((name) => name === tableOnShow.value);
  const table = linked?.assignment.name ?? asked ?? handedIn.value.at(-1)?.table ?? tables[0] ?? "";
  const copy = linked ?? copies.find(({ assignment }) => assignment.name === table);
  const entries = handedIn.value.filter((entry) => entry.table === table);
  useEffect(() => {
    if (!linkValue("lesson") && copy)
      edit(() => (linkValue("teach") ? { lesson: copy.lesson.name } : {}), { replace: true });
    tableOnShow.value = table;
  }, [table, copy]);
  useEffect(() => () => (remarkOnDrop.value = undefined), []);
  const choose = (name: string) => {
    [tableOnShow.value, remarkOnDrop.value] = [name, undefined];
    edit({ lesson: copies.find(({ assignment }) => assignment.name === name)?.lesson.name });
  };
  const remove = (some: HandedIn[]) => {
    setRemoved(some);
    changeHandedIn({ remove: some });
  };
  const undo = () => {
    changeHandedIn({ add: removed });
    setRemoved([]);
  };
  return (
    <>
      <div class="row">
        <select aria-label="Assignment" value={table} onChange={(event) => choose(event.currentTarget.value)}>
          {tables.map((name) => (
            <option key={name} value={name}>
              {name || "Files that could not be read"}
            </option>
          ))}
        </select>
        <OpenButton onFiles={openFiles}>Open students’ files</OpenButton>
      </div>
      {remarkOnDrop.value && <Notice>{remarkOnDrop.value}</Notice>}
      {isClassUnstored.value && (
        <Notice>This browser will not store these files, so a reload empties the table.</Notice>
      )}
      {removed.length > 0 && (
        <Notice>
          <div class="row apart">
            <span>Removed: {removed.length > 1 ? counted(removed.length, "file") : removed[0]?.file}.</span>
            <Button onClick={undo}>Undo</Button>
          </div>
        </Notice>
      )}
      {copy && handout.lessons.includes(copy.lesson) && (
        <Notice problem>
          This file holds the students’ copy of the lesson, which lacks any marking seed and some answers. Drop your own
          .md file of it here, by itself, before you use these marks.
        </Notice>
      )}
      {copy?.assignment.mistakes.map(({ number, message }) => (
        <Notice key={number} problem>
          Question {number} of your copy has a mistake, and is not marked. {message}{" "}
          <a href={linkToTeach("write", copy.lesson.name)}>Edit the lesson</a>
        </Notice>
      ))}
      {entries.length === 0 && (
        <p class="card muted no-files">
          Drop your students’ files here, or a zip archive of them. They stay on this device. Every answer is marked
          afresh against your copy of the assignment, and students’ code runs in isolation.
        </p>
      )}
      {entries.length > 0 && copy && (
        <ClassMarks key={table} marking={markingOf(copy)} entries={entries} onRemove={remove} />
      )}
      {entries.length > 0 && !copy && (
        <section class="card stack" aria-label="Files that wait">
          {table && (
            <Notice problem>
              These files answer “{table}”, which is not among your lessons. Drop your own .md file of it here, by
              itself, and they will be marked.
            </Notice>
          )}
          {entries.map(({ key, file, problem }) => (
            <p key={key}>
              {file} <span class="muted">{problem}</span>
            </p>
          ))}
          <div>
            <Button onClick={() => remove(entries)}>Remove all</Button>
          </div>
        </section>
      )}
    </>
  );
}

/** The teacher's page for a class's files. */
export function Marking() {
  const { value: copies, error } = useAnswer(teachersCopies, [ownLessons.value]);
  return (
    <div class="stack teach marking">
      <div>
        <a href={linkTo()}>All lessons</a>
        <h1>Mark homework</h1>
      </div>
      {error && <Notice problem>{error}</Notice>}
      {copies && <Tables copies={copies} />}
    </div>
  );
}
