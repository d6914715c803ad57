import { PAD, padReader } from "#player/controls/gamepad.js";
import { attachControls } from "#player/controls/index.js";
import { isSpokenFor } from "#player/controls/keyboard.js";
import { closeDialogs } from "#player/dialog.js";
import { el } from "#player/dom.js";
import { Stage } from "#player/draw/stage.js";
import { Hud } from "#player/hud/index.js";
import { withArt } from "../world/load.js";
import { showMenu } from "./menus.js";
import { settings } from "./settings.js";
import { playSound } from "#player/sound.js";
import { DEAD_LINKS } from "./stops.js";

/** Talking is not playing, so these leave the autopilot on. */
const TALK = ["chat", "mute", "newMatch"];

/** One game on the page: its picture, its panels and its controls. */
export class Screen {
  #canvas = el("canvas", { role: "img", "aria-label": "The dungeon" });
  #element = el(
    "div",
    { class: "game", role: "application", "aria-label": "Game. Press Escape for the menu." },
    this.#canvas,
  );
  #readPad = padReader();
  /** @type {(() => void)[]} */
  #stops = [];
  #frame = 0;
  #hadFocus = false;
  #game;
  #lobby;
  #stage;
  #hud;
  #view;

  /**
   * @param {HTMLElement} root
   * @param {import("./games.js").Game} game
   * @param {import("./lobby.js").Lobby} lobby
   */
  constructor(root, game, lobby) {
    this.#game = game;
    this.#lobby = lobby;
    this.#view = game.session.view();
    this.#stage = new Stage(this.#canvas, { art: game.art });
    const player = { act: this.#act.bind(this), view: () => this.#view };
    this.#hud = new Hud(this.#element, this.#stage, {
      ...player,
      seat: game.transport,
      takeOver: () => lobby.setAutopilot(false),
      invite: () => lobby.invite(),
      openMenu: () => this.#openMenu(),
    });
    this.#element.dataset.device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
    this.#element.addEventListener("keydown", (event) => this.#onKey(event));
    root.replaceChildren(this.#element);
    this.#stops.push(attachControls(this.#element, this.#stage, player));
    this.#element.focus();
    this.#listen();
    this.#frame = requestAnimationFrame((nowMs) => this.#draw(nowMs));
  }

  /** @param {string} text */
  warn(text) {
    this.#hud.notices.warn(text);
  }

  close() {
    cancelAnimationFrame(this.#frame);
    for (const stop of this.#stops) stop();
    this.#hud.close();
  }

  /** @param {import("torchpass").Action} action */
  #act(action) {
    if (this.#view.autopilot && !TALK.includes(action.type)) this.#lobby.setAutopilot(false);
    this.#game.session.act(action);
  }

  #listen() {
    const { session, room } = this.#game;
    this.#stops.push(
      session.on("event", (event) => {
        this.#stage.event(event.name, event.data);
        this.#hud.event(event);
        if (settings.sound && !this.#view.autopilot) playSound(event, session.me);
      }),
      session.on("error", (error) => this.warn(`Problem: ${error.message}`)),
      session.on("closed", (reason) => {
        if (reason === "trapped") this.#lobby.halt({ text: this.#hud.notices.lastWarning });
        else if (room && reason !== "left") this.#lobby.halt(this.#whyClosed(reason));
      }),
    );
    if (!room) return;
    let { world } = room;
    this.#stops.push(
      room.onStatus(async () => {
        // A dedicated server may come back with an edited world.
        if (room.world !== world) this.#stage.art = (await withArt((world = room.world))).art;
      }),
    );
  }

  /** @param {string} reason */
  #whyClosed(reason) {
    return { code: /server/i.test(reason) ? "serverGone" : "disconnected", text: reason };
  }

  /** @param {number} nowMs */
  #draw(nowMs) {
    const { session, room } = this.#game;
    const view = (this.#view = session.view());
    if (DEAD_LINKS.includes(view.link)) {
      this.#lobby.halt({ code: view.link, text: view.statusLabel });
      return;
    }
    this.#frame = requestAnimationFrame((nextMs) => this.#draw(nextMs));
    this.#stage.draw(view, session, nowMs);
    this.#hud.update(view, nowMs, room?.status === "reconnecting");
    if (document.activeElement === document.body) this.#element.focus();
    this.#onPad();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (isSpokenFor(event) || event.repeat) return;
    if (event.code === "Escape") this.#openMenu();
    else if (event.key === "Enter" && this.#view.autopilot) this.#lobby.setAutopilot(false);
    else if (event.key === "Enter" || event.code === "KeyT") this.#hud.chat.open();
    else if (event.code === "KeyI") this.#hud.openBag();
    else if (event.code === "KeyP") this.#hud.openParty();
    else if (event.code === "KeyM") this.#hud.minimap.toggle();
    else return;
    event.preventDefault();
  }

  #onPad() {
    const { pressed } = this.#readPad();
    // The press that closed a menu does not open it again.
    const listening = this.#hadFocus;
    this.#hadFocus = document.activeElement === this.#element;
    if (!listening || !this.#hadFocus) return;
    if (pressed.includes(PAD.start)) this.#openMenu();
    else if (pressed.includes(PAD.select)) this.#hud.openBag();
  }

  #openMenu() {
    closeDialogs();
    showMenu(this.#lobby, this.#game, this.#hud);
  }
}
