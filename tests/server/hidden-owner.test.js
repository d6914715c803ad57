import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../helpers.js";
import { openPlainTab } from "./plain-browser.js";
import { carried, lying, mapFile, play, takePotion } from "./players.js";
import { enter, startServer } from "./support.js";

const FROZEN_MS = 60_000;
const TICK_MS = 50;

const tickOf = (session) => session.view().stats.tick;

/** Counts by userId, which lasts through a reconnection, the packets that `transport` hands on. */
function countPackets(transport) {
  const counts = {};
  const listen = transport.listen.bind(transport);
  transport.listen = (listener) => {
    const message = (from, bytes) => {
      const { userId } = transport.players.find(({ netId }) => netId === from) ?? {};
      counts[userId] = (counts[userId] ?? 0) + 1;
      listener.message(from, bytes);
    };
    listen({ ...listener, message });
  };
  return counts;
}

/** A real page owns the room, with two guests in Node to watch what it does. */
async function roomOwnedByATab(t) {
  const server = await startServer(t, { world: await mapFile(t) });
  const world = new Uint8Array(await (await fetch(`${server.url}world.tpworld`)).arrayBuffer());
  const opener = await enter(t, server, "Opener", { behaviour: "dungeon", world });
  const { id } = opener;
  opener.close();
  const tab = await openPlainTab(t, `${server.url}?room=${id}`);
  await until(() =>
    tab.evaluate(
      "!!document.querySelector('.play > div')?.shadowRoot.querySelector('.inventory .bag .slot')",
    ),
  );
  const transport = await enter(t, server, "Bo", { id });
  const packets = countPackets(transport);
  const bo = await play(t, transport);
  const cy = await play(t, await enter(t, server, "Cy", { id }));
  return { tab, player: transport.players[0], transport, packets, bo, cy };
}

test("a hidden owner ticks on; frozen for 60 s, it is replaced and wakes a quiet guest", async (t) => {
  const { tab, player, transport, packets, bo, cy } = await roomOwnedByATab(t);

  await tab.hide();
  await until(() => tab.evaluate("document.hidden"));
  await tab.evaluate("window.timerCalls = 0, setInterval(() => timerCalls++, 25)");
  const ticksSeen = new Set();
  await until(() => ticksSeen.add(tickOf(cy)).size > 100, "the hidden tab to tick");
  assert.equal(transport.owner, player.netId);
  const timerCalls = await tab.evaluate("timerCalls");
  assert.ok(timerCalls < 50, `the tab's own timers were not slowed: ${timerCalls} calls`);

  await tab.freeze();
  const thawTime = sleep(FROZEN_MS);
  await until(() => bo.view().role === "owner" && bo.view().ready);
  await takePotion(cy, "left");
  await thawTime;

  const before = { atMs: performance.now(), tick: tickOf(cy), packets: packets[player.userId] };
  await tab.thaw();
  await until(() => packets[player.userId] > before.packets + 2, "the tab to wake");
  await until(() => tickOf(cy) >= before.tick + 40);
  // A minute's backlog would be 1,200 ticks, or as many packets.
  const ticksDue = (performance.now() - before.atMs) / TICK_MS;
  assert.ok(tickOf(cy) - before.tick < ticksDue + 40, "the world leapt ahead");
  assert.ok(packets[player.userId] - before.packets < 2 * ticksDue + 40, "the tab sent a burst");

  // The last potion can go to the tab's player only through the new owner.
  await tab.show();
  await until(async () => {
    await tab.press("e", "KeyE");
    return lying(bo).length === 0;
  });
  await until(() =>
    tab.evaluate(
      "!!document.querySelector('.play > div')?.shadowRoot.querySelector('.inventory [aria-label$=Potion]')",
    ),
  );
  assert.deepEqual(carried(cy), ["potion"]);
  assert.deepEqual([transport.owner, bo.view().role, cy.view().role], [bo.me, "owner", "guest"]);
});
