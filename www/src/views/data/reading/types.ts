import type { Reading } from "../../../engine/generated/types";

export interface ReadingProps {
  /** What the user has said about this log. */
  reading: Reading;
  /** What holds wherever that is silent: the choices for a model's own log. */
  inherited?: Reading;
  /** A choice of `null` is taken back. */
  onChange: (changes: Reading) => void;
}
