// A room of real module instances on a virtual clock, with the standard load's network.
import { Peer } from "torchpass";

export const TICK_MS = 50;
const LOSS = 0.01;

/** @typedef {(peer: Peer) => import("torchpass").Effect[]} Call One callback, ready to repeat. */
/** @typedef {{ from: number, to: number, bytes: Uint8Array }} Packet */
/** @typedef {{ peer: Peer, memory: WebAssembly.Memory, player: import("torchpass").Player }} Seat */

/**
 * A peer and its memory, which `Peer` keeps to itself.
 * @param {WebAssembly.Module} module
 */
function measuredPeer(module) {
  const Real = WebAssembly.Instance;
  /** @type {WebAssembly.Instance[]} */
  const made = [];
  WebAssembly.Instance = new Proxy(Real, {
    construct: (target, args) => made[made.push(Reflect.construct(target, args)) - 1],
  });
  try {
    const peer = new Peer(module);
    return { peer, memory: /** @type {WebAssembly.Memory} */ (made[0].exports.memory) };
  } finally {
    WebAssembly.Instance = Real;
  }
}

/** Each packet takes one tick each way, so a round trip is 100 ms. */
export class LoadRoom {
  nowMs = 0;
  owner = 1;
  /** @type {Map<number, Seat>} */
  seats = new Map();
  /**
   * The calls made to the netIds that are keys here, a list for each tick.
   * @type {Map<number, Call[][]>}
   */
  tapes = new Map();
  /** @type {(packet: Packet) => void} */
  onPacket = () => {};
  /** @type {(netId: number, name: string, data: object) => void} */
  onEvent = () => {};

  #module;
  #options;
  #style;
  #nextId = 1;
  #dice = 1;
  /** @type {Packet[]} */
  #inFlight = [];

  /**
   * @param {WebAssembly.Module} module
   * @param {Partial<import("torchpass").StartOptions>} options
   * @param {"roam" | "teammate" | null} [style] With `null`, players do only what `actAll` says.
   */
  constructor(module, options, style = "roam") {
    this.#module = module;
    this.#options = options;
    this.#style = style;
  }

  /** @param {string} [userId] */
  join(userId = `user-${this.#nextId}`) {
    const { nowMs, owner } = this;
    const me = this.#nextId++;
    const player = { netId: me, name: `Bot ${me}`, userId };
    this.#tellAll((peer) => peer.onPlayerJoined(player, nowMs));
    this.seats.set(me, { ...measuredPeer(this.#module), player });
    const players = [...this.seats.values()].map((seat) => seat.player);
    const options = { ...this.#options, me, owner, players, seed: me };
    this.#call(me, (peer) => peer.start({ ...options, behaviour: "dungeon" }, nowMs));
    const style = this.#style;
    if (style)
      this.#call(me, (peer) => peer.onAction({ type: "autopilot", on: true, style }, nowMs));
  }

  /** @param {import("torchpass").Action} action */
  actAll(action) {
    const { nowMs } = this;
    this.#tellAll((peer) => peer.onAction(action, nowMs));
  }

  /** @param {number} netId Goes without a word. If it is the owner, `successor` is named. */
  crash(netId, successor = this.owner) {
    const { nowMs } = this;
    this.seats.delete(netId);
    this.#inFlight = this.#inFlight.filter((packet) => packet.from !== netId);
    this.#tellAll((peer) => peer.onPlayerLeft(netId, nowMs));
    if (successor === this.owner) return;
    this.owner = successor;
    this.#tellAll((peer) => peer.onOwnerChange(successor, nowMs));
  }

  /**
   * @param {number} durationMs
   * @param {() => void} [afterTick]
   */
  run(durationMs, afterTick) {
    for (let passedMs = 0; passedMs < durationMs; passedMs += TICK_MS) {
      const nowMs = (this.nowMs += TICK_MS);
      for (const tape of this.tapes.values()) tape.push([]);
      for (const { from, to, bytes } of this.#inFlight.splice(0)) {
        this.#call(to, (peer) => peer.onMessage(from, bytes, nowMs));
      }
      this.#tellAll((peer) => peer.onTick(nowMs));
      afterTick?.();
    }
  }

  /** @param {Call} call */
  #tellAll(call) {
    for (const netId of this.seats.keys()) this.#call(netId, call);
  }

  /**
   * @param {number} from
   * @param {Call} call
   */
  #call(from, call) {
    const seat = this.seats.get(from);
    if (!seat) return;
    this.tapes.get(from)?.at(-1)?.push(call);
    for (const effect of call(seat.peer)) {
      if (effect.type === "event") this.onEvent(from, effect.name, effect.data);
      if (effect.type !== "send") continue;
      const everyone = () => [...this.seats.keys()].filter((netId) => netId !== from);
      for (const to of effect.to === "all" ? everyone() : effect.to) {
        const packet = { from, to, bytes: effect.bytes };
        this.onPacket(packet);
        if (effect.reliable || this.#roll() >= LOSS) this.#inFlight.push(packet);
      }
    }
  }

  #roll() {
    this.#dice = (Math.imul(this.#dice, 1664525) + 1013904223) >>> 0;
    return this.#dice / 2 ** 32;
  }
}
