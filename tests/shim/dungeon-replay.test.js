import assert from "node:assert/strict";
import { test } from "node:test";
import { openRecording, Recorder } from "torchpass";
import { dungeonOf, HALL } from "./dungeon.js";
import { recordsOf } from "./stand-in.js";

test("an exploration with a crashed owner replays, and seeks to what was seen", async () => {
  const record = new Recorder();
  const { clock, sessions } = await dungeonOf([..."ABC"], { world: undefined, record });
  const seen = [];
  for (let second = 0; second < 30; second++) {
    if (second === 15) sessions[0].crash();
    const angle = Math.floor(second / 2) * 2.4;
    for (const session of sessions) {
      session.act({ type: "move", dir: [Math.cos(angle), Math.sin(angle)] });
      session.act({ type: "interact" });
      session.act({ type: "attack" });
    }
    clock.advance(510);
    seen.push({ atMs: clock.now(), view: sessions[2].view(), chunks: sessions[2].tiles(0).chunks });
    clock.advance(490);
  }
  assert.notDeepEqual(seen[29].chunks, seen[0].chunks);

  const replay = await openRecording(await record.finish());
  assert.ok(replay.verify().checks > 75);
  const drawn = new Map();
  const byPlace = (chunks) => chunks.map((chunk) => [`${chunk.x},${chunk.y}`, chunk]);
  let revision = 0;
  for (const { atMs, view, chunks } of [29, 0, 16, 17, 8, 28].map((second) => seen[second])) {
    replay.seek(atMs);
    const changes = replay.tiles(2, revision);
    revision = changes.revision;
    if (changes.reset) drawn.clear();
    for (const [place, chunk] of byPlace(changes.chunks)) drawn.set(place, chunk);
    assert.deepEqual(replay.view(2), view);
    assert.deepEqual(drawn, new Map(byPlace(chunks)));
  }
});

test("a recording embeds its world once, however many play in it", async () => {
  const record = new Recorder();
  await dungeonOf([..."ABC"], { record });
  const bytes = await record.finish();
  const replay = await openRecording(bytes);
  assert.deepEqual(replay.world, HALL);
  assert.equal(recordsOf(bytes).filter(({ kind }) => kind === 2).length, 1);
  assert.ok(replay.verify().checks >= 9);
});
