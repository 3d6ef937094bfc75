import { signal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import type { Assignment } from "../../../engine/generated/types";
import type { Work, Workbook } from "../../../state/homework/work";
import type { Lesson } from "../../../state/lessons/lesson";
import { Button } from "../../../ui/Button";
import { LessonText } from "../homework/LessonText";
import { LessonExperiment } from "../LessonExperiment";
import { Experiments, WithFormulas } from "../Prose";

/** The author's own tries are not kept. */
function scratchWorkbook(): Workbook {
  const works = signal<ReadonlyMap<string, Work | undefined>>(new Map());
  return { get: (id) => works.value.get(id), set: (id, work) => (works.value = new Map(works.peek()).set(id, work)) };
}

const reveal = (box: HTMLElement | null) => box?.scrollIntoView();

/** The lesson as a student sees it. An experiment runs above it once its link is pressed. */
export function Preview({ lesson, assignment }: { lesson: Lesson; assignment?: Assignment }) {
  const workbook = useMemo(scratchWorkbook, []);
  const [current, run] = useState<string>();
  return (
    <section class="stack lesson-preview" aria-label="Preview">
      {current && (
        <div key={current} class="stack" ref={reveal}>
          <div>
            <Button icon="close" onClick={() => run(undefined)}>
              Close the experiment
            </Button>
          </div>
          <LessonExperiment lesson={lesson} link={current} />
        </div>
      )}
      <div class="lesson">
        <article class="card prose">
          <h2 class="title">
            <WithFormulas text={lesson.title} />
          </h2>
          <Experiments.Provider value={{ current, run }}>
            <LessonText lesson={lesson} assignment={assignment} workbook={workbook} />
          </Experiments.Provider>
        </article>
      </div>
    </section>
  );
}
