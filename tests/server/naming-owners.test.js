import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../helpers.js";
import { enter, flakyNetwork, overhear, startServer } from "./support.js";

const owners = (heard) => heard.filter(([name]) => name === "ownerChanged").map(([, id]) => id);

test("when the owner leaves, everyone hears that the oldest player has taken over", async (t) => {
  const server = await startServer(t);
  const ada = await enter(t, server, "Ada");
  const bo = await enter(t, server, "Bo", { id: ada.id });
  const cy = await enter(t, server, "Cy", { id: ada.id });
  const heard = overhear(cy);
  ada.close();
  await until(() => bo.owner === bo.me && cy.owner === bo.me);
  assert.deepEqual(heard, [
    ["left", ada.me],
    ["ownerChanged", bo.me],
  ]);
});

test("a stalled owner is replaced, and wakes as a guest", async (t) => {
  const server = await startServer(t);
  const network = await flakyNetwork(t, server);
  const ada = await enter(t, network, "Ada");
  const bo = await enter(t, server, "Bo", { id: ada.id });
  const heardByBo = overhear(bo);
  network.stall();
  await until(() => bo.owner === bo.me);
  network.resume();
  await until(() => ada.owner === bo.me);
  ada.send([bo.me], Uint8Array.of(1), true);
  await until(() => heardByBo.some(([name]) => name === "message"));
  assert.deepEqual(owners(heardByBo), [bo.me]);
});

test("an owner who is cut off is told that it no longer owns the room", async (t) => {
  const server = await startServer(t);
  const network = await flakyNetwork(t, server);
  const ada = await enter(t, network, "Ada");
  const heard = overhear(ada);
  network.cut();
  await until(() => heard.length >= 2);
  assert.deepEqual(heard, [["ownerChanged", null], ["reset"]]);
  await until(() => ada.owner === ada.me);
});

test("an owner who hears nothing stops deciding, and resumes if nobody took over", async (t) => {
  const server = await startServer(t);
  const network = await flakyNetwork(t, server);
  const ada = await enter(t, network, "Ada");
  await enter(t, network, "Bo", { id: ada.id });
  await until(() => ada.players.length === 2);
  const heard = overhear(ada);
  network.stall();
  await until(() => ada.owner === null);
  network.resume();
  await until(() => ada.owner !== null);
  assert.deepEqual(owners(heard), [null, ada.me]);
  assert.equal(ada.status, "connected");
});
