// The tarball of `npm pack`, installed in an empty folder.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { openPage } from "../browser/support.js";
import { PATIENCE_MS } from "../helpers.js";
import { snippet } from "../manual/pages.js";
import { testBundlers } from "./bundlers.js";
import { assertPlayable } from "./playable.js";
import { install, ROOT, run, serveFrom, write } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "torchpass-"));
after(() => rmSync(folder, { recursive: true, force: true }));
await run(ROOT, "npm", "pack", "--ignore-scripts", "--pack-destination", folder);
await install(folder, `./${readdirSync(folder)[0]}`);

const installed = join(folder, "node_modules/torchpass");
const example = snippet("README.md", "Embed", "js");
const EXAMPLE_SAYS = "The owner is now player 2";
write(folder, {
  "example.js": example,
  "index.html": `<link rel="icon" href="data:,"><script type="module" src="example.js"></script>`,
});
const vite = { root: folder, configFile: false, logLevel: "error" };
const loopback = { host: "127.0.0.1", port: 0 };

async function assertExampleRuns(context, url) {
  const { page, errors, close } = await openPage({ url, path: "about:blank" });
  context.after(close);
  const said = page.waitForEvent("console", (message) => message.text() === EXAMPLE_SAYS);
  await page.goto(url);
  await said.catch((timeout) => assert.fail(errors.join("\n") || timeout));
  assert.deepEqual(errors, []);
}

test("it holds every file that it names, and nothing that needs Rust to install", () => {
  const { exports, bin, scripts } = JSON.parse(readFileSync(join(installed, "package.json")));
  const targets = Object.values({ ...exports, ...bin }).flatMap((target) =>
    typeof target === "string" ? [target] : Object.values(target),
  );
  assert.deepEqual(
    targets.filter((path) => !existsSync(join(installed, path))),
    [],
  );
  assert.deepEqual(
    Object.keys(scripts).filter((name) => name.endsWith("install")),
    [],
  );
  assert.deepEqual(
    readdirSync(installed).filter((name) => /^(src|Cargo|tools)/.test(name)),
    [],
  );
});

test("its modules name neither the builder's home folder nor its registry", () => {
  for (const name of ["dist/torchpass.wasm", "dist/authoring/authoring_bg.wasm"]) {
    const text = readFileSync(join(installed, name), "latin1");
    assert.equal(/registry\/src|-[0-9a-f]{16}\/[\w-]+-\d+\.\d+/.exec(text)?.[0], undefined, name);
  }
});

test("npx torchpass serve plays the game", async (context) => {
  await assertPlayable(context, await serveFrom(context, folder));
});

test("its commands start a world, build and export it, and validate the module", async () => {
  const torchpass = (...args) => run(folder, "npx", "--no", "--", "torchpass", ...args);
  await torchpass("init", "mine");
  await torchpass("build", "mine", "-o", "mine.tpworld");
  assert.ok(existsSync(join(folder, "mine.tpworld")));
  await torchpass("export", "mine", "-o", "site");
  assert.match(readFileSync(join(folder, "site/index.html"), "utf8"), /<title>mine</);
  assert.match(await torchpass("validate"), /0 errors/);
});

test("its README tells its reader where to start, with commands that it has, and names its Node", async () => {
  const readme = readFileSync(join(installed, "README.md"), "utf8");
  const [, firstCommands] = /install the package[^`]*```sh\n([^`]*)/.exec(readme);
  assert.doesNotMatch(firstCommands, /npm (start|test|run)/);
  const help = await run(folder, "npx", "--no", "--", "torchpass", "--help");
  const commands = [...firstCommands.matchAll(/npx torchpass (\w+)/g)].map((match) => match[1]);
  assert.deepEqual(commands, ["init", "serve", "export"]);
  for (const command of commands) assert.match(help, new RegExp(`^  ${command} `, "m"));
  assert.match(readme, /In a checkout[^#]*npm start/);

  const { engines } = JSON.parse(readFileSync(join(installed, "package.json")));
  for (const version of engines.node.match(/\d+\.\d+/g)) assert.ok(readme.includes(version));
  assert.match(readme, /Node 20[^#]*Colyseus/);
});

test("the README's example runs in Node, and ends", { timeout: PATIENCE_MS }, async () => {
  assert.equal(await run(folder, process.execPath, "example.js"), `${EXAMPLE_SAYS}\n`);
});

test("the README's example runs in a page that Vite built", async (context) => {
  await build(vite);
  const server = await preview({ ...vite, preview: loopback });
  context.after(() => server.close());
  await assertExampleRuns(context, server.resolvedUrls.local[0]);
});

test("the README's example runs under Vite's development server", async (context) => {
  const server = await (await createServer({ ...vite, server: loopback })).listen();
  context.after(() => server.close());
  await assertExampleRuns(context, server.resolvedUrls.local[0]);
});

test("the player in a page", (context) => testBundlers(context, folder));

/** The files that a page's bundle reads for `entry`, before any is shaken out. */
async function bundledFor(entry) {
  write(folder, { "entry.js": `import * as all from "${entry}"; console.log(all);` });
  const ids = [];
  const plugins = [{ name: "list", moduleParsed: ({ id }) => void ids.push(id) }];
  const rolldownOptions = { input: join(folder, "entry.js") };
  await build({ ...vite, plugins, build: { write: false, rolldownOptions } });
  return ids;
}

test("the shim and the player pull in no server code and no other package", async () => {
  const ids = [...(await bundledFor("torchpass")), ...(await bundledFor("torchpass/player"))];
  assert.ok(ids.some((id) => id.endsWith("host-shim/core/peer.js")));
  assert.ok(ids.some((id) => id.endsWith("host-shim/page/player/screen.js")));
  const foreign = /host-shim\/(server|cli|node)|browser-external|node_modules\/(?!torchpass\/)/;
  assert.deepEqual(
    ids.filter((id) => foreign.test(id)),
    [],
  );
});

test("the room client pulls in no server code either", async () => {
  const ids = await bundledFor("torchpass/rooms");
  assert.ok(ids.some((id) => id.includes("@colyseus/sdk")));
  const server =
    /host-shim\/(server|cli)|node_modules\/(@colyseus\/(core|ws-|redis)|express|ioredis)/;
  assert.deepEqual(
    ids.filter((id) => server.test(id)),
    [],
  );
});

test("its declarations hold under strict TypeScript, with no other typings installed", async () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2022",
    types: [],
  };
  write(folder, {
    "typed-use.ts": readFileSync(new URL("typed-use.ts", import.meta.url)),
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["typed-use.ts"] }),
  });
  assert.equal(await run(ROOT, "npx", "--no", "--", "tsc", "-p", folder), "");
});
