import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { LogQuestion, Overview, Preview, Reading } from "../../../engine/generated/types";
import { Button } from "../../../ui/Button";
import { Notice } from "../../../ui/Notice";
import { LabelLists } from "../LabelLists";
import { Excerpts } from "../LogPicture";
import { choicesOf } from "./choiceWords";
import { FileTable } from "./FileTable";
import { agrees, MoreChoices } from "./MoreChoices";
import { withChosenRoles } from "./roles";
import type { ReadingProps } from "./types";
import "./reading.css";

interface Props extends ReadingProps {
  overview: Overview;
  /** The overview is of earlier choices, and the file is being read again. */
  stale: boolean;
  /** What stands in the meantime, if the file is not read. */
  fallback?: string;
  /** Buttons for a log that has been read. */
  children?: ComponentChildren;
}

function Questions({ questions, reading, onChange }: ReadingProps & { questions: LogQuestion[] }) {
  const offered = questions.flatMap(({ answers }) => answers);
  const isFirstOffer = (answer: (typeof offered)[number]) =>
    answer === offered.find((other) => JSON.stringify(other) === JSON.stringify(answer));
  return (
    <>
      {questions.map(({ topic, text, answers }) => (
        <fieldset key={topic} class="notice question">
          <legend>{text}</legend>
          <div class="row">
            {answers.filter(isFirstOffer).map(({ label, reading: choices }) => (
              <Button key={label} pressed={agrees(reading, choices) || undefined} onClick={() => onChange(choices)}>
                {label}
              </Button>
            ))}
          </div>
        </fieldset>
      ))}
    </>
  );
}

/** What the user has said, each with a button that takes it back. */
export function Choices({ reading, onChange }: ReadingProps) {
  return (
    <ul class="row choices" aria-label="Your choices">
      {choicesOf(reading).map(({ words, undo }) => (
        <li key={words}>
          <span>{words}</span>
          <Button kind="quiet" icon="close" label={`Undo: ${words}`} onClick={() => onChange(undo)} />
        </li>
      ))}
    </ul>
  );
}

/** The table to show. One stays through a fault that leaves none, since its columns may be the way to mend that. */
function useTable({ overview: { preview, error }, stale, reading }: Props): Preview | undefined {
  const last = useRef<Preview>(undefined);
  if (preview || !error || error.questions.length > 0) last.current = preview ?? undefined;
  const table = last.current;
  if (!table?.isRegular && !table?.columns.some(({ roles }) => roles.length > 0)) return undefined;
  return preview && !stale ? table : { ...table, columns: withChosenRoles(table.columns, reading) };
}

/**
 * How a log is read: the file beside its questions or its episodes, and the choices made. It is open while the log is
 * not read. After that it folds, unless the user has opened it or is choosing columns.
 */
export function ReadingStep(props: Props) {
  const { overview, stale, reading, inherited, onChange, fallback, children } = props;
  const [keptOpen, setKeptOpen] = useState(false);
  const [table, heading] = [useTable(props), useRef<HTMLHeadingElement>(null)];
  const log = overview.contents?.kind === "log" ? overview.contents : undefined;
  const [isOpen, questions] = [keptOpen || !log, overview.error?.questions ?? []];
  const fault = overview.kind === "log" ? overview.error?.message : "Read like this, the file is not a log.";
  const byHand = (changes: Reading) => {
    setKeptOpen(true);
    onChange(changes);
  };
  // The button that was pressed will go, and the focus must not go with it.
  const byButton = (changes: Reading) => {
    heading.current?.focus({ preventScroll: true });
    onChange(changes);
  };
  const showsFile = isOpen && overview.textBytes > 0;
  const hasRewards = Boolean(table?.columns.some(({ roles }) => roles.includes("reward")));
  return (
    <section class={isOpen ? "stack reading open" : "stack reading"} aria-label="How it is read" aria-busy={stale}>
      <div class="row apart reading-head">
        <h3 class="eyebrow" ref={heading} tabIndex={-1}>
          {stale ? "Reading…" : "How it is read"}
        </h3>
        {log && (
          <Button kind={isOpen ? "primary" : undefined} onClick={() => setKeptOpen(!isOpen)}>
            {isOpen ? "Done" : "See or change"}
          </Button>
        )}
      </div>
      <div class="side-by-side">
        <div class="stack questions" aria-live="polite">
          <Questions questions={questions} reading={reading} onChange={byButton} />
          {fault && questions.length === 0 && <Notice problem>{fault}</Notice>}
          {!log && fallback && <p class="hint">{fallback}</p>}
        </div>
        {showsFile && (
          <section class="stack" aria-label="As it is written">
            <h4>The file {table && <span class="hint">Click a column's name to say what it holds.</span>}</h4>
            {table ? (
              <FileTable preview={table} reading={reading} inherited={inherited} onChange={byHand} />
            ) : (
              <pre class="opening">{overview.opening}</pre>
            )}
          </section>
        )}
        {showsFile && log && (
          <section class="stack" aria-label="As it was read">
            <h4>The episodes, as read</h4>
            <Excerpts picture={log.picture} episodes={log.episodes} />
            <LabelLists labels={log.labels} />
            {children}
          </section>
        )}
      </div>
      <Choices reading={reading} onChange={byButton} />
      {reading.literal && (
        <p class="hint">
          It is read as earlier versions did: in the file's order, with NA as a label.{" "}
          <button type="button" class="read-again" onClick={() => byButton({ literal: null })}>
            Read it again with the new checks
          </button>
        </p>
      )}
      {showsFile && <MoreChoices reading={reading} inherited={inherited} onChange={byHand} hasRewards={hasRewards} />}
    </section>
  );
}
