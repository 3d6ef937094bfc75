import { useEffect } from "preact/hooks";
import { sleep } from "../../engine/until";

/** Whether an agent may start walking unasked. */
export const allowsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Takes a step every `pace` milliseconds, or as often as a slower step allows, and none in a hidden tab. A pace of 0
 * stands still. `inputs` are what `step` depends on.
 */
export function useWalk(step: () => Promise<unknown>, pace: number, inputs: unknown[]): void {
  useEffect(() => {
    let walking = pace > 0;
    (async () => {
      for (await sleep(pace); walking; ) await Promise.all([document.hidden || step(), sleep(pace)]);
    })();
    return () => {
      walking = false;
    };
  }, [pace, ...inputs]);
}
