// Writes the page's types and catalogue, which the Rust tests hold to be current.
import { run } from "./lib/commands.mjs";

run("cargo", ["test", "--workspace", "--lib", "the_generated_files"], { env: { ...process.env, PSR_GENERATE: "1" } });
