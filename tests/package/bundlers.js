// The manual's examples of the player, built from the installed package by each tool.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { button, inTheWorld, tiledMap, WINDOW } from "../browser/play-support.js";
import { hostFiles } from "../browser/static-host.js";
import { collectErrors, launchBrowser } from "../browser/support.js";
import { PATIENCE_MS } from "../helpers.js";
import { snippet } from "../manual/pages.js";
import { run, write } from "./support.js";

const YARD = "######### #.@s....# #########";
const HEAD = `<!doctype html><link rel="icon" href="data:,">`;
const PAGE = `${HEAD}<div id="game"></div><script type="module" src="./main.js"></script>`;

/** No more than the manual asks a page to allow. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data: blob:; " +
  "worker-src blob:; media-src blob:";

const COMPILING = `
  import { compileWorld, loadCompiler } from "torchpass/authoring";
  import compiler from "torchpass/authoring.wasm";
  await loadCompiler(compiler);
  const map = new TextEncoder().encode(${JSON.stringify(tiledMap(YARD))});
  const { report } = await compileWorld(new Map([["yard.tmj", map]]));
  document.body.textContent = "Compiled, " + report.levels[0].width + " wide";`;

/** Each makes a page in `out`, from the manual's code in the folder that `entry` is in. */
const TOOLS = {
  "a plain script tag"({ folder, out }) {
    cpSync(join(folder, "node_modules/torchpass/dist/player"), join(out, "player"), {
      recursive: true,
    });
    write(out, { "index.html": HEAD + snippet("docs/player.md", "A script tag", "html") });
  },
  async Vite({ source, out }) {
    write(source, { "index.html": PAGE, "main.js": snippet("docs/player.md", "`mount`", "js") });
    const options = { root: source, base: "./", configFile: false, logLevel: "error" };
    await vite.build({ ...options, build: { outDir: out } });
  },
  async webpack({ source, out }) {
    write(source, { "main.js": snippet("docs/player.md", "`mount`", "js") });
    write(out, { "index.html": PAGE });
    const options = { mode: "none", entry: join(source, "main.js"), output: { path: out } };
    const stats = await promisify(webpack)(options);
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString("errors-warnings"));
  },
  esbuild: (place) => withEsbuild(place, snippet("docs/player.md", "Bundlers", "js")),
};

async function withEsbuild({ source, out }, code) {
  write(source, { "main.js": code });
  write(out, { "index.html": PAGE });
  const { warnings } = await esbuild.build({
    entryPoints: [join(source, "main.js")],
    outdir: out,
    bundle: true,
    format: "esm",
    loader: { ".wasm": "file" },
  });
  assert.deepEqual(warnings, []);
}

/** @param {string} folder One in which the package is installed. */
export async function testBundlers(t, folder) {
  write(folder, { "yard.tmj": tiledMap(YARD) });
  await run(folder, "npx", "--no", "--", "torchpass", "build", "yard.tmj", "-o", "yard.tpworld");
  const { url } = await hostFiles(t, join(folder, "pages"), { "content-security-policy": POLICY });
  const browser = await launchBrowser();
  t.after(() => browser.close());
  let count = 0;

  async function visit(make, check) {
    const name = String(count++);
    const out = join(folder, "pages", name);
    await make({ folder, source: join(folder, "sources", name), out });
    cpSync(join(folder, "yard.tpworld"), join(out, "my-world.tpworld"));
    const page = await browser.newPage({ viewport: WINDOW });
    page.setDefaultTimeout(PATIENCE_MS);
    const errors = collectErrors(page);
    await page.goto(`${url}${name}/`);
    await check(page).catch((timeout) => assert.fail(errors.join("\n") || timeout));
    assert.deepEqual(errors, []);
    await page.close();
  }

  for (const [tool, make] of Object.entries(TOOLS)) {
    await t.test(`it plays, with its styles, from ${tool}`, () =>
      visit(make, async (page) => {
        await inTheWorld(page);
        const take = button(page, "Take sword");
        assert.match(await take.evaluate((it) => getComputedStyle(it).fontFamily), /Jersey 10/);
      }),
    );
  }

  await t.test("the compiler can be given its module under esbuild", () =>
    visit(
      (place) => withEsbuild(place, COMPILING),
      (page) => page.getByText("Compiled, 9 wide").waitFor(),
    ),
  );
}
