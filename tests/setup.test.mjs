// The set-up that every npm script begins with, run on a copy, with stand-ins for npm and Rust.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { isWindows, root } from "../scripts/lib/commands.mjs";

function copyOfScripts(context) {
  const folder = mkdtempSync(join(tmpdir(), "psr-setup-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const path of ["scripts/lib", "package-lock.json"])
    cpSync(join(root, path), join(folder, path), { recursive: true });
  return folder;
}

function outputOfScript(script, folder, variables) {
  const options = { cwd: folder, env: { ...process.env, ...variables }, encoding: "utf8" };
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], options);
  return (stdout + stderr).trim();
}

/** Gives a function that sets up a fresh checkout under a version of Node, and says what came of it. */
function checkout(context) {
  const folder = copyOfScripts(context);
  mkdirSync(join(folder, "node_modules"));
  const npm = join(folder, "npm.mjs");
  writeFileSync(npm, 'console.log("installed");');
  return (version) => {
    const script = `
      Object.defineProperty(process.versions, "node", { value: "${version}" });
      (await import("./scripts/lib/setup.mjs")).ensurePackages();`;
    return outputOfScript(script, folder, { npm_execpath: npm });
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

test("the bindings are written again whenever the engine compiles to a new module", { skip: isWindows }, (context) => {
  const folder = copyOfScripts(context);
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: 0o755 });
  };
  write("bin/rustc", "#!/bin/sh\necho /");
  write("target/bindgen/psr-bindgen", "#!/bin/sh\necho written");
  mkdirSync(join(folder, "www/wasm"), { recursive: true });
  const script = 'console.log(await (await import("./scripts/lib/build.mjs")).buildEngine({ quick: false }));';
  const compileTo = (module, status = 0) => {
    write("bin/cargo", `#!/bin/sh\nexit ${status}`);
    write("target/wasm32-unknown-unknown/wasm/psr_engine.wasm", module);
    return outputOfScript(script, folder, { PATH: join(folder, "bin"), CARGO_TARGET_DIR: "target", FORCE_COLOR: "0" });
  };
  assert.equal(compileTo("first"), "written\ntrue");
  assert.equal(compileTo("first"), "true");
  assert.equal(compileTo("second", 1), "false");
  assert.equal(compileTo("second"), "written\ntrue");
});
