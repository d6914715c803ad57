// What the player needs built. Vite is imported late, since a first run has yet to install it.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { inRoot } from "../paths.js";

const FONT = "node_modules/@fontsource/jersey-10";

/** As a plain module, the styles and the font need no loader in any bundler, and none without. */
export async function writePlayerStyles() {
  const { build } = await import("vite");
  const input = inRoot("host-shim/page/player/style/index.css");
  const built = await build({
    configFile: false,
    logLevel: "warn",
    build: { write: false, target: "es2022", rolldownOptions: { input } },
  });
  const { output } = /** @type {{ output: { source?: unknown }[] }} */ (built);
  const css = String(output.find((file) => file.source)?.source);
  const font = readFileSync(inRoot(FONT, "files/jersey-10-latin-400-normal.woff2"), "base64");
  writeFileSync(
    inRoot("dist/player/styles.js"),
    `export const css = ${JSON.stringify(css)};\nexport const fontBase64 = "${font}";\n`,
  );
  copyFileSync(inRoot(FONT, "LICENSE"), inRoot("dist/player/font-licence.txt"));
}

/**
 * The player as one file for a script tag, with the module beside it, so that the folder can be
 * copied anywhere.
 */
export async function bundlePlayer() {
  const { build } = await import("vite");
  await build({
    configFile: false,
    logLevel: "warn",
    base: "./",
    publicDir: false,
    build: {
      outDir: inRoot("dist/player"),
      emptyOutDir: false,
      target: "es2022",
      modulePreload: false,
      rolldownOptions: {
        input: inRoot("host-shim/player.js"),
        preserveEntrySignatures: "strict",
        output: {
          entryFileNames: "torchpass-player.js",
          chunkFileNames: "[name].js",
          assetFileNames: "[name][extname]",
        },
      },
    },
  });
}
