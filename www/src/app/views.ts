// The views of the page, and what lies over them all.
import type { FunctionComponent } from "preact";
import { lazy } from "../ui/lazy";
import { FileDrop } from "./FileDrop";
import { UpdateOffer } from "./offline/UpdateOffer";
import { Presenting } from "./present/Presenting";
import type { View } from "./View";

/** The views after Playground, in the order of their tabs. */
export const views: View[] = [
  {
    name: "builder",
    title: "Build a world",
    shortTitle: "Build",
    Component: lazy(() => import("../views/builder/Builder").then((m) => m.Builder)),
  },
  {
    name: "lessons",
    title: "Lessons",
    independent: true,
    Component: lazy(() => import("../views/lessons/Lessons").then((m) => m.Lessons)),
  },
  {
    name: "papers",
    title: "Papers",
    independent: true,
    Component: lazy(() => import("../views/papers/Papers").then((m) => m.Papers)),
  },
  {
    name: "data",
    title: "Your data",
    shortTitle: "Data",
    Component: lazy(() => import("../views/data/YourData").then((m) => m.YourData)),
    showsRefusal: true,
  },
  {
    name: "manual",
    title: "Manual",
    independent: true,
    Component: lazy(() => import("../views/manual/Manual").then((m) => m.Manual)),
  },
];

/** Present in every view, above it: banners, drop targets and key handlers. */
export const overlays: FunctionComponent<{ view: View }>[] = [UpdateOffer, Presenting, FileDrop];
