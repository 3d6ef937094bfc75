import fullUrl from "../../wasm/psr_wasm_bg.wasm?url";
import starterUrl from "../../wasm/starter.wasm?url";

const IN_ONE_FILE = import.meta.env.MODE === "single-file";

async function compile(moduleUrl: string): Promise<WebAssembly.Module> {
  const response = await fetch(moduleUrl).catch(() => undefined);
  if (!response?.ok) throw new Error("The learners could not be downloaded. Check the connection, then reload.");
  const unpacked = IN_ONE_FILE ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))) : response;
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

/** The words in which the starter build refuses what only the full one can do. */
export const NEEDS_FULL_BUILD = "This needs the full build.";

let best: Promise<WebAssembly.Module> | undefined;
let full: Promise<WebAssembly.Module> | undefined;

/** The best build so far. Each is compiled once, off the main thread, and shared by every worker. */
export function engineModule(): Promise<WebAssembly.Module> {
  // The single file has no download to shorten, so it holds only the full build.
  best ??= compile(IN_ONE_FILE ? fullUrl : starterUrl);
  return best;
}

/** If the download fails, the starter stays in use and the next call tries again. */
export function fullModule(): Promise<WebAssembly.Module> {
  full ??= compile(fullUrl);
  full.then(
    () => (best = full),
    () => (full = undefined),
  );
  return full;
}
