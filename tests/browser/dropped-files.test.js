import assert from "node:assert/strict";
import { join as joinPath } from "node:path";
import { test } from "node:test";
import { join, MemoryRoom, VirtualClock } from "torchpass";
import { panel, slide } from "./lab-support.js";
import { button, drop, folderOf, play, shows, worldFiles, YARD } from "./play-support.js";

const isIn = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

/** A party game in which one line is said after two seconds. */
async function recordedChat() {
  const clock = new VirtualClock();
  const transport = new MemoryRoom({ clock }).connect({ name: "Speaker" });
  const session = await join({ transport, behaviour: "party", record: true });
  clock.advance(2000);
  session.act({ type: "chat", text: "well met" });
  clock.advance(1000);
  await session.leave();
  return session.recording();
}

test("dropped files", async (t) => {
  const { page, errors } = await play(t, worldFiles(YARD));
  const worldNamed = (name) => folderOf(worldFiles(YARD, { name }));

  await t.test("a recording on the Dungeon page is replayed, with its chat", async () => {
    await drop(
      page,
      joinPath(await folderOf({ "renamed.bin": await recordedChat() }), "renamed.bin"),
    );
    const line = panel(page, "Speaker").getByRole("log").getByText("well met");
    await slide(page, "Position", 3000);
    await line.waitFor();
    await slide(page, "Position", 1000);
    await line.waitFor({ state: "hidden" });
  });

  await t.test(
    "a world on the Replay or the Party page is played on the Dungeon page",
    async () => {
      await drop(page, await worldNamed("From replay"));
      await isIn(page, "From replay");
      await page.getByRole("link", { name: "Party game" }).click();
      await button(page, "Attack").first().waitFor();
      await drop(page, await worldNamed("From party"));
      await isIn(page, "From party");
    },
  );

  await t.test("a reload keeps the world and names it, and there is a way back", async () => {
    await page.reload();
    await isIn(page, "From party");
    await button(page, "World: Tiny").click();
    await shows(page, "You are playing Tiny");
    await button(page, "Back to the server's world").click();
    await isIn(page, "The yard");
    await page.reload();
    await isIn(page, "The yard");
    await button(page, "World").waitFor();
  });

  assert.deepEqual(errors, []);
});
