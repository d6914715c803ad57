// The dedicated server's own place in its room, with no socket in between.

import { RoomState } from "../core/rooms/room-state.js";

export class LocalTransport extends RoomState {
  #relay;
  #member;

  /** @param {import("./relay.js").Relay} relay */
  constructor(relay) {
    super();
    this.#relay = relay;
    /** @type {import("./relay.js").Line} */
    const line = {
      id: "",
      // The relay may be half-way through a change, so what answers an item must come after it.
      deliver: (item) => {
        if (item[0] === "welcome") this.receive(item);
        else queueMicrotask(() => this.receive(item));
      },
      close() {},
    };
    this.#member = relay.admit({ name: "Server", spectator: true }, line);
  }

  /**
   * @param {number[] | "all"} to
   * @param {Uint8Array} bytes
   * @param {boolean} reliable
   */
  send(to, bytes, reliable) {
    if (this.#member) this.#relay.receive(this.#member, [[to, reliable, bytes]]);
  }

  /** @param {import("../core/types.js").AccessReport} report */
  setAccess(report) {
    this.bans = report.bans;
    if (this.#member) this.#relay.setAccess(this.#member, report);
  }

  close() {
    if (this.#member) this.#relay.remove(this.#member, { holdPlace: false });
  }
}
