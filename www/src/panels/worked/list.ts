// The figures that are worked out exactly from a world's rules, and so need no run. Each is loaded when first drawn.
import type { FunctionComponent } from "preact";
import { lazy } from "../../ui/lazy";

/** `name` is what a lesson's `show` calls it. */
export const workedFigures: { name: string; Component: FunctionComponent<{ domain: string }> }[] = [
  { name: "belief", Component: lazy(() => import("./TwoStates").then((m) => m.TwoStates)) },
  { name: "pick-core-tests", Component: lazy(() => import("./CoreTestPicker").then((m) => m.CoreTestPicker)) },
];
