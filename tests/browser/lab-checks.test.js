// The lab's verdicts are worth something only if they can go against the game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { holdingIn, lossesBetween } from "../../www/lab/holdings.js";
import { KnownMap } from "../../www/lab/known-map.js";

test("lost xp, levels and gear are each named, and gains are not", () => {
  const before = { level: 2, xp: 30, items: ["gem", "gem", "sword"] };
  assert.deepEqual(lossesBetween(before, { ...before, level: 3, xp: 0 }, []), []);
  assert.deepEqual(lossesBetween(before, { ...before, xp: 20 }, []), ["10 xp"]);
  assert.deepEqual(lossesBetween(before, { ...before, level: 1, xp: 90 }, []), ["level 2"]);
  assert.deepEqual(lossesBetween(before, { ...before, items: ["gem"] }, ["sword"]), ["gem"]);
});

test("a reward that only the owner has shown yet counts as confirmed", () => {
  const items = [
    { kind: "potion", class: "potion" },
    { kind: "bow", class: "weapon" },
  ];
  const own = { party: [{ netId: 2, level: 1, xp: 10 }], me: { items } };
  const owners = { party: [{ netId: 2, level: 1, xp: 20 }] };
  assert.deepEqual(holdingIn(own, 2, owners), { level: 1, xp: 20, items: ["bow"] });
});

test("a wrong wall, or a wrong door in sight, is counted; a remembered door is not", () => {
  const chunk = { x: 0, y: 0, floor: [1, 1, 2, 0], wall: [1, 0, 2, 0] };
  const map = new KnownMap({ tiles: () => ({ revision: 1, chunkSize: 2, chunks: [chunk] }) });
  map.update();
  const onDoor = { x: 0, y: 1, size: 1, rows: [1] };
  assert.deepEqual(map.compare(["#.", "+#"], onDoor), { walls: 1, doors: 1, wrong: 0 });
  assert.equal(map.compare(["..", "+#"], onDoor).wrong, 1);
  assert.equal(map.compare(["#.", "/#"], onDoor).wrong, 1);
  assert.equal(map.compare(["#.", "/#"], undefined).wrong, 0);
  assert.equal(map.compare(["#.", ".#"], undefined).wrong, 1);
});
