/** Reads 1.51×10⁻⁴. */
export function numberIn(text) {
  const [digits, power = "⁰"] = text.trim().split("×10");
  return Number(`${digits}e${[...power].map((sign) => (sign === "⁻" ? "-" : "⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(sign))).join("")}`);
}
