import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Button } from "./Button";

/** About the height of one command, in pixels, for choosing between above and below. */
const COMMAND_HEIGHT = 48;

interface Props {
  label: string;
  disabled?: boolean;
  /** By their names. */
  commands: Record<string, () => void>;
  children: ComponentChildren;
}

/** A button that opens a short list of commands beside itself. */
export function DropMenu({ label, disabled, commands, children }: Props) {
  const id = useId();
  const [button, list] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  const [inset, setInset] = useState<string>();
  const place = ({ newState }: ToggleEvent) => {
    const box = button.current?.getBoundingClientRect();
    if (!box || newState !== "open") return setInset(undefined);
    const { clientWidth, clientHeight } = document.documentElement;
    const right = `${clientWidth - box.right}px`;
    const fitsBelow = box.bottom + COMMAND_HEIGHT * Object.keys(commands).length < clientHeight;
    setInset(fitsBelow ? `${box.bottom}px ${right} auto auto` : `auto ${right} ${clientHeight - box.top}px auto`);
  };
  const run = (command: () => void) => () => {
    list.current?.hidePopover();
    command();
  };
  return (
    <>
      <button ref={button} type="button" class="button quiet" popovertarget={id} aria-label={label} disabled={disabled}>
        {children}
      </button>
      <div ref={list} id={id} popover="auto" class="drop-menu" style={{ inset }} onBeforeToggle={place}>
        {Object.entries(commands).map(([name, command]) => (
          <Button key={name} kind="quiet" icon="download" onClick={run(command)}>
            {name}
          </Button>
        ))}
      </div>
    </>
  );
}
