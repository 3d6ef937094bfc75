import { signal } from "@preact/signals";
import { changeLink } from "./links";
import { ask, userSources, withWorker } from "./pool";
import { queueOfJobs, SLICE_MS } from "./scheduler";
import type { Catalogue, Control, DomainFacts, Learner, Row } from "./types";

/** Loaded before any view is drawn. */
export const catalogue = signal<Catalogue>({
  version: "",
  domains: [],
  runSettings: [],
  planSettings: [],
  learners: [],
  defaults: [],
});

/** The learner behind a label such as `cg` or `cg~b`. */
export function learnerOf(label: string): Learner | undefined {
  return catalogue.value.learners.find(({ name }) => name === label.split("~")[0]);
}

/** The declaration of a link's key, such as `steps` or `cg.window`. */
export function controlOf(key: string): Control | undefined {
  const [label = "", own] = key.split(".");
  const controls = own ? learnerOf(label)?.settings : catalogue.value.runSettings;
  return controls?.find((control) => control.key === (own ?? key));
}

export function learnerTitle(label: string): string {
  const [, tag] = label.split("~");
  const title = learnerOf(label)?.title;
  return title && tag ? `${title} ${tag}` : (title ?? label);
}

export function domainTitle(name: string): string {
  return catalogue.value.domains.find((domain) => domain.name === name)?.title ?? name;
}

/**
 * Turns a question about a domain into a reactive lookup, which gives `undefined` until the answer has come.
 * These answers only decorate a run, and a domain that fails here fails the run too, which says why.
 */
function lookup<Value>(question: (name: string, detail?: string) => Promise<Value>) {
  const answers = new Map<string, { source: unknown; answer: { value: Value | undefined } }>();
  return (name: string, detail?: string): Value | undefined => {
    const key = `${name}\n${detail}`;
    const source = userSources.value.get(name);
    let entry = answers.get(key);
    if (!entry || entry.source !== source) {
      const answer = signal<Value>();
      question(name, detail).then(
        (value) => (answer.value = value),
        () => {},
      );
      entry = { source, answer };
      answers.set(key, entry);
    }
    return entry.answer.value;
  };
}

export const domainFacts = lookup<DomainFacts>((name) => ask("domainFacts", name));

/** The number of core tests that a domain truly needs, where that is known. */
export const trueDimension = lookup((name) => withWorker((worker) => worker.call("dimension", name)));

/** A sweep may ask for a hundred baselines at once, so they take turns on one worker. */
const baselines = queueOfJobs(1);

/**
 * The errors of predicting from the action alone, which give a chart its sense of scale. Of the run's settings only the
 * episode length moves them: test runs are uniform, and a change of the world only renames its actions.
 */
export const memorylessErrors = lookup<Row>((domain, episode_length) => {
  const settings = { domain, episode_length, learner: "markov", "markov.order": 0, steps: 50_000, checkpoints: "last" };
  return new Promise((resolve, reject) =>
    baselines.add({
      name: "the baseline",
      pipelined: true,
      start: (worker) => worker.call("startTrial", changeLink("#", settings), 0),
      async slice(worker) {
        const report = await worker.call("advance", SLICE_MS);
        if (report.rows[0]) resolve(report.rows[0]);
        return report;
      },
      onFailure: reject,
    }),
  );
});
