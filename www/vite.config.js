import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const FONT_LICENCE = new URL("../node_modules/@fontsource/jersey-10/LICENSE", import.meta.url);

/**
 * The font's licence must travel with it, and Vite's own list covers only scripts.
 * @type {import("vite").Plugin}
 */
const fontLicence = {
  name: "font-licence",
  generateBundle() {
    const source = readFileSync(FONT_LICENCE);
    this.emitFile({ type: "asset", fileName: "font-licence.txt", source });
  },
};

/** With `--mode site`, it builds the page that `torchpass export` copies. */
export default defineConfig(({ mode }) => ({
  root: fileURLToPath(new URL(mode === "site" ? "site" : ".", import.meta.url)),
  base: "./",
  publicDir: false,
  plugins: [fontLicence],
  worker: { format: "es" },
  build: {
    outDir: mode === "site" ? "../../dist/site" : "../dist/www",
    assetsDir: mode === "site" ? "" : "assets",
    emptyOutDir: true,
    target: "es2022",
    license: { fileName: "licences.md" },
  },
}));
