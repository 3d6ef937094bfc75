// The panels that question the focus trial. Each is loaded when it is first drawn.
import { type FunctionComponent, h } from "preact";
import { domainFacts } from "../engine/facts";
import type { FocusTrial } from "../state/runs/FocusTrial";
import type { Run } from "../state/runs/Run";
import { lazy } from "../ui/lazy";

/** It stays mounted while its run and focus trial change. `name` is what a link's `hide` and `lock` call it. */
export interface NamedPanel {
  name: string;
  Component: FunctionComponent<{ run: Run; focus: FocusTrial }>;
}

const MemoryPanel = lazy(() => import("./findings/MemoryPanel").then((m) => m.MemoryPanel));
/** Only a log has a verdict, so a world does not download its code. */
const Verdict: NamedPanel["Component"] = (props) =>
  domainFacts(props.focus.combination.domain)?.simulated === false ? h(MemoryPanel, props) : null;

/** The cards of the World tab, above the core tests. */
export const sidePanels: NamedPanel[] = [
  { name: "verdict", Component: Verdict },
  { name: "world", Component: lazy(() => import("./world/WorldPanel").then((m) => m.WorldPanel)) },
];

/** Each has a tab in the playground. A lesson puts them one under another. */
export const widePanels: NamedPanel[] = [
  { name: "ask", Component: lazy(() => import("./inside/AskModel").then((m) => m.AskPanel)) },
  { name: "plan", Component: lazy(() => import("./plan/PlanPanel").then((m) => m.PlanPanel)) },
  { name: "why", Component: lazy(() => import("./why/WhyPanel").then((m) => m.WhyPanel)) },
  // In a lesson the figures come last: they load once seen, and would push a control away from under the pointer.
  { name: "inside", Component: lazy(() => import("./inside/Inside").then((m) => m.Inside)) },
];
