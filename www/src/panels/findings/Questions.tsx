import type { Findings } from "../../engine/generated/types";
import { Notice } from "../../ui/Notice";
import "./questions.css";

const WORDS = { yes: "Yes", no: "No", unsure: "Unsure" };

/** The three questions about a log's memory, each with its answer once that is known. */
export function Questions({ findings: { questions, note, remarks } }: { findings: Findings }) {
  return (
    <div class="stack" aria-live="polite">
      <dl class="questions">
        {questions.map(({ question, answer, meaning, effect_words }) => (
          <div key={question}>
            <dt>{question}</dt>
            <dd class="answer" data-answer={answer}>
              {answer ? WORDS[answer] : "…"}
            </dd>
            <dd class="hint">
              {answer ? meaning : "Being worked out."} {effect_words}
            </dd>
          </div>
        ))}
      </dl>
      {note && <Notice>{note}</Notice>}
      {remarks.length > 0 && <p>{remarks.join(" ")}</p>}
    </div>
  );
}
