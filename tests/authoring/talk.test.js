import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { COMMAND } from "../helpers.js";
import { snippet } from "../manual/pages.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const ELDER = snippet("docs/yarn.md", "The script language", "yarn");
const node = (title, body) => `title: ${title}\n---\n${body}\n===\n`;

const root = mkdtempSync(join(tmpdir(), "torchpass-talk-"));
after(() => rmSync(root, { recursive: true }));

function talk(files, args, input = "") {
  const cwd = mkdtempSync(join(root, "story-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  return spawnSync(process.execPath, [COMMAND, "talk", ...args], { cwd, input, encoding: "utf8" });
}

test("an unavailable option is asked for again, and a second node remembers the first", () => {
  const { stdout } = talk({ "story.yarn": ELDER }, ["story.yarn", "Elder", "Elder"], "1\n2\nq\n");
  assert.match(stdout, /1\. Here it is\. \(unavailable\)[^]*Type 2 or q\.[^]*Try the cave/);
  assert.equal(stdout.match(/A stranger/g).length, 1);
});

test("a folder's scripts are one story, however they were saved", () => {
  const files = {
    "a.yarn": `\ufeff${node("Start", "<<jump Far>>")}`.replaceAll("\n", "\r\n"),
    "more/b.YARN": Buffer.from(`\ufeff${node("Far", "<<declare $n = 0>>\nCafé {$n}")}`, "utf16le"),
  };
  assert.equal(talk(files, [".", "--set", "n=2.5"]).stdout, "Café 2.5\n");
});

test("a take that fails undoes the reward beside it", () => {
  const script = node("Start", "<<give coin>>\n<<take gem>>") + node("Bag", '{count("coin")}');
  const { stdout } = talk({ "a.yarn": script }, ["a.yarn", "Start", "Bag"]);
  assert.equal(stdout, "--- Start\n(You do not have 1 gem.)\n--- Bag\n0\n");
});

test("numbers and dice come out in WebAssembly as they do natively", () => {
  const files = { "a.yarn": read("../fixtures/stories/numbers.yarn") };
  assert.equal(
    talk(files, ["a.yarn", "--seed", "0"]).stdout,
    read("../fixtures/stories/numbers.txt"),
  );
});

test("each mistake is named, and fails the command", () => {
  const files = {
    "bad.yarn": node("Start", "hi {\n<<jump Strat>>"),
    "hut.yarn": node("Hermit", "Go away."),
    "a.yarn": node("Start", "<<set $n = 1>>\n<<jump Start>>") + node("Bore", "Hm.\n<<jump Bore>>"),
  };
  const mistakes = [
    [["bad.yarn"], /^error: bad.yarn:3: .*\nerror: bad.yarn:4: .*did you mean "Start"/, 1],
    [["a.yarn"], /The script Start was ended: it runs too long/, 1],
    [["a.yarn", "Bore"], /10000 lines without a choice/, 1],
    [["a.yarn", "Boar"], /unknown node "Boar"; did you mean "Bore"/, 1],
    [["a.yarn", "--set", "n=many"], /\$n must be a number/, 1],
    [["b.yarn"], /"b.yarn" is missing; did you mean "a.yarn"/, 1],
    [["hut.yarn"], /no node is titled "Start", so give the title of one to play/, 2],
    [["a.yarn", "--set", "=1"], /NAME=VALUE/, 2],
  ];
  for (const [args, message, code] of mistakes) {
    const { stderr, status } = talk(files, args);
    assert.match(stderr, message);
    assert.equal(status, code);
  }
});
