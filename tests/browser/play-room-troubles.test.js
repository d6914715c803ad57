import assert from "node:assert/strict";
import { test } from "node:test";
import { joinRoom, openRoom } from "torchpass/rooms";
import { serve } from "torchpass/server";
import { until } from "../helpers.js";
import {
  anotherPage,
  button,
  folderOf,
  inTheWorld,
  partyNames,
  play,
  shows,
  worldFiles,
  YARD,
} from "./play-support.js";

const isTitled = (page, name) => page.getByRole("alert").getByRole("heading", { name }).waitFor();

/** The browser itself logs each request that the server turns down. */
const ownErrors = (errors) => errors.filter((text) => !text.startsWith("Failed to load resource"));

test("trouble with a room has a plain message", async (t) => {
  const serverOptions = { dedicated: true, saves: await folderOf({}) };
  const dedicated = await play(t, worldFiles(YARD), { serverOptions });
  const server = await serve({ port: 0, world: dedicated.world });
  t.after(() => server.close());

  await t.test("a second tab on a dedicated server can join as a second player", async () => {
    const context = dedicated.page.context();
    const { page } = await anotherPage(dedicated.page, dedicated.url, { context });
    const stopped = () => [page, dedicated.page].map((it) => it.locator(".stop").isVisible());
    await until(async () => (await Promise.all(stopped())).includes(true));
    const loser = (await stopped()[0]) ? page : dedicated.page;
    await button(loser, "Join as a second player").click();
    await until(async () => (await partyNames(loser)).length === 2);
    await Promise.all([page.close(), dedicated.page.close()]);
  });

  const { page, errors } = await anotherPage(dedicated.page, `${server.url}?room=nothing`);

  await t.test("a link to no room", () => isTitled(page, "There is no such room"));

  await t.test("a full room, until a place is free", async (full) => {
    const first = await openRoom({ server: server.url, name: "First", behaviour: "dungeon" });
    const visit = () => joinRoom({ server: server.url, id: first.id, name: "Another" });
    const crowd = [first, ...(await Promise.all(Array.from({ length: 63 }, visit)))];
    full.after(() => crowd.forEach((transport) => transport.close()));
    await page.goto(`${server.url}?room=${first.id}`);
    await isTitled(page, "The room is full");
    for (const transport of crowd) transport.close();
    await until(async () => {
      if (await button(page, "Try again").isVisible()) await button(page, "Try again").click();
      return page.getByRole("meter", { name: "Your health" }).isVisible();
    });
  });

  await t.test("a page of another version", async () => {
    await page.route("**/rooms/**", (route) =>
      route.continue({
        url: route
          .request()
          .url()
          .replace(/protocol=\d+/, "protocol=0"),
      }),
    );
    await page.reload();
    await isTitled(page, "Wrong version");
    await page.unrouteAll();
    await button(page, "Reload").click();
    await inTheWorld(page);
  });

  await t.test("a server that has gone, after which the game can be played alone", async () => {
    await server.close();
    await isTitled(page, "The server is gone");
    await button(page, "Play on this device").click();
    await inTheWorld(page);
    await button(page, "Invite").click();
    await shows(page, /Nobody can be invited.*does not answer/);
  });

  assert.deepEqual(ownErrors([...dedicated.errors, ...errors]), []);
});
