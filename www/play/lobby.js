import { mount } from "torchpass/player";
import { messageOf } from "#player/dom.js";
import { enterRoom, localGame, newRoom, roomGame } from "./games.js";
import { menuEntries, showInvitation } from "./menus.js";
import { changeSettings, settings } from "./settings.js";
import { showStop, showWaiting } from "./stops.js";

/** @typedef {import("./games.js").Game} Game */

/** A person who has taken over stays in control through a reload of the world or a new room. */
let tookOver = false;

/** Decides which game this page is in, and moves it from one to another. */
export class Lobby {
  /** @type {Game | undefined} */
  #game;
  /** @type {import("torchpass/player").MountedPlayer | undefined} */
  #player;
  /** @type {string | undefined} Set for a second character in the same browser. */
  #secret;
  #turn = Promise.resolve();
  #closed = false;
  #root;
  #config;

  /**
   * @param {HTMLElement} root
   * @param {import("../main.js").App} app
   * @param {import("../world/config.js").ServerConfig} config
   */
  constructor(root, app, config) {
    this.#root = root;
    this.app = app;
    this.#config = config;
  }

  /** Joins the room that the address or the server names, or else plays on this device. */
  open() {
    const linked = new URLSearchParams(location.search).get("room");
    const id = linked ?? (this.app.dropped ? undefined : this.#config.room);
    if (id === undefined) return this.playHere();
    return this.#enter(async () => roomGame(this.app, await enterRoom(id, this.#secret)));
  }

  /** @param {string | null} [campaign] Null starts a new one. */
  playHere(campaign) {
    return this.#enter(() => {
      setRoomInAddress(undefined);
      return localGame(this.app, campaign);
    });
  }

  /** Moves the campaign to a room on the server, unless it is in one, and shows the link. */
  async invite() {
    await this.#inTurn(async () => {
      if (!this.#game || this.#game.room) return;
      // The room is opened first, so that a failure leaves the game running.
      const room = await newRoom(this.app).catch((error) => {
        this.#player?.warn(`Nobody can be invited. ${messageOf(error)}`);
      });
      if (!room) return;
      setRoomInAddress(room.id);
      await this.#replace(() => roomGame(this.app, room));
    });
    if (this.#game?.room) showInvitation(roomAddress(this.#game.room.id));
  }

  joinAsAnother() {
    this.#secret = crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
    return this.open();
  }

  /** @param {string} name A name is given on joining, so the player joins again. */
  rename(name) {
    changeSettings({ name });
    return this.#game?.room ? this.open() : this.playHere();
  }

  get #isOwnWorld() {
    return Boolean(this.app.dropped || this.#config.watching);
  }

  get bots() {
    return this.#isOwnWorld ? settings.botsInOwnWorld : settings.bots;
  }

  /** @param {number} count */
  setBots(count) {
    changeSettings(this.#isOwnWorld ? { botsInOwnWorld: count } : { bots: count });
    return this.#inTurn(async () => this.#game?.setBots?.(count));
  }

  /** @param {import("./stops.js").Stop} stop Why the game cannot go on. */
  halt(stop) {
    const game = this.#game;
    return this.#inTurn(async () => {
      if (game !== this.#game) return;
      await this.#leave();
      showStop(this.#root, stop, this);
    });
  }

  close() {
    const left = this.#inTurn(() => this.#leave());
    this.#closed = true;
    return left;
  }

  /**
   * One change at a time, so that each game has saved before the next reads the store.
   * @param {() => Promise<void>} change
   */
  #inTurn(change) {
    if (this.#closed) return this.#turn;
    this.#turn = this.#turn.then(change).catch(async (error) => {
      await this.#leave();
      showStop(this.#root, { code: error?.code, text: messageOf(error) }, this);
    });
    return this.#turn;
  }

  /** @param {() => Promise<Game>} start */
  #enter(start) {
    return this.#inTurn(() => this.#replace(start));
  }

  /** @param {() => Promise<Game>} start */
  async #replace(start) {
    await this.#leave();
    showWaiting(this.#root);
    const game = (this.#game = await start());
    if (!tookOver && !game.room && !this.#isOwnWorld) {
      game.session.act({ type: "autopilot", on: true, style: "teammate" });
    }
    this.#player = await this.#show(game);
    await game.setBots?.(this.bots);
  }

  /** @param {Game} game */
  #show(game) {
    const { session, transport, world } = game;
    this.#root.replaceChildren();
    return mount(this.#root, {
      session,
      transport,
      world,
      autofocus: true,
      sound: settings.sound,
      menu: () => menuEntries(this, game),
      onInvite: () => this.invite(),
      onSound: (sound) => changeSettings({ sound }),
      onAutopilot: (on) => (tookOver = !on),
      onStop: ({ code, text }) => {
        const isServerGone = code === "disconnected" && /server/i.test(text);
        this.halt({ code: isServerGone ? "serverGone" : code, text });
      },
    });
  }

  async #leave() {
    const game = this.#game;
    void this.#player?.destroy();
    this.#game = this.#player = undefined;
    await game?.leave();
  }
}

/** @param {string} id */
function roomAddress(id) {
  return `${location.origin}${location.pathname}?${new URLSearchParams({ room: id })}`;
}

/** @param {string | undefined} id With it in the address, a reload comes back to the room. */
function setRoomInAddress(id) {
  if (id) history.replaceState(null, "", roomAddress(id));
  else if (location.search) history.replaceState(null, "", location.pathname + location.hash);
}
