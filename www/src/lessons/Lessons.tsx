import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { address, linkValue } from "../app/address";
import { openFiles } from "../data/FileDrop";
import { changeLink } from "../engine/links";
import { TakeAway } from "../offline/TakeAway";
import { Button } from "../ui/Button";
import { download } from "../ui/download";
import { Notice } from "../ui/Notice";
import { OpenButton } from "../ui/OpenButton";
import { Bench } from "./Bench";
import example from "./example.md?raw";
import { builtInLessons, glossary } from "./library";
import { firstExperiment, tokensOf } from "./markdown";
import { forgetLesson, keptHere, type Lesson, ownLessons } from "./ownLessons";
import { Experiments, Prose } from "./Prose";
import "./lessons.css";

const linkTo = (lesson?: Lesson) => changeLink(address.value, { lesson: lesson?.name });

function Cards({ lessons, numbered }: { lessons: Lesson[]; numbered?: boolean }) {
  const summary = ({ text }: Lesson) => text.match(/^([*_])([^*_\n]+)\1\n/)?.[2];
  return (
    <ol class="lesson-cards">
      {lessons.map((lesson, index) => (
        <li key={lesson.name} class="card">
          {numbered && <span class="eyebrow">Lesson {index + 1}</span>}
          <a href={linkTo(lesson)}>{lesson.title}</a>
          <p class="muted">{summary(lesson)}</p>
          {keptHere.value.includes(lesson) && (
            <Button kind="quiet" icon="close" label={`Remove ${lesson.title}`} onClick={() => forgetLesson(lesson)} />
          )}
        </li>
      ))}
    </ol>
  );
}

function ForTeachers() {
  return (
    <section class="card tiles" aria-label="For teachers">
      <div class="stack">
        <h2>Write your own</h2>
        <p class="hint">
          A lesson is a Markdown file, and a link to an experiment in it runs beside the text. Drop yours anywhere on
          this page. It stays on this device.
        </p>
        <div class="row">
          <OpenButton accept=".md,.markdown" onFiles={openFiles}>
            Open a lesson
          </OpenButton>
          <Button kind="quiet" icon="download" onClick={() => download("my-lesson.md", example, "text/markdown")}>
            An example to start from
          </Button>
        </div>
      </div>
      <div class="stack">
        <TakeAway />
      </div>
    </section>
  );
}

function Contents({ missing }: { missing?: string }) {
  return (
    <div class="stack lesson-contents">
      {missing && (
        <Notice problem>
          There is no lesson “{missing}” here. A teacher’s own lesson travels in its file, and not in a link.
        </Notice>
      )}
      <h1>Lessons</h1>
      <p class="prose muted">
        Each takes a few minutes: a short text, experiments that run beside it, and a question to try. The{" "}
        <a href={linkTo(glossary)}>glossary</a> has the terms.
      </p>
      {ownLessons.value.length > 0 && <Cards lessons={ownLessons.value} />}
      <Cards lessons={builtInLessons} numbered />
      <ForTeachers />
    </div>
  );
}

function Reader({ lesson, next }: { lesson: Lesson; next?: Lesson }) {
  const tokens = useMemo(() => tokensOf(lesson.text), [lesson]);
  const [chosen, setChosen] = useState<string>();
  const current = chosen ?? firstExperiment(tokens);
  const [title, bench] = [useRef<HTMLHeadingElement>(null), useRef<HTMLElement>(null)];
  const [textPlace, setTextPlace] = useState<number>();
  useEffect(() => {
    scrollTo(0, 0);
    title.current?.focus({ preventScroll: true });
  }, []);
  const run = (link: string) => {
    setChosen(link);
    bench.current?.scrollTo(0, 0);
    // On a narrow screen the experiment lies below the text.
    if (!bench.current || getComputedStyle(bench.current).position === "sticky") return;
    setTextPlace(scrollY);
    bench.current.scrollIntoView();
  };
  const backToText = () => {
    scrollTo(0, textPlace ?? 0);
    setTextPlace(undefined);
  };
  return (
    <div class="lesson">
      <article class="card prose">
        <a href={linkTo()}>All lessons</a>
        <h1 ref={title} tabIndex={-1}>
          {lesson.title}
        </h1>
        <Experiments.Provider value={{ current, run }}>
          <Prose tokens={tokens} />
        </Experiments.Provider>
        {next && (
          <a class="button" href={linkTo(next)}>
            Next: {next.title}
          </a>
        )}
      </article>
      {current && (
        <section ref={bench} class="stack bench" aria-label="The lesson’s experiment">
          <Bench key={current} link={current} />
        </section>
      )}
      {textPlace !== undefined && (
        <div class="back-to-text">
          <Button kind="primary" onClick={backToText}>
            Back to the text
          </Button>
        </div>
      )}
    </div>
  );
}

export function Lessons() {
  const name = linkValue("lesson");
  const course = [...ownLessons.value, ...builtInLessons, glossary];
  const place = course.findIndex((lesson) => lesson.name === name);
  const lesson = course[place];
  return lesson ? (
    <Reader key={lesson.title + lesson.text} lesson={lesson} next={course[place + 1]} />
  ) : (
    <Contents missing={name} />
  );
}
