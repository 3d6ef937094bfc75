// The domains that a link names, and those of them that it carries.
import { changeLink, listOf, pairsOf } from "./links";

/** The key under which a link carries a domain. */
export const linkedKey = (name: string) => `file.${name}`;

/** Each domain that a link names, and its packed text if the link carries that. */
export function domainsIn(link: string): { name: string; packed?: string }[] {
  const keys = new Map(pairsOf(link));
  return listOf(keys.get("domain")).map((name) => ({ name, packed: keys.get(linkedKey(name)) }));
}

/** The link with other names for some of its domains. */
export function renameDomains(link: string, names: ReadonlyMap<string, string>): string {
  const renamed = (name: string) => names.get(name) ?? name;
  const domains = domainsIn(link);
  return changeLink(link, {
    ...Object.fromEntries(domains.map(({ name }) => [linkedKey(name), undefined])),
    ...Object.fromEntries(domains.map(({ name, packed }) => [linkedKey(renamed(name)), packed])),
    domain: domains.map(({ name }) => renamed(name)).join(",") || undefined,
    focus: new Map(pairsOf(link)).get("focus")?.split(":").map(renamed).join(":"),
  });
}
