import { useRef } from "preact/hooks";
import { Button } from "./Button";

interface Props {
  onFiles: (files: File[]) => void;
  kind?: "primary";
  children: string;
}

export function OpenButton({ onFiles, kind, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    onFiles([...(currentTarget.files ?? [])]);
    // Otherwise choosing the same file again would go unnoticed.
    currentTarget.value = "";
  };
  return (
    <>
      <Button kind={kind} icon="upload" onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input ref={input} type="file" multiple hidden aria-label={children} onChange={take} />
    </>
  );
}
