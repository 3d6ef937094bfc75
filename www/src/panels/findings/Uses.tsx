import type { Surprise } from "../../engine/generated/types";
import { askAboutAnalysis } from "../../engine/pool";
import { edit } from "../../state/address";
import { create } from "../../state/files/actions";
import { runFileAction } from "../../state/files/runFileAction";
import { Button } from "../../ui/Button";
import { Copyable } from "../../ui/Copyable";
import { counted, formatNumber } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Table } from "../../ui/Table";
import { useLatestAnswer } from "../../ui/useLatestAnswer";
import { Figure } from "./Figure";
import { fileNameOf, saveFile } from "./files";
import { spanFrom } from "./span";
import type { Shown } from "./types";

/** The timeline shows a surprising stretch with so many steps on either side. */
const CONTEXT = 10;
/** A longer list of episodes is not offered by name. */
const MOST_LISTED = 2000;

function Downloads({ analysis: { domain }, state, states }: Shown) {
  const command = useLatestAnswer(() => askAboutAnalysis("analysisCommand", state), [state]).value;
  const keep = async () => create(fileNameOf(domain, "model"), await askAboutAnalysis("analysisFile", state, "model"));
  return (
    <section class="stack" aria-label="Take it away">
      <h3>Take it away</h3>
      <p class="hint">Each is of the {counted(states.count, "state")} shown, with the names that you gave.</p>
      <div class="row">
        <Button
          icon="download"
          title="The probability of each state at each step, beside your file's own identifying columns"
          onClick={() => saveFile(domain, state, "states")}
        >
          States at each step
        </Button>
        <Button icon="download" onClick={() => saveFile(domain, state, "model")}>
          Model
        </Button>
        <Button title="Adds it to your files, to score other logs with" onClick={() => runFileAction(keep)}>
          Keep the model here
        </Button>
      </div>
      {command && <Copyable label="The same analysis on the command line" action="Copy command" text={command} />}
    </section>
  );
}

function Forecast({ analysis: { forecast }, state, findings: { episodes, actions } }: Shown) {
  const { episode = episodes - 1, action = 0 } = forecast.value;
  const setEpisode = (episode: number) => (forecast.value = { episode, action });
  const setAction = (action: number) => (forecast.value = { episode, action });
  const names = useLatestAnswer(
    async () => (episodes <= MOST_LISTED ? askAboutAnalysis("episodeNames", state) : undefined),
    [state.key],
  ).value;
  const options = (labels: string[]) =>
    labels.map((label, place) => (
      <option key={place} value={place}>
        {label}
      </option>
    ));
  const chooseNumber = ({ valueAsNumber, validity }: HTMLInputElement) =>
    validity.valid && setEpisode(valueAsNumber - 1);
  return (
    <section class="stack" aria-label="Forecast">
      <h3>Forecast</h3>
      <div class="row">
        {names && episodes > 1 && (
          <label class="row">
            From the end of episode
            <select value={episode} onChange={(event) => setEpisode(Number(event.currentTarget.value))}>
              {options(names)}
            </select>
          </label>
        )}
        {episodes > MOST_LISTED && (
          <label class="row">
            From the end of episode number
            <input
              type="number"
              required
              min={1}
              max={episodes}
              defaultValue={episode + 1}
              onInput={(event) => chooseNumber(event.currentTarget)}
            />
          </label>
        )}
        {actions.length > 1 && (
          <label class="row">
            Action at every step
            <select value={action} onChange={(event) => setAction(Number(event.currentTarget.value))}>
              {options(actions)}
            </select>
          </label>
        )}
      </div>
      <Figure state={state} kind="forecast" episode={episode} action={action} />
    </section>
  );
}

function Surprises({ analysis, findings, states: { surprises } }: Shown) {
  const show = ({ place, steps: [first, last] }: Surprise) => {
    analysis.span.value = spanFrom(place - CONTEXT, last + 1 - first + 2 * CONTEXT, findings.steps);
    analysis.marked.value = [place, place + last + 1 - first];
    edit({ tab: "timeline" }).then(() => document.querySelector(".analysis")?.scrollIntoView());
  };
  if (surprises.length === 0) return null;
  return (
    <section class="stack" aria-label="The most surprising stretches">
      <h3>The most surprising stretches</h3>
      <p class="hint">Where the model's log loss was furthest above what it expected. Some surprise comes by chance.</p>
      <Table
        label="Surprising stretches"
        columns={["Episode", "Steps", "Loss, bits", "Expected", "Timeline"]}
        rows={surprises.map((surprise) => [
          surprise.episode,
          surprise.steps.map(formatNumber).join(" to "),
          surprise.bits.toFixed(1),
          surprise.expected_bits.toFixed(1),
          <Button key="show" kind="quiet" onClick={() => show(surprise)}>
            Show
          </Button>,
        ])}
      />
    </section>
  );
}

function Simulation({ analysis, state }: Shown) {
  const { value: simulation, error } = useLatestAnswer(() => askAboutAnalysis("simulation", state), [state]);
  return (
    <section class="stack simulation" aria-label="Real beside simulated">
      <h3>Real beside simulated</h3>
      <p class="hint">
        Logs are drawn from the model, with your episodes, actions and gaps. If the model were right, about one real
        statistic in 20 would lie outside their range, or more if your actions were chosen in response to the
        observations. A long log is sampled.
      </p>
      {error && <Notice problem>{error}</Notice>}
      {simulation && <p>{simulation.conclusion}</p>}
      {simulation && (
        <Table
          label="Statistics"
          columns={["Statistic", "Real", "Simulated", "Agree"]}
          rows={simulation.statistics.map(({ name, real, simulated, is_within }) => [
            name,
            real.toFixed(3),
            simulated.map((end) => end.toFixed(3)).join(" to "),
            is_within ? "Yes" : <strong>No</strong>,
          ])}
        />
      )}
      <div class="row">
        <Button icon="download" onClick={() => saveFile(analysis.domain, state, "simulated")}>
          A simulated log
        </Button>
      </div>
    </section>
  );
}

export function Uses(shown: Shown) {
  return (
    <>
      <Downloads {...shown} />
      <Forecast {...shown} />
      <Surprises {...shown} />
      <Simulation {...shown} />
    </>
  );
}
