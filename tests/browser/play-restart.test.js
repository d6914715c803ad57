import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "torchpass/server";
import { atEnd, until } from "../helpers.js";
import {
  anotherPage,
  button,
  folderOf,
  holds,
  partyNames,
  play,
  takeSword,
  worldFiles,
  YARD,
} from "./play-support.js";

test("a relay room", async (t) => {
  const world = await folderOf(worldFiles(YARD));
  const server = await serve({ port: 0, world });
  atEnd(t, () => server.close());
  const { page: host } = await play(t, undefined, { url: server.url });
  await takeSword(host);
  let link;

  await t.test("never sends another service's Colyseus token", async () => {
    await host.evaluate(() => localStorage.setItem("colyseus-auth-token", "private"));
    const addresses = [];
    host.on("websocket", (socket) => addresses.push(socket.url()));
    await button(host, "Invite").click();
    link = await host.getByRole("textbox", { name: "Invitation link" }).inputValue();
    await button(host, "Back to the game").click();
    assert.match(addresses.join(" "), /^ws:[^ ?]+\?sessionId=\w+$/);
    assert.equal(await host.evaluate(() => localStorage.getItem("colyseus-auth-token")), "private");
  });

  await t.test(
    "comes back under its link, with its campaign, after the server restarts",
    async () => {
      const { page: friend } = await anotherPage(host, link);
      await until(async () => (await partyNames(friend)).length === 2);
      await server.close();
      const restarted = await serve({ port: Number(new URL(server.url).port), world });
      atEnd(t, () => restarted.close());
      await button(friend, "Try again").click();
      await until(async () => (await partyNames(friend)).length > 0);
      await host.reload();
      await holds(host, "Right hand", "Sword");
      await until(async () => (await partyNames(friend)).length === 2);
      assert.deepEqual([host.url(), friend.url()], [link, link]);
    },
  );
});
