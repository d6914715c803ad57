import { test } from "node:test";
import { until, visit } from "./lab-support.js";
import { OPEN_WORLD } from "./open-world-support.js";
import { folderOf, tiledMap } from "./play-support.js";

const CAVE = `
  ######
  #L@.o#
  ######`;
const legend = { L: ["prop", "Ladder", { talk: "Ladder" }], o: ["monster", "ogre"] };

/** Bots would follow a person out of the cave, but they talk to no ladder. */
const WORLD = {
  ...OPEN_WORLD,
  "world.toml": `scripts = ["story.yarn"]\n${OPEN_WORLD["world.toml"]}`,
  "story.yarn": "title: Ladder\n---\n<<warp House>>\n===",
  "cave.tmj": tiledMap(CAVE, { legend }),
};

test("the lab shows any level of an open world that someone is on", async (t) => {
  const serverOptions = { world: await folderOf(WORLD), log() {} };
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
  await until(async () => {
    await page.keyboard.press("KeyE");
    return (await levels.locator("option", { hasText: "House" }).count()) === 1;
  });
  await page.keyboard.up("KeyA");
  await isShown("0 monsters in House.");
  await levels.selectOption(cave);
  await isShown("1 monster in Cave.");
  await levels.selectOption(await optionOf("House (1 player)"));
  await isShown("0 monsters in House.");
});
