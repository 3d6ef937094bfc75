import { useEffect, useRef } from "preact/hooks";
import type { EngineWorker } from "../../engine/EngineWorker";
import type { BuiltWorld } from "../../engine/generated/types";
import { leaseWorker, releaseWorker } from "../../engine/pool";
import { useAnswer } from "../../ui/useAnswer";

/** They are found on a worker of their own, since each new run takes all the spare ones. */
export function useDesignFacts({ design, packed }: BuiltWorld) {
  const worker = useRef<EngineWorker>(undefined);
  useEffect(() => () => void (worker.current && releaseWorker(worker.current)), []);
  const find = async (abort: AbortSignal) => {
    const own = worker.current?.alive ? worker.current : leaseWorker();
    const end = () => own.end();
    worker.current = own;
    abort.addEventListener("abort", end);
    return own.call("designFacts", design).finally(() => abort.removeEventListener("abort", end));
  };
  const { value, error, stale } = useAnswer(find, [packed]);
  return stale ? {} : { facts: value, error };
}
