import { useEffect, useRef } from "preact/hooks";
import type { EngineWorker } from "../../engine/EngineWorker";
import type { BuiltWorld } from "../../engine/generated/types";
import { leaseWorker, releaseWorker } from "../../engine/pool";
import { useLatestAnswer } from "../../ui/useLatestAnswer";

/** They are found on a worker of their own, since each new run takes all the spare ones. */
export function useDesignFacts({ design, packed }: BuiltWorld) {
  const worker = useRef<EngineWorker>(undefined);
  useEffect(() => () => void (worker.current && releaseWorker(worker.current)), []);
  const { value, error } = useLatestAnswer(async () => {
    if (!worker.current?.alive) worker.current = leaseWorker();
    return { packed, facts: await worker.current.call("designFacts", design) };
  }, [packed]);
  return { facts: value?.packed === packed ? value.facts : undefined, error };
}
