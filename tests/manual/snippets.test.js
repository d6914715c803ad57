// Every fenced block of the manual is run: by the test that asks for it with `snippet`, or else here,
// by its language. A page's blocks run in order, in one folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compileWorld } from "torchpass/authoring";
import { filesUnder } from "../../tools/incremental.js";
import { inRoot } from "../../tools/paths.js";
import { layer, objects, png, point, tmx, tone } from "../browser/art-files.js";
import { temporaryFolder } from "../helpers.js";
import { PAGES, snippet, snippetsOf } from "./pages.js";
import { assertTranscript, commandsIn, run, startServing } from "./shell.js";

/**
 * These build, test, fuzz or measure the checkout itself, which takes minutes and which a test cannot
 * do from the inside. references.test.js checks that the scripts and files that they name exist.
 */
const CHECKOUT_COMMAND =
  /^(npm|cargo|cd fuzz|node (benches|fuzz)\/\S+|python3|target\/venv\/\S+)( |$)/;

/** A file that will do for one that a snippet names. */
function standIn(name, line) {
  if (name.endsWith(".png")) {
    const [, width = 16, height = 16] = /frame = \[(\d+), (\d+)]/.exec(line) ?? [];
    return png(4 * width, 4 * height, () => [255, 0, 255]);
  }
  if (!name.endsWith(".tmx")) return tone(440);
  return tmx(3, 3, [layer("ground", 3, 3, () => 0), objects([point("spawn", 1, 1)])]);
}

/** A world around some TOML, with whatever that leaves out: a name, a level, files and nodes. */
function worldAround(toml) {
  const nodes = new Set([...toml.matchAll(/\b(?:on_\w+|run) = "(\w+)"/g)].map(([, node]) => node));
  const [top] = toml.split(/^\[/m);
  const files = {
    "world.toml": [
      /^name =/m.test(top) ? "" : 'name = "Example"',
      nodes.size === 0 || /^scripts =/m.test(top) ? "" : 'scripts = ["story.yarn"]',
      toml,
      toml.includes("[[levels]]") ? "" : "[[levels]]\ngenerate = {}",
    ].join("\n"),
    "story.yarn": [...nodes].map((node) => `title: ${node}\n---\nHello.\n===\n`).join(""),
  };
  for (const [line, name] of toml.matchAll(/"([^"\n]+\.(?:png|tmx|ogg|wav))".*/g)) {
    files[name] = standIn(name, line);
  }
  return new Map(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]));
}

const RUNNERS = {
  toml: (code) => compileWorld(worldAround(code)),

  yarn(code, folder) {
    writeFileSync(join(folder, "story.yarn"), code);
    const [, title] = /^title: (.*)/m.exec(code);
    assert.equal(run(folder, `npx torchpass talk story.yarn ${title}`).stderr, "");
  },

  /** What it prints must be what the comments after its `console.log`s say. */
  js(code, folder) {
    writeFileSync(join(folder, "snippet.mjs"), code);
    const said = [...code.matchAll(/console\.log.*; \/\/ (.*\n)/g)].map(([, line]) => line);
    assert.notDeepEqual(said, [], "say in a comment what it prints");
    const env = { ...process.env, FORCE_COLOR: "0" };
    const options = { cwd: folder, env, encoding: "utf8" };
    assert.equal(execFileSync(process.execPath, ["snippet.mjs"], options), said.join(""));
  },

  async sh(code, folder, t) {
    if (/my-world/.test(code) && !/ init /.test(code)) run(folder, "npx torchpass init my-world");
    for (const command of commandsIn(code)) {
      if (/ serve\b/.test(command)) await startServing(t, folder, `${command} --port 0`);
      else run(folder, command);
    }
  },
};

const keyOf = (page, heading, language) => `${page}, "${heading}": ${language}`;

const askedFor = new Set(
  filesUnder("tests")
    .filter((path) => path.endsWith(".js"))
    .map((path) => readFileSync(inRoot(path), "utf8"))
    .flatMap((source) => [...source.matchAll(/snippet\(\s*"(.+?)",\s*"(.+?)",\s*"(\w+)"/g)])
    .map(([, ...key]) => keyOf(...key)),
);

const isCheckoutOnly = ({ language, code }) =>
  language === "sh" && commandsIn(code).every((command) => CHECKOUT_COMMAND.test(command));

/** A `text` block is a diagram. */
const remainingOn = (page) =>
  snippetsOf(page)
    .filter((block) => block.language !== "text" && !isCheckoutOnly(block))
    .filter(({ heading, language }) => !askedFor.has(keyOf(page, heading, language)));

test("no snippet is left that no test runs", () => {
  const left = PAGES.flatMap(remainingOn).filter(({ language }) => !RUNNERS[language]);
  assert.deepEqual(
    left.map(({ page, heading, language }) => keyOf(page, heading, language)),
    [],
  );
  const diagrams = PAGES.flatMap(snippetsOf).filter(({ language }) => language === "text");
  for (const { page, heading, code } of diagrams) {
    assert.match(code, /[─│]/, `${keyOf(page, heading, "text")} is no diagram`);
  }
});

for (const page of PAGES.filter((page) => remainingOn(page).length > 0)) {
  test(`the snippets of ${page} work`, async (t) => {
    const folder = temporaryFolder(t);
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(inRoot("."), join(folder, "node_modules/torchpass"));
    for (const { heading, language, code } of remainingOn(page)) {
      await t.test(`${heading}: ${language}`, (t) => RUNNERS[language](code, folder, t));
    }
  });
}

test("a faulty world is reported as the manual shows it", (t) => {
  const folder = temporaryFolder(t);
  const toml = snippet("docs/commands.md", "Errors and warnings", "toml");
  writeFileSync(join(folder, "world.toml"), toml);
  assertTranscript(folder, snippet("docs/commands.md", "Errors and warnings", "console"));
});

test("the manual's conversation plays as the manual shows it", (t) => {
  const folder = temporaryFolder(t);
  writeFileSync(join(folder, "story.yarn"), snippet("docs/yarn.md", "The script language", "yarn"));
  assertTranscript(folder, snippet("docs/yarn.md", "Trying a script", "console"));
});

test("a copy of Lanternfall is served", async (t) => {
  const folder = temporaryFolder(t);
  cpSync(inRoot("worlds/lanternfall"), join(folder, "my-copy"), { recursive: true });
  const [command] = commandsIn(snippet("worlds/lanternfall/README.md", "Lanternfall", "sh"));
  const { url } = await startServing(t, folder, `${command} --port 0`);
  assert.deepEqual((await (await fetch(`${url}build.json`)).json()).warnings, []);
});
