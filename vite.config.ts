import { defineConfig } from "vitest/config";
import { offlineSite } from "./scripts/lib/offline-plugin.ts";
import { hostedSite, singleFile } from "./scripts/lib/page-plugins.ts";

export default defineConfig(({ mode }) => {
  const inOneFile = mode === "single-file";
  return {
    base: "./",
    publicDir: inOneFile ? false : "www/public",
    plugins: inOneFile ? [singleFile("psr-playground.html")] : [hostedSite(), offlineSite()],
    build: {
      target: "es2022",
      emptyOutDir: !inOneFile,
      assetsInlineLimit: () => inOneFile,
      cssCodeSplit: !inOneFile,
      modulePreload: inOneFile ? false : { polyfill: false },
      chunkSizeWarningLimit: 3000,
      rolldownOptions: { output: { codeSplitting: !inOneFile } },
    },
    server: { host: "127.0.0.1", watch: { ignored: ["**/target/**"] } },
    test: { include: ["www/src/**/*.test.ts"] },
  };
});
