// The world of `torchpass init`, and the walk-through that starts from it.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import { join, MemoryRoom, memoryStore, VirtualClock } from "torchpass";
import { readArt } from "torchpass/art";
import { inRoot } from "../../tools/paths.js";
import { temporaryFolder } from "../helpers.js";
import { snippet } from "./pages.js";
import { assertTranscript, commandsIn, run, startServing } from "./shell.js";

const MAX_TICKS = 1000;

function addObjects(map, objects) {
  const end = "</objectgroup>";
  writeFileSync(map, readFileSync(map, "utf8").replace(end, objects + end));
}

/** One player, who does each thing until it has its effect. */
async function play(world, store) {
  const clock = new VirtualClock();
  const transport = new MemoryRoom({ clock }).connect({ name: "Ada", userId: "ada" });
  const session = await join({ behaviour: "dungeon", clock, transport, world, store, seed: 1 });

  function until(holds, step) {
    for (let tick = 0; tick < MAX_TICKS && !holds(session.view()); tick++) {
      if (step) session.act(step(session.view()));
      clock.advance(50);
    }
    assert.ok(holds(session.view()), `${holds}\n${JSON.stringify(session.view().me)}`);
    return session.view();
  }

  function walk(direction, hasArrived) {
    until(hasArrived, (view) => ({ type: "move", dir: direction(view) }));
    session.act({ type: "move", dir: [0, 0] });
  }

  const player = {
    until,
    leave: () => session.leave(),
    act: (action) => session.act(action),
    walkTo: (x, y) =>
      walk(
        ({ me }) => [x - me.x, y - me.y],
        ({ me }) => Math.hypot(x - me.x, y - me.y) < 0.3,
      ),
    travel: (direction, levelName) =>
      walk(
        () => direction,
        ({ ready, match }) => ready && match.levelName === levelName,
      ),
    /** Talks to whoever is near, and gives their first line. */
    talk() {
      until(({ me }) => me.prompt?.action === "talk");
      session.act({ type: "interact" });
      const { text } = until(({ dialogue }) => dialogue).dialogue;
      session.act({ type: "choose" });
      until(({ dialogue }) => !dialogue);
      return text;
    },
    items: () => session.view().me.items.map(({ kind, count }) => `${kind} ${count}`),
    quests: () => session.view().me.quests.map(({ id, done }) => (done ? `${id} done` : id)),
  };
  until(({ ready }) => ready);
  return player;
}

/** Steps 2 to 5, without Tiled. */
function addTheQuest(folder) {
  const path = (name) => joinPath(folder, "my-world", name);
  const toml = path("world.toml");
  cpSync(inRoot("docs/images/toad.png"), path("toad.png"));
  appendFileSync(toml, snippet("docs/first-world.md", "2. Invent a monster and a reward", "toml"));

  writeFileSync(path("cave.tmx"), snippet("docs/first-world.md", "3. Draw a cave", "xml"));
  appendFileSync(toml, snippet("docs/first-world.md", "3. Draw a cave", "toml"));
  assert.match(run(folder, "npx torchpass check my-world").stderr, /Toad cave.*cannot be reached/);

  appendFileSync(path("story.yarn"), snippet("docs/first-world.md", "4. Write the quest", "yarn"));
  assertTranscript(folder, snippet("docs/first-world.md", "4. Write the quest", "console"));

  const objects = snippet("docs/first-world.md", "5. Put them in the village", "xml");
  addObjects(path("village.tmx"), objects);
}

test("the walk-through leads from init to a site with a new quest and sprite", async (t) => {
  const folder = temporaryFolder(t);
  const [init, serve] = commandsIn(
    snippet("docs/first-world.md", "1. Start from the village", "sh"),
  );
  assert.match(run(folder, init).stdout, new RegExp(`${serve}\n.*docs/first-world.md`));
  const server = await startServing(t, folder, `${serve} --port 0`);
  const starter = new Uint8Array(await (await fetch(`${server.url}world.tpworld`)).arrayBuffer());
  assert.equal(readArt(starter).name, "my-world");
  // Playing the first step leaves a save, which must not keep the creator from what they add.
  const store = memoryStore();
  await (await play(starter, store)).leave();
  assert.equal((await store.list()).length, 1);

  addTheQuest(folder);
  const [publish] = commandsIn(snippet("docs/first-world.md", "6. Publish it", "sh"));
  assert.equal(run(folder, publish).stderr, "");
  const world = readFileSync(joinPath(folder, "site/world.tpworld"));
  assert.ok(readArt(world).kinds.get("monsters").get("toad").sprite);

  const ada = await play(world, store);
  t.after(ada.leave);
  ada.act({ type: "chooseClass", name: "knight" });
  ada.walkTo(10.5, 8.5);
  assert.match(ada.talk(), /^Toads are eating/);
  ada.travel([-1, 0], "Toad cave");
  ada.until(
    ({ party }) => party[0].xp === 30,
    () => ({ type: "attack" }),
  );
  ada.travel([-1, 0], "The village");
  ada.walkTo(10.5, 8.5);
  assert.match(ada.talk(), /^Peace at last/);
  assert.equal(ada.talk(), "My cabbages thank you, Ada.");
  assert.deepEqual(ada.quests(), ["bell", "toads done"]);
  assert.deepEqual(ada.items().sort(), ["moonblade 1", "sword 1"]);
  ada.act({ type: "swap" });
  ada.until(({ me }) => me.attack.kind === "moon-slash");
});

test("init's village gives a goal at once, pays its quest once, and sells something for that", async (t) => {
  const folder = temporaryFolder(t);
  run(folder, "npx torchpass init .");
  // The bell lies at the player's feet, and the dungeon between is left to the tests of fights.
  addObjects(joinPath(folder, "village.tmx"), '<object name="bell" type="item" x="216" y="152"/>');
  run(folder, "npx torchpass build . -o a.tpworld");
  const ada = await play(readFileSync(joinPath(folder, "a.tpworld")));
  t.after(ada.leave);
  assert.equal(ada.until(({ me }) => me.quests.length > 0).me.quests[0].text, "Talk to the miller");

  ada.act({ type: "interact" });
  ada.until(({ me }) => me.items.length > 0);
  ada.walkTo(14.5, 8.5);
  assert.match(ada.talk(), /^Our bell!/);
  assert.match(ada.talk(), /Thank you again, Ada/);
  assert.deepEqual([ada.quests(), ada.items()], [["bell done"], ["coin 25"]]);

  ada.walkTo(18.5, 8.5);
  ada.talk();
  ada.until(({ shop }) => shop);
  ada.act({ type: "buy", kind: "elixir" });
  ada.until(({ me }) => me.items.some(({ kind }) => kind === "elixir"));
  assert.deepEqual(ada.items(), ["coin 5", "elixir 1"]);
});

test("each class of init's village starts with a weapon and an ability", async (t) => {
  const folder = temporaryFolder(t);
  run(folder, "npx torchpass init .");
  run(folder, "npx torchpass build . -o a.tpworld");
  for (const [name, weapon] of Object.entries({ knight: "sword", ranger: "bow" })) {
    const ada = await play(readFileSync(joinPath(folder, "a.tpworld")));
    t.after(ada.leave);
    ada.act({ type: "chooseClass", name });
    ada.until(({ me }) => me.class === name && me.items[0]?.kind === weapon);
    ada.act({ type: "ability", index: 0 });
    ada.until(({ me }) => me.abilities[0].cooldown > 0);
  }
});
