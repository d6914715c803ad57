// What the npm package ships beside the two modules.
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { inRoot } from "../paths.js";
import { run, runPackage } from "../run.js";
import { bundlePlayer, writePlayerStyles } from "./player.js";
import { authoringModule, behaviourModule } from "./wasm.js";

/** @typedef {import("../incremental.js").BuildStep} BuildStep */

const shim = ["host-shim", "package.json", "package-lock.json", "tools/steps/package.js"];

/** @param {string} folder */
function empty(folder) {
  rmSync(inRoot(folder), { recursive: true, force: true });
  mkdirSync(inRoot(folder), { recursive: true });
}

/** @type {BuildStep} */
export const typings = {
  name: "types",
  title: "Writing the typings to dist/types",
  needs: [authoringModule],
  inputs: [...shim, "tsconfig.json", "tools/tsconfig.types.json"],
  outputs: ["dist/types"],
  make() {
    empty("dist/types");
    return runPackage("tsc", ["-p", "tools/tsconfig.types.json"]);
  },
};

/** @type {BuildStep} */
export const worlds = {
  name: "worlds",
  title: "Compiling worlds/ to dist/worlds",
  needs: [authoringModule],
  inputs: [...shim, "worlds", "dist/authoring"],
  outputs: ["dist/worlds"],
  async make() {
    empty("dist/worlds");
    const folder = inRoot("worlds");
    const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
    for (const { name } of entries.filter((entry) => entry.isDirectory())) {
      if (!existsSync(inRoot(`worlds/${name}/world.toml`))) continue;
      const args = ["build", `worlds/${name}`, "-o", `dist/worlds/${name}.tpworld`];
      await run(process.execPath, ["host-shim/cli/torchpass.js", ...args]);
    }
  },
};

/** @type {BuildStep} */
export const page = {
  name: "page",
  title: "Building the player, the page and the exported site",
  needs: [behaviourModule, worlds],
  inputs: [
    ...shim,
    "tools/steps/player.js",
    "www",
    "dist/torchpass.wasm",
    "dist/authoring",
    "dist/worlds",
  ],
  outputs: ["dist/player", "dist/site", "dist/www"],
  async make() {
    empty("dist/player");
    await writePlayerStyles();
    await bundlePlayer();
    await runPackage("vite", ["build", "--logLevel", "warn"], { cwd: inRoot("www") });
    await runPackage("vite", ["build", "--mode", "site", "--logLevel", "warn"], {
      cwd: inRoot("www"),
    });
  },
};
