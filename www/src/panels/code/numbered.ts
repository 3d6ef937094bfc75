import type { Symbol as Label } from "../../engine/generated/types";

const LABELS_SHOWN = 20;

/** Labels with the indices by which code knows them: "0: left, 1: right". */
export const numbered = (symbols: Label[]) =>
  symbols
    .slice(0, LABELS_SHOWN)
    .map(({ label }, index) => `${index}: ${label}`)
    .join(", ") + (symbols.length > LABELS_SHOWN ? ", …" : "");
