// The smallest module that uses simd128: one function with a local of type v128.
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

/** The first releases with popovers, which came after SIMD in each. */
const ADVICE = "Use Chrome or Edge 114, Firefox 125, Safari 17 (on an iPad, iPadOS 17), or a later version.";

/** Why the page cannot work in this browser, if it cannot. */
export function browserFault(): string | undefined {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(SIMD_PROBE)))
    return `This browser lacks WebAssembly with SIMD, which the learners need. ${ADVICE}`;
  if (!("popover" in HTMLElement.prototype))
    return `This browser lacks popovers, which the menus and the glossary need. ${ADVICE}`;
  return undefined;
}
