import { type ComponentChildren, createContext } from "preact";
import { useId, useRef } from "preact/hooks";

/** True inside a tab, whose title and frame a panel then need not repeat. */
export const InTab = createContext(false);

export interface Tab {
  name: string;
  title: string;
  content: ComponentChildren;
  /** Its content is made before the tab is first opened. */
  eager?: boolean;
}

interface Props {
  label: string;
  tabs: Tab[];
  open: string;
  onOpen: (name: string) => void;
  /** Only the open tab can be chosen. */
  locked?: boolean;
  /** Leaves out the row of tabs. */
  bare?: boolean;
  /** Stands between the tabs and the open one's content. */
  children?: ComponentChildren;
}

/** Shows one tab at a time. One that has been opened stays mounted, so that its work is kept. */
export function Tabs({ label, tabs, open, onOpen, locked, bare, children }: Props) {
  const id = useId();
  const opened = useRef(new Set<string>()).current.add(open);
  const move = (event: KeyboardEvent, from: number) => {
    const place = { ArrowLeft: from - 1, ArrowRight: (from + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const next = place === undefined || locked ? undefined : tabs.at(place);
    if (!next) return;
    // The arrow keys may also steer an agent.
    event.stopPropagation();
    event.preventDefault();
    document.getElementById(`${id}-${next.name}`)?.focus();
    onOpen(next.name);
  };
  return (
    <>
      {!bare && (
        <div class="tab-list" role="tablist" aria-label={label}>
          {tabs.map(({ name, title }, index) => (
            <button
              key={name}
              id={`${id}-${name}`}
              type="button"
              role="tab"
              aria-selected={name === open}
              aria-controls={`${id}-${name}-panel`}
              tabIndex={name === open ? 0 : -1}
              disabled={locked && name !== open}
              onClick={() => onOpen(name)}
              onKeyDown={(event) => move(event, index)}
            >
              {title}
            </button>
          ))}
        </div>
      )}
      {children}
      <InTab.Provider value={true}>
        {tabs.map(({ name, title, content, eager }) => (
          <div
            key={name}
            id={`${id}-${name}-panel`}
            class="tab-panel"
            role="tabpanel"
            aria-label={`${title} tab`}
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
            tabIndex={0}
            hidden={name !== open}
          >
            {(eager || opened.has(name)) && content}
          </div>
        ))}
      </InTab.Provider>
    </>
  );
}
