import type { Outline, Pairs } from "./types";

/** New values by key; `undefined` removes a key, which gives it its default. */
export type Changes = Record<string, string | number | undefined>;

export function pairsOf(link: string): Pairs {
  return [...new URLSearchParams(link.slice(link.indexOf("#") + 1))];
}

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

/** The link of an experiment without the keys that only change how the page looks. */
export function experimentLink({ link, display }: Outline): string {
  return changeLink(link, Object.fromEntries(display.map(([key]) => [key, undefined])));
}

export function settingOf(outline: Outline, key: string): string | undefined {
  return outline.settings.find(([name]) => name === key)?.[1];
}

export const listOf = (text: string | undefined) => (text ? text.split(",").map((item) => item.trim()) : []);

export const listSetting = (outline: Outline, key: string) => listOf(settingOf(outline, key));
