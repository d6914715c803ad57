import assert from "node:assert/strict";
import { test } from "node:test";
import { goalOf } from "#player/draw/goal.js";
import { placeMarkers } from "../../host-shim/page/player/draw/markers.js";

const SIGHT_TILES = 12;
const ME = { x: 0, y: 0 };

const SCREENS = {
  "an upright phone": { width: 390, height: 800, tilePx: 32 },
  "a phone on its side": { width: 844, height: 346, tilePx: 24 },
  "a desktop": { width: 1280, height: 756, tilePx: 48 },
};

function screenOf({ width, height, tilePx }) {
  const covered = [
    { left: 6, top: 10, right: 118, bottom: 140 },
    { left: width - 112, top: 10, right: width - 6, bottom: 166 },
    { left: width / 2 - 170, top: height - 70, right: width / 2 + 170, bottom: height - 10 },
  ];
  const toCss = (x, y) => [width / 2 + x * tilePx, height / 2 + y * tilePx];
  const within = (box, x, y) => x > box.left && x < box.right && y > box.top && y < box.bottom;
  return {
    toCss,
    isVisible: (x, y) =>
      within({ left: 0, top: 0, right: width, bottom: height }, x, y) &&
      !covered.some((box) => within(box, x, y)),
    markersOf: (entities) => placeMarkers(entities, ME, toCss, { width, height, covered }),
  };
}

for (const [name, size] of Object.entries(SCREENS)) {
  test(`on ${name}, each monster in sight is visible or has a visible marker that points to it`, () => {
    const { toCss, isVisible, markersOf } = screenOf(size);
    for (let y = -SIGHT_TILES; y <= SIGHT_TILES; y += 0.25) {
      for (let x = -SIGHT_TILES; x <= SIGHT_TILES; x += 0.25) {
        if (isVisible(...toCss(x, y))) continue;
        const [marker] = markersOf([{ type: "monster", x, y }]);
        assert.ok(marker && isVisible(marker.x, marker.y), `the monster at ${x}, ${y}`);
        assert.ok(Math.abs(marker.angle - Math.atan2(y, x)) < 1e-9);
      }
    }
  });
}

test("only what can hurt the player is marked as a danger", () => {
  const { markersOf } = screenOf(SCREENS["an upright phone"]);
  const meanings = (entity) => markersOf([{ x: 10, y: 0, ...entity }]).map((it) => it.meaning);
  assert.deepEqual(meanings({ type: "projectile", facing: Math.PI }), ["danger"]);
  assert.deepEqual(meanings({ type: "projectile", facing: 0 }), []);
  assert.deepEqual(meanings({ type: "projectile", facing: Math.PI, friendly: true }), []);
  assert.deepEqual(meanings({ type: "monster", friendly: true }), []);
  assert.deepEqual(meanings({ type: "monster", possessor: 0 }), []);
  assert.deepEqual(meanings({ type: "player", down: true }), ["fallen"]);
});

test("a pack of monsters shares one marker", () => {
  const pack = [9, 10, 11].map((x) => ({ type: "monster", x, y: 0.2 }));
  const markers = screenOf(SCREENS["an upright phone"]).markersOf(pack);
  assert.deepEqual(
    markers.map(({ entities }) => entities),
    [pack],
  );
});

test("the goal is the person whom the quest names, or else the way to a place that it names", () => {
  const [hob, ann] = ["Hob", "Ann"].map((name) => ({ type: "npc", name, x: 9, y: 0 }));
  const [near, far] = [1, 5].map((x) => ({ type: "warp", to: "The mill", x, y: 0 }));
  const goalFor = (text, done = false) =>
    goalOf({ me: { x: 0, y: 0, quests: [{ text, done }] }, entities: [ann, hob] }, [far, near]);
  assert.equal(goalFor("Find Hob's hat in the mill"), hob);
  assert.equal(goalFor("Find Annie in the mill"), near);
  assert.equal(goalFor("Hobに話す"), hob);
  assert.equal(goalFor("Find Hob", true), undefined);
});
