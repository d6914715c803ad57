import assert from "node:assert/strict";
import { test } from "node:test";
import { join, VirtualClock } from "torchpass";
import { openRoom } from "torchpass/rooms";
import { serve } from "torchpass/server";
import { atEnd, until } from "../helpers.js";
import { compile } from "./art-files.js";
import {
  captions,
  chooseInMenu,
  play,
  shows,
  takeSword,
  tileOf,
  walk,
  worldFiles,
  writeFiles,
} from "./play-support.js";

/** The way out is near the start, and the far end is off the screen. */
const HALL = `
  ########################
  #.......d..............#
  #>..@s.................#
  #...d..................#
  ########################`;

const hallWith = (curve) => worldFiles(HALL, { more: `[curve]\n${curve}` });

test("bots leave a person the first weapon, and follow that person away from the exit", async (t) => {
  const { page, errors, world } = await play(t, hallWith("base_xp = 1000"));
  await page.keyboard.down("Space");
  await shows(page, "Level 1 · 100 / 1000 xp");
  await page.keyboard.up("Space");
  await chooseInMenu(page, "Bot teammates: 0", "Back to the game");
  // They had to fight, with the sword lying beside them.
  await shows(page, "Score 200");
  await takeSword(page);
  await walk(page, ["KeyD"], ({ x }) => x >= 22);
  await until(async () => (await captions(page)).some((text) => text.endsWith("(bot)")));
  await shows(page, "Find the way out");

  await t.test("a level that now costs less than a character has is gained", async () => {
    await writeFiles(world, hallWith("base_xp = 90"));
    await shows(page, "Level 2 · 10 / 140 xp");
  });
  assert.deepEqual(errors, []);
});

/** It hurts everyone near its victim a little, several times a second. */
const SPARKS = `
  [monsters.sparker]
  like = "dummy"
  hp = 5000
  attacks = ["sparks"]
  [attacks.sparks]
  shape = "area"
  damage = 1
  range = 3
  radius = 3
  interval_s = 0.5`;

const TICKS_A_SECOND = 20;

test("a new character that joins late arrives beside a friend, and is safe for a moment", async (t) => {
  const legend = { z: ["monster", "sparker"] };
  const files = worldFiles(`#@${".".repeat(16)}z#`, { more: SPARKS, legend });
  const world = await compile(files);
  const server = await serve({ port: 0 });
  atEnd(t, () => server.close());
  const transport = await openRoom({
    server: server.url,
    name: "Host",
    behaviour: "dungeon",
    world,
  });
  const clock = new VirtualClock();
  const host = await join({ transport, clock });
  atEnd(t, () => host.leave());
  clock.advance(500);
  host.act({ type: "move", dir: [1, 0] });
  clock.advance(6000);

  // Each tick is read on the side that can only lengthen the time between the two.
  let aloneAtTick = host.view().stats.tick;
  const hurtAtTick = until(() => {
    clock.advance(1000 / TICKS_A_SECOND);
    const { party, stats } = host.view();
    if (party.length === 1) aloneAtTick = stats.tick;
    return party[1] && party[1].hp < party[1].maxHp && stats.tick;
  });
  const { page, errors } = await play(t, undefined, {
    url: server.url,
    path: `/?room=${transport.id}`,
  });
  assert.ok((await tileOf(page)).x >= 17);
  assert.ok((await hurtAtTick) - aloneAtTick >= 4 * TICKS_A_SECOND);
  assert.deepEqual(errors, []);
});
