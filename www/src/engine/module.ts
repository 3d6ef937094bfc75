import moduleUrl from "../../wasm/psr_wasm_bg.wasm?url";

const IN_ONE_FILE = import.meta.env.MODE === "single-file";

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(moduleUrl).catch(() => undefined);
  if (!response?.ok) throw new Error("The learners could not be downloaded. Check the connection, then reload.");
  const unpacked = IN_ONE_FILE ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))) : response;
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiled once, off the main thread, and shared by every worker. */
export function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= compile();
  return compiled;
}
