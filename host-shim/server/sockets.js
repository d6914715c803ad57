// Hands a server's WebSocket upgrades to Colyseus, or to the signalling service.

import { WebSocketTransport } from "@colyseus/ws-transport";
import { Close, MAX_BATCH_BYTES } from "../core/rooms/protocol.js";
import { addressOf } from "./addresses.js";
import { Signalling } from "./signalling.js";

/** `/PROCESS/ROOM?sessionId=…`, which is all that a client with a seat asks for. */
const SEAT_ADDRESS = /^\/[\w-]+\/[0-9a-f]{32}\?sessionId=[\w-]+$/;
const GOODBYE_TIMEOUT_MS = 1000;

export class Sockets extends WebSocketTransport {
  #signalling = new Signalling();

  /**
   * @param {import("node:http").Server} server
   * @param {import("express").Express} app It knows which proxies are trusted.
   */
  constructor(server, app) {
    // A dead connection is dropped after 9 to 12 s without a pong.
    super({ noServer: true, maxPayload: MAX_BATCH_BYTES, pingInterval: 3000, pingMaxRetries: 3 });
    const filter = (/** @type {{ url?: string }} */ { url }) => SEAT_ADDRESS.test(url ?? "");
    this.attachToServer(server, { filter });
    server.on("upgrade", (request, socket, head) => {
      if (request.url === "/") {
        // This is how Express gives a request its `ip`, and it sees no upgrades.
        const address = addressOf(Object.setPrototypeOf(request, app.request));
        this.#signalling.upgrade(request, socket, head, address);
      } else if (!filter(request)) socket.destroy();
    });
  }

  /** Tells each player that the server is stopping, and does not wait long for a frozen one. */
  async closeAll() {
    this.#signalling.close();
    const closed = new Promise((resolve) => this.wss.close(resolve));
    for (const socket of this.wss.clients) socket.close(Close.shutdown);
    const terminate = () => this.wss.clients.forEach((socket) => socket.terminate());
    const timer = setTimeout(terminate, GOODBYE_TIMEOUT_MS);
    await closed;
    clearTimeout(timer);
  }
}
