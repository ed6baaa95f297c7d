import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  build: { ssr: "web/cli/cipherscope.ts", outDir: "dist/cli", target: "node20" },
});
