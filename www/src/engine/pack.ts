/** The form in which text travels inside a link: deflated, in URL-safe base64. The engine's `unpackLinked` reads it. */
export async function pack(text: Blob): Promise<string> {
  const deflated = await new Response(text.stream().pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
