import { isFixed, linkAside, NO_LESSON } from "../../state/address";

/** The least that a newcomer needs in order to read the playground. */
export function About() {
  const lesson = (name: string) => linkAside({ ...NO_LESSON, view: "lessons", lesson: name });
  return (
    <>
      <h2>What is a PSR?</h2>
      <p>
        An agent acts, and sees only part of its world. A <strong>predictive state representation</strong> sums up all
        that it has seen as a few predictions: <em>if I do this, will I see that?</em> Each such question is a test, and
        the few from which all the others can be worked out are the core tests.
      </p>
      <p>
        In the playground, each learner builds a model from a record of random actions. The chart shows how far its
        predictions are from the truth as that record grows, so <strong>lower is better</strong>.
      </p>
      {!isFixed("views") && (
        <div class="row">
          <a class="button primary" href={lesson("predictions")}>
            Start the first lesson
          </a>
          <a class="button" href={lesson("glossary")}>
            Glossary
          </a>
          <a class="button" href={linkAside({ ...NO_LESSON, view: "lessons" })}>
            All lessons
          </a>
          <a class="button" href={linkAside({ ...NO_LESSON, view: "manual" })}>
            Read the manual
          </a>
        </div>
      )}
    </>
  );
}
