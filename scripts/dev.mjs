// Serves the page from its sources. Vite shows each edit, and an edit to the Rust rebuilds the engine first.
import { buildEngine, prepareForVite } from "./lib/build.mjs";
import { root } from "./lib/commands.mjs";

await prepareForVite({ quick: true });
// Loaded only now, since it may just have been installed.
const { createServer } = await import("vite");
const server = await (await createServer({ root })).listen();
server.printUrls();

// Builds take turns. After a compiler error the page keeps the last engine.
let lastBuild = Promise.resolve(true);
let buildIsWaiting = false;
server.watcher.on("all", (_event, path) => {
  if (buildIsWaiting || !/\.(rs|toml)$/.test(path)) return;
  buildIsWaiting = true;
  lastBuild = lastBuild.then(() => {
    buildIsWaiting = false;
    return buildEngine({ quick: true });
  });
});
