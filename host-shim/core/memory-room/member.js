// One player's end of a MemoryRoom: what it has been told, and what waits to be told.

/** @import { Player, TransportListener } from "../types.js" */

/** As with a socket's buffer, unreliable messages are dropped first. */
const MAX_WAITING_UNRELIABLE = 8192;
const MAX_WAITING = 131_072;

export class Member {
  /** @type {"present" | "left" | "crashed"} */
  state = "present";
  /** @type {number | undefined} */
  frozenUntilMs;
  /** When the room's last notice reaches this member. Later ones cannot overtake it. */
  lastNoticeMs = -Infinity;
  /**
   * The same for each sender's last reliable message.
   *
   * @type {Map<Member, number>}
   */
  lastReliableMs = new Map();
  /** @type {TransportListener | undefined} */
  #listener;
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {string | undefined} */
  #closedReason;

  /**
   * @param {Player} player
   * @param {Player[]} players The roster as it joins, itself included.
   * @param {number | null} owner
   */
  constructor(player, players, owner) {
    this.player = player;
    this.players = players;
    this.owner = owner;
  }

  get overflowed() {
    return this.#waiting.length >= MAX_WAITING;
  }

  /** @param {TransportListener} listener */
  listen(listener) {
    if (this.#listener) throw new Error("this transport is in use: connect again for each join");
    this.#listener = listener;
    if (this.#closedReason) listener.closed?.(this.#closedReason);
    else if (this.frozenUntilMs === undefined) this.wake();
  }

  wake() {
    this.frozenUntilMs = undefined;
    for (const retry of this.#waiting.splice(0)) retry();
  }

  /**
   * @param {number} from
   * @param {Uint8Array} bytes
   * @param {boolean} reliable
   */
  message(from, bytes, reliable) {
    if (this.state !== "present") return;
    if (this.#listener && this.frozenUntilMs === undefined) {
      this.#listener.message(from, bytes);
    } else if (reliable || this.#waiting.length < MAX_WAITING_UNRELIABLE) {
      this.#waiting.push(() => this.message(from, bytes, reliable));
    }
  }

  /** @param {Player} player */
  joined(player) {
    this.#notice(() => {
      this.players = [...this.players, player];
      this.#listener?.joined(player);
    });
  }

  /** @param {number} netId */
  left(netId) {
    this.#notice(() => {
      this.players = this.players.filter((player) => player.netId !== netId);
      this.#listener?.left(netId);
    });
  }

  /** @param {number | null} netId */
  ownerChanged(netId) {
    this.#notice(() => {
      this.owner = netId;
      this.#listener?.ownerChanged(netId);
    });
  }

  /** @param {string} reason */
  closed(reason) {
    this.#closedReason = reason;
    this.#listener?.closed?.(reason);
  }

  /**
   * Before `listen`, a notice only changes the current values, which the listener will start from.
   *
   * @param {() => void} tell
   */
  #notice(tell) {
    if (this.state !== "present") return;
    if (this.frozenUntilMs === undefined) tell();
    else this.#waiting.push(() => this.#notice(tell));
  }
}
