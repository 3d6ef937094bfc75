import moduleUrl from "../../wasm/psr_wasm_bg.wasm?url";
import { sleep } from "./until";

async function download(url: string, name: string): Promise<ArrayBuffer> {
  const bytes = await fetch(url)
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (!bytes) throw new Error(`${name} could not be downloaded. Check the connection, then reload.`);
  return bytes;
}

/** In the single file the address names an element, which holds the module gzipped and in base64. */
async function unpack(url: string): Promise<ArrayBuffer> {
  // The task that starts the page is long enough without this.
  await sleep(0);
  const text = atob(document.querySelector(url)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** Gives a module, which is compiled once, off the main thread, and shared by every worker. */
export function compiler(url: string, name: string): () => Promise<WebAssembly.Module> {
  let compiled: Promise<WebAssembly.Module> | undefined;
  const load = import.meta.env.MODE === "single-file" ? unpack : download;
  return () => (compiled ??= load(url, name).then(WebAssembly.compile));
}

export const engineModule = compiler(moduleUrl, "The engine");
