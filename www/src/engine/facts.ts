import { signal } from "@preact/signals";
import { catalogue } from "./generated/catalogue";
import type { Combination, Control, LearnerText, Row } from "./generated/types";
import { keyParts, labelParts } from "./links";
import { ask, userSources, withWorker } from "./pool";
import { queueOfJobs, SLICE_MS } from "./scheduler";

/** The learner behind a label such as `cg` or `cg~b`. */
export function learnerOf(label: string): LearnerText | undefined {
  return catalogue.learners.find(({ name }) => name === labelParts(label).name);
}

/** The declaration of a link's key, such as `steps` or `cg.window`. */
export function controlOf(key: string): Control | undefined {
  const { owner, setting } = keyParts(key);
  const controls = owner ? learnerOf(owner)?.settings : catalogue.runSettings;
  return controls?.find((control) => control.key === setting);
}

export function learnerTitle(label: string): string {
  const { tag } = labelParts(label);
  const title = learnerOf(label)?.title;
  return title && tag ? `${title} ${tag}` : (title ?? label);
}

export const builtInDomain = (name: string) => catalogue.domains.find((domain) => domain.name === name);
export const sampleLog = (name?: string) => catalogue.sampleLogs.find((sample) => sample.name === name);
export const domainTitle = (name: string) => builtInDomain(name)?.title ?? name;
/** Whether a world's true predictions are only estimates. */
export const isEstimated = (name: string) => builtInDomain(name)?.exact === false;

/**
 * Turns a question about a domain into a reactive lookup, which gives `undefined` until the answer has come.
 * These answers only decorate a run, and a domain that fails here fails the run too, which says why.
 * A question is aborted once it is asked about a newer version of its domain, so that edits do not pile up work.
 */
function lookup<Value, Details extends unknown[]>(
  question: (abort: AbortSignal, name: string, ...details: Details) => Promise<Value>,
) {
  const answers = new Map<
    string,
    { source: unknown; control: AbortController; answer: { value: Value | undefined } }
  >();
  return (name: string, ...details: Details): Value | undefined => {
    const key = JSON.stringify([name, details]);
    const source = userSources.value.get(name);
    let entry = answers.get(key);
    if (!entry || entry.source !== source) {
      entry?.control.abort();
      const [answer, control] = [signal<Value>(), new AbortController()];
      question(control.signal, name, ...details).then(
        (value) => (answer.value = value),
        () => {},
      );
      entry = { source, control, answer };
      answers.set(key, entry);
    }
    return entry.answer.value;
  };
}

const facts = lookup((_abort, name, rewardsObserved: boolean) => ask("domainFacts", name, rewardsObserved));
export const domainFacts = (name: string, rewardsObserved = false) => facts(name, rewardsObserved);
/** Of a combination's domain, as its learner sees it. */
export const factsAsSeen = ({ domain, rewards_observed }: Combination) => domainFacts(domain, rewards_observed);

/** The number of core tests that a domain truly needs, where that is known. */
export const trueDimension = lookup((abort, name, rewardsObserved: boolean) =>
  withWorker((worker) => worker.call("dimension", name, rewardsObserved), abort),
);

/** A sweep may ask for a hundred baselines at once, so they take turns on one worker. */
const baselines = queueOfJobs(1);

/** The errors of predicting from the action alone, which give a chart its sense of scale. */
export const memorylessErrors = lookup((abort, domain, rewardsObserved: boolean, episodeLength?: string) => {
  return new Promise<Row>((resolve, reject) =>
    baselines.add({
      name: "the baseline",
      pipelined: true,
      isCancelled: () => abort.aborted,
      start: (worker) => worker.call("startBaseline", domain, rewardsObserved, Number(episodeLength) || null),
      async slice(worker) {
        const report = await worker.call("advance", SLICE_MS);
        if (report.rows[0]) resolve(report.rows[0]);
        return report;
      },
      onFailure: reject,
    }),
  );
});
