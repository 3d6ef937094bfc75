import { build } from "./lib/build.mjs";

await build({ quick: process.argv.includes("--quick") });
console.log("Built dist/, and dist/psr-playground.html, which is the whole product in one file.");
