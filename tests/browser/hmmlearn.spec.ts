// The smoothed probabilities of hidden states, beside hmmlearn's for the same parameters.
import { execFileSync } from "node:child_process";
import { csvParseRows } from "d3-dsv";
import { testPython } from "../../scripts/lib/python.mjs";
import { scratch } from "./files";
import { expect, psr, test } from "./helpers";

const START = [0.7, 0.2, 0.1];
const TRANSITIONS = [
  [0.9, 0.1, 0],
  [0.02, 0.95, 0.03],
  [0.25, 0.15, 0.6],
];
const EMISSIONS = [
  [0.6, 0.3, 0.1, 0],
  [0.1, 0.2, 0.3, 0.4],
  [0.25, 0.05, 0.65, 0.05],
];
const LABELS = ["w", "x", "y", "z"];
const LENGTHS = [1, 2, 57, 300_000, 1000];

// A step's state is the one that it leads to, so hmmlearn starts one transition later.
const PEER = `
import json, sys
import numpy as np
from hmmlearn.hmm import CategoricalHMM
start, transitions, emissions, lengths = map(np.array, json.loads(sys.argv[1]))
peer = CategoricalHMM(len(start), implementation="scaling", random_state=1)
peer.startprob_, peer.transmat_, peer.emissionprob_ = start @ transitions, transitions, emissions
seen = peer.sample(lengths.sum())[0]
np.savetxt(sys.stdout, np.hstack([seen, peer.predict_proba(seen, lengths)]), "%.17g", ",")
`;

const MODEL = {
  format: "psr-playground-model",
  version: 2,
  settings: {},
  training_steps: 0,
  actions: ["step"],
  observations: LABELS,
  core_tests: [],
  guard: { floor: 0, mix: 0, memoryless: [], clip: null, restart_below: 0, restart_state: null },
  start: START,
  normaliser: START.map(() => 1),
  operators: LABELS.map((_, observation) => ({
    action: 0,
    observation,
    entries: TRANSITIONS.flatMap((row, from) =>
      row.map((chance, to) => [from, to, chance * EMISSIONS[to][observation]]),
    ),
  })),
};

test("psr states gives the probabilities of hmmlearn's predict_proba", () => {
  const python = testPython();
  const parameters = JSON.stringify([START, TRANSITIONS, EMISSIONS, LENGTHS]);
  const wanted = csvParseRows(execFileSync(python, ["-c", PEER, parameters], { encoding: "utf8", maxBuffer: 2 ** 28 }));
  const episodes = LENGTHS.flatMap((length, episode) => Array(length).fill(episode));
  const rows = wanted.map(([seen], step) => `${episodes[step]},${LABELS[seen]}\n`);
  const log = scratch("log.csv", `episode,observation\n${rows.join("")}`);

  const found = csvParseRows(psr("states", scratch("model.json", JSON.stringify(MODEL)), log)).slice(1);
  expect(found.length).toBe(episodes.length);
  const gaps = found.flatMap((row, step) =>
    row.slice(-START.length).map((cell, state) => Math.abs(cell - wanted[step][state + 1])),
  );
  expect(gaps.reduce((largest, gap) => Math.max(largest, gap))).toBeLessThan(1e-9);
});
