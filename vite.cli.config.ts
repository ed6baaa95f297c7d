import { defineConfig } from "vite";

export default defineConfig({
  // The npm package holds only dist/, so the modules are copied in beside the command.
  publicDir: "wasm/prebuilt",
  build: { ssr: "web/cli/cipherscope.ts", outDir: "dist/cli", target: "node20" },
});
