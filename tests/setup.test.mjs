// The set-up that every npm script begins with, run on a copy, with a stand-in for npm.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../scripts/lib/commands.mjs";

/** Gives a function that sets up a fresh checkout under a version of Node, and says what came of it. */
function checkout(context) {
  const folder = mkdtempSync(join(tmpdir(), "psr-setup-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const path of ["scripts/lib", "package-lock.json"])
    cpSync(join(root, path), join(folder, path), { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  const npm = join(folder, "npm.mjs");
  writeFileSync(npm, 'console.log("installed");');
  return (version) => {
    const script = `
      Object.defineProperty(process.versions, "node", { value: "${version}" });
      (await import("./scripts/lib/setup.mjs")).ensurePackages();`;
    const options = { cwd: folder, env: { ...process.env, npm_execpath: npm }, encoding: "utf8" };
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], options);
    return (stdout + stderr).trim();
  };
}

test("only a Node that can build passes the check", (context) => {
  for (const version of ["18.20.8", "20.18.3", "21.7.3", "22.0.0", "22.11.0"]) {
    assert.match(checkout(context)(version), /Install Node 22\.12/, version);
  }
  for (const version of ["20.19.0", "22.12.0", "24.0.0"])
    assert.equal(checkout(context)(version), "installed", version);
});

test("packages are installed once, and again for another Node", (context) => {
  assert.deepEqual(["20.19.0", "20.19.0", "22.12.0"].map(checkout(context)), ["installed", "", "installed"]);
});
