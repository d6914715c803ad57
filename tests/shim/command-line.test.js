import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { torchpass } from "./support.js";

test("--version prints the package's version", async () => {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url)));
  assert.deepEqual(await torchpass("--version"), { code: 0, stdout: `${version}\n`, stderr: "" });
});

test("--help lists the commands, and each has help of its own", async () => {
  const { code, stdout } = await torchpass("--help");
  const names = [...stdout.matchAll(/^ {2}(\w+) {2,}/gm)].map((match) => match[1]);
  assert.equal(code, 0);
  assert.deepEqual(names, [
    "init",
    "serve",
    "check",
    "talk",
    "export",
    "build",
    "room",
    "save",
    "replay",
    "validate",
  ]);
  for (const name of names) {
    const help = await torchpass(name, "--help");
    assert.equal(help.code, 0, help.stderr);
    assert.match(help.stdout, new RegExp(`^Usage: torchpass ${name}`));
  }
});

test("wrong usage exits with 2 and shows the usage, with no stack trace", async () => {
  const mistakes = [
    [],
    ["constructor"],
    ["--verbose"],
    ["replay"],
    ["replay", "a", "--fast"],
    ["replay", "a", "--time-limit", "soon"],
  ];
  for (const args of mistakes) {
    const { code, stdout, stderr } = await torchpass(...args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, /Usage: torchpass/);
    assert.doesNotMatch(stderr, /^\s+at /m);
  }
});
