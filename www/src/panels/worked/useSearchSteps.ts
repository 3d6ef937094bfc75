// Steps through a tree search phase by phase. The engine makes a whole simulation at once, and its phases are shown in turn.
import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import type { Figure } from "../../engine/generated/types";
import { settingKey, settingOf } from "../../engine/links";
import { currentRun } from "../../state/runs/current";
import type { Run } from "../../state/runs/Run";

type Tree = Omit<Extract<Figure, { kind: "tree" }>, "kind">;

/** The run whose figures are drawn, where that is not the playground's. */
export const ShownRun = createContext<Run | undefined>(undefined);

/** Outside the figure, which is drawn anew when a finished search is replayed. */
const stepping = signal<{ run: Run; from: Tree; isBusy: boolean }>();

export const simulationsOf = (tree?: Tree) => tree?.nodes[0]?.visits ?? 0;

/** A learner may take many steps before its next simulation, as when it first chooses how many tests to find. */
async function simulateOnce(run: Run, done: number): Promise<void> {
  const wasFinished = run.focus.peek()?.report.peek()?.finished;
  for (;;) {
    await run.step();
    const focus = run.focus.peek();
    if (!focus || focus.report.peek()?.finished || run.playState.peek() !== "paused") return;
    const figures = (await focus.call("snapshot")).map(({ figure }) => figure);
    const tree = figures.find((figure) => figure.kind === "tree");
    if (tree && (wasFinished || simulationsOf(tree) !== done)) return;
  }
}

export function useSearchSteps(tree: Tree) {
  const run = useContext(ShownRun) ?? currentRun.value;
  const [count, last] = [simulationsOf(tree), tree.phases.length - 1];
  const stepped = stepping.value?.run === run ? stepping.value : undefined;
  const [chosen, setChosen] = useState<{ count: number; phase: number }>();
  const isRunning = run?.playState.value === "running";
  useLayoutEffect(() => {
    if (isRunning) stepping.value = undefined;
  }, [isRunning]);

  // A simulation that was asked for opens on its first phase. Otherwise the tree is shown as it stands.
  const isAwaited = stepped !== undefined && simulationsOf(stepped.from) === count && count > 1;
  const phase = chosen?.count === count ? chosen.phase : stepped && !isAwaited ? 0 : last;
  const setPhase = (next: number) => {
    run?.pause();
    setChosen({ count, phase: next });
  };
  const nextSimulation = async () => {
    if (!run || stepped?.isBusy) return;
    stepping.value = { run, from: tree, isBusy: true };
    // A call fails only when its trial has ended, and then the run says why.
    await simulateOnce(run, count).catch(() => {});
    if (stepping.peek()?.from === tree) stepping.value = { run, from: tree, isBusy: false };
  };

  const focus = run?.focus.value;
  const key = settingKey(focus?.combination.learner, "simulations");
  const isSwept = run?.outline.sweep?.keys.includes(key);
  const total = Number(isSwept ? focus?.combination.sweep_value : run && settingOf(run.outline, key));
  return {
    phase,
    setPhase,
    step: () => (phase < last ? setPhase(phase + 1) : nextSimulation()),
    nextSimulation,
    canStep: focus !== undefined,
    /** Whether the reader has been stepping through this run. */
    isStepping: stepped !== undefined,
    isFinished: focus?.report.value?.finished === true,
    /** How many simulations the search makes. A greedy or random choice makes only one, whatever is set. */
    total: focus?.report.value?.finished ? count : total,
    /** The tree before this simulation, if the reader has just seen it. */
    earlier: simulationsOf(stepped?.from) === count - 1 ? stepped?.from : undefined,
  };
}
