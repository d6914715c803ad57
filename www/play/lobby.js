import { Campaigns } from "torchpass";
import { readArt } from "torchpass/art";
import { mount } from "torchpass/player";
import { messageOf } from "#player/dom.js";
import { lockCampaign } from "./campaigns/tab-lock.js";
import { askToKeepStorage } from "./campaigns/storage.js";
import { localGame, roomGame } from "./games.js";
import { showInvitation, showOpening } from "./invitations.js";
import { menuEntries } from "./menus.js";
import { changeSettings, randomName, settings } from "./settings.js";
import { showStop, showWaiting } from "./stops.js";
import { changeVisitor, visitorIn } from "./visitor.js";

/** @typedef {import("./games.js").Game} Game */

/**
 * @typedef {object} Opening
 * @property {string} [playAs] The `userId` of the character that the player takes for its own.
 * @property {boolean} [takeOver] Stops another tab that is playing the campaign.
 */

const MOVED = "This campaign has moved to another tab.";

/** Decides which game this page is in, and moves it from one to another. */
export class Lobby {
  /** @type {Game | undefined} */
  #game;
  /** @type {import("torchpass/player").MountedPlayer | undefined} */
  #player;
  /** @type {import("./site.js").Room | undefined} The last that this tab was in. */
  #lastRoom;
  /** @type {string | undefined} The room that this tab was last in, or could not get into. */
  #missedRoom;
  #turn = Promise.resolve();
  #closed = false;
  /** @type {HTMLDialogElement | undefined} Open while Invite waits for a room. */
  #opening;
  /** @type {{ campaign: string, release: () => void } | undefined} */
  #lock;
  /** @type {string | undefined} The stored campaign that this tab last asked for or played. */
  #wanted;
  #root;

  /**
   * @param {HTMLElement} root
   * @param {import("../main.js").App} app
   * @param {import("./site.js").Site} site
   */
  constructor(root, app, site) {
    this.#root = root;
    this.app = app;
    this.site = site;
    this.campaigns = new Campaigns(site.store(app.art), app.module);
  }

  /** The room that the address or the site names. */
  get linkedRoom() {
    return this.site.rooms.linked() ?? this.site.room;
  }

  /** Joins the linked room, or plays on this device if there is none. */
  open() {
    const id = this.linkedRoom;
    return id === undefined ? this.playHere() : this.#enter(() => this.#join(id));
  }

  /** Joins the linked room, or plays on this device and says why. */
  async keepPlaying() {
    const id = this.linkedRoom;
    if (id === undefined) return this.playHere();
    let failure = "";
    await this.#enter(() =>
      this.#join(id).catch((error) => {
        failure = messageOf(error);
        this.#missedRoom = id;
        return this.#startHere();
      }),
    );
    if (failure) this.warn(`You are playing on this device. ${failure}`);
  }

  get canRejoin() {
    return (this.#missedRoom ?? this.site.room) !== undefined;
  }

  rejoin() {
    return this.joinRoom(/** @type {string} */ (this.#missedRoom ?? this.site.room));
  }

  /** Whether this player opened the linked room. */
  get canReclaim() {
    return this.#lastRoom?.id === this.linkedRoom && Boolean(this.#lastRoom?.isOpener);
  }

  reclaim() {
    return this.#enter(() => this.#join(this.linkedRoom ?? "", { reclaim: true }));
  }

  /** @param {string} password */
  joinWithPassword(password) {
    changeVisitor(this.linkedRoom ?? "", { password });
    return this.open();
  }

  /** Follows a link that was pasted over the address, which reloads nothing if it is a fragment. */
  async followAddress() {
    if (this.site.rooms.linked() !== this.#game?.room?.id) await this.open();
  }

  /** @param {string} id */
  joinRoom(id) {
    history.replaceState(null, "", this.site.rooms.addressOf(id));
    return this.open();
  }

  /** Whether the room that the address names can be opened again, now that it is empty. */
  get canReopen() {
    const { reopen, linked, idIn } = this.site.rooms;
    return Boolean(reopen && idIn?.(linked() ?? ""));
  }

  reopen() {
    const { reopen, linked } = /** @type {Required<import("./site.js").Rooms>} */ (this.site.rooms);
    const id = linked() ?? "";
    return this.#enter(async () =>
      roomGame(this.app, this.site, await reopen(id, this.#visit(id))),
    );
  }

  /**
   * @param {string | null} [campaign] Null starts a new one. The default is the last played.
   * @param {Opening} [opening]
   */
  playHere(campaign, opening) {
    return this.#enter(() => this.#startHere(campaign, opening));
  }

  /**
   * @param {string | null} [campaign]
   * @param {Opening} [opening]
   */
  async #startHere(campaign, { playAs, takeOver } = {}) {
    this.#setAddress(undefined);
    this.#wanted = campaign ?? undefined;
    // The session reports a store that cannot be read.
    const stored = campaign === null ? [] : await this.campaigns.list().catch(() => []);
    const chosen = stored.find(({ id, summary }) => (campaign ? id === campaign : summary));
    if (chosen?.summary) await this.#lockCampaign(chosen.summary.campaign, takeOver);
    return localGame(this.app, this.site, campaign, playAs);
  }

  /** Plays the campaign that another tab has, which saves and stops. */
  takeOverFromTab() {
    return this.playHere(this.#wanted, { takeOver: true });
  }

  /**
   * A game that went on with the campaign would store it again, so this tab's ends first.
   * @param {import("torchpass").Campaign} campaign
   */
  async deleteCampaign({ id, summary }) {
    const isPlayed = summary !== undefined && summary.campaign === this.#lock?.campaign;
    if (isPlayed) await this.#inTurn(() => this.#leave());
    try {
      const release = summary && (await lockCampaign(summary.campaign));
      await this.campaigns.delete(id).finally(release);
    } finally {
      if (isPlayed) await this.playHere();
    }
  }

  /** Moves the campaign to a room, unless it is in one, and shows how to join it. */
  async invite() {
    if (this.#opening?.open) return;
    if (!this.#game?.room && !(await this.#moveToRoom())) return;
    if (this.#game?.room) showInvitation(this.#game.room, this.site.rooms);
  }

  /** Resolves to whether it did. */
  async #moveToRoom() {
    const game = this.#game;
    const opening = (this.#opening = showOpening());
    // The room is opened first, so that a failure leaves the game running.
    const room = await this.site.rooms.open(this.#visit()).catch((error) => {
      if (opening.open) this.warn(`Nobody can be invited. ${messageOf(error)}`);
    });
    let isUsed = false;
    await this.#inTurn(async () => {
      if (!room || !opening.open || game !== this.#game) return;
      isUsed = true;
      await this.#replace(() => roomGame(this.app, this.site, room));
    });
    if (!isUsed) room?.close();
    opening.close();
    return isUsed;
  }

  /**
   * @param {string} id
   * @param {{ reclaim?: boolean }} [how]
   */
  async #join(id, how) {
    return roomGame(this.app, this.site, await this.#find(id, { ...this.#visit(id), ...how }));
  }

  /**
   * @param {string} id
   * @param {import("./site.js").Visit} visit
   */
  async #find(id, visit) {
    const { join, reopen } = this.site.rooms;
    try {
      return await join(id, visit);
    } catch (error) {
      if (!reopen || Object(error).code !== "noSuchRoom") throw error;
      // A room ends when its server restarts, or its last player reloads. Those who were in it
      // expect the link to go on working, in the world that they played.
      if (this.#lastRoom?.id === id) return reopen(id, { ...visit, world: this.#lastRoom.world });
      const { room, worldName } = history.state ?? {};
      if (room === id && worldName === this.app.art?.name) return reopen(id, visit);
      throw error;
    }
  }

  /**
   * @param {string} [room]
   * @returns {import("./site.js").Visit}
   */
  #visit(room) {
    /** @type {(receivedBytes: number, totalBytes: number) => void} */
    const onProgress = (receivedBytes, totalBytes) => {
      const percent = Math.floor((100 * receivedBytes) / totalBytes);
      if (!this.#game) showWaiting(this.#root, `Fetching the world: ${percent}%`);
    };
    return { name: settings.name, ...visitorIn(room), world: this.app.world, onProgress };
  }

  /**
   * @param {string | undefined} room With it in the address, a reload comes back to the room.
   * @param {string} [worldName]
   */
  #setAddress(room, worldName) {
    if (room === this.site.room && this.site.rooms.linked() === undefined) return;
    history.replaceState({ room, worldName }, "", this.site.rooms.addressOf(room));
  }

  /** @param {string} text */
  warn(text) {
    this.#player?.warn(text);
  }

  joinAsAnother() {
    const secret = crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
    changeVisitor(this.linkedRoom ?? "", { secret, name: randomName(settings.name) });
    return this.open();
  }

  get name() {
    return visitorIn(this.#game?.room?.id).name ?? settings.name;
  }

  /** @param {string} name A name is given on joining, so the player joins again. */
  rename(name) {
    const room = this.#game?.room?.id;
    if (room && visitorIn(room).secret) changeVisitor(room, { name });
    else changeSettings({ name });
    return this.#game?.room ? this.open() : this.playHere();
  }

  get bots() {
    return settings[this.site.botsSetting];
  }

  /** @param {number} count */
  setBots(count) {
    changeSettings({ [this.site.botsSetting]: count });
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
    if (game.room) {
      this.#lastRoom = game.room;
      this.#missedRoom = game.room.id;
      this.#setAddress(game.room.id, game.world && readArt(game.world)?.name);
    }
    if (!settings.tookOver && !game.room && this.site.opensOnAutopilot) {
      game.session.act({ type: "autopilot", on: true, style: "teammate" });
    }
    this.#player = await this.#show(game);
    this.#followCampaign(game);
    game.session.on("event", ({ name }) => {
      if (name === "level") this.#followCampaign(game);
      // Some browsers ask the user, so this waits until there is something to lose.
      if ((name === "pickedUp" || name === "levelUp") && !game.session.view().autopilot) {
        askToKeepStorage();
      }
    });
    await game.setBots?.(this.bots);
  }

  /** @param {Game} game */
  #show(game) {
    const { session, transport, world, store, setPaused } = game;
    // A dedicated server opens no other room, so the way to friends is back into its own.
    const isAway = !game.room && this.site.room !== undefined;
    this.#root.replaceChildren();
    return mount(this.#root, {
      session,
      transport,
      world,
      store,
      setPaused,
      autofocus: true,
      sound: settings.sound,
      volume: { music: settings.musicVolume, effects: settings.effectsVolume },
      menu: () => menuEntries(this, game),
      shared: game.room !== undefined,
      onInvite: isAway ? undefined : () => this.invite(),
      onRejoin: isAway ? () => this.rejoin() : undefined,
      onSound: (sound) => changeSettings({ sound }),
      onVolume: ({ music, effects }) =>
        changeSettings({ musicVolume: music, effectsVolume: effects }),
      onAutopilot: (on) => changeSettings({ tookOver: !on }),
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
    this.#unlock();
  }

  /**
   * @param {string} campaign
   * @param {boolean} [takeOver]
   */
  async #lockCampaign(campaign, takeOver) {
    this.#unlock();
    const onLost = () => {
      if (this.#lock?.campaign !== campaign) return;
      void this.halt({ code: this.#game?.room ? "elsewhere" : "anotherTab", text: MOVED });
    };
    this.#lock = { campaign, release: await lockCampaign(campaign, { takeOver, onLost }) };
  }

  #unlock() {
    this.#lock?.release();
    this.#lock = undefined;
  }

  /**
   * Only the game can say which campaign a room plays, or what a new one is called. Friends are
   * waiting in a room, so it wins over a tab that plays the same campaign alone.
   * @param {Game} game
   */
  #followCampaign(game) {
    // A second player in the same browser shares the room with the first.
    if (visitorIn(game.room?.id).secret) return;
    void this.#inTurn(async () => {
      const campaign = game.session.view().match?.campaign;
      if (game !== this.#game || !campaign || campaign === this.#lock?.campaign) return;
      await this.#lockCampaign(campaign, true);
    });
  }
}
