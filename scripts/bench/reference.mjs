import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "../lib/commands.mjs";

/** The folder of reference data. Without one, it says that what needs it is skipped. */
export function referenceFolder() {
  const folder = resolve(root, process.env.PSR_REFERENCE_DATA || "../shared");
  if (existsSync(join(folder, "yardstick"))) return folder;
  console.log("Skipped: set PSR_REFERENCE_DATA to the folder of reference data.");
  return undefined;
}
