import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../helpers.js";
import * as lab from "./lab-support.js";
import { PHONE } from "./support.js";

const { allPlaying, countPixels, openLab, panel, press, setSpeed, slide, until } = lab;

const PREDICTED_INK = [0x74, 0xc7, 0xf2];
const TRUE_INK = [0xc4, 0x9b, 0xff];

async function knowledgeOf(page, name) {
  const text = await panel(page, name).locator(".footer").textContent();
  const [, walls, doors, verdict] = /([\d,]+) walls?, (\d+) doors?: (.*)/.exec(text) ?? [];
  return { walls: Number(walls?.replace(",", "")), doors: Number(doors), verdict };
}

async function positionIn(pane) {
  const text = await pane.locator(".footer", { hasText: "Predicted" }).textContent();
  const [x, y, trueX, trueY] = text.match(/[\d.]+/g).map(Number);
  return { x, y, trueX, trueY };
}

const agreesWithOwner = ({ x, y, trueX, trueY }) => x === trueX && y === trueY;

test("four explore on a bad network, and a late fifth sees the right walls and doors", async (t) => {
  const page = await openLab(t, { world: "Generated dungeon" });
  await slide(page, "Round trip", 300);
  await slide(page, "Loss", 10);
  await setSpeed(page, "4× speed");
  for (const name of ["Ash", "Birch", "Cedar", "Dusk"]) {
    const explored = ({ walls, doors, verdict }) =>
      walls > 80 && doors > 1 && verdict === "all right";
    await until(() => knowledgeOf(page, name), explored);
  }

  await press(page, "Join late");
  await allPlaying(page, 5);
  const late = await until(
    () => knowledgeOf(page, "Ember"),
    ({ walls, doors, verdict }) => walls > 0 && doors > 0 && verdict === "all right",
  );
  assert.ok(late.walls < (await knowledgeOf(page, "Ash")).walls, "it is told only what it saw");
  await eventually(async () =>
    assert.ok((await countPixels(panel(page, "Ember").locator("canvas").first())) > 1000),
  );
  await eventually(async () =>
    assert.ok((await countPixels(panel(page, "The owner's world").locator("canvas"))) > 1000),
  );
});

test("keyboard and mouse drive the focused pane, and bots drive the rest", async (t) => {
  const page = await openLab(t);
  const drivers = () => page.locator(".pane .driver").allTextContents();
  const pane = panel(page, "Birch");
  await pane.getByRole("application").focus();
  await eventually(async () => assert.deepEqual(await drivers(), ["Bot", "You", "Bot", "Bot"]));

  // A wall may be in the way of one key, but not of both.
  const start = await until(() => positionIn(pane), agreesWithOwner);
  await page.keyboard.down("KeyD");
  await page.keyboard.down("KeyS");
  await until(
    () => positionIn(pane),
    ({ x, y }) => x - start.x + (y - start.y) > 0.5,
  );
  await page.keyboard.up("KeyD");
  await page.keyboard.up("KeyS");
  await until(() => positionIn(pane), agreesWithOwner);

  const overlay = pane.locator("canvas").nth(1);
  await eventually(async () => assert.ok((await countPixels(overlay, PREDICTED_INK)) > 0));
  await eventually(async () => assert.ok((await countPixels(overlay, TRUE_INK)) > 0));
  await page.getByLabel("Predicted and true position").uncheck();
  await until(
    () => countPixels(overlay, TRUE_INK),
    (count) => count === 0,
  );
  await eventually(async () => assert.deepEqual(await drivers(), ["Bot", "Bot", "Bot", "Bot"]));

  await pane.getByRole("application").click({ position: { x: 30, y: 60 } });
  await page.mouse.down();
  await page.locator(".last-shot", { hasText: /^Birch: (hit|miss|launched)/ }).waitFor();
  await until(() => countPixels(overlay));
  await page.mouse.up();
  await page.keyboard.press("Escape");
  await eventually(async () => assert.deepEqual(await drivers(), ["Bot", "Bot", "Bot", "Bot"]));
});

test("the lab fits a phone, where a tap takes over a pane", async (t) => {
  const page = await openLab(t, { viewport: PHONE, hasTouch: true, isMobile: true });
  assert.equal(await lab.scrollsSideways(page), false);
  await panel(page, "Ash").getByRole("application").tap();
  await panel(page, "Ash").locator(".driver", { hasText: "You" }).waitFor();
});
