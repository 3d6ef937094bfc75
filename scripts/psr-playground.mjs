#!/usr/bin/env node
import { parseArgs } from "node:util";
import { serveSite } from "./lib/serve.mjs";

const USUAL_PORT = 8205;
const USAGE = `Usage: psr-playground [--port N]
Serves PSR Playground on this computer only: on port ${USUAL_PORT}, or on any free one if that is taken.`;

/** @param {string | undefined} port */
function serve(port) {
  if (port === undefined) return serveSite({ port: USUAL_PORT }).catch(() => serveSite());
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`--port is 0 to 65535, not "${port}".`);
  return serveSite({ port: Number(port) });
}

try {
  const { values } = parseArgs({ options: { port: { type: "string" }, help: { type: "boolean", short: "h" } } });
  console.log(values.help ? USAGE : `PSR Playground is at ${(await serve(values.port)).url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  process.exitCode = 1;
}
