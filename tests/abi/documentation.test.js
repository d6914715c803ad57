import assert from "node:assert/strict";
import { test } from "node:test";
import { snippet } from "../manual/pages.js";
import { instantiate, readProjectFile } from "./support.js";

const page = readProjectFile("docs/abi.md").toString();

/** The bytes of a call's lines that begin with `mark`. */
function bytesOf(lines, mark) {
  const tokens = lines
    .filter((line) => line.startsWith(mark))
    .flatMap((line) => line.slice(1).match(/'[^']*'|#.*|\S+/g))
    .filter((token) => !token.startsWith("#"));
  const read = (token) => {
    if (token.startsWith("'")) return Buffer.from(token.slice(1, -1));
    assert.match(token, /^[\da-f]{2}$/);
    return Buffer.from(token, "hex");
  };
  return Buffer.concat(tokens.map(read));
}

test("the example bytes are the module's", () => {
  const calls = snippet("docs/abi.md", "Example bytes", "abi").trim().split("\n\n");
  assert.ok(calls.length >= 10);
  const { exports, write, read } = instantiate();
  for (const lines of calls.map((call) => call.split("\n"))) {
    const [name, ...words] = lines[0].match(/\w+/g);
    const values = words.map((word) => (word === "len" ? write(bytesOf(lines, ">")) : +word));
    const result = exports[name](...values);
    if (name !== "abi_version") {
      assert.equal(read(result).toString("hex"), bytesOf(lines, "<").toString("hex"), lines[0]);
    }
    assert.equal(`= ${result}`, lines.at(-1), lines[0]);
  }
});

/** The declarations that are generated from the module's own types, without their comments. */
const typings = readProjectFile("host-shim/core/view-types.ts")
  .toString()
  .replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "");

/** Checks that the page has, as code, each word that `pattern` finds in the typings. */
function assertListed(pattern) {
  const words = [...typings.matchAll(pattern)].map((match) => match[1]);
  assert.ok(words.length >= 20, `${pattern} finds too little`);
  const isListed = (word) => new RegExp(`\`"?${word}["?(\`]`).test(page);
  assert.deepEqual([...new Set(words.filter((word) => !isListed(word)))], []);
}

test("every export is listed", () => {
  for (const name of Object.keys(instantiate().exports)) {
    assert.match(page, new RegExp(`\`${name}[(\`]`));
  }
});

test("every action and named value is listed", () => assertListed(/"(\w+)"/g));

test("every event, and every field of an event, an action or a view, is listed", () => {
  assertListed(/(\w+)\??: /g);
});
