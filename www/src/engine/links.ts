// What the page must know of a link's grammar in order to edit an address before the engine has read it.
import type { Outline, Sweep } from "./generated/types";

export type Pairs = Outline["settings"];

/** New values by key; `undefined` removes a key, which gives it its default. */
export type Changes = Record<string, string | number | undefined>;

export function pairsOf(link: string): Pairs {
  return [...new URLSearchParams(link.slice(link.indexOf("#") + 1))];
}

export const valuesOf = (link: string) => new Map(pairsOf(link));

/** A link with some keys changed. It is only text: the engine's `readLink` says whether it will run. */
export function changeLink(link: string, changes: Changes): string {
  const pairs = new URLSearchParams(pairsOf(link));
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) pairs.delete(key);
    else pairs.set(key, String(value));
  }
  const readable = pairs.toString().replace(/%(2C|3A|7E)/g, decodeURIComponent);
  return `#${readable}`;
}

export function settingOf(outline: Outline, key: string): string | undefined {
  return outline.settings.find(([name]) => name === key)?.[1];
}

export const listOf = (text: string | undefined) => (text ? text.split(",").map((item) => item.trim()) : []);

/** An empty list takes its key out of the link. */
export const listText = (items: readonly string[]) => items.join(",") || undefined;

/** `cg.window` is the setting `window` of the owner `cg`. A setting of the run has no owner. */
export const settingKey = (owner: string | undefined, setting: string) => (owner ? `${owner}.${setting}` : setting);

export function keyParts(key: string): { owner?: string; setting: string } {
  const [first = "", setting] = key.split(".");
  return setting === undefined ? { setting: first } : { owner: first, setting };
}

/** `cg~b` is the learner `cg` with the tag `b`. */
export const taggedLabel = (name: string, tag: string) => `${name}~${tag}`;

export function labelParts(label: string): { name: string; tag?: string } {
  const [name = "", tag] = label.split("~");
  return { name, tag };
}

/** Whether a label is that of the user's own code, and the key that holds its source. */
export const isCode = (label: string) => labelParts(label).name === "code";
export const sourceKey = (label: string) => settingKey(label, "source");

export const sweepText = ({ keys, values }: Sweep) => (keys.length > 0 ? `${keys}:${values}` : undefined);

export function sweepOf(text = ""): Sweep {
  const [keys, values] = text.split(":");
  return { keys: listOf(keys), values: listOf(values) };
}

/** The value of `focus` is a learner, and then any domain and swept value. */
export const focusText = (parts: readonly (string | null)[]) => parts.filter((part) => part !== null).join(":");
export const focusParts = (text: string) => text.split(":");

/** The key under which a link carries a domain. */
export const linkedKey = (name: string) => `file.${name}`;

/** Each domain that a link names, and its packed text if the link carries that. */
export function domainsIn(link: string): { name: string; packed?: string }[] {
  const keys = valuesOf(link);
  return listOf(keys.get("domain")).map((name) => ({ name, packed: keys.get(linkedKey(name)) }));
}

/** The link with other names for some of its domains. */
export function renameDomains(link: string, names: ReadonlyMap<string, string>): string {
  const renamed = (name: string) => names.get(name) ?? name;
  const [domains, focus] = [domainsIn(link), valuesOf(link).get("focus")];
  return changeLink(link, {
    ...Object.fromEntries(domains.map(({ name }) => [linkedKey(name), undefined])),
    ...Object.fromEntries(domains.map(({ name, packed }) => [linkedKey(renamed(name)), packed])),
    domain: listText(domains.map(({ name }) => renamed(name))),
    focus: focus && focusText(focusParts(focus).map(renamed)),
  });
}
