// A link to a view that runs experiments of its own says nothing of the playground's, which may be private.
import { changeLink, pairsOf } from "../engine/links";

const OWN_KEYS = new Map([
  ["lessons", ["lesson", "lesson_text", "experiment", "teach"]],
  ["papers", ["study", "size", "paused", "claim", "repair"]],
  ["manual", ["page", "section"]],
]);
const KEYS_OF_EVERY_VIEW = ["view", "hide", "lock", "present", "embed"];

/** The part of a link that its view uses. */
export function viewLink(link: string): string {
  const pairs = pairsOf(link);
  const ownKeys = OWN_KEYS.get(new Map(pairs).get("view") ?? "");
  if (!ownKeys) return link;
  const used = pairs.filter(([key]) => ownKeys.includes(key) || KEYS_OF_EVERY_VIEW.includes(key));
  return changeLink("#", Object.fromEntries(used));
}
