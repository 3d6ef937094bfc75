// The views of the page, and the parts that fill the playground's places. Wrap a part in `lazy` to load it on demand.
import type { FunctionComponent } from "preact";
import type { FocusTrial } from "../run/FocusTrial";
import type { Run } from "../run/Run";

export interface View {
  /** The value of `view` in a link. */
  name: string;
  title: string;
  Component: FunctionComponent;
}

/** It stays mounted while its run and focus trial change. `name` is what a link's `hide` and `lock` call it. */
export interface Panel {
  name: string;
  Component: FunctionComponent<{ run: Run; focus: FocusTrial }>;
}

/** The views after Playground, in the order of their tabs. */
export const views: View[] = [
  // Lessons
  // Papers
  // Your data
];

/** Cards in the column beside the chart, above the core tests. */
export const sidePanels: Panel[] = [];

/** Cards of full width under the three columns. */
export const widePanels: Panel[] = [
  // Inside the learner
  // Planning
];

/** Under the choice of world, such as its picture. */
export const worldDetails: FunctionComponent<{ domain: string }>[] = [];

/** Buttons in the header. */
export const headerTools: FunctionComponent[] = [];

/** In the Share menu, given the whole address to share. */
export const shareTools: FunctionComponent<{ url: string }>[] = [];

/** In the Export menu. */
export const exportTools: FunctionComponent<{ run?: Run }>[] = [];

/** Present in every view, above it: banners, drop targets and key handlers. */
export const overlays: FunctionComponent[] = [];
