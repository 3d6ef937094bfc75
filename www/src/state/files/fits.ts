// Models that are being learned in order to be kept. The work goes on wherever the user goes in the page.
import { type Signal, signal } from "@preact/signals";
import { workerCount } from "../../engine/pool";
import { type Job, queueOfJobs, SLICE_MS } from "../../engine/scheduler";
import { reportProblem } from "./files";

interface Fit {
  title: string;
  progress: Signal<number>;
  stop: () => void;
}

export const fits = signal<readonly Fit[]>([]);
const queue = queueOfJobs(workerCount);

export const isUnderWay = (title: string) => fits.value.some((fit) => fit.title === title);

/** Gives the model's file, or nothing if the user stops the fit or it is under way already. */
export async function fitModel(title: string, start: Job["start"]): Promise<Blob | undefined> {
  if (isUnderWay(title)) return undefined;
  return new Promise<Blob | undefined>((resolve, reject) => {
    const fit = { title, progress: signal(0), stop: () => resolve(undefined) };
    fits.value = [...fits.value, fit];
    queue.add({
      name: "the fit",
      pipelined: true,
      start,
      async slice(worker) {
        const report = await worker.call("advance", SLICE_MS);
        fit.progress.value = report.progress;
        return report;
      },
      collect: (worker) => worker.call("finishFit").then(resolve),
      isCancelled: () => !fits.value.includes(fit),
      onRestart: reportProblem,
      onFailure: reject,
    });
  }).finally(() => (fits.value = fits.value.filter((fit) => fit.title !== title)));
}
