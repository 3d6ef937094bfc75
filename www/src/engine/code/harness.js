// This runs inside the interpreter, before the user's code, and makes the calls that the library asks for.
// The steps pass only through local variables and constructors that are taken here, so the code cannot read ahead.

/**
 * @typedef {{ fit(episodes: unknown): void, reset(): void, predict(action: number): ArrayLike<unknown>,
 *   observe(action: number, observation: number | null): void }} Learner
 * @type {(print: (line: string) => void, actions: number, observations: number, seed: number) => unknown}
 */
(print, actions, observations, seed) => {
  "use strict";
  const [RESET, PREDICT, OBSERVE] = [0, 1, 2];
  const [MOST_LINES, LONGEST_LINE, MOST_ITEMS] = [100, 2000, 100];
  const METHODS = ["fit", "reset", "predict", "observe"];
  const [Calls, Answers, Bytes] = [Uint16Array, Float64Array, ArrayBuffer];

  // SplitMix, on 32 bits.
  Math.random = () => {
    seed = (seed + 0x9e3779b9) | 0;
    const once = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
    return ((twice ^ (twice >>> 15)) >>> 0) / 2 ** 32;
  };

  /** @type {(value: unknown, depth: number) => string} */
  const show = (value, depth) => {
    if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
    if (typeof value === "function") return `[function ${value.name}]`;
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    if (depth > 3) return "…";
    const isList = Symbol.iterator in value;
    /** @type {string[]} */
    const items = [];
    let length = 0;
    for (const item of isList ? /** @type {Iterable<any>} */ (value) : Object.entries(value)) {
      const isFull = items.length === MOST_ITEMS || length > LONGEST_LINE;
      const text = isFull ? "…" : isList ? show(item, depth + 1) : `${item[0]}: ${show(item[1], depth + 1)}`;
      items.push(text);
      length += text.length;
      if (isFull) break;
    }
    return isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  };
  let lines = 0;
  /** @param {unknown[]} values */
  const log = (...values) => {
    if (++lines === MOST_LINES + 1) print(`(Only the first ${MOST_LINES} lines of each fit are shown.)`);
    if (lines > MOST_LINES) return;
    const line = values.map((value) => show(value, 0)).join(" ");
    print(line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);
  };
  Object.assign(globalThis, { console: { log, info: log, warn: log, error: log, debug: log, table: log } });

  /** @type {Learner} */
  let learner;

  /** @type {(steps: ArrayBuffer, length: number, ...classes: any[]) => void} */
  function fit(steps, length, ...classes) {
    /** @param {any} candidate */
    const lacks = (candidate) => METHODS.filter((name) => typeof candidate?.prototype?.[name] !== "function");
    const [Best] = classes.reverse().sort((one, other) => lacks(one).length - lacks(other).length);
    if (typeof Best !== "function") throw new Error(`The code needs a class with the methods ${METHODS.join(", ")}.`);
    /** @type {[number | undefined, number | null | undefined][][]} */
    const episodes = [];
    const calls = new Calls(steps);
    let episode = episodes[0] ?? [];
    for (let place = 0; place < length; place += 3) {
      if (calls[place] === RESET) {
        episode = [];
        episodes.push(episode);
      } else episode.push([calls[place + 1], calls[place] === OBSERVE ? calls[place + 2] : null]);
    }
    learner = new Best(actions, observations);
    const missing = lacks({ prototype: learner });
    if (missing.length > 0) throw new Error(`The class ${Best.name} has no method ${missing.join(" or ")}.`);
    const outcome = /** @type {unknown} */ (learner.fit(episodes));
    if (outcome instanceof Promise) throw new Error("fit cannot be async: it must finish before it returns.");
  }

  /** @type {(steps: ArrayBuffer, length: number) => ArrayBuffer} */
  function call(steps, length) {
    const calls = /** @type {Record<number, any>} */ (new Calls(steps));
    let end = 0;
    for (let place = 0; place < length; place += 3) if (calls[place] === PREDICT) end += 1 + observations;
    const bytes = new Bytes(8 * end);
    const answers = new Answers(bytes);
    end = 0;
    for (let place = 0; place < length; place += 3) {
      const kind = calls[place];
      const action = calls[place + 1];
      if (kind === RESET) learner.reset();
      else if (kind !== PREDICT) learner.observe(action, kind === OBSERVE ? calls[place + 2] : null);
      else {
        const prediction = learner.predict(action);
        if (typeof prediction !== "object" || typeof prediction?.length !== "number") {
          const found = show(prediction, 1);
          throw new Error(
            `predict(${action}) gave ${found}. It must return an array of ${observations} probabilities.`,
          );
        }
        answers[end++] = prediction.length;
        for (let index = 0; index < observations; index++) {
          const chance = prediction[index];
          answers[end++] = typeof chance === "number" ? chance : Number.NaN;
        }
      }
    }
    return bytes;
  }

  return { fit, call };
};
