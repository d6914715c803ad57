import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";

import { join, MemoryRoom, memoryStore, VirtualClock } from "torchpass";

import { inProject, workspace } from "./support.js";

const manual = readFileSync(inProject("docs/worlds.md"), "utf8");
const blocks = (language) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\\r?\\n([^]*?)\`\`\``, "g"))].map((m) => m[1]);

/** Does what the manual says, with the manual's own text, and gives the world before and after. */
function followManual(t) {
  const { torchpass, path } = workspace(t);
  const run = (block) => {
    const [, , ...args] = block.split("\n")[0].trim().split(" ");
    const { status, stderr } = torchpass(...args);
    assert.equal(status, 0, stderr);
  };
  const [[init, build], [item, level], [map]] = ["sh", "toml", "xml"].map(blocks);
  run(init);
  run(build);
  const starter = readFileSync(path("my-world.tpworld"));
  const toml = readFileSync(path("my-world/world.toml"), "utf8");
  writeFileSync(
    path("my-world/world.toml"),
    toml.replace(/\[\[levels]]\s+name.*\s+map.*/, level) + item,
  );
  writeFileSync(path("my-world/cave.tmx"), map);
  run(build);
  return { starter, world: readFileSync(path("my-world.tpworld")) };
}

test("the manual leads from init to a guest holding an item of their own", async (t) => {
  const { starter, world } = followManual(t);
  const clock = new VirtualClock();
  const options = { behaviour: "dungeon", clock, seed: 1 };
  // Playing the first step leaves a save, which must not keep the creator from the new map.
  const store = memoryStore();
  const alone = new MemoryRoom({ clock }).connect({ name: "owner", userId: "owner" });
  const first = await join({ ...options, transport: alone, world: starter, store });
  clock.advance(1000);
  await first.leave();
  assert.equal((await store.list()).length, 1);

  const room = new MemoryRoom({ clock, seed: 1, delayMs: 40 });
  const enter = (name) =>
    join({ ...options, transport: room.connect({ name, userId: name }), world, store });
  const [owner, guest] = [await enter("owner"), await enter("guest")];
  t.after(() => Promise.all([guest.leave(), owner.leave()]));
  const until = (holds) => {
    for (let tick = 0; tick < 200 && !holds(guest.view()); tick++) clock.advance(50);
    assert.ok(holds(guest.view()), JSON.stringify(guest.view()));
    return guest.view();
  };

  const { me, match } = until((view) => view.ready);
  assert.deepEqual([match.levelName, me.x, me.y, me.items], ["My cave", 1.5, 2.5, []]);
  guest.act({ type: "move", dir: [1, 0] });
  until((view) => view.me.x > 5 && view.me.prompt?.action === "pickUp");
  guest.act({ type: "move", dir: [0, 0] });
  guest.act({ type: "interact" });
  const { items, attack } = until((view) => view.me.items.length > 0).me;
  assert.deepEqual(
    items.map((held) => [held.kind, held.look, held.class]),
    [["moonblade", "sword", "weapon"]],
  );
  assert.equal(attack.kind, "moon-slash");
});

test("the quest of init's village can be finished, and is paid once", async (t) => {
  const { torchpass, path } = workspace(t);
  torchpass("init", ".");
  // The bell lies at the player's feet, and the dungeon between is left to the tests of fights.
  const bell = '<object name="bell" type="item" x="216" y="152"><point/></object></objectgroup>';
  const village = readFileSync(path("village.tmx"), "utf8");
  writeFileSync(path("village.tmx"), village.replace("</objectgroup>", bell));
  assert.equal(torchpass("build", ".", "-o", "a.tpworld").status, 0);
  const clock = new VirtualClock();
  const transport = new MemoryRoom({ clock }).connect({ name: "Ada", userId: "ada" });
  const world = readFileSync(path("a.tpworld"));
  const session = await join({ behaviour: "dungeon", clock, transport, world });
  t.after(() => session.leave());
  const after = (...actions) => {
    for (const action of actions) {
      clock.advance(200);
      session.act(action);
    }
    clock.advance(200);
    return session.view();
  };
  const [use, goOn] = [{ type: "interact" }, { type: "choose" }];
  const stepUp = [
    { type: "move", dir: [0.5, -1] },
    { type: "move", dir: [0, 0] },
  ];
  const paid = after(use, ...stepUp, use, goOn).me;
  assert.deepEqual(
    paid.quests.map(({ done }) => done),
    [true],
  );
  const { dialogue, me } = after(use);
  assert.match(dialogue.text, /Thank you again, Ada/);
  assert.deepEqual(
    me.items.map(({ kind, count }) => [kind, count]),
    [["coin", 25]],
  );
});
