// Lets the browsers of `torchpass/peers` find each other. It speaks the part of the Nostr protocol
// (NIP-01) that Trystero uses, so a page runs the same code here as against the public relays.
// It passes events to whoever listens to their topic, and stores none. Their senders encrypt them.

import { WebSocketServer } from "ws";
import { isOwnAddress } from "./addresses.js";
import * as limits from "./limits.js";

/**
 * @typedef {object} Client
 * @property {import("ws").WebSocket} socket
 * @property {string} address
 * @property {Map<string, string[]>} subscriptions The topics of each subscription id.
 * @property {number} messages Since the last sweep.
 * @property {boolean} answered Has it answered the last sweep's ping?
 */

const POLICY_VIOLATION = 1008;
const TRY_AGAIN_LATER = 1013;
const MAX_NAME_LENGTH = 128;

export class Signalling {
  #server = new WebSocketServer({ noServer: true, maxPayload: limits.MAX_SIGNAL_BYTES });
  /** @type {Set<Client>} */
  #clients = new Set();
  /** Who listens to each topic, under which subscription id. @type {Map<string, Map<Client, string>>} */
  #listeners = new Map();
  #sweeper = setInterval(() => this.#sweep(), limits.SIGNAL_SWEEP_MS);

  /**
   * Takes a request for a WebSocket.
   * @param {import("node:http").IncomingMessage} request
   * @param {import("node:stream").Duplex} stream
   * @param {Buffer} head
   * @param {string} address The visitor's.
   */
  upgrade(request, stream, head, address) {
    this.#server.handleUpgrade(request, stream, head, (socket) => {
      // The library closes a socket that breaks the protocol, and needs only that someone listens.
      socket.on("error", () => {});
      if (!this.#hasPlaceFor(address)) return socket.close(TRY_AGAIN_LATER, "Too many sockets.");
      const client = { socket, address, subscriptions: new Map(), messages: 0, answered: true };
      this.#clients.add(client);
      socket.on("message", (data) => this.#receive(client, String(data)));
      socket.on("pong", () => (client.answered = true));
      socket.on("close", () => this.#forget(client));
    });
  }

  close() {
    clearInterval(this.#sweeper);
    this.#server.close();
    for (const socket of this.#server.clients) socket.terminate();
  }

  /** @param {string} address */
  #hasPlaceFor(address) {
    if (this.#clients.size >= limits.MAX_SIGNAL_SOCKETS) return false;
    const own = [...this.#clients].filter((client) => client.address === address);
    return isOwnAddress(address) || own.length < limits.MAX_SIGNAL_SOCKETS_PER_ADDRESS;
  }

  /**
   * @param {Client} client
   * @param {string} text
   */
  #receive(client, text) {
    if (!this.#clients.has(client)) return;
    client.messages += 1;
    if (client.messages > limits.MAX_SIGNALS_PER_SWEEP) {
      return this.#expel(client, "Too many messages.");
    }
    const [type, subject, filter] = readList(text);
    if (type === "EVENT" && isName(topicOf(subject))) this.#publish(client, subject);
    else if (type === "CLOSE" && isName(subject)) this.#unsubscribe(client, subject);
    else if (type === "REQ" && isName(subject) && isNameList(filter?.["#x"])) {
      this.#subscribe(client, subject, filter["#x"]);
    } else this.#expel(client, "This server only passes on Trystero's signals.");
  }

  /**
   * @param {Client} client
   * @param {string} id
   * @param {string[]} topics
   */
  #subscribe(client, id, topics) {
    this.#unsubscribe(client, id);
    const count = [...client.subscriptions.values()].flat().length + topics.length;
    const isCrowded = (/** @type {string} */ topic) =>
      (this.#listeners.get(topic)?.size ?? 0) >= limits.MAX_TOPIC_LISTENERS;
    if (count > limits.MAX_SIGNAL_TOPICS) return this.#expel(client, "Too many topics.");
    if (topics.some(isCrowded)) return this.#expel(client, "Too many listeners.");
    client.subscriptions.set(id, topics);
    for (const topic of topics) {
      this.#listeners.set(topic, (this.#listeners.get(topic) ?? new Map()).set(client, id));
    }
    this.#send(client, ["EOSE", id]);
  }

  /**
   * @param {Client} client
   * @param {string} id
   */
  #unsubscribe(client, id) {
    for (const topic of client.subscriptions.get(id) ?? []) {
      const listeners = this.#listeners.get(topic);
      if (listeners?.get(client) === id) listeners.delete(client);
      if (listeners?.size === 0) this.#listeners.delete(topic);
    }
    client.subscriptions.delete(id);
  }

  /**
   * @param {Client} sender
   * @param {{ id?: unknown, content?: unknown }} event
   */
  #publish(sender, event) {
    const topic = topicOf(event);
    const { id, content } = event;
    if (typeof content !== "string" || !isName(id)) return this.#expel(sender, "Not an event.");
    for (const [listener, subscription] of this.#listeners.get(topic) ?? []) {
      if (listener === sender) continue;
      this.#send(listener, ["EVENT", subscription, { id, tags: [["x", topic]], content }]);
    }
    this.#send(sender, ["OK", id, true, ""]);
  }

  /**
   * @param {Client} client
   * @param {unknown[]} message
   */
  #send({ socket }, message) {
    if (socket.bufferedAmount > limits.MAX_SIGNAL_BACKLOG_BYTES) socket.terminate();
    else socket.send(JSON.stringify(message));
  }

  #sweep() {
    for (const client of this.#clients) {
      if (client.answered) client.socket.ping();
      else client.socket.terminate();
      client.answered = false;
      client.messages = 0;
    }
  }

  /**
   * @param {Client} client
   * @param {string} reason
   */
  #expel(client, reason) {
    this.#forget(client);
    client.socket.close(POLICY_VIOLATION, reason);
  }

  /** @param {Client} client */
  #forget(client) {
    for (const id of client.subscriptions.keys()) this.#unsubscribe(client, id);
    this.#clients.delete(client);
  }
}

/**
 * The items of a JSON list, or none if `text` is anything else.
 * @param {string} text
 */
function readList(text) {
  try {
    const value = JSON.parse(text);
    return Array.isArray(value) ? value : [];
  } catch {
    return [];
  }
}

/** Trystero gives each event one tag, `["x", topic]`. @param {any} event */
const topicOf = (event) => event?.tags?.[0]?.[1];

/** @param {unknown} value */
const isName = (value) => typeof value === "string" && value.length <= MAX_NAME_LENGTH;

/** @param {unknown} value */
const isNameList = (value) => Array.isArray(value) && value.length > 0 && value.every(isName);
