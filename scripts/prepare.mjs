// npm runs this when it packs the project or installs it from git, which need the site, and also
// when it only installs this folder's own dependencies, which does not.
import { resolve } from "node:path";
import { build } from "./lib/build.mjs";
import { root } from "./lib/commands.mjs";

const packing = ["pack", "publish"].includes(process.env.npm_command ?? "");
const installingElsewhere = resolve(process.env.INIT_CWD ?? root) !== resolve(root);
if (packing || installingElsewhere) build();
