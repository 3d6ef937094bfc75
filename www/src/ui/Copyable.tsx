import { useRef, useState } from "preact/hooks";
import { Button } from "./Button";

/** A line of text with a button that copies it. Where the clipboard is forbidden, the text is left selected. */
export function Copyable({ label, action, text }: { label: string; action: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = () => {
    field.current?.select();
    navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => {},
    );
  };
  return (
    <div class="copyable">
      <input ref={field} readOnly aria-label={label} value={text} />
      <Button icon={copied === text ? "check" : "link"} onClick={copy}>
        {copied === text ? "Copied" : action}
      </Button>
    </div>
  );
}
