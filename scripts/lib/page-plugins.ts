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

const packedTag = (name: string, content: string | Buffer) =>
  `<script type="application/gzip" id="${name}">${gzipSync(content, { level: 9 }).toString("base64")}</script>`;

/** The script goes in the body, so that the head, from which the file copies itself, holds it only once. */
const LOADER = `try {
  const packed = await fetch("data:application/gzip;base64," + document.getElementById("psr-script").textContent);
  const text = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).text();
  document.body.append(Object.assign(document.createElement("script"), { type: "module", text }));
} catch {
  document.body.textContent = "This file is damaged, or the browser is too old for it.";
}`;

/**
 * Replaces the build's files by one page that holds them all. The script and each wasm module are gzipped into an
 * element of their own. The policy allows that script, its loader and the style alone.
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
        const name = id.includes("psr_wasm") ? "psr-engine" : "psr-interpreter";
        moduleTags.set(name, packedTag(name, readFileSync(id.slice(0, -"?url".length))));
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
        const script = take(".js");
        const packed = [packedTag("psr-script", script), ...[...moduleTags.values()].sort()];
        const style = take(".css");
        const icon = `data:image/svg+xml,${encodeURIComponent(take(".svg"))}`;
        const source = take(".html")
          .replace(/(?<=<link rel="icon" href=")[^"]*/, () => icon)
          .replace(
            POLICY_PLACE,
            policyTag([LOADER, script].map(hashSource).join(" "), hashSource(style), "'self' data:"),
          )
          .replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${style}</style>`)
          .replace(
            /<script type="module"[^>]*><\/script>/,
            () => `<script type="module">${LOADER}</script>${packed.join("")}`,
          );
        this.emitFile({ type: "asset", fileName, source });
      },
    },
  };
}
