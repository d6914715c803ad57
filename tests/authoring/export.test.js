import assert from "node:assert/strict";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { filesOf, workspace } from "./support.js";

const RECORD = ".torchpass-export.json";

test("torchpass export", async (t) => {
  const { path, torchpass } = workspace(t);
  torchpass("init", "mine");
  const first = torchpass("export", "mine", "-o", "site");
  const copyOfSite = (name) => cpSync(path("site"), path(name), { recursive: true });
  const text = (...parts) => readFileSync(path(...parts), "utf8");

  function assertRefused(folder, reason) {
    const before = filesOf(path(folder));
    const { status, stderr } = torchpass("export", "mine", "-o", folder, "--title", "Other");
    assert.equal(status, 1);
    assert.match(stderr, reason);
    assert.deepEqual(filesOf(path(folder)), before);
  }

  await t.test("it reports the size of what it wrote, which holds no compiler", () => {
    assert.deepEqual([first.status, first.stderr], [0, ""]);
    const files = [...filesOf(path("site"))].filter(([name]) => name !== RECORD);
    const kilobytes = Math.ceil(files.reduce((sum, [, bytes]) => sum + bytes.length, 0) / 1000);
    assert.ok(first.stdout.includes(`${files.length} files, ${kilobytes} KB`), first.stdout);
    assert.equal(files.filter(([name]) => name.endsWith(".wasm")).length, 1);
  });

  await t.test("again, it replaces or removes its own files, and keeps all others", () => {
    copyOfSite("again");
    const record = JSON.parse(text("again", RECORD));
    const hash = createHash("sha256").update("old").digest("hex");
    record.files.push(["old.js", hash], ["edited.js", hash]);
    const others = { [RECORD]: JSON.stringify(record), "old.js": "old", "edited.js": "new" };
    for (const [name, content] of Object.entries({ ...others, CNAME: "example.com" })) {
      writeFileSync(path("again", name), content);
    }
    const title = `</title> "$&" {{config}}`;
    const args = ["site/world.tpworld", "-o", "again", "--title", title];
    assert.equal(torchpass("export", ...args).status, 0);
    assert.ok(text("again/index.html").includes("&#60;/title&#62; &#34;$&#38;&#34; {{config}}<"));
    const expected = [...readdirSync(path("site")), "CNAME", "edited.js"];
    assert.deepEqual(readdirSync(path("again")).sort(), expected.sort());
  });

  await t.test("it writes nothing if a file in its way is not its own", () => {
    mkdirSync(path("theirs"));
    writeFileSync(path("theirs/index.html"), "My home page");
    assertRefused("theirs", /index\.html was not written by an export/);

    copyOfSite("edited");
    writeFileSync(path("edited/index.html"), "With my own changes");
    assertRefused("edited", /index\.html has been changed/);

    mkdirSync(path("linked"));
    symlinkSync(path("site/world.tpworld"), path("linked/world.tpworld"));
    assertRefused("linked", /world\.tpworld was not written by an export/);

    const files = [["../theirs/index.html", "0"]];
    writeFileSync(path("edited", RECORD), JSON.stringify({ version: 1, files }));
    assertRefused("edited", /is not the record of an export/);
  });

  await t.test("a faulty world or option is named, and leaves no folder", () => {
    writeFileSync(path("bad.tpworld"), "not a world");
    const mistakes = [
      [1, /error: nowhere/, "nowhere"],
      [1, /bad\.tpworld: world: /, "bad.tpworld"],
      [2, /--bots takes a number from 0 to 3/, "mine", "--bots", "4"],
      [2, /--signal must be an address/, "mine", "--signal", "example.com"],
      [2, /--ice must be "stun:/, "mine", "--ice", "turn:example.com"],
      [2, /--server takes the place of/, "mine", "--server", "https://a.example", "--ice", "none"],
    ];
    for (const [code, reason, ...args] of mistakes) {
      const { status, stderr } = torchpass("export", ...args, "-o", "none");
      assert.match(stderr, reason);
      assert.equal(status, code);
    }
    assert.ok(!existsSync(path("none")));
  });

  await t.test("it warns of an address that a site on https could not reach", () => {
    const { stderr } = torchpass("export", "mine", "-o", "site", "--signal", "http://a.example");
    assert.match(stderr, /warning: a\.example is given without TLS/);
  });
});
