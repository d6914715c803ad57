import {
  checkBytes,
  checkMethods,
  checkObject,
  messageOf,
  wrongArgument,
} from "../../core/checks.js";
import { join } from "../../core/join.js";
import { loadModule } from "../../core/load.js";
import { MemoryRoom } from "../../core/memory-room/room.js";
import { pauseWhileAlone } from "./pause.js";
import { Screen } from "./screen.js";

/** @import { Session } from "../../core/session.js" */
/** @import { Store, Transport } from "../../core/types.js" */

/**
 * @typedef {object} GameOptions
 * @property {string | URL | Uint8Array} [world] A compiled world, or its address. The transport's
 *   wins. Default: a generated dungeon.
 * @property {Transport} [transport] The room to play in. Default: one of this player's own.
 * @property {string} [name] The player's, when there is no transport.
 * @property {Store} [store] Where saves and explored maps are kept. Without one, nothing is saved.
 * @property {string | null} [campaign] As for `join`.
 * @property {WebAssembly.Module | string | URL} [module] `torchpass.wasm`, or its address.
 * @property {Session} [session] One that has joined `transport` already. It outlives the player.
 */

/**
 * @typedef {object} ScreenOptions
 * @property {boolean} [hud] False leaves the picture and the controls, with no panels or menus.
 * @property {boolean} [sound] False starts it muted.
 * @property {{ music?: number, effects?: number }} [volume] Each from 0 to 1.
 * @property {boolean} [autofocus] Takes the keys at once, and whenever nothing else has them.
 * @property {() => MenuEntry[]} [menu] More entries, asked for each time the menu opens.
 * @property {() => unknown} [onInvite] With it, the HUD offers Invite.
 * @property {() => unknown} [onRejoin] With it, the HUD offers Rejoin.
 * @property {boolean} [shared] False where only bots can join: nobody's coming or going is
 *   announced, and the party list offers no removal. Default: true with a `transport`.
 * @property {(on: boolean) => unknown} [onSound] The player turned the sound on or off.
 * @property {(volume: { music: number, effects: number }) => unknown} [onVolume] The player
 *   changed a volume.
 * @property {(on: boolean) => unknown} [onAutopilot] The player gave or took back control.
 * @property {(wanted: boolean) => boolean} [setPaused] Told on each frame whether a menu is open
 *   that the game should wait for, and returns whether it does wait. Default: it waits while the
 *   player is alone in the room.
 * @property {(stop: Stop) => unknown} [onStop] The game cannot go on.
 */

/** @typedef {GameOptions & ScreenOptions} MountOptions */

/**
 * @typedef {object} MenuEntry
 * @property {string | (() => string)} label With a function, choosing the entry leaves the menu
 *   open and asks for the label again, as suits a setting.
 * @property {() => unknown} choose
 */

/**
 * @typedef {object} Stop
 * @property {"trapped" | "disconnected" | "wrongVersion" | "wrongWorld" | "elsewhere" | "removed"
 *   | "locked"} code
 * @property {string} text A sentence for the player.
 */

/**
 * @typedef {object} MountedPlayer
 * @property {Session} session
 * @property {() => void} focus Gives this player the keys and the gamepad.
 * @property {(text: string) => void} warn Shows a line in the HUD until it is dismissed.
 * @property {() => Promise<void>} destroy Removes the player, and leaves the game that it joined.
 *   Resolves once that is saved.
 */

/**
 * Plays the dungeon inside `element`, which it fills. If it fails, it closes a transport that it
 * was to join.
 *
 * @param {Element | ShadowRoot} element
 * @param {MountOptions} [options]
 * @returns {Promise<MountedPlayer>}
 */
export async function mount(element, options = {}) {
  checkObject("options", options);
  for (const [channel, level] of Object.entries(options.volume ?? {})) {
    const isShare = typeof level === "number" && level >= 0 && level <= 1;
    if (!isShare) throw wrongArgument(`volume.${channel}`, "a number from 0 to 1", level);
  }
  // Nothing is awaited between the join and the screen, which must hear the first events.
  const game = options.session ? givenGame(element, options) : await joinGame(element, options);
  const { shared = options.transport !== undefined } = options;
  const { setPaused = pauseWhileAlone(game.session, game.transport) } = options;
  const screen = new Screen(element, game, { ...options, shared, setPaused });
  async function destroy() {
    screen.close();
    if (!options.session) await game.session.leave();
  }
  try {
    await screen.start(game.transport.world ?? game.world ?? (await worldOf(options)));
  } catch (error) {
    await destroy();
    throw error;
  }
  return {
    session: game.session,
    focus: () => screen.focus(),
    warn: (text) => screen.warn(text),
    destroy,
  };
}

/**
 * @param {unknown} element
 * @param {MountOptions} options
 */
function givenGame(element, options) {
  const { session, transport } = /** @type {Required<MountOptions>} */ (options);
  checkElement(element);
  checkMethods("session", session, ["act", "view", "tiles", "on"]);
  checkObject("the session's transport", transport);
  return { session, transport, world: undefined };
}

/**
 * @param {unknown} element
 * @param {MountOptions} options
 */
async function joinGame(element, options) {
  const { name = "Player", store, campaign } = options;
  /** @type {Transport} */
  const transport = options.transport ?? new MemoryRoom().connect({ name, userId: "player" });
  checkMethods("transport", transport, ["send", "listen", "close"]);
  try {
    checkElement(element);
    if (transport.options?.behaviour === "party") throw new Error("that room is not a dungeon");
    const [world, module] = await Promise.all([
      transport.world ?? worldOf(options),
      options.module instanceof WebAssembly.Module ? options.module : loadModule(options.module),
    ]);
    const game = { transport, world, module, store, campaign };
    return { session: await join({ behaviour: "dungeon", ...game }), transport, world };
  } catch (error) {
    transport.close();
    throw error;
  }
}

/** @param {unknown} element */
function checkElement(element) {
  if (typeof document === "undefined") throw new Error("the player needs a page to run in");
  if (!(element instanceof Element || element instanceof ShadowRoot)) {
    throw wrongArgument("the place to mount in", "an element", element);
  }
}

/** @param {MountOptions} options */
async function worldOf({ world }) {
  if (world === undefined) return undefined;
  if (typeof world !== "string" && !(world instanceof URL)) {
    checkBytes("world, unless it is an address,", world);
    return world;
  }
  try {
    const response = await fetch(world);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot load the world from ${world}: ${messageOf(cause)}`, { cause });
  }
}
