import { useLayoutEffect, useState } from "preact/hooks";
import { edit } from "../app/address";

/** The text of a field that changes one key of the link. A value that the engine refuses stays here, with the reason. */
export function useField(key: string, value: string) {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const forget = () => {
    setDraft(undefined);
    setRefusal(undefined);
  };
  useLayoutEffect(forget, [value]);
  const commit = async (text: string | undefined) => {
    const refused = await edit({ [key]: text }, { unlessRefused: key });
    if (refused) setRefusal(refused);
    else forget();
  };
  return { draft, setDraft, refusal, commit };
}
