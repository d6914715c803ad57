import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { until } from "../helpers.js";
import { enter, overhear, secretOf, startServer } from "./support.js";

const messages = (heard) => heard.filter(([name]) => name === "message").map(([, ...rest]) => rest);

async function roomOfThree(t) {
  const server = await startServer(t);
  const ada = await enter(t, server, "Ada");
  const bo = await enter(t, server, "Bo", { id: ada.id });
  const cy = await enter(t, server, "Cy", { id: ada.id });
  await until(() => ada.players.length === 3 && bo.players.length === 3);
  return { server, ada, bo, cy };
}

test("the opener is the owner, and everyone holds the same roster", async (t) => {
  const { ada, bo, cy } = await roomOfThree(t);
  assert.deepEqual([ada.owner, bo.owner, cy.owner], [ada.me, ada.me, ada.me]);
  assert.deepEqual(
    cy.players.map(({ netId, name }) => `${netId} ${name}`),
    [`${ada.me} Ada`, `${bo.me} Bo`, `${cy.me} Cy`],
  );
  assert.deepEqual(ada.players, cy.players);
  assert.equal(cy.options.behaviour, "party");
});

test("a packet reaches only its recipients, stamped with its sender", async (t) => {
  const { ada, bo, cy } = await roomOfThree(t);
  const [toAda, toBo, toCy] = [ada, bo, cy].map(overhear);
  bo.send([ada.me, ada.me, 999], Uint8Array.of(1), true);
  bo.send("all", Uint8Array.of(2), false);
  await until(() => messages(toCy).length > 0 && messages(toAda).length > 1);
  cy.send([bo.me], Uint8Array.of(3), true);
  await until(() => messages(toBo).length > 0);
  assert.deepEqual(messages(toAda), [
    [bo.me, [1]],
    [bo.me, [2]],
  ]);
  assert.deepEqual(messages(toCy), [[bo.me, [2]]]);
  assert.deepEqual(messages(toBo), [[cy.me, [3]]]);
});

test("2,000 full packets sent at once are batched under the limits, and keep order", async (t) => {
  const { ada, bo } = await roomOfThree(t);
  const heard = overhear(bo);
  const sent = Array.from({ length: 2000 }, (_, index) => index % 251);
  for (const byte of sent) ada.send([bo.me], new Uint8Array(1200).fill(byte), true);
  await until(() => messages(heard).length === sent.length);
  assert.deepEqual(
    messages(heard).map(([, bytes]) => bytes[1199]),
    sent,
  );
});

test("a packet that arrives before anyone listens is kept", async (t) => {
  const { ada, bo, cy } = await roomOfThree(t);
  bo.send([cy.me], Uint8Array.of(7), true);
  bo.close();
  await until(() => cy.players.length === 2);
  assert.deepEqual(messages(overhear(cy)), [[bo.me, [7]]]);
  assert.equal(cy.owner, ada.me);
});

test("a userId follows the secret, and knowing one does not give it", async (t) => {
  const { server, ada } = await roomOfThree(t);
  const userIdOf = (transport) => transport.players.find((p) => p.netId === transport.me).userId;
  const renamed = await enter(t, server, "Someone", { secret: secretOf("Ada") });
  const pretender = await enter(t, server, "Ada", { id: ada.id, secret: userIdOf(ada) });
  assert.equal(userIdOf(renamed), userIdOf(ada));
  assert.notEqual(userIdOf(pretender), userIdOf(ada));
  assert.ok(!JSON.stringify(pretender.players).includes(secretOf("Ada")));
});

test("a joiner gets the world that the room was opened with", async (t) => {
  const server = await startServer(t);
  const world = new Uint8Array(randomBytes(3 << 20));
  const { id } = await enter(t, server, "Ada", { behaviour: "dungeon", world });
  const bo = await enter(t, server, "Bo", { id });
  assert.deepEqual(bo.world, world);
  assert.equal(bo.options.behaviour, "dungeon");
});

test("a joiner cannot replace the room's world", async (t) => {
  const server = await startServer(t);
  const { id } = await enter(t, server, "Ada", { world: Uint8Array.of(1, 2, 3) });
  const upload = { method: "PUT", body: Uint8Array.of(9, 9, 9) };
  const answer = await fetch(`${server.url}rooms/${id}/world?protocol=1`, upload);
  assert.match((await answer.json()).message, /cannot be changed/);
  assert.deepEqual([...(await enter(t, server, "Bo", { id })).world], [1, 2, 3]);
});
