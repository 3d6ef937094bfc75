// The views of the page, and the parts that fill the playground's places. Wrap a part in `lazy` to load it on demand.
import type { FunctionComponent } from "preact";
import { FileDrop } from "../data/FileDrop";
import { UpdateOffer } from "../offline/UpdateOffer";
import { Presenting } from "../present/Presenting";
import type { FocusTrial } from "../run/FocusTrial";
import type { Run } from "../run/Run";
import { lazy } from "./lazy";
// A single file that holds a teacher's lessons sets its own address, before that is first read.
import "../lessons/handout";

export interface View {
  /** The value of `view` in a link. */
  name: string;
  title: string;
  /** It runs experiments of its own, and not the one in the address. */
  independent?: boolean;
  Component: FunctionComponent;
  /** It says for itself why the address runs nothing. */
  showsRefusal?: boolean;
}

/** It stays mounted while its run and focus trial change. `name` is what a link's `hide` and `lock` call it. */
export interface Panel {
  name: string;
  Component: FunctionComponent<{ run: Run; focus: FocusTrial }>;
}

/** The views after Playground, in the order of their tabs. */
export const views: View[] = [
  {
    name: "lessons",
    title: "Lessons",
    independent: true,
    Component: lazy(() => import("../lessons/Lessons").then((m) => m.Lessons)),
  },
  {
    name: "papers",
    title: "Papers",
    independent: true,
    Component: lazy(() => import("../papers/Papers").then((m) => m.Papers)),
  },
  {
    name: "data",
    title: "Your data",
    Component: lazy(() => import("../data/YourData").then((m) => m.YourData)),
    showsRefusal: true,
  },
];

/** Cards in the column beside the chart, above the core tests. */
export const sidePanels: Panel[] = [
  { name: "verdict", Component: lazy(() => import("../data/Verdict").then((m) => m.Verdict)) },
  { name: "world", Component: lazy(() => import("../world/WorldPanel").then((m) => m.WorldPanel)) },
];

/** Cards of full width under the three columns. */
export const widePanels: Panel[] = [
  { name: "ask", Component: lazy(() => import("../inside/AskModel").then((m) => m.AskPanel)) },
  { name: "plan", Component: lazy(() => import("../plan/PlanPanel").then((m) => m.PlanPanel)) },
  // The figures come last: they load once seen, and would push a control away from under the pointer.
  { name: "inside", Component: lazy(() => import("../inside/Inside").then((m) => m.Inside)) },
];

/** Present in every view, above it: banners, drop targets and key handlers. */
export const overlays: FunctionComponent<{ view: View }>[] = [UpdateOffer, Presenting, FileDrop];
