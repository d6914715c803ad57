import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { inviteLink } from "torchpass/peers";
import { Identity } from "../../host-shim/page/peers/identity.js";
import { PEER_PROTOCOL } from "../../host-shim/page/peers/messages.js";
import { until } from "../helpers.js";
import { HALL } from "../shim/dungeon.js";
import { launchChromium, ownNetwork, startSignalling } from "./network.js";
import { passPotion, play, sees, startSite, takePotion, visit } from "./players.js";

const skip = ownNetwork();
const DUNGEON = { behaviour: "dungeon", worldUrl: "hall" };

// They run at once, since the last one spends most of its time waiting.
describe("in Chromium", { skip, concurrency: true }, () => {
  test("browsers meet through a link, and outlive signalling and their owner", async (t) => {
    const url = await startSite(t, { hall: HALL });
    const signalling = await startSignalling(t);
    const signal = signalling.url;
    const [doomed, browser] = await Promise.all([launchChromium(t), launchChromium(t)]);
    const [a, b, c] = await Promise.all([doomed, browser, browser].map((each) => visit(each, url)));
    const contacted = [];
    for (const { page } of [a, b, c])
      page.on("websocket", (socket) => contacted.push(socket.url()));
    const userIds = await Promise.all([a, b, c].map((player) => player.userId()));
    assert.deepEqual([contacted, (await a.network()).connections], [[], 0]);

    const code = await play(a, { name: "A", signal, ...DUNGEON });
    await play(b, { name: "B", signal, code: inviteLink(code, url) });
    await play(c, { name: "C", signal, code: code.toLowerCase().replaceAll("-", " ") });
    const { players, worldBytes } = await c.look();
    assert.deepEqual(
      players.map(({ name, userId }) => [name, userId]),
      [..."ABC"].map((name, at) => [name, userIds[at]]),
    );
    assert.equal(worldBytes, HALL.length);
    assert.deepEqual(contacted, Array(3).fill(signal.replace("http", "ws")));

    const channelsOfC = async (label) =>
      (await c.network()).channels.filter((each) => each.label === label);
    await until(async () => (await channelsOfC("unreliable")).length === 2);
    const unreliable = { label: "unreliable", ordered: false, maxRetransmits: 0 };
    const reliable = { label: "reliable", ordered: true, maxRetransmits: null };
    assert.deepEqual(await channelsOfC("unreliable"), [unreliable, unreliable]);
    assert.deepEqual(await channelsOfC("reliable"), [reliable, reliable]);
    assert.deepEqual((await c.network()).iceServers, []);

    for (const guest of [b, c]) await sees(guest, ({ view }) => view.standby);
    await signalling.close();
    await sees(c, ({ canInvite }) => !canInvite);
    await takePotion(c);
    await doomed.kill();
    const heir = await sees(b, ({ view }) => view.role === "owner" && view.ready);
    await sees(c, ({ view, owner }) => view.ready && owner === heir.me);
    await passPotion(c, b);
    assert.deepEqual([(await b.look()).setbacks, (await c.look()).setbacks], [[], []]);
  });

  test("a host who reloads comes back as the same character", async (t) => {
    const url = await startSite(t, { hall: HALL });
    const signal = (await startSignalling(t)).url;
    const browser = await launchChromium(t);
    const [a, b] = await Promise.all([visit(browser, url), visit(browser, url)]);
    const code = await play(a, { name: "A", signal, ...DUNGEON });
    // As a click on a download does. Trystero takes it for the page's end.
    await a.page.evaluate(() => dispatchEvent(new Event("beforeunload")));
    const sockets = [];
    b.page.on("websocket", (socket) => sockets.push(socket));
    await play(b, { name: "B", signal, code });
    await sees(b, ({ view }) => view.standby);
    await takePotion(a);

    await a.page.reload();
    const heir = await sees(b, ({ view }) => view.role === "owner" && view.ready);
    await play(a, { name: "A", signal, code, ...DUNGEON });
    await sees(a, ({ owner, carried }) => owner === heir.me && carried.length > 0);
    await passPotion(a, b);

    await b.leave();
    await until(() => sockets.every((socket) => socket.isClosed()), "leaving to close the socket");
    await sees(a, ({ players }) => players.length === 1);
    await play(b, { name: "B", signal, code });
    await sees(b, ({ carried }) => carried.includes("potion"));
    assert.equal(sockets.length, 2);
    const { error } = await b.enter({ name: "B", signal, code });
    assert.equal(error.code, "refused");
  });

  test("an owner whose machine sleeps wakes as a guest in the game that went on", async (t) => {
    const url = await startSite(t, { hall: HALL });
    const signal = (await startSignalling(t)).url;
    const [sleeper, browser] = await Promise.all([launchChromium(t), launchChromium(t)]);
    const [a, b] = await Promise.all([visit(sleeper, url), visit(browser, url)]);
    await play(b, { name: "B", signal, code: await play(a, { name: "A", signal, ...DUNGEON }) });
    await sees(b, ({ view }) => view.standby);
    const wake = sleeper.suspend();
    const heir = await sees(b, ({ view }) => view.role === "owner" && view.ready);
    await takePotion(b);
    wake();
    await sees(a, ({ view, owner }) => view.ready && owner === heir.me);
    await passPotion(b, a);
  });

  test("a player who cannot get in is told which part failed", async (t) => {
    const url = await startSite(t);
    const [signalling, stopped] = [await startSignalling(t), await startSignalling(t)];
    await stopped.close();
    const signal = signalling.url;
    const browser = await launchChromium(t);
    const visits = Array.from({ length: 7 }, () => visit(browser, url));
    const [host, blocked, mistaken, offline, impostor, newer, older] = await Promise.all(visits);
    const secret = "the secret that the host keeps";
    const code = await play(host, { name: "Host", signal, secret, behaviour: "party" });
    await blocked.blockConnections();
    await impostor.lie({ key: new Identity(secret).hello("Host").key });
    await newer.lie({ protocol: PEER_PROTOCOL + 1 });
    const newerCode = await play(newer, { name: "Newer", signal, behaviour: "party" });
    const results = await Promise.all([
      blocked.enter({ name: "Blocked", signal, code }),
      impostor.enter({ name: "Host", signal, code }),
      mistaken.enter({ name: "Mistaken", signal, code: "0000-0000-0000" }),
      offline.enter({ name: "Offline", signal: stopped.url, behaviour: "party" }),
      older.enter({ name: "Older", signal, code: newerCode }),
    ]);
    assert.deepEqual(
      results.map(({ error }) => error?.code),
      ["unreachable", "unreachable", "noSuchRoom", "serverGone", "wrongVersion"],
    );
    assert.match(results[0].error.message, /Try another network.*TURN/);
    assert.equal((await host.look()).players.length, 1);
  });
});
