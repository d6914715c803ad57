// Files in version 2 of the formats, against today's module and shim. Their README tells what is in them.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Campaigns, loadModule, memoryStore, VirtualClock } from "torchpass";
import { readArt } from "torchpass/art";
import { compileWorld } from "torchpass/authoring";
import { fileStore } from "torchpass/node";
import { Explored } from "#player/draw/explored.js";
import { KeptMaps } from "#player/kept-maps.js";
import { Listeners } from "../../host-shim/core/listeners.js";
import { SaveKeeper } from "../../host-shim/core/stores/keeper.js";
import { temporaryFolder, until } from "../helpers.js";
import { rowOf, virtualRoom } from "./support.js";

const CAMPAIGN = "90337129ea4e0af9";
const pathOf = (name) => new URL(`../fixtures/version-2/${name}`, import.meta.url);
const fixture = (name) => new Uint8Array(readFileSync(pathOf(name)));

const module = await loadModule();
const save = fixture(`store/${CAMPAIGN}.583.tpsave`);
const sources = readdirSync(pathOf("source")).map((name) => [name, fixture(`source/${name}`)]);
const WORLDS = {
  "as it was compiled": fixture("heirloom.tpworld"),
  "compiled again": (await compileWorld(new Map(sources))).bytes,
};

/** A copy of the stored folder, since opening a store may write to it. */
function storedFolder(t) {
  const folder = temporaryFolder(t);
  cpSync(pathOf("store"), folder, { recursive: true });
  return fileStore(folder);
}

async function resume(name, world) {
  const room = virtualRoom({ behaviour: "dungeon", world, save });
  const session = await room.enter(name);
  room.until(() => session.view().ready && session.view().entities.length > 0);
  return { ...room, session };
}

/** What a player would miss of its character. */
function characterOf(session) {
  const { me, match } = session.view();
  const { level, xp, score } = rowOf(session);
  return {
    place: [match.levelName, me.x, me.y],
    class: me.class,
    abilities: me.abilities.filter((it) => it.unlocked).map((it) => it.name),
    numbers: { hp: me.hp, maxHp: me.maxHp, level, xp, score },
    items: me.items.map(({ kind, count = 1 }) => `${count} ${kind}`),
    quests: me.quests.map(({ text, done }) => [text, done]),
  };
}

for (const [how, world] of Object.entries(WORLDS)) {
  test(`a campaign keeps its classes, story and bans, in its world ${how}`, async () => {
    const { session: ann, until, clock } = await resume("Ann", world);
    const stored = {
      place: ["The village", 13.998, 8.1689],
      class: "knight",
      abilities: ["challenge", "brace", "bash"],
      numbers: { hp: 150, maxHp: 150, level: 2, xp: 30, score: 0 },
      items: ["1 sword", "1 elixir", "2 potion", "25 coin"],
      quests: [
        ["Talk to the miller", true],
        ["Fetch the bell", false],
      ],
    };
    assert.deepEqual(characterOf(ann), stored);
    const { bans, locked, match } = ann.view();
    assert.deepEqual([bans, locked, match.score], [[{ userId: "user-Cy", name: "Cy" }], true, 10]);

    // She has had the mender's gear already.
    ann.act({ type: "chooseClass", name: "mender" });
    until(() => ann.view().me.class === "mender");
    clock.advance(500);
    assert.deepEqual(characterOf(ann).items, stored.items);

    ann.act({ type: "interact" });
    until(() => ann.view().dialogue);
    const said = 'Errand 1.5, Ann the mender. You said "grüß dich". Rats: 0. Rung: True.';
    assert.equal(ann.view().dialogue.text, said);
  });

  test(`a campaign keeps a level as it was left, in its world ${how}`, async () => {
    const { session: bo } = await resume("Bo", world);
    assert.deepEqual(characterOf(bo), {
      place: ["The gatehouse", 13.0703, 4.5],
      class: "mender",
      abilities: ["mend", "tumble"],
      numbers: { hp: 72, maxHp: 80, level: 1, xp: 10, score: 10 },
      items: ["1 elixir"],
      quests: [["Talk to the miller", false]],
    });
    const all = (type) => bo.view().entities.filter((entity) => entity.type === type);
    assert.deepEqual(
      all("door").map(({ x, open }) => [x, open]),
      [
        [9.5, true],
        [15.5, false],
      ],
    );
    assert.deepEqual(
      all("monster").map(({ kind, hp }) => [kind, hp]),
      [["rat", 10]],
    );
  });
}

test("a compiled world keeps its pictures, sprites and sounds", async () => {
  const { name, levels, kinds, sounds } = await readArt(WORLDS["as it was compiled"]);
  assert.deepEqual([name, levels.length, levels[1].unpack], ["Heirloom", 3, undefined]);
  const knight = kinds.get("classes").get("knight").sprite;
  assert.deepEqual([...knight.poses.keys()].sort(), ["down", "right", "up"]);
  const [facingUp] = knight.poses.get("up");
  assert.deepEqual(facingUp.part, [0, 48, 20, 24]);
  const [bell] = kinds.get("items").get("bell").sprite.poses.get("walk");
  for (const [{ file }, source] of [
    [facingUp.image, "knight.png"],
    [bell.image, "village.png"],
    [kinds.get("abilities").get("bash").sound, "bow.mp3"],
    [sounds.get("pick_up"), "coin.mp3"],
    [levels[0].music, "coin.mp3"],
  ]) {
    assert.deepEqual(file, fixture(`source/${source}`), source);
  }

  const { width, height, picture } = await levels[0].unpack();
  assert.deepEqual([width, height], [30, 18]);
  const map = new TextDecoder().decode(fixture("source/village.tmx"));
  const drawn = [...map.matchAll(/"csv">([^<]+)/g)].map(([, gids]) => gids.split(",").map(Number));
  assert.deepEqual(
    picture.layers.filter(({ gids }) => gids).map(({ gids }) => [...gids]),
    drawn,
  );
});

test("a store keeps its campaign's name, earlier revision and room", async (t) => {
  const store = storedFolder(t);
  const [campaign, ...others] = await new Campaigns(store, module).list();
  assert.deepEqual([campaign.id, campaign.name, others], [CAMPAIGN, "Zoë's game", []]);
  assert.deepEqual(campaign.bytes, save);
  assert.deepEqual(campaign.earlier, fixture(`store/${CAMPAIGN}--earlier.0.tpsave`));

  const parts = { module, clock: new VirtualClock(), listeners: new Listeners() };
  const keeper = new SaveKeeper(store, parts);
  await keeper.load(undefined);
  assert.equal(keeper.recallRoom("heirloom-room"), CAMPAIGN);
  assert.equal(keeper.recallRoom("another-room"), undefined);
});

test("a store keeps the map that its player has explored", async (t) => {
  const { session } = await resume("Ann", WORLDS["as it was compiled"]);
  const explored = new Explored();
  explored.key = session.tiles(0).key;
  new KeptMaps(storedFolder(t), explored).update(0);
  await until(() => explored.chunks.size > 0);
  assert.equal(explored.chunks.size, 4);
  const marks = [...explored.landmarks.values()].map(({ type, x, y }) => [type, x, y]);
  assert.deepEqual(marks, [["exit", 10.5, 16.5]]);
});

test("an exported campaign is imported into another store", async () => {
  const campaigns = new Campaigns(memoryStore(), module);
  assert.deepEqual(await campaigns.import(save), { id: CAMPAIGN, outcome: "added" });
  const [{ summary }] = await campaigns.list();
  const { version, world, playedMs, characters } = summary;
  assert.deepEqual([version, world, playedMs], [2, "Heirloom", 29_150]);
  assert.deepEqual(characters.map(({ name }) => name).sort(), ["Ann", "Bo", "Cy"]);
});

test("a party save gives each user its character", async () => {
  for (const [name, stored] of [
    ["Ann", [110, 2, 58]],
    ["Zoë", [100, 1, 37]],
  ]) {
    const session = await virtualRoom({ persist: true, save: fixture("party.tpsave") }).enter(name);
    const { hp, level, xp } = rowOf(session);
    assert.deepEqual([hp, level, xp], stored);
  }
});
