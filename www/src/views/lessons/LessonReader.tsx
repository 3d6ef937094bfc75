import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { edit, linkValue } from "../../state/address";
import { useAssignment } from "../../state/homework/assignments";
import { type Workbook, workbookOf } from "../../state/homework/work";
import type { Lesson } from "../../state/lessons/lesson";
import { keepReceived } from "../../state/lessons/linkedLessons";
import { experimentsIn, tokensOf } from "../../state/lessons/markdown";
import { Button } from "../../ui/Button";
import { lazy } from "../../ui/lazy";
import { LessonText } from "./homework/LessonText";
import { LessonExperiment } from "./LessonExperiment";
import { linkTo } from "./links";
import { Experiments, WithFormulas } from "./Prose";
import { useReadingPlace } from "./useReadingPlace";

const HandIn = lazy(() => import("./homework/HandIn").then((m) => m.HandIn));

/** A lesson's text, and one of its experiments beside it. */
export function LessonReader({ lesson, next }: { lesson: Lesson; next?: Lesson }) {
  const tokens = useMemo(() => tokensOf(lesson.text), [lesson.text]);
  const assignment = useAssignment(lesson);
  const stored = workbookOf(assignment?.name ?? "");
  const workbook: Workbook = {
    get: stored.get,
    set(id, work) {
      stored.set(id, work);
      keepReceived(lesson);
    },
  };
  const experiments = experimentsIn(tokens);
  const current = experiments[Number(linkValue("experiment")) - 1] ?? experiments[0];
  const [title, experimentBox] = [useRef<HTMLHeadingElement>(null), useRef<HTMLElement>(null)];
  const [textPlace, setTextPlace] = useState<number>();
  const notePlace = useReadingPlace(lesson.name);
  useEffect(() => title.current?.focus({ preventScroll: true }), []);
  const run = (link: string) => {
    edit({ experiment: experiments.indexOf(link) + 1 }, { replace: true });
    experimentBox.current?.scrollTo(0, 0);
    // On a narrow screen the experiment lies below the text.
    if (!experimentBox.current || getComputedStyle(experimentBox.current).position === "sticky") return;
    setTextPlace(scrollY);
    experimentBox.current.scrollIntoView();
  };
  const backToText = () => {
    scrollTo(0, textPlace ?? 0);
    setTextPlace(undefined);
  };
  return (
    <div class="lesson" onClickCapture={notePlace}>
      <article class="card prose">
        <a href={linkTo()}>All lessons</a>
        <h1 ref={title} tabIndex={-1}>
          <WithFormulas text={lesson.title} />
        </h1>
        <Experiments.Provider value={{ current, run }}>
          <LessonText lesson={lesson} assignment={assignment} workbook={workbook} />
        </Experiments.Provider>
        {assignment && assignment.questions.length > 0 && <HandIn assignment={assignment} />}
        {next && (
          <a class="button" href={linkTo(next)}>
            <span>
              Next: <WithFormulas text={next.title} />
            </span>
          </a>
        )}
      </article>
      {current && (
        <section ref={experimentBox} class="stack lesson-experiment" aria-label="The lesson’s experiment">
          <LessonExperiment key={current} lesson={lesson} link={current} />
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
