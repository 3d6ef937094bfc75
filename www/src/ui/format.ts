const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** What stands where a number does not apply. */
export const NO_VALUE = "–";

export type MaybeNumber = number | null | undefined;

export const isNumber = (value: MaybeNumber): value is number => Number.isFinite(value);

/** Three significant digits, or a whole number from 100 up: 2.31×10⁻⁴, 0.0231, 4.9, 100,000. */
export function formatNumber(value: MaybeNumber): string {
  if (!isNumber(value)) return NO_VALUE;
  const size = Math.abs(value);
  if (size !== 0 && (size < 0.01 || size >= 1e12)) return formatScientific(value);
  return (size >= 100 ? grouped : threeDigits).format(value);
}

/** For a result that would be exactly 0 but for the rounding of floating-point numbers. */
export const withoutRounding = (value: number) => (Math.abs(value) < 1e-12 ? 0 : value);

/** `2.5e-4` becomes 2.5×10⁻⁴, and `1e+6` becomes 10⁶. */
export function withPowerOfTen(exponential: string): string {
  const [digits, exponent = ""] = exponential.split("e");
  const raised = [...exponent.replace("+", "")].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻").join("");
  return `${digits === "1" ? "" : `${digits}×`}10${raised}`;
}

/** For a column of errors, which are easier to compare when all have a power of ten. */
export function formatScientific(value: MaybeNumber): string {
  if (!isNumber(value)) return NO_VALUE;
  return value === 0 ? "0" : withPowerOfTen(value.toExponential(2));
}

export function formatSeconds(seconds: MaybeNumber): string {
  if (!isNumber(seconds)) return NO_VALUE;
  const twoDigits = (value: number) => formatNumber(Number(value.toPrecision(2)));
  if (seconds < 0.001) return "<1 ms";
  if (seconds < 1) return `${twoDigits(seconds * 1000)} ms`;
  if (seconds < 100) return `${twoDigits(seconds)} s`;
  return seconds < 6000 ? `${twoDigits(seconds / 60)} min` : `${twoDigits(seconds / 3600)} h`;
}

/** A share from 0 to 1, in whole per cent. */
export const formatPercent = (share: number) => `${Math.round(100 * share)}%`;

/** A file's name without its endings. */
export const stemOf = (fileName: string) => fileName.replace(/(\.[a-z]\w*)+$/i, "");

/** "1 trial", "10 trials". */
export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A title as it goes in a link or a file name: "The next row" becomes "the-next-row". */
export function slugOf(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? ""
  );
}

/** `2,500` and `2 500` become `2500`. Any other text stays as it is. */
export const ungrouped = (text: string) => (/^[1-9]\d{0,2}([,\s_]\d{3})+$/.test(text) ? text.replace(/\D/g, "") : text);
