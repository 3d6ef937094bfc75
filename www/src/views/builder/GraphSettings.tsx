import type { DesignArrow, DesignLimits, DesignState, GraphDesign } from "../../engine/generated/types";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/Checkbox";
import { Captioned, NumberField, PercentSlider, TextField } from "./fields";
import {
  asName,
  changeGraph,
  hasArrow,
  withArrow,
  withNewAction,
  withNewArrow,
  withoutAction,
  withoutState,
  withState,
} from "./graphEdits";

interface Props {
  graph: GraphDesign;
  limits: DesignLimits;
}

function Pick({ names, value, onChange }: { names: string[]; value: number; onChange: (index: number) => void }) {
  return (
    <select value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
      {names.map((name, index) => (
        <option key={index} value={index}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Arrow({ graph, arrow, index }: { graph: GraphDesign; arrow: DesignArrow; index: number }) {
  const change = (changes: Partial<DesignArrow>) => changeGraph((graph) => withArrow(graph, index, changes));
  const names = graph.states.map(({ name }) => name);
  return (
    <fieldset class="arrow" aria-label={`Arrow to ${names[arrow.to]} by ${graph.actions[arrow.action]}`}>
      <Captioned caption="Action">
        <Pick names={graph.actions} value={arrow.action} onChange={(action) => change({ action })} />
      </Captioned>
      <Captioned caption="Leads to">
        <Pick names={names} value={arrow.to} onChange={(to) => change({ to })} />
      </Captioned>
      <Captioned caption="Chance, %">
        <NumberField
          label="Chance, %"
          value={arrow.chance}
          range={[1, 100]}
          onChange={(chance) => change({ chance })}
        />
      </Captioned>
      <Captioned caption="Reward">
        <NumberField label="Reward" value={arrow.reward} onChange={(reward) => change({ reward })} />
      </Captioned>
      <Button
        kind="quiet"
        icon="close"
        label="Remove this arrow"
        onClick={() => changeGraph((graph) => ({ ...graph, arrows: graph.arrows.toSpliced(index, 1) }))}
      />
    </fieldset>
  );
}

function State({ graph, limits, state, from }: Props & { state: DesignState; from: number }) {
  const change = (changes: Partial<DesignState>) => changeGraph((graph) => withState(graph, from, changes));
  const nameField = (key: "name" | "shows", label: string) => (
    <Captioned caption={label}>
      <TextField
        label={label}
        value={state[key]}
        maxLength={limits.letters}
        onChange={(text) => change({ [key]: asName(text) })}
      />
    </Captioned>
  );
  const count = graph.states.length;
  const freeEnds = graph.actions
    .flatMap((_, action) => graph.states.map((_, ahead) => ({ from, action, to: (from + 1 + ahead) % count })))
    .find((ends) => !hasArrow(graph, ends));
  return (
    <section class="stack chosen-state" aria-label={`State ${state.name}`}>
      <div class="state">
        {nameField("name", "State")}
        {nameField("shows", "It shows")}
        <Checkbox checked={state.isStart} onChange={(isStart) => change({ isStart })}>
          Start
        </Checkbox>
        <Button
          kind="quiet"
          icon="close"
          label="Remove this state"
          disabled={count === 1}
          onClick={() => changeGraph((graph) => withoutState(graph, from))}
        />
      </div>
      {graph.arrows.map((arrow, index) => arrow.from === from && <Arrow key={index} {...{ graph, arrow, index }} />)}
      <div class="add-arrow">
        <Button
          icon="plus"
          disabled={!freeEnds}
          onClick={() => freeEnds && changeGraph((graph) => withNewArrow(graph, freeEnds))}
        >
          Add an arrow
        </Button>
        <p class="hint">
          If an action’s chances add up to less than 100%, the agent otherwise stays. If to more, they are scaled down.
        </p>
      </div>
    </section>
  );
}

function Actions({ graph, limits }: Props) {
  const rename = (index: number, text: string) =>
    changeGraph((graph) => ({ ...graph, actions: graph.actions.with(index, asName(text)) }));
  return (
    <fieldset class="row action-names">
      <legend>Actions</legend>
      {graph.actions.map((name, index) => (
        <span key={index}>
          <TextField
            label={`Action ${index + 1}`}
            value={name}
            maxLength={limits.letters}
            onChange={(text) => rename(index, text)}
          />
          {graph.actions.length > 1 && (
            <Button
              kind="quiet"
              icon="close"
              label={`Remove the action ${name}`}
              onClick={() => changeGraph((graph) => withoutAction(graph, index))}
            />
          )}
        </span>
      ))}
      <Button kind="quiet" icon="plus" label="Add an action" onClick={() => changeGraph(withNewAction)} />
    </fieldset>
  );
}

export function GraphSettings({ graph, limits, selected }: Props & { selected: number }) {
  const state = graph.states[selected];
  return (
    <>
      {state && <State key={selected} graph={graph} limits={limits} state={state} from={selected} />}
      <Actions graph={graph} limits={limits} />
      <PercentSlider
        label="Sensor noise"
        help="How often one of the other observations is seen."
        value={graph.noise}
        most={limits.percent}
        onChange={(noise) => changeGraph((graph) => ({ ...graph, noise }))}
      />
    </>
  );
}
