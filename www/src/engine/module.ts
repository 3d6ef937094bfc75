import moduleUrl from "../../wasm/psr_wasm_bg.wasm?url";

// The smallest module that uses simd128: one function with a local of type v128.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

async function compile(): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error(
      "This browser lacks WebAssembly with SIMD, which the learners need. Use a current Chrome, Edge, Firefox or Safari.",
    );
  }
  const response = await fetch(moduleUrl).catch(() => undefined);
  if (!response?.ok) throw new Error("The learners could not be downloaded. Check the connection, then reload.");
  return WebAssembly.compile(await response.arrayBuffer());
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiled once, off the main thread, and shared by every worker. */
export function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= compile();
  return compiled;
}
