import { join } from "node:path";
import { chromiumOptions } from "./lib/browser.mjs";
import { targetFolder } from "./lib/build.mjs";
import { launch, run, runTool, stop } from "./lib/commands.mjs";
import { testPython } from "./lib/python.mjs";
import { ensurePackages, WASM_TARGET, wasmEnvironment } from "./lib/setup.mjs";

function buildWithoutStd() {
  const env = wasmEnvironment();
  run("cargo", ["build", "-p", "psr-core", "--target", WASM_TARGET, "--config=profile.dev.opt-level=0"], { env });
  const built = join(targetFolder, WASM_TARGET, "debug");
  const libraries = [built, join(targetFolder, "debug")].map((folder) => `-Ldependency=${join(folder, "deps")}`);
  const core = `--extern=psr_core=${join(built, "libpsr_core.rlib")}`;
  const output = ["--crate-type=lib", "--emit=metadata", `--out-dir=${built}`];
  run("rustc", ["tests/without_std.rs", `--target=${WASM_TARGET}`, core, ...libraries, ...output], { env });
}

/**
 * The page is built beside the checks that do not need it, in the time that they leave a core idle.
 * @type {Promise<boolean> | undefined}
 */
let pageBuilt;

/** @type {Record<string, () => void | Promise<void>>} */
const checks = {
  "Set-up": () => {
    chromiumOptions();
    ensurePackages();
    wasmEnvironment();
    pageBuilt = launch(process.execPath, ["scripts/build.mjs"], { lowPriority: true });
    testPython();
  },
  rustfmt: () => run("cargo", ["fmt", "--all", "--check"]),
  Biome: () => runTool("@biomejs/biome", "biome", ["check", "--error-on-warnings"]),
  clippy: () => run("cargo", ["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]),
  "The core without std": buildWithoutStd,
  rustdoc: () =>
    run("cargo", ["doc", "--no-deps", "-p", "psr", "-p", "psr-core", "-p", "psr-formats"], {
      env: { ...process.env, RUSTDOCFLAGS: "-D warnings" },
    }),
  // This also builds the examples, and the command line that the browser tests compare with.
  "Rust tests": () => run("cargo", ["test", "--workspace"]),
  Examples: () => {
    for (const name of ["fit", "own_learner", "own_world"]) run(join(targetFolder, "debug", "examples", name), []);
  },
  Python: () => run(process.execPath, ["scripts/test-python.mjs"]),
  Build: async () => {
    if (!(await pageBuilt)) stop("Failed: npm run build");
  },
  tsc: () => runTool("typescript", "tsc", []),
  "Tests of the set-up": () => run(process.execPath, ["--test", "tests/setup.test.mjs"]),
  "Front-end tests": () => runTool("vitest", "vitest", ["run"]),
  "Browser tests": () => runTool("@playwright/test", "playwright", ["test"]),
};

for (const [name, check] of Object.entries(checks)) {
  console.log(`\n== ${name}`);
  await check();
}
console.log("\nEvery check passed.");
