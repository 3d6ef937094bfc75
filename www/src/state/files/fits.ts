// Models that are being learned in order to be kept. The work goes on wherever the user goes in the page.
import { signal } from "@preact/signals";
import type { EngineWorker } from "../../engine/EngineWorker";
import { withWorker } from "../../engine/pool";

const SLICE_MS = 100;

interface Fit {
  title: string;
  progress: { value: number };
  control: AbortController;
}

export const fits = signal<readonly Fit[]>([]);

export const isUnderWay = (title: string) => fits.value.some((fit) => fit.title === title);

/** Gives the model's file, or nothing if the user stops the fit or it is under way already. */
export async function fitModel(
  title: string,
  start: (worker: EngineWorker) => Promise<void>,
): Promise<Blob | undefined> {
  if (isUnderWay(title)) return undefined;
  const fit = { title, progress: signal(0), control: new AbortController() };
  fits.value = [...fits.value, fit];
  try {
    return await withWorker(async (worker) => {
      await start(worker);
      for (;;) {
        const { report, model } = await worker.call("advanceFit", SLICE_MS);
        if (model) return model;
        fit.progress.value = report.progress;
      }
    }, fit.control.signal);
  } catch (error) {
    if (fit.control.signal.aborted) return undefined;
    throw error;
  } finally {
    fits.value = fits.value.filter((other) => other !== fit);
  }
}
