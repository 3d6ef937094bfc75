// In a typed list, a comma or a space may lie between two values or inside one, as in 2,500 or 0,5.
import { ungrouped } from "../../ui/format";

/** What the swept settings take. */
export interface Range {
  most: number;
  fractions: boolean;
}

const split = (text: string) => text.split(/[\s,;]+/).filter(Boolean);
/** No value begins like the 000 of 1,000. */
const hasPaddedPart = (text: string) => /\d[,\s]0\d/.test(text);
/** Whoever writes 1000 is probably not grouping digits. */
const hasLongNumber = (text: string) => /\d{4}/.test(text);

function isInOrder(values: string[]): boolean {
  const directions = values.slice(1).map((value, index) => Math.sign(Number(value) - Number(values[index])));
  return !(directions.includes(1) && directions.includes(-1));
}

/** Cuts only where no number can go on. */
function itemsOf(text: string): string[] {
  const items = text.split(/;|,\s|\s,|,$/).map((item) => item.trim());
  return items.flatMap((item) => (item.includes(",") ? item.split(/\s+/) : item)).filter(Boolean);
}

function mayHoldOneNumber(item: string, { most, fractions }: Range): boolean {
  const parts = split(item);
  const fits = (text: string) => ungrouped(text) !== text && Number(ungrouped(text)) <= most;
  if (hasPaddedPart(item) || fits(item) || (fractions && /^\d+,\d+$/.test(item))) return true;
  return !hasLongNumber(item) && !isInOrder(parts) && parts.some((part, index) => fits(`${part},${parts[index + 1]}`));
}

/** The values of a list that has one sensible reading. `present` are the values that the box showed. */
export function readSweptValues(
  text: string,
  range: Range,
  present: string[],
): { values: string[] } | { refusal: string } {
  const [values, items] = [split(text), itemsOf(text)];
  const keepsPresent = present.length > 1 && present.every((value, index) => value === values[index]);
  const goesOn = keepsPresent && !hasPaddedPart(text) && (values.length === present.length || isInOrder(values));
  if (goesOn || !items.some((item) => mayHoldOneNumber(item, range))) return { values };

  const groupsDigits = items.length > 1 && !hasLongNumber(text);
  const read = items.map((item) => (groupsDigits || hasPaddedPart(item) ? ungrouped(item) : item));
  const unclear = read.find((item) => split(item).length > 1);
  if (unclear === undefined) return { values: read };
  return {
    refusal: `“${unclear}” could be one number or several. Write numbers like 2500 or 0.5, with a comma and a space between them.`,
  };
}
