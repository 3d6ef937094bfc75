const SEPARATORS = /[\s,;]+/;
const GROUPED_DIGITS = /^[1-9]\d{0,2}([,\s]\d{3})+$/;

/**
 * The values in a typed list. A comma or a space may also lie inside a number, as in 2,500 or 0,5, and a list that can be
 * read both ways is refused. `most` is the largest value that the setting takes.
 */
export function readSweptValues(text: string, most: number): { values: string[] } | { refusal: string } {
  const items = text.split(/\s*(?:;|,\s)\s*/).filter(Boolean);
  const mayBeOneNumber = (item: string) =>
    (items.length > 1 && /\d,\d/.test(item)) ||
    /\d[,\s]0\d/.test(item) ||
    (GROUPED_DIGITS.test(item) && Number(item.replace(/\D/g, "")) <= most);
  const unclear = items.find(mayBeOneNumber);
  if (unclear === undefined) return { values: text.split(SEPARATORS).filter(Boolean) };
  return {
    refusal: `“${unclear}” could be one number or several. Write numbers like 2500 or 0.5, with a comma and a space between them.`,
  };
}
