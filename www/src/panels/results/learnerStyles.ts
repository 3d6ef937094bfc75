import { type LineStyle, lineStyle } from "../../charts/styles";

/** Learners that are often compared come close together here, so that they differ in colour. */
const STYLE_ORDER =
  "cg markov auto mcts tpsr mcts-plus em cpsr iterative suffix-history stream cg-plus myopic blend recurrent".split(
    " ",
  );
const FIXED_STYLES = new Map([
  ...STYLE_ORDER.map((name, index): [string, LineStyle] => [name, lineStyle(index)]),
  // Planning adds `auto` to the first experiment, and the two would share a colour.
  ["stream", { ...lineStyle(STYLE_ORDER.indexOf("stream")), colour: "var(--series-3)" }],
  // Code is compared with any of them, so it has a colour that none has.
  ["code", { ...lineStyle(STYLE_ORDER.length), colour: "var(--ink)" }],
]);
const SPARE_STYLES = Array.from({ length: 40 }, (_, index) => lineStyle(index));

/** A style for each name. A learner has the same one everywhere; any other name gets a colour that is still free. */
export function stylesFor(names: readonly string[]): (name: string) => LineStyle {
  const styles = new Map([...FIXED_STYLES].filter(([name]) => names.includes(name)));
  for (const name of names.filter((name) => !styles.has(name))) {
    const taken = [...styles.values()].slice(-SPARE_STYLES.length);
    const clashes = (spare: LineStyle) => taken.filter((style) => style.colour === spare.colour);
    const free =
      SPARE_STYLES.find((spare) => clashes(spare).length === 0) ??
      SPARE_STYLES.find((spare) => clashes(spare).every((style) => style.dash !== spare.dash));
    styles.set(name, free ?? lineStyle(styles.size));
  }
  return (name) => styles.get(name) ?? lineStyle(0);
}

export const learnerStyle = (label: string) => stylesFor([label])(label);
