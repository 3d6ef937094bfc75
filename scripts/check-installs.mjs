// Installs the project in each way that a user can, outside the checkout, and tries each result.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { executable, isWindows, outputOf, root, run, runNpm, stop } from "./lib/commands.mjs";
import { buildWheel, virtualEnvironment } from "./lib/python.mjs";

const scratch = mkdtempSync(join(tmpdir(), "psr-installs-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const repository = pathToFileURL(root).href;
const commit = outputOf("git", ["rev-parse", "HEAD"]) ?? stop("Run this in a git checkout.");
const hasNoRust = (/** @type {string} */ folder) => !existsSync(join(folder, executable("cargo")));
const withoutRust = {
  ...process.env,
  PATH: (process.env.PATH ?? "").split(delimiter).filter(hasNoRust).join(delimiter),
};

/**
 * @param {string} command
 * @param {NodeJS.ProcessEnv} env
 */
async function checkServes(command, env) {
  const server = spawn(command, ["--port", "0"], {
    cwd: scratch,
    env,
    shell: isWindows,
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [greeting] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const url = String(greeting).match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    assert.ok(url, "psr-playground printed no loopback address");
    const module = (await (await fetch(url)).text()).match(/assets\/[^"]+\.wasm/)?.[0];
    assert.ok(module, "the page names no wasm module");
    assert.ok(WebAssembly.validate(await (await fetch(url + module)).arrayBuffer()), "the wasm module is damaged");
    assert.ok((await fetch(`${url}psr-playground.html`)).ok, "the single file is missing");
  } finally {
    server.kill();
  }
}

/**
 * @param {string} name
 * @param {string[]} source the package, after any flags that it needs
 * @param {NodeJS.ProcessEnv} env
 */
async function checkNpmInstall(name, source, env) {
  const prefix = join(scratch, name);
  runNpm(["install", "--global", "--prefix", prefix, ...source], { cwd: scratch, env });
  await checkServes(join(prefix, isWindows ? "" : "bin", "psr-playground"), env);
}

/**
 * Installs the Python package in a new environment, and runs the README's example there.
 * @param {string} name
 * @param {string} source
 * @param {NodeJS.ProcessEnv} env
 */
function checkPipInstall(name, source, env) {
  const python = virtualEnvironment(join(scratch, name));
  run(python, ["-m", "pip", "install", "--quiet", source], { cwd: scratch, env });
  const example = readFileSync(join(root, "README.md"), "utf8").match(/```python\n(.*?)```/s)?.[1];
  assert.ok(example, "the README has no Python example");
  run(python, ["-c", example], { cwd: scratch, env });
}

/** @type {Record<string, () => unknown>} */
const checks = {
  tarball() {
    runNpm(["pack", "--pack-destination", scratch]);
    const tarball = join(scratch, readdirSync(scratch).find((name) => name.endsWith(".tgz")) ?? "");
    return checkNpmInstall("from-tarball", [tarball], withoutRust);
  },
  // From npm 12 on, a git URL is refused without this flag.
  git: () => checkNpmInstall("from-git", ["--allow-git=all", `git+${repository}#${commit}`], process.env),
  cargo() {
    run("cargo", ["install", "--git", repository, "--rev", commit, "--locked", "--root", scratch, "psr-cli"], {
      cwd: scratch,
    });
    const facts = outputOf(join(scratch, "bin", executable("psr")), ["inspect", "cheese"], { cwd: scratch });
    assert.equal(JSON.parse(facts ?? "{}").dimension, 11);
  },
  wheel: () => checkPipInstall("from-wheel", buildWheel(join(scratch, "wheel")), withoutRust),
  "pip-git": () =>
    checkPipInstall("from-pip-git", `git+${repository}@${commit}#subdirectory=crate/python`, process.env),
};

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(checks)) {
  await (checks[name] ?? stop(`There is no check “${name}”. The checks are: ${Object.keys(checks).join(", ")}.`))();
  console.log(`The ${name} install works.`);
}
