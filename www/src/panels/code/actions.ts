// The ways in which code gets into the address. Each follows a click or brings a starter, and so may allow it to run.
import { controlOf } from "../../engine/facts";
import { type Changes, keyParts, settingKey, sourceKey, sweepText, valuesOf } from "../../engine/links";
import { ask } from "../../engine/pool";
import { address, edit, isFixed, linkValue, watchForLeaving } from "../../state/address";
import { addLearner, chosenSweep } from "../../state/choices";
import { allow, detachEdits, keepProgram, type Program, programs } from "../../state/code/kept";
import { currentRun, restart } from "../../state/runs/current";
import { FIRST_SOURCE } from "./starters";

/** A link may set a constant, which would override the new code. A sweep goes on only if that has its constant. */
async function withoutOldConstants(label: string, packed: string): Promise<Changes> {
  const isConstant = (key: string) => keyParts(key).owner === label && key !== sourceKey(label) && !controlOf(key);
  const present = (await ask("codeConstants", packed)).map(([name]) => settingKey(label, name));
  const { keys, values } = chosenSweep();
  const set = [...valuesOf(address.peek()).keys()].filter(isConstant);
  return {
    ...Object.fromEntries(set.map((key) => [key, undefined])),
    sweep: sweepText({ keys: keys.filter((key) => !isConstant(key) || present.includes(key)), values }),
  };
}

/** Makes a text the learner's source, and runs the experiment. `edited` is the user's program that it comes from. */
export async function runCode(label: string, text: string, edited?: Program, needs: Changes = {}): Promise<void> {
  const hasLeft = watchForLeaving();
  const packed = await ask("packCode", text);
  const [constants, before] = [await withoutOldConstants(label, packed), currentRun.peek()];
  if (hasLeft()) return;
  detachEdits(packed);
  if (edited) keepProgram(edited, { text, base: packed });
  allow(packed);
  const allowed = Object.entries(needs).filter(([key]) => !isFixed(key) && !isFixed("settings"));
  await edit(() => ({
    ...addLearner(label),
    ...constants,
    ...Object.fromEntries(allowed),
    [sourceKey(label)]: packed,
    focus: label,
    paused: undefined,
  }));
  if (currentRun.peek() === before) restart({ paused: false });
}

/** For a link that names the learner and gives it no source. */
export async function supplyStarter(label: string): Promise<void> {
  const packed = await ask("packCode", FIRST_SOURCE);
  allow(packed);
  await edit(() => ({ [sourceKey(label)]: linkValue(sourceKey(label)) ?? packed }), { replace: true });
}

/** Adds the learner with the source that it had when it was unticked, or else with the user's latest program. */
export async function addCode(label: string): Promise<unknown> {
  if (addLearner(label)[sourceKey(label)] ?? linkValue(sourceKey(label))) return edit(() => addLearner(label));
  const [latest] = programs();
  return runCode(label, latest?.text ?? FIRST_SOURCE, latest);
}
