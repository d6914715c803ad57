import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  base: "./",
  publicDir: false,
  worker: { format: "es" },
  build: { outDir: "../dist/www", emptyOutDir: true, target: "es2022" },
});
