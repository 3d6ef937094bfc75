import type { Scene } from "../../engine/generated/types";
import { drawingOf } from "./drawings/index";
import { PocMan } from "./drawings/PocMan";
import "./world.css";

interface Props {
  /** The value of the `domain` setting. A domain without a picture of its own is drawn as a graph. */
  domain: string;
  scene: Scene;
  /** Leaves out the hidden state, so that only the agent's own action and observation show. */
  blind?: boolean;
  /** What a screen reader says in place of the picture. */
  label?: string;
}

/** A world at one moment. It glides from each scene to the next. */
export function WorldPicture({ domain, scene, blind, label = "The world, with the agent in it" }: Props) {
  const Picture = drawingOf(domain);
  const shown = blind ? { ...scene, state: null, game: null } : scene;
  return (
    <svg class="world-picture" viewBox={`0 0 320 ${Picture === PocMan ? 300 : 200}`} role="img" aria-label={label}>
      <Picture key={domain} domain={domain} {...shown} />
    </svg>
  );
}
