import assert from "node:assert/strict";
import { test } from "node:test";
import { join, memoryStore } from "torchpass";
import { openRoom } from "torchpass/rooms";
import { Connection } from "../../host-shim/core/rooms/connection.js";
import { ACCESS, Close, RECLAIM } from "../../host-shim/core/rooms/protocol.js";
import { Relay } from "../../host-shim/server/relay.js";
import { atEnd, until } from "../helpers.js";
import { HALL } from "../shim/dungeon.js";
import { enter, flakyNetwork, post, secretOf, startServer } from "./support.js";

/** Joins the room `id`, or opens one, with a real game. */
async function player(t, server, name, { store, ...options } = {}) {
  const opening = options.id ? {} : { behaviour: "dungeon", world: HALL };
  const transport = await enter(t, server, name, { ...opening, ...options });
  const session = await join({ transport, store });
  atEnd(t, () => session.leave());
  const { userId } = transport.players.find(({ netId }) => netId === transport.me);
  return Object.assign(session, { transport, userId });
}

const reaches = (session, link) => until(() => session.view().link === link, `the link ${link}`);
const owns = (session) => until(() => session.view().ready && session.view().bans, "an owner");

async function roomOf(t, ...names) {
  const lines = [];
  const server = await startServer(t, { logRooms: (line) => lines.push(line) });
  const players = [await player(t, server, names[0], { store: memoryStore() })];
  const { id } = players[0].transport;
  for (const name of names.slice(1)) players.push(await player(t, server, name, { id }));
  for (const each of players) await reaches(each, "playing");
  return { server, id, players, log: () => lines.join("\n") };
}

const seatFor = async (server, id, name) =>
  (await post(server, `rooms/${id}/seats?protocol=1`, { name, secret: secretOf(name) })).json();

/** A modified client, which says what it likes on a seat. */
async function modifiedClient(t, server, seat) {
  const client = { items: [], ended: undefined };
  client.connection = await Connection.open(new URL(server.url), seat, {
    item: (item) => client.items.push(item),
    checked() {},
    ended: (code) => (client.ended = code),
  });
  atEnd(t, () => client.connection.close());
  return client;
}

test("a kicked player is told and disconnected, and can come back", async (t) => {
  const { server, id, players } = await roomOf(t, "Ada", "Bo");
  const [ada, bo] = players;
  ada.act({ type: "kick", netId: bo.me });
  await until(() => bo.closed);
  assert.deepEqual([bo.view().link, bo.transport.status], ["removed", "gone"]);
  await until(() => ada.transport.players.length === 1);
  await reaches(await player(t, server, "Bo", { id }), "playing");
});

test("a ban outlives the owner, also for a seat that was asked for before it", async (t) => {
  const { server, id, players, log } = await roomOf(t, "Ada", "Bo", "Cy");
  const [ada, bo, cy] = players;
  const earlySeat = await seatFor(server, id, "Bo");
  ada.act({ type: "kick", netId: bo.me, ban: true });
  await until(() => bo.closed);
  ada.crash();
  await owns(cy);
  assert.deepEqual(cy.view().bans, [{ userId: bo.userId, name: "Bo" }]);
  await assert.rejects(enter(t, server, "Bo", { id }), { code: "removed" });
  const sneak = await modifiedClient(t, server, earlySeat);
  assert.deepEqual([await until(() => sneak.ended), sneak.items], [Close.removed, []]);

  cy.act({ type: "unban", userId: bo.userId });
  await until(() => log().includes(`${bo.userId} is no longer banned`));
  await reaches(await player(t, server, "Bo", { id }), "playing");
});

test("the room keeps a ban that its next owner's game never had, and that owner can lift it", async (t) => {
  const { server, id, players, log } = await roomOf(t, "Ada", "Bo");
  const [ada, bo] = players;
  ada.act({ type: "kick", netId: bo.me, ban: true });
  await until(() => bo.closed);
  ada.crash();
  const cy = await player(t, server, "Cy", { id });
  await owns(cy);
  await assert.rejects(enter(t, server, "Bo", { id }), { code: "removed" });
  assert.deepEqual(cy.view().bans, [{ userId: bo.userId, name: "" }]);
  cy.act({ type: "unban", userId: bo.userId });
  assert.deepEqual(cy.view().bans, []);
  await until(() => log().includes("no longer banned"));
  await reaches(await player(t, server, "Bo", { id }), "playing");
});

test("a guest can neither ban, lock nor take the room", async (t) => {
  const { server, id, players, log } = await roomOf(t, "Ada", "Bo");
  const [ada, bo] = players;
  const liar = await modifiedClient(t, server, await seatFor(server, id, "Liar"));
  await until(() => liar.items.length > 0);
  liar.connection.tell(RECLAIM);
  liar.connection.tell(ACCESS, { bans: [bo.userId], locked: true, removed: [1, 2], admitted: [] });
  liar.connection.tell(ACCESS, "rubbish");
  await until(() => liar.items.filter(([type]) => type === "bans").length === 2);
  assert.doesNotMatch(log(), /banned|locked|sent away|takes it back/);
  assert.deepEqual([ada.transport.owner, bo.closed], [ada.me, false]);
  assert.throws(() => bo.transport.reclaim(), { code: "refused" });
  await assert.rejects(enter(t, server, "Cy", { id, reclaim: true }), { code: "refused" });
});

test("a stranger waits at a lock, and never gets the room when its players have gone", async (t) => {
  const { server, id, players, log } = await roomOf(t, "Ada", "Bo");
  const [ada, bo] = players;
  ada.act({ type: "lock", on: true });
  await until(() => /: locked/.test(log()));
  const stranger = await player(t, server, "Stranger", { id });
  await reaches(stranger, "locked");
  await Promise.all([ada.leave(), bo.leave()]);
  await until(() => stranger.closed);
  assert.equal(stranger.view().link, "locked");
  assert.doesNotMatch(log(), /player 3 is the owner/);
  await assert.rejects(enter(t, server, "Stranger", { id }), { code: "locked" });
  const back = await enter(t, server, "Bo", { id });
  assert.equal(back.owner, back.me);
});

test("those who wait at a lock give their places to a player who needs one", () => {
  const relay = new Relay({ dedicated: false });
  const closed = [];
  const admit = (userId) =>
    relay.admit(
      { name: userId, userId },
      { id: userId, deliver() {}, close: (code) => closed.push(code) },
    );
  relay.setAccess(admit("host"), { bans: [], locked: true, removed: [], admitted: [1] });
  for (let count = 1; count < 64; count++) admit(`stranger ${count}`);
  assert.ok(admit("friend"));
  assert.deepEqual(closed, [Close.locked]);
});

test("the opener takes the room back, from inside it or after an heir has banned it", async (t) => {
  const { server, id, players } = await roomOf(t, "Ada", "Bo");
  const [first, bo] = players;
  await first.leave();
  await owns(bo);
  const ada = await player(t, server, "Ada", { id });
  await reaches(ada, "playing");
  assert.deepEqual([ada.transport.isOpener, bo.transport.isOpener], [true, false]);
  ada.transport.reclaim();
  await owns(ada);

  await ada.leave();
  await owns(bo);
  bo.act({ type: "ban", userId: ada.userId });
  await until(() => bo.view().bans.length === 1);
  const asGuest = await player(t, server, "Ada", { id });
  await until(() => asGuest.closed);
  assert.equal(asGuest.view().link, "removed");
  const asOwner = await player(t, server, "Ada", { id, reclaim: true });
  await owns(asOwner);
  await until(() => asOwner.view().party.length === 2 && bo.view().role === "guest");
  assert.deepEqual(asOwner.view().bans, []);
});

test("whoever opens a room again after a restart does not become its opener", async (t) => {
  const before = await startServer(t);
  const { id } = await enter(t, before, "Ada");
  await before.close();
  const server = await startServer(t);
  const visitor = { server: server.url, name: "Bo", secret: secretOf("Bo") };
  const bo = await openRoom({ ...visitor, id, behaviour: "party" });
  atEnd(t, () => bo.close());
  const ada = await enter(t, server, "Ada", { id, reclaim: true });
  assert.deepEqual([bo.isOpener, ada.isOpener, ada.owner], [false, true, ada.me]);
});

test("a reconnection keeps what was said meanwhile, a mute and the autopilot", async (t) => {
  const { server, id, players } = await roomOf(t, "Ada");
  const network = await flakyNetwork(t, server);
  const bo = await player(t, network, "Bo", { id });
  await reaches(bo, "playing");
  const heard = [];
  players[0].on("event", ({ name, data }) => name === "chat" && heard.push(data.text));
  const echoed = new Promise((resolve) =>
    bo.on("event", ({ name }) => name === "chat" && resolve()),
  );
  bo.act({ type: "chat", text: "before" });
  await echoed;
  bo.act({ type: "mute", netId: players[0].me, on: true });
  bo.act({ type: "autopilot", on: true });
  network.cut();
  bo.act({ type: "chat", text: "as it drops" });
  await new Promise((resolve) => bo.transport.onStatus(resolve));
  bo.act({ type: "chat", text: "while away" });
  await until(() => heard.length === 3 && bo.view().ready);
  assert.deepEqual(heard, ["before", "as it drops", "while away"]);
  assert.deepEqual([bo.view().autopilot, bo.view().party[0].muted], [true, true]);
});

test("a name cannot reorder the text around it", async (t) => {
  const ada = await enter(t, await startServer(t), "\u202eשל\u2067ום\u200f");
  assert.equal(ada.players[0].name, "שלום");
});
