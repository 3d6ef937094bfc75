import { createHash } from "node:crypto";
import type { Plugin } from "vite";

const FILE_NAME = "service-worker.js";

/** Builds the service worker, and tells it the site's files and a version that changes whenever one does. */
export function offlineSite(): Plugin {
  return {
    name: "offline-site",
    apply: "build",
    buildStart() {
      this.emitFile({ type: "chunk", id: "www/src/app/offline/service-worker.ts", fileName: FILE_NAME });
    },
    generateBundle: {
      order: "post",
      handler(_options, { [FILE_NAME]: worker, "index.html": page, ...others }) {
        if (worker?.type !== "chunk" || page?.type !== "asset")
          return this.error("The build lacks its page or its worker.");
        const files = Object.keys(others).sort();
        const version = createHash("sha256").update(page.source).update(files.join()).digest("hex").slice(0, 12);
        worker.code = `const SITE = ${JSON.stringify({ version, files })};\n${worker.code}`;
      },
    },
  };
}
