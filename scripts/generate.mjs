// Writes what is made from the Rust declarations. The Rust tests hold all of it to be current.
import { run } from "./lib/commands.mjs";

const env = { ...process.env, PSR_GENERATE: "1" };
run("cargo", ["test", "--workspace", "--lib", "--test", "cli", "_current"], { env });
