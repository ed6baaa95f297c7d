import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site live under any sub-path of a static host.
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  build: { outDir: "dist/site", assetsInlineLimit: 0 },
});
