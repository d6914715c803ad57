import { readArt } from "../../core/art/read.js";
import { watchPage } from "../../core/page-lifecycle.js";
import { isOtherPadPressed, PAD, padReader } from "./controls/gamepad.js";
import { attachControls } from "./controls/index.js";
import { isSpokenFor } from "./controls/keyboard.js";
import { padMenus } from "./controls/pad-menus.js";
import { clickWithSecondFinger } from "./controls/second-finger.js";
import { Dialogs } from "./dialogs.js";
import { el, messageOf } from "./dom.js";
import { Stage } from "./draw/stage.js";
import { Frame } from "./frame.js";
import { Hud } from "./hud/index.js";
import { KeptMaps } from "./kept-maps.js";
import { soundEntries } from "./hud/sound-menu.js";
import { Sound, USUAL_VOLUME } from "./sound.js";

/** @import { ScreenOptions, Stop } from "./mount.js" */

/** Talking is not playing, so these leave the autopilot on. */
const TALK = ["chat", "mute", "newMatch", "kick", "ban", "unban", "lock"];

/** A player is taken to be fighting for this long after an attack. */
const FIGHTING_MS = 1000;

/** The links that waiting will not mend. A full room lets the player in when a place is free. */
const DEAD_LINKS = ["wrongVersion", "wrongWorld", "elsewhere", "removed", "locked"];

/** One game in a page: its picture, its panels, its controls and its sound. */
export class Screen {
  #canvas = el("canvas", { role: "img", "aria-label": "The dungeon" });
  #element = el("div", { class: "game", role: "application", "aria-label": "Game" }, this.#canvas);
  #stage = new Stage(this.#canvas, { onProblem: (text) => this.#report(text) });
  #closing = new AbortController();
  #readPad = padReader();
  #request = 0;
  #hadFocus = false;
  #hasStopped = false;
  #hasSeenOtherPad = false;
  #isPaused = false;
  #lastError = "";
  #attackedAtMs = -Infinity;
  /** @type {Uint8Array | undefined} The room's world when the art was last read. */
  #roomWorld;
  #session;
  #transport;
  #options;
  #frame;
  #dialogs;
  #workMenus;
  #sound;
  #hud;
  #view;
  /** @type {KeptMaps | undefined} */
  #maps;

  /**
   * @param {Element | ShadowRoot} parent
   * @param {{ session: import("../../core/session.js").Session,
   *   transport: import("../../core/types.js").Transport & { status?: string } }} game
   * @param {ScreenOptions & { store?: import("../../core/types.js").Store }} options
   */
  constructor(parent, { session, transport }, options) {
    const { hud = true, sound = true, autofocus = false } = options;
    const volume = { ...USUAL_VOLUME, ...options.volume };
    this.#session = session;
    this.#transport = transport;
    this.#roomWorld = transport.world;
    this.#options = options;
    this.#view = session.view();
    this.#sound = new Sound({ on: sound, volume }, (text) => this.#report(text));
    this.#frame = new Frame(parent, { autofocus, signal: this.#closing.signal });
    this.#frame.element.append(this.#element);
    this.#dialogs = new Dialogs(this.#frame, this.#element);
    this.#workMenus = padMenus(this.#frame.root);
    const player = this.#asPlayer();
    this.#hud = hud ? new Hud(this.#element, this.#stage, player) : undefined;
    if (hud) this.#element.ariaLabel = "Game. Press Escape for the menu.";
    this.#element.dataset.device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
    this.#element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#onClose(attachControls(this.#element, this.#stage, player, this.#hud?.dialogue));
    clickWithSecondFinger(this.#frame.element);
    if (autofocus) this.focus();
    this.#listen();
    if (options.store) this.#keepMaps(options.store);
  }

  /** @param {import("../../core/types.js").Store} store */
  #keepMaps(store) {
    const maps = (this.#maps = new KeptMaps(store, this.#stage.explored));
    const write = () => maps.write();
    this.#onClose(watchPage({ hidden: write, closing: write }));
    this.#onClose(write);
  }

  /**
   * Starts drawing, once the world's art is read.
   * @param {Uint8Array | undefined} world
   */
  async start(world) {
    await this.#useArtOf(world);
    if (this.#closing.signal.aborted) return;
    this.#request = requestAnimationFrame((nowMs) => this.#draw(nowMs));
  }

  focus() {
    this.#dialogs.focus();
  }

  /** @param {string} text */
  warn(text) {
    this.#hud?.notices.warn(text);
  }

  close() {
    cancelAnimationFrame(this.#request);
    this.#closing.abort();
    this.#options.setPaused?.(false);
    this.#sound.close();
  }

  /** @param {() => void} stop */
  #onClose(stop) {
    this.#closing.signal.addEventListener("abort", stop);
  }

  /** @returns {import("./hud/index.js").Player} */
  #asPlayer() {
    const { onInvite, onRejoin, shared = true, menu = () => [] } = this.#options;
    return {
      act: (action) => this.#act(action),
      view: () => this.#view,
      art: () => this.#stage.art,
      seat: this.#transport,
      dialogs: this.#dialogs,
      isPaused: () => this.#isPaused,
      isFighting: () => performance.now() - this.#attackedAtMs < FIGHTING_MS,
      setAutopilot: (on) => this.#setAutopilot(on),
      invite: onInvite && (() => onInvite()),
      rejoin: onRejoin && (() => onRejoin()),
      isShared: shared,
      menuEntries: () => [...menu(), ...soundEntries(this.#sound, this.#options)],
    };
  }

  /** @param {Uint8Array | undefined} world */
  async #useArtOf(world) {
    this.#stage.art = this.#sound.art = world && readArt(world);
  }

  /** @param {import("../../core/types.js").Action} action */
  #act(action) {
    if (this.#view.autopilot && !TALK.includes(action.type)) this.#setAutopilot(false);
    if (action.type === "attack" || action.type === "ability")
      this.#attackedAtMs = performance.now();
    this.#session.act(action);
  }

  /** @param {boolean} on */
  #setAutopilot(on) {
    this.#session.act({ type: "autopilot", on, style: "teammate" });
    this.#options.onAutopilot?.(on);
  }

  #listen() {
    const session = this.#session;
    this.#onClose(
      session.on("event", (event) => {
        this.#stage.event(event.name, event.data);
        this.#hud?.event(event);
        if (!this.#view.autopilot) this.#sound.play(event, session.me, this.#view.me?.class);
      }),
    );
    this.#onClose(session.on("error", (error) => this.#report(error)));
    this.#onClose(
      session.on("closed", (reason) => {
        const { link } = session.view();
        if (reason === "trapped") this.#stop({ code: "trapped", text: this.#lastError });
        else if (link === "removed" || link === "locked") this.#stop({ code: link, text: reason });
        else if (reason !== "left") this.#stop({ code: "disconnected", text: reason });
      }),
    );
  }

  /** @param {unknown} error */
  #report(error) {
    this.#lastError = `Problem: ${messageOf(error)}`;
    if (this.#hud) this.warn(this.#lastError);
    else console.error(`torchpass: ${messageOf(error)}`);
  }

  /** @param {Stop} stop */
  #stop(stop) {
    if (this.#hasStopped) return;
    this.#hasStopped = true;
    this.#hud?.notices.showStop(stop.text);
    this.#options.onStop?.(stop);
  }

  /** @param {number} nowMs */
  #draw(nowMs) {
    this.#request = requestAnimationFrame((nextMs) => this.#draw(nextMs));
    const view = (this.#view = this.#session.view());
    this.#followWorld();
    // A game that stopped before it had placed the player would show nothing.
    this.#isPaused = Boolean(view.me && this.#options.setPaused?.(this.#dialogs.wantsPause));
    this.#stage.draw(view, this.#session, nowMs);
    this.#sound.follow(view.match?.level);
    this.#maps?.update(nowMs);
    this.#hud?.update(view, nowMs, this.#transport.status === "reconnecting");
    if (this.#frame.hasLostFocus) this.focus();
    this.#onPad();
    if (DEAD_LINKS.includes(view.link)) {
      this.#stop({ code: /** @type {Stop["code"]} */ (view.link), text: view.statusLabel });
    }
  }

  /** A dedicated server may come back with an edited world. */
  #followWorld() {
    if (this.#transport.world === this.#roomWorld) return;
    this.#roomWorld = this.#transport.world;
    this.#useArtOf(this.#roomWorld).catch((error) => this.#report(error));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const hud = this.#hud;
    if (!hud || isSpokenFor(event) || event.repeat) return;
    if (event.code === "Escape" && hud.minimap.large) hud.minimap.toggle();
    else if (event.code === "Escape") hud.openMenu();
    else if (event.key === "Enter" && this.#view.autopilot) this.#setAutopilot(false);
    else if (event.key === "Enter" || event.code === "KeyT") hud.chat.open();
    else if (event.code === "KeyI") hud.openBag();
    else if (event.code === "KeyL" && this.#view.me?.quests) hud.openQuests();
    else if (event.code === "KeyC" && this.#view.classes) hud.classes.open();
    else if (event.code === "KeyP") hud.openParty();
    else if (event.code === "KeyM") hud.minimap.toggle();
    else return;
    event.preventDefault();
  }

  #onPad() {
    const { pressed } = this.#readPad();
    // The press that closed a menu does not open it again.
    const listening = this.#hadFocus;
    this.#hadFocus =
      this.#frame.root.activeElement === this.#element || Boolean(this.#hud?.dialogue.hasFocus);
    this.#workMenus();
    if (!listening || !this.#hadFocus) return;
    if (!this.#hasSeenOtherPad && isOtherPadPressed()) {
      this.#hasSeenOtherPad = true;
      this.warn("This browser does not know that gamepad's layout, so the game cannot use it.");
    }
    if (pressed.includes(PAD.start)) this.#hud?.openMenu();
    else if (pressed.includes(PAD.select)) this.#hud?.openBag();
  }
}
