import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const isWindows = process.platform === "win32";

/**
 * Stops with one line that says what is wrong.
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/**
 * Runs a program in the project's folder, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function attempt(program, args, options) {
  return spawnSync(program, args, { cwd: root, stdio: "inherit", ...options }).status === 0;
}

/**
 * Runs a program, and stops if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function run(program, args, options) {
  if (!attempt(program, args, options)) stop(`Failed: ${program} ${args.join(" ")}`);
}

/**
 * Starts a program that ends with this process at the latest, and resolves to whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {{ env?: NodeJS.ProcessEnv, lowPriority?: boolean }} [options]
 * @returns {Promise<boolean>}
 */
export function launch(program, args, { env, lowPriority = false } = {}) {
  const child = spawn(program, args, { cwd: root, stdio: "inherit", env });
  if (lowPriority && child.pid)
    setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const kill = () => child.kill();
  process.once("exit", kill);
  return once(child, "exit")
    .then(
      ([status]) => status === 0,
      () => false,
    )
    .finally(() => process.off("exit", kill));
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function outputOf(program, args, options) {
  const result = spawnSync(program, args, { cwd: root, maxBuffer: 2 ** 30, ...options });
  return result.status === 0 ? result.stdout.toString().trim() : undefined;
}

/**
 * Runs npm through Node, because Windows can start `npm.cmd` only through a shell.
 * @param {string[]} args
 * @param {Options} [options]
 */
export function runNpm(args, options) {
  const npm = process.env.npm_execpath;
  if (npm) run(process.execPath, [npm, ...args], options);
  else run("npm", args, { shell: isWindows, ...options });
}

/**
 * Runs a command of an installed npm package.
 * @param {string} packageName
 * @param {string} command
 * @param {string[]} args
 */
export function runTool(packageName, command, args) {
  const folder = join(root, "node_modules", packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, bin[command]), ...args]);
}

/** @param {string} name */
export function executable(name) {
  return isWindows ? `${name}.exe` : name;
}

/** @param {string} name */
export function findOnPath(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, executable(name))).find(existsSync);
}

/**
 * Does `work` unless `stampFile` shows that it was last done on the same `input`.
 * @param {string | Buffer} input
 * @param {string} stampFile
 * @param {() => void} work
 */
export function whenChanged(input, stampFile, work) {
  const digest = createHash("sha256").update(input).digest("hex");
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === digest) return;
  work();
  writeFileSync(stampFile, digest);
}
