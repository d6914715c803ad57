import assert from "node:assert/strict";
import { test } from "node:test";
import { spreadOut } from "../../host-shim/page/player/draw/crowd.js";

const rat = (id, x) => ({ id, x, y: 3, type: "monster", kind: "rat", look: "rat" });

test("five monsters on one spot are drawn apart, each within a hit of where it is", () => {
  const pack = [1, 2, 3, 4, 5].map((id) => rat(id, 3));
  const drawn = spreadOut(pack, () => false);
  for (const one of drawn) {
    assert.ok(Math.hypot(one.x - 3, one.y - 3) < 0.5);
    for (const other of drawn.filter(({ id }) => id !== one.id)) {
      assert.ok(Math.hypot(one.x - other.x, one.y - other.y) > 0.35);
    }
  }
});

test("a monster on its own, and a fixed one in a crowd, are drawn where they are", () => {
  const characters = [rat(1, 3), rat(2, 8), rat(3, 8)];
  const drawn = spreadOut(characters, ({ id }) => id === 2);
  assert.deepEqual(drawn.slice(0, 2), characters.slice(0, 2));
});
