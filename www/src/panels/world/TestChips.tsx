import type { Labels } from "../../engine/generated/types";
import { type Glyph, glyphsOf } from "./glyphs";
import "./chips.css";

/** A world with more actions and observations than this has no key to its icons. */
const MOST_IN_KEY = 30;

function Glyphs({ glyphs }: { glyphs: Glyph[] }) {
  return glyphs.map((glyph, index) =>
    typeof glyph === "string" ? (
      <span key={index} data-text={glyph} />
    ) : (
      <svg key={index} viewBox="0 0 16 16" aria-hidden="true">
        {glyph.map(({ path, fill, faint }) => (
          <path key={path} d={path} class={faint ? "faint" : fill} />
        ))}
      </svg>
    ),
  );
}

/** The icons of a step, if its action and its observation both have some. */
function iconsOf(domain: string | undefined, step: string): Glyph[] | undefined {
  const parts = step.split(", ").map((phrase) => glyphsOf(domain, phrase));
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

interface Props {
  /** A built-in world has icons. Any other gets words. */
  domain?: string;
  /** A test or a history as the engine writes it: "go north, see a corner; go east, see a corridor". */
  words: string;
  /** Writes the words beside the icons, which teaches what those mean. */
  withWords?: boolean;
}

/** A chip for each step of a test. Its words are always there for a screen reader, and show on hover. */
export function TestChips({ domain, words, withWords }: Props) {
  const steps = words.split("; ");
  return (
    <span class="test-chips" title={words}>
      {steps.map((step, index) => {
        const icons = iconsOf(domain, step);
        return (
          <span key={index} class="step">
            {icons && (
              <span class="chip icons" aria-hidden="true">
                <Glyphs glyphs={icons} />
              </span>
            )}
            <span class={withWords ? undefined : icons ? "visually-hidden" : "chip"}>{step}</span>
            {index < steps.length - 1 && <span class="visually-hidden">; </span>}
          </span>
        );
      })}
    </span>
  );
}

/** Every icon of a world beside its words, for a screen on which nothing can hover. */
export function IconKey({ domain, labels }: { domain: string; labels: Labels }) {
  const phrases = [...labels.actions, ...labels.observations].map(({ phrase }) => phrase);
  if (phrases.length > MOST_IN_KEY || !phrases.some((phrase) => glyphsOf(domain, phrase))) return null;
  return (
    <details class="icon-key">
      <summary>What the icons mean</summary>
      <p class="row">
        {phrases.map((phrase) => (
          <TestChips key={phrase} domain={domain} words={phrase} withWords />
        ))}
      </p>
    </details>
  );
}
