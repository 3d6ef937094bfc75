import { useMemo } from "preact/hooks";
import { learnerTitle } from "../../engine/facts";
import type { Contents, LogScore, Readable, Reading } from "../../engine/generated/types";
import { ask, withWorker } from "../../engine/pool";
import { StateCards } from "../../panels/findings/StateCards";
import { AskModel } from "../../panels/inside/AskModel";
import { importFile } from "../../state/files/actions";
import { overviewOf } from "../../state/files/examine";
import { fileNamed, files } from "../../state/files/files";
import { runFileAction } from "../../state/files/runFileAction";
import type { UserFile } from "../../state/files/types";
import { keptInTab } from "../../state/keptInTab";
import { Button } from "../../ui/Button";
import { download } from "../../ui/download";
import { counted } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { OpenButton } from "../../ui/OpenButton";
import { useAnswer } from "../../ui/useAnswer";
import { Dropdown } from "./Dropdown";
import { FileCard, sizes } from "./FileCard";
import { LabelLists } from "./LabelLists";
import { Choices, ReadingStep } from "./reading/ReadingStep";

interface Props {
  file: UserFile;
  /** Tells the workers which model they have open. */
  modelKey: string;
  /** The choices that the model's own log was read with. */
  inherited: Reading;
  hasStates: boolean;
}

/** The name of the log that is chosen under each model, and the choices made for each model and log. */
const [scoredLogs, scoredReadings] = [keptInTab<string>("scored logs"), keptInTab<Reading>("scored readings")];

function LogScores({ file, modelKey, hasStates, log, scoring }: Props & { log: Readable; scoring: LogScore }) {
  const { bits, notes, table } = scoring;
  const save = (name: string, call: "predict" | "decode") =>
    runFileAction(async () =>
      download(name, await withWorker((worker) => worker.call(call, modelKey, file.content, log)), "text/csv"),
    );
  return (
    <>
      <p>
        <strong class="score">{bits.toFixed(4)}</strong> bits per step
      </p>
      {notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      <div class="row">
        <Button
          icon="download"
          title="The probability of each episode, as psr score prints it"
          onClick={() => download("scores.csv", table, "text/csv")}
        >
          Scores
        </Button>
        <Button
          icon="download"
          title="The prediction before each step, as psr predict prints it"
          onClick={() => save("predictions.csv", "predict")}
        >
          Predictions
        </Button>
        {hasStates && (
          <Button
            icon="download"
            title="The probability of each state at each step, as psr states prints it"
            onClick={() => save("states.csv", "decode")}
          >
            States
          </Button>
        )}
      </div>
    </>
  );
}

/** Choices made here are for this scoring alone, and leave the log's own run as it is. */
function ScoredLog({ stored, ...props }: Props & { stored: UserFile }) {
  const names = `${props.file.name}/${stored.name}`;
  const own = scoredReadings.get(names);
  const choose = (changes: Reading) => scoredReadings.set(names, { ...own, ...changes });
  const reading = useMemo(() => ({ ...stored.reading, ...own }), [stored.reading, own]);
  const log = { ...stored, reading };
  const score = (abort: AbortSignal) =>
    withWorker((worker) => worker.call("score", props.modelKey, props.file.content, log), abort);
  const { value, error, stale } = useAnswer(score, [reading]);
  return (
    <>
      {value && (
        <ReadingStep
          overview={value.overview}
          stale={stale}
          reading={reading}
          inherited={props.inherited}
          onChange={choose}
        />
      )}
      {stale && <p class="muted">Scoring…</p>}
      {!stale && error && <Notice problem>{error}</Notice>}
      {error && <Choices reading={reading} onChange={choose} />}
      {!stale && value?.score && <LogScores {...props} log={log} scoring={value.score} />}
    </>
  );
}

function ScoreLog(props: Props) {
  const chosen = scoredLogs.get(props.file.name) ?? "";
  const setChosen = (name: string) => scoredLogs.set(props.file.name, name);
  const [logs, log] = [files.value.filter(({ kind }) => kind === "log"), fileNamed(chosen)];
  const open = async (dropped: File[]) => {
    for (const file of dropped) setChosen((await importFile(file))?.name ?? chosen);
  };
  return (
    <section class="card stack" aria-label="Score a log">
      <h2>Score a log</h2>
      <p class="hint">
        Lower is better. A fair score comes from a log that the model has not learned from. It is read as the model's
        own log was.
      </p>
      <div class="row picker">
        <Dropdown
          label="Log"
          value={chosen}
          options={[["", "Choose a log"], ...logs.map(({ name }) => [name, name] as const)]}
          onChange={setChosen}
        />
        <OpenButton onFiles={(dropped) => runFileAction(() => open(dropped))}>Open a log</OpenButton>
      </div>
      {log && <ScoredLog key={log.id} {...props} stored={log} />}
    </section>
  );
}

function Origin({ settings, trainingSteps, coreTests, states }: Extract<Contents, { kind: "model" }>) {
  const setting = new Map(settings);
  return (
    <>
      <p>
        {learnerTitle(setting.get("learner") ?? "A learner")} made this model from {counted(trainingSteps, "step")} of{" "}
        {setting.get("domain") ?? "data"}.
      </p>
      {coreTests.length > 0 && (
        <details open={states.length === 0}>
          <summary>{counted(coreTests.length, "core test")}</summary>
          <ol>
            {coreTests.map((words, index) => (
              <li key={index}>{words}</li>
            ))}
          </ol>
        </details>
      )}
      <details>
        <summary>The settings that made it</summary>
        <pre class="opening">{settings.map((pair) => pair.join(" = ")).join("\n")}</pre>
      </details>
    </>
  );
}

/** A saved model: where it came from, and what can be asked of it. */
export function ModelCards({ file }: { file: UserFile }) {
  const { value: overview, error } = useAnswer(() => overviewOf(file), [file]);
  const modelKey = useMemo(() => String(Math.random()), [file]);
  const problem = error ?? overview?.error?.message;
  const model = overview?.contents?.kind === "model" ? overview.contents : undefined;
  return (
    <>
      <FileCard file={file} about={sizes(overview)}>
        {problem && <Notice problem>{problem}</Notice>}
        {model && <LabelLists labels={model.labels} />}
        {model && <Origin {...model} />}
      </FileCard>
      {model && (
        <div class="outcome">
          <ScoreLog
            file={file}
            modelKey={modelKey}
            inherited={model.schema.reading}
            hasStates={model.states.length > 0}
          />
          {model.states.length > 0 && (
            <section class="card stack" aria-label="Hidden states">
              <h2>Hidden states</h2>
              <StateCards cards={model.states} />
            </section>
          )}
          <section class="card stack" aria-label="Ask the model">
            <h2>Ask the model</h2>
            <AskModel labels={model.labels} ask={(question) => ask("askSaved", modelKey, file.content, question)} />
          </section>
        </div>
      )}
    </>
  );
}
