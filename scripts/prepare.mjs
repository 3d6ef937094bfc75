// npm runs this when it packs the project or installs it from git, which need the site, and also
// when it only installs this folder's own dependencies, which does not.
import { chmodSync, existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "./lib/build.mjs";
import { isWindows, root } from "./lib/commands.mjs";

const { npm_command: command = "", npm_config_global_prefix: prefix = "", INIT_CWD: calledFrom = root } = process.env;
const isGlobal = process.env.npm_config_global === "true";
const calledHere = resolve(calledFrom) === resolve(root);

/** The installed command is one file, so that the package depends on nothing. */
async function bundleCommand() {
  const vite = await import("vite");
  await vite.build({
    root,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    ssr: { noExternal: true },
    build: { ssr: "scripts/psr-playground.mjs", outDir: "scripts/packed" },
  });
  chmodSync(join(root, "scripts", "packed", "psr-playground.js"), 0o755);
}

/**
 * While it prepares `npm install --global GIT_URL`, npm puts a link to its temporary clone where the package
 * should go. It then unpacks through that link and deletes the clone, unless the link becomes a folder again.
 */
function undoLinkToClone() {
  const installed = join(prefix, isWindows ? "" : "lib", "node_modules", "psr-playground");
  if (
    basename(root).startsWith("git-clone") &&
    existsSync(installed) &&
    realpathSync(installed) === realpathSync(root)
  ) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}

if (isGlobal || !calledHere || !["install", "ci"].includes(command)) {
  await build();
  await bundleCommand();
  if (isGlobal && !calledHere) undoLinkToClone();
}
