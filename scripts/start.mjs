import { build } from "./lib/build.mjs";

await build();
// Loaded only now: the server needs a package that the build may just have installed.
await import("./psr-playground.mjs");
