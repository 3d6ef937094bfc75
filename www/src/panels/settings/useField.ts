import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { awaitsEngine, edit } from "../../state/address";
import { finishTyping, holdTyped } from "../../ui/press";

/**
 * The text of a field that changes one key of the link, and through it any `governed` keys.
 * A value that the engine refuses stays here, with the reason.
 */
export function useField(key: string, value: string, governed: string[] = []) {
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const dropTyped = useRef<() => void>(undefined);
  const forget = () => {
    setDraft(undefined);
    setRefusal(undefined);
  };
  // The engine spells the address out when it arrives, which must not wipe what is being typed.
  const [awaited, awaits] = [useRef(true), awaitsEngine.value];
  useLayoutEffect(() => {
    if (awaited.current && !awaits) return;
    dropTyped.current?.();
    forget();
  }, [value]);
  useLayoutEffect(() => {
    awaited.current = awaits;
  }, [awaits]);
  useLayoutEffect(() => () => dropTyped.current?.(), []);
  const commit = async (text: string | undefined) => {
    const refused = await edit({ [key]: text }, { unlessRefused: [key, ...governed] });
    if (refused) setRefusal(refused);
    else forget();
  };
  /** The handlers of a text box. `apply` is given the text once the user has finished typing it. */
  const typing = (apply: (text: string) => Promise<unknown>) => ({
    onInput: ({ currentTarget: { value: text } }: { currentTarget: HTMLInputElement }) => {
      setDraft(text);
      dropTyped.current = holdTyped(() => apply(text.trim()));
    },
    onChange: finishTyping,
    onBlur: finishTyping,
  });
  return { draft, setDraft, refusal, setRefusal, commit, typing };
}
