import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { createEvent, subscribe } from "@trystero-p2p/nostr";
import { WebSocket } from "ws";
import * as limits from "../../host-shim/server/limits.js";
import { atEnd, until } from "../helpers.js";
import { startServer } from "./support.js";

async function connect(t, server) {
  const socket = new WebSocket(server.url.replace("http", "ws"));
  atEnd(t, () => socket.terminate());
  const heard = [];
  socket.on("message", (data) => heard.push(JSON.parse(data)));
  const closed = once(socket, "close").then(([code, reason]) => `${code} ${reason}`);
  await once(socket, "open");
  const ofType = (type) => heard.filter((message) => message[0] === type);
  return {
    closed,
    send: (text) => socket.send(text),
    contents: () => ofType("EVENT").map(([, id, event]) => `${id} ${event.content}`),
    /** The server answers in order, so this also waits for all that was sent before. */
    async listen(id, topic) {
      socket.send(subscribe(id, topic));
      await until(() => ofType("EOSE").some((message) => message[1] === id));
    },
  };
}

test("a signal reaches those who listen to its topic now, and nobody else", async (t) => {
  const server = await startServer(t);
  const [sender, listener, other, late] = await Promise.all(
    Array.from({ length: 4 }, () => connect(t, server)),
  );
  await listener.listen("a", "ours");
  await other.listen("b", "theirs");
  sender.send(await createEvent("ours", "first"));
  await until(() => listener.contents().length > 0);
  await late.listen("c", "ours");
  listener.send(JSON.stringify(["CLOSE", "a"]));
  await listener.listen("d", "another");
  sender.send(await createEvent("ours", "second"));
  await until(() => late.contents().length > 0);
  await Promise.all([listener, other].map((client) => client.listen("e", "last")));
  assert.deepEqual(
    [listener, other, late].map((client) => client.contents()),
    [["a first"], [], ["c second"]],
  );
});

test("a client that misuses signalling is told why and dropped, and others go on", async (t) => {
  const server = await startServer(t);
  const listener = await connect(t, server);
  await listener.listen("a", "ours");
  const topics = Array.from({ length: limits.MAX_SIGNAL_TOPICS + 1 }, (_, at) => `topic ${at}`);
  const flood = Array(limits.MAX_SIGNALS_PER_SWEEP + 1).fill('["CLOSE","a"]');
  const misuses = [
    [["not JSON"], /^1008 .*Trystero/],
    [['["REQ","all",{}]'], /^1008 .*Trystero/],
    [['["EVENT",null]'], /^1008 .*Trystero/],
    [['["EVENT",{"id":"1","tags":[["x","ours"]],"content":{}}]'], /^1008 Not an event/],
    [[JSON.stringify(["REQ", "a", { "#x": topics }])], /^1008 Too many topics/],
    [flood, /^1008 Too many messages/],
    [["x".repeat(limits.MAX_SIGNAL_BYTES + 1)], /^1009/],
  ];
  for (const [messages, reason] of misuses) {
    const client = await connect(t, server);
    for (const text of messages) client.send(text);
    assert.match(await client.closed, reason);
  }
  (await connect(t, server)).send(await createEvent("ours", "still here"));
  await until(() => listener.contents().length > 0);
  assert.deepEqual(listener.contents(), ["a still here"]);
});
