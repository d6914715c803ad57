import { checkBytes, checkInteger, checkObject, checkTime } from "./checks.js";
import { Call, hasExport, Instance } from "./instance.js";
import { readState, readTiles, readView } from "./queries.js";
import { decodeEffects, encodeJson, encodeStart, withWorld } from "./records.js";

/** @import { Track } from "./recording/recorder.js" */
/** @import { Action, Effect, Player, StartOptions } from "./types.js" */
/** @import { TileChanges, View } from "./view-types.js" */

const NO_OWNER = -0x80000000;
const NO_INPUT = new Uint8Array(0);

/**
 * Records a peer's calls from its next start, or stops recording them. Not public.
 *
 * @type {(peer: Peer, track: Track | undefined) => void}
 */
export let recordPeer;

/**
 * The saves that a peer would emit if it were destroyed now. It plays on. Not public.
 *
 * @type {(peer: Peer, nowMs: number) => Effect[]}
 */
export let rehearseDestroy;

/**
 * What a peer takes into its next start when it reconnects, its journal above all. Not public.
 *
 * @type {(peer: Peer) => Uint8Array | undefined}
 */
export let suspendPeer;

/**
 * One player's instance of the module. Each callback returns what the host must do, and the bytes
 * in it are the host's to keep. After a trap, every method throws the same `TrapError`.
 */
export class Peer {
  #instance;
  #lastMs = 0;
  /** @type {Track | undefined} */
  #track;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#instance = new Instance(module);
  }

  get trapped() {
    return this.#instance.trapped;
  }

  /**
   * Throws, naming the cause, on bad options. The message begins with "save: " for an unusable
   * save and with "world: " for an unusable world.
   *
   * @param {StartOptions} options
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  start(options, nowMs) {
    checkTime(nowMs);
    const input = encodeStart(options);
    const whole = withWorld(input, options.world);
    if (!this.#instance.write(whole))
      throw tooLarge(options.world ? "world: it" : "the roster", whole);
    const result = this.#instance.call(Call.start, nowMs, 0, whole.length);
    if (result >= 0) this.#track?.started(this.#instance, options, nowMs, input);
    return this.#effects(result, nowMs);
  }

  /**
   * @param {Player} player
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  onPlayerJoined(player, nowMs) {
    checkObject("player", player);
    return this.#call(Call.playerJoined, nowMs, 0, encodeJson(player));
  }

  /**
   * @param {number} netId
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  onPlayerLeft(netId, nowMs) {
    checkInteger("netId", netId);
    return this.#call(Call.playerLeft, nowMs, netId, NO_INPUT);
  }

  /**
   * @param {number | null} netId Null while the room has no owner.
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  onOwnerChange(netId, nowMs) {
    if (netId !== null) checkInteger("netId", netId);
    return this.#call(Call.ownerChange, nowMs, netId ?? NO_OWNER, NO_INPUT);
  }

  /**
   * Bad bytes never throw.
   *
   * @param {number} from The sender, as the platform reports it.
   * @param {Uint8Array} bytes
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  onMessage(from, bytes, nowMs) {
    checkInteger("from", from);
    checkBytes("bytes", bytes);
    return this.#call(Call.message, nowMs, from, bytes);
  }

  /**
   * Throws on a malformed action. One that the rules forbid gives a `refused` event.
   *
   * @param {Action} action
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  onAction(action, nowMs) {
    checkObject("action", action);
    return this.#call(Call.action, nowMs, 0, encodeJson(action));
  }

  /**
   * Call it every 50 ms, or more often.
   *
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  onTick(nowMs) {
    return this.#call(Call.tick, nowMs, 0, NO_INPUT);
  }

  /**
   * Says goodbye and saves. `start` may follow, and keeps nothing.
   *
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  onDestroy(nowMs) {
    return this.#call(Call.destroy, nowMs, 0, NO_INPUT);
  }

  /**
   * What this player sees, interpolated. It changes no state.
   *
   * @param {number} [nowMs] Default: the time of the last callback.
   * @returns {View}
   */
  view(nowMs = this.#lastMs) {
    checkTime(nowMs);
    return readView(this.#instance, nowMs);
  }

  /**
   * The explored chunks that changed.
   *
   * @param {number} sinceRevision The last answer's `revision`, or 0 for everything.
   * @returns {TileChanges}
   */
  tiles(sinceRevision) {
    checkInteger("sinceRevision", sinceRevision);
    return readTiles(this.#instance, sinceRevision);
  }

  /**
   * The state as opaque bytes, which `torchpass/inspect` decodes.
   *
   * @returns {Uint8Array}
   */
  inspect() {
    return readState(this.#instance).slice();
  }

  /**
   * @param {number} call
   * @param {number} nowMs
   * @param {number} id
   * @param {Uint8Array} input
   */
  #call(call, nowMs, id, input) {
    checkTime(nowMs);
    if (this.#track) {
      if (!this.#write(call, input)) return [];
      // Recorded before it is made, so that a call which traps is in the recording.
      this.#track.calling({ call, nowMs, id, input });
    }
    if (!this.#write(call, input)) return [];
    return this.#effects(this.#instance.call(call, nowMs, id, input.length), nowMs);
  }

  /**
   * An oversized packet is another player's fault and is dropped. Anything else is the host's.
   *
   * @param {number} call
   * @param {Uint8Array} input
   */
  #write(call, input) {
    if (input === NO_INPUT || this.#instance.write(input)) return true;
    if (call === Call.message) return false;
    throw tooLarge(call === Call.action ? "the action" : "the player", input);
  }

  /**
   * @param {number} result
   * @param {number} nowMs
   * @returns {Effect[]}
   */
  #effects(result, nowMs) {
    this.#lastMs = nowMs;
    if (result === 0) return [];
    const output = this.#instance.output(result);
    this.#track?.returned(output);
    if (result < 0) throw new Error(this.#instance.text(result));
    return decodeEffects(output);
  }

  static {
    recordPeer = (peer, track) => {
      peer.#track?.end();
      peer.#track = track;
    };
    suspendPeer = (peer) => {
      const instance = peer.#instance;
      const result = hasExport(instance.module, "suspend")
        ? instance.call(Call.suspend, 0, 0, 0)
        : 0;
      return result > 0 ? instance.output(result).slice() : undefined;
    };
    rehearseDestroy = (peer, nowMs) => {
      const copy = Instance.restore(peer.#instance.module, peer.#instance.heap);
      const result = copy.call(Call.destroy, nowMs, 0, 0);
      const effects = result > 0 ? decodeEffects(copy.output(result)) : [];
      return effects.filter((effect) => effect.type === "save");
    };
  }
}

/**
 * @param {string} name
 * @param {Uint8Array} input
 */
function tooLarge(name, input) {
  return new RangeError(`${name} is too large for the module (${input.length} bytes)`);
}
