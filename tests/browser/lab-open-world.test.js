import { test } from "node:test";
import { until, visit } from "./lab-support.js";
import { OPEN_WORLD } from "./open-world-support.js";
import { folderOf } from "./play-support.js";

test("the lab shows any level of an open world that someone is on", async (t) => {
  const serverOptions = { world: await folderOf(OPEN_WORLD), log() {} };
  const page = await visit(t, "/?seed=7#lab", { serverOptions });
  const levels = page.getByLabel("Level", { exact: true });
  const optionOf = (name) =>
    until(async () => {
      const option = levels.locator("option", { hasText: name });
      return (await option.count()) === 1 && option.getAttribute("value");
    });
  const isShown = (words) =>
    until(async () => (await page.locator(".facts").textContent()).endsWith(words));

  // The bots tour the world until they meet the ogre, which they then fight for ever.
  const cave = await optionOf("Cave (4 players)");
  await page
    .locator(".pane")
    .getByRole("application")
    .last()
    .click({ position: { x: 30, y: 60 } });
  await page.keyboard.down("KeyA");
  await isShown("0 monsters in House.");
  await page.keyboard.up("KeyA");
  await levels.selectOption(cave);
  await isShown("1 monster in Cave.");
  await levels.selectOption(await optionOf("House (1 player)"));
  await isShown("0 monsters in House.");
});
