import { useRef } from "preact/hooks";
import type { Labels } from "../../engine/generated/types";
import { useKeys } from "../../ui/useKeys";

const ARROWS = new Map([
  ["north", ["ArrowUp", "↑"]],
  ["south", ["ArrowDown", "↓"]],
  ["east", ["ArrowRight", "→"]],
  ["west", ["ArrowLeft", "←"]],
]);

interface Props {
  actions: Labels["actions"];
  /** Out of sight, the arrow keys go back to scrolling the page. */
  onScreen: boolean;
  onAct: (action: number) => void;
}

/** A button for each action. Compass moves answer to the arrow keys, and the first nine others to digits. */
export function ActionButtons({ actions, onScreen, onAct }: Props) {
  const group = useRef<HTMLFieldSetElement>(null);
  const keys = actions.map(
    ({ label }, index) => ARROWS.get(label) ?? (index < 9 ? [`${index + 1}`, `${index + 1}`] : []),
  );
  // Going through the button lets a link's lock hold for the keys too.
  const press = (action: number) => () => group.current?.querySelectorAll("button")[action]?.click();
  useKeys(
    Object.fromEntries(keys.flatMap(([key], action) => (key && onScreen ? [[key.toLowerCase(), press(action)]] : []))),
  );
  return (
    <fieldset ref={group} class="row actions" aria-label="Actions">
      {actions.map(({ label, phrase }, action) => {
        const [key, sign] = keys[action] ?? [];
        return (
          <button
            key={label}
            type="button"
            class="button"
            aria-label={phrase}
            aria-keyshortcuts={key}
            onClick={() => onAct(action)}
          >
            {sign && <kbd>{sign}</kbd>}
            {phrase}
          </button>
        );
      })}
    </fieldset>
  );
}
