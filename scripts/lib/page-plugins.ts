import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Workers are made from Blobs, so that they also start from `file://` and with no network. */
function policyTag(scripts: string, styles: string, files: string): string {
  const policy = [
    "default-src 'none'",
    `script-src ${scripts} 'wasm-unsafe-eval'`,
    `style-src ${styles}`,
    `connect-src ${files}`,
    `font-src ${files}`,
    "img-src 'self' data: blob:",
    "worker-src 'self' blob:",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`;
}

const POLICY_PLACE = "<!-- Content-Security-Policy -->";

/** Gives the hosted site its policy, and starts fetching the engine beside the script. */
export function hostedSite(): Plugin {
  return {
    name: "hosted-site",
    apply: "build",
    transformIndexHtml(html, { bundle = {} }) {
      const modules = Object.keys(bundle).filter((name) => /psr_wasm.*\.wasm$/.test(name));
      return {
        html: html.replace(POLICY_PLACE, policyTag("'self'", "'self'", "'self'")),
        tags: modules.map((name) => ({
          tag: "link",
          attrs: { rel: "preload", as: "fetch", href: `./${name}`, crossorigin: true },
          injectTo: "head",
        })),
      };
    },
  };
}

const hashSource = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/**
 * Replaces the build's files by one page that holds them all. Its policy allows that script and style alone.
 * Each wasm module is gzipped into an element of its own, since compiling it as a string would hold up the page.
 */
export function singleFile(fileName: string): Plugin {
  const moduleTags = new Map<string, string>();
  return {
    name: "single-file",
    enforce: "post",
    load: {
      order: "pre",
      handler(id) {
        if (!id.endsWith(".wasm?url")) return undefined;
        const packed = gzipSync(readFileSync(id.slice(0, -"?url".length)), { level: 9 });
        const name = id.includes("psr_wasm") ? "psr-engine" : "psr-interpreter";
        moduleTags.set(name, `<script type="application/gzip" id="${name}">${packed.toString("base64")}</script>`);
        return `export default "#${name}"`;
      },
    },
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        const take = (extension: string) =>
          Object.entries(bundle)
            .filter(([name]) => name.endsWith(extension))
            .map(([name, file]) => {
              delete bundle[name];
              return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
            })
            .join("\n");
        // These two sequences would end or derail an inline script; the escape means the same in JavaScript.
        const script = take(".js").replace(/<(?=\/script|!--)/gi, "\\x3C");
        const style = take(".css");
        const icon = `data:image/svg+xml,${encodeURIComponent(take(".svg"))}`;
        const source = take(".html")
          .replace(/(?<=<link rel="icon" href=")[^"]*/, () => icon)
          .replace(POLICY_PLACE, policyTag(hashSource(script), hashSource(style), "'self' data:"))
          .replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${style}</style>`)
          .replace(
            /<script type="module"[^>]*><\/script>/,
            () => `<script type="module">${script}</script>${[...moduleTags.values()].sort().join("")}`,
          );
        this.emitFile({ type: "asset", fileName, source });
      },
    },
  };
}
