// A recording's checks hash every byte that the module returned in Node, and its state. A host
// that passes them all has therefore computed the same bytes.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { after, before, test } from "node:test";
import express from "express";
import { openRecording } from "torchpass";
import { inRoot } from "../../tools/paths.js";
import { ensureRust } from "../../tools/setup/rust.js";
import { launchBrowser } from "../browser/support.js";
import { recordRoom, ROOMS, withAnotherSeed } from "./recordings.js";
import { execute, python } from "./support.js";

let folder, server, browser;

before(async () => {
  folder = await mkdtemp(joinPath(tmpdir(), "torchpass-replay-"));
  const app = express()
    .get("/", (_request, response) => response.send("<!doctype html><title>Replay</title>"))
    .use("/host-shim", express.static(inRoot("host-shim")))
    .use("/dist", express.static(inRoot("dist")))
    .use("/recordings", express.static(folder));
  server = createServer(app);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  server?.close();
  await rm(folder, { recursive: true, force: true });
});

const summary = ({ calls, checks }) => `${calls} calls, ${checks} checks match\n`;

function printed({ status, stdout, stderr }) {
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

/** Each replays a file in the folder, and returns its summary or throws. */
const HOSTS = {
  async Node(name) {
    const replay = await openRecording(await readFile(joinPath(folder, name)));
    return summary(await replay.verify());
  },
  async Chromium(name) {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const verify = async (url) => {
      const { openRecording } = await import("/host-shim/index.js");
      const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
      return (await openRecording(bytes)).verify();
    };
    return summary(await page.evaluate(verify, `/recordings/${name}`).finally(() => page.close()));
  },
  async "native code"(name) {
    await ensureRust();
    // The features of the native tests, so that their build is reused.
    const args = ["run", "-q", "--locked", "--features", "authoring", "--example", "replay"];
    return printed(await execute("cargo", [...args, "--", joinPath(folder, name)]));
  },
  async wasmtime(name) {
    return printed(await python("replay.py", joinPath(folder, name)));
  },
};

for (const [title, options] of Object.entries(ROOMS)) {
  test(`a recording of the ${title}`, async (context) => {
    const recording = await recordRoom(await options());
    await writeFile(joinPath(folder, "room.tprec"), recording);
    await writeFile(joinPath(folder, "other.tprec"), withAnotherSeed(recording));
    const counts = await (await openRecording(recording)).verify();
    assert.ok(counts.calls > 1000 && counts.checks > 60, summary(counts));

    for (const [host, replay] of Object.entries(HOSTS)) {
      await context.test(
        `gives identical bytes in ${host}, and not with another seed`,
        async () => {
          assert.equal(await replay("room.tprec"), summary(counts));
          await assert.rejects(replay("other.tprec"), /differs? from the record/);
        },
      );
    }
  });
}
