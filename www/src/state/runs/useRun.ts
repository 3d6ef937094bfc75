import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../ui/format";
import { Run, type RunOptions } from "./Run";

/** Runs `link` for as long as the component lives, and again whenever the link changes or `restart` is called. */
export function useRun(link: string | undefined, options?: RunOptions) {
  const [run, setRun] = useState<Run>();
  const [refusal, setRefusal] = useState<string>();
  const [restarted, setRestarted] = useState<{ link?: string; options: RunOptions }>();
  useEffect(() => {
    if (link === undefined) return undefined;
    let wanted = true;
    const opening = Run.open(link, { ...options, ...(restarted?.link === link && restarted.options) });
    opening.then(
      (opened) => wanted && setRun(opened),
      (error) => wanted && setRefusal(messageOf(error)),
    );
    return () => {
      wanted = false;
      setRun(undefined);
      setRefusal(undefined);
      opening.then(
        (opened) => opened.dispose(),
        () => {},
      );
    };
  }, [link, restarted]);
  return { run, refusal, restart: (options: RunOptions) => setRestarted({ link, options }) };
}
