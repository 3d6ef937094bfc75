import type { FunctionComponent } from "preact";

export interface View {
  /** The value of `view` in a link. */
  name: string;
  title: string;
  /** Stands for it on a phone. */
  shortTitle?: string;
  /** It runs experiments of its own, and not the one in the address. */
  independent?: boolean;
  Component: FunctionComponent;
  /** It says for itself why the address runs nothing. */
  showsRefusal?: boolean;
}
