// A recording's checks hash every byte that the module returned in Node, and its state. A host
// that passes them all has therefore computed the same bytes.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { after, before, test } from "node:test";
import express from "express";
import { join, MemoryRoom, openRecording, Recorder, VirtualClock } from "torchpass";
import { crc32 } from "../../host-shim/recording/crc32.js";
import { inRoot } from "../../tools/paths.js";
import { ensureRust } from "../../tools/setup/rust.js";
import { launchBrowser } from "../browser/support.js";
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

/** Bots play over a bad network, chat, lose their owner and gain a late joiner. */
async function recordRoom(options) {
  const clock = new VirtualClock();
  const room = new MemoryRoom({ clock, seed: 7, delayMs: 40, jitterMs: 30, loss: 0.05 });
  const record = new Recorder();
  const enter = async (name, seed) => {
    const transport = room.connect({ name, userId: name });
    const session = await join({ transport, clock, record, seed, ...options });
    session.act({ type: "autopilot", on: true });
    return session;
  };
  const sessions = [await enter("Zoë", 1), await enter("勇者", 2), await enter("ليلى", 3)];
  clock.advance(15_000);
  sessions[2].act({ type: "chat", text: "🐉 behind you" });
  sessions[0].crash();
  const late = await enter("Late", 4);
  clock.advance(15_000);
  assert.ok(late.view().party.some(({ level, xp }) => level > 1 || xp > 0));
  for (const session of [...sessions.slice(1), late]) await session.leave();
  return record.finish();
}

/** The same recording with one bit of its first seed changed, and a file checksum to match. */
function withAnotherSeed(recording) {
  const bytes = Buffer.from(recording);
  const seedRecord = Buffer.from([9, 0, 0, 0, 2, ...new Uint8Array(Float64Array.of(1).buffer)]);
  const at = bytes.indexOf(seedRecord);
  assert.notEqual(at, -1);
  bytes[at + 5] ^= 1;
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -9)), bytes.length - 4);
  return bytes;
}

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

const ROOMS = {
  party: async () => ({ behaviour: "party", persist: true }),
  "generated dungeon": async () => ({ behaviour: "dungeon" }),
  "shipped world": async () => ({
    behaviour: "dungeon",
    world: await readFile(inRoot("dist/worlds/emberdeep.tpworld")),
  }),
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
