// The ways in which code gets into the address. Each follows a click, and so may allow the code to run.
import { type Changes, keyParts, sourceKey, sweepText } from "../../engine/links";
import { ask } from "../../engine/pool";
import { edit, isFixed, linkValue } from "../../state/address";
import { addLearner, chosenSweep } from "../../state/choices";
import { allow, detachEdits, keepProgram, type Program, programs } from "../../state/code/kept";
import { currentRun, restart } from "../../state/runs/current";
import { FIRST_SOURCE } from "./starters";

/** A sweep cannot go on over a constant that the new code lacks. */
async function sweepFor(label: string, packed: string): Promise<Changes> {
  const names = ["seconds", ...(await ask("codeConstants", packed)).map(([name]) => name)];
  const { keys, values } = chosenSweep();
  const stays = (key: string) => keyParts(key).owner !== label || names.includes(keyParts(key).setting);
  return { sweep: sweepText({ keys: keys.filter(stays), values }) };
}

/** Makes a text the learner's source, and runs the experiment. `edited` is the user's program that it comes from. */
export async function runCode(label: string, text: string, edited?: Program, needs: Changes = {}): Promise<void> {
  const packed = await ask("packCode", text);
  const [sweep, before] = [await sweepFor(label, packed), currentRun.peek()];
  detachEdits(packed);
  if (edited) keepProgram(edited, { text, base: packed });
  allow(packed);
  const allowed = Object.entries(needs).filter(([key]) => !isFixed(key) && !isFixed("settings"));
  await edit(() => ({
    ...addLearner(label),
    ...sweep,
    ...Object.fromEntries(allowed),
    [sourceKey(label)]: packed,
    focus: label,
    paused: undefined,
  }));
  if (currentRun.peek() === before) restart({ paused: false });
}

/** Adds the learner with the source that it had when it was unticked, or else with the user's latest program. */
export async function addCode(label: string): Promise<unknown> {
  if (addLearner(label)[sourceKey(label)] ?? linkValue(sourceKey(label))) return edit(() => addLearner(label));
  const [latest] = programs();
  return runCode(label, latest?.text ?? FIRST_SOURCE, latest);
}
