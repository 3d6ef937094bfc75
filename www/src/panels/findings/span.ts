// The steps that a timeline spans: the first, and the one after the last.
export type Span = [start: number, end: number];

const FEWEST_STEPS = 10;

/** So many steps from `start`, moved and cut to lie within the log. */
export function spanFrom(start: number, length: number, steps: number): Span {
  const kept = Math.min(steps, Math.max(FEWEST_STEPS, Math.round(length)));
  const first = Math.max(0, Math.min(steps - kept, Math.round(start)));
  return [first, first + kept];
}

/** The span times a factor, but by at least a step. The step that lies this share of the way across stays in its place. */
export function zoomed([start, end]: Span, factor: number, share: number, steps: number): Span {
  const length = end - start;
  const wanted = Math.max(FEWEST_STEPS, (factor < 1 ? Math.floor : Math.ceil)(length * factor));
  return spanFrom(start + share * (length - wanted), wanted, steps);
}
