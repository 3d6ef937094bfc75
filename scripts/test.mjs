import { chromiumOptions } from "./lib/browser.mjs";
import { build } from "./lib/build.mjs";
import { run, runTool } from "./lib/commands.mjs";
import { ensurePackages, WASM_TARGET, wasmEnvironment } from "./lib/setup.mjs";

/** @type {Record<string, () => void>} */
const checks = {
  "Set-up": () => {
    chromiumOptions();
    ensurePackages();
    wasmEnvironment();
  },
  rustfmt: () => run("cargo", ["fmt", "--all", "--check"]),
  Biome: () => runTool("@biomejs/biome", "biome", ["check", "--error-on-warnings"]),
  clippy: () => run("cargo", ["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]),
  "The core without std": () =>
    run("cargo", ["build", "--manifest-path", "tests/no-std/Cargo.toml", "--target", WASM_TARGET], {
      env: wasmEnvironment(),
    }),
  "Rust tests": () => run("cargo", ["test", "--workspace"]),
  Build: () => build(),
  tsc: () => runTool("typescript", "tsc", []),
  "Front-end tests": () => runTool("vitest", "vitest", ["run"]),
  "Browser tests": () => runTool("@playwright/test", "playwright", ["test"]),
};

for (const [name, check] of Object.entries(checks)) {
  console.log(`\n== ${name}`);
  check();
}
console.log("\nEvery check passed.");
