import { choice } from "../dialog.js";
import { el } from "../dom.js";
import { AbilityBar } from "./abilities.js";
import { Actions } from "./actions.js";
import { Chat } from "./chat.js";
import { ClassPicker } from "./classes.js";
import { DialogueBox } from "./dialogue.js";
import { Inventory, itemList } from "./inventory.js";
import { joinFriendOffers } from "./join-friend.js";
import { showMenu } from "./menu.js";
import { Minimap } from "./minimap.js";
import { Notices } from "./notices.js";
import { Objective } from "./objective.js";
import { PartyPanel } from "./party.js";
import { PartyList } from "./party-list.js";
import { questLog } from "./quests.js";
import { Result } from "./scores.js";
import { Shop } from "./shop.js";
import { Vitals } from "./vitals.js";
import { firstSteps, welcomeCard } from "./welcome.js";
import { hudButton } from "./widgets.js";

/**
 * What the panels may ask of the screen.
 * @typedef {object} Player
 * @property {(action: import("torchpass").Action) => void} act
 * @property {() => View} view
 * @property {() => import("../../../core/art/types.js").Art | undefined} art
 * @property {Pick<Transport, "me" | "owner" | "players" | "isOpener" | "reclaim">} seat
 * @property {boolean} isShared
 * @property {import("../dialogs.js").Dialogs} dialogs
 * @property {() => boolean} isPaused
 * @property {() => boolean} isFighting
 * @property {(on: boolean) => void} setAutopilot
 * @property {(() => void) | undefined} invite
 * @property {(() => void) | undefined} rejoin
 * @property {() => import("../mount.js").MenuEntry[]} menuEntries
 *
 * @typedef {import("torchpass").View} View
 * @typedef {import("torchpass").Transport} Transport
 * @typedef {{ update(view: View): void }} Panel
 */

/** Text and bars need not keep up with the picture. */
const REFRESH_MS = 80;

/** Everything that lies over the picture. */
export class Hud {
  /** @type {Set<Panel>} */
  #panels;
  #refreshedAtMs = -Infinity;
  #element;
  #stage;
  #player;
  #result;
  #shop;
  /** @type {HTMLDialogElement | undefined} */
  #bag;

  /**
   * @param {HTMLElement} element The game's, which takes the focus back after a menu.
   * @param {import("../draw/stage.js").Stage} stage
   * @param {Player} player
   */
  constructor(element, stage, player) {
    this.#element = element;
    this.#stage = stage;
    this.#player = player;
    this.#result = new Result(player);
    this.#shop = new Shop(player);
    this.chat = new Chat(player, () => element.focus());
    this.minimap = new Minimap(stage.explored);
    this.notices = new Notices(player);
    this.classes = new ClassPicker(player);
    const abilities = new AbilityBar(player, () => this.classes.open());
    const party = new PartyPanel(player, () => this.openParty());
    const objective = new Objective(player, () => this.#result.open());
    const vitals = new Vitals(player);
    const actions = new Actions(player, {
      bag: () => this.openBag(),
      quests: () => this.openQuests(),
      chat: () => this.chat.open(),
    });
    const [welcome, steps] = [welcomeCard(player), firstSteps()];
    const offers = joinFriendOffers(player);
    this.#panels = new Set([
      offers,
      party,
      objective,
      vitals,
      abilities,
      actions,
      welcome,
      steps,
      this.minimap,
      this.#result,
      this.#shop,
      this.classes,
    ]);

    const menus = menuButtons(player, () => this.openMenu());
    const corner = el("div", { class: "corner" }, this.minimap.element, menus);
    const foot = el(
      "div",
      { class: "foot" },
      offers.element,
      steps.element,
      actions.prompt,
      abilities.element,
      vitals.element,
    );
    element.append(
      el("div", { class: "hud" }, party.element, objective.element, corner, this.notices.element),
      el("div", { class: "hud low" }, this.chat.element, welcome.element, foot, actions.element),
    );
    this.dialogue = new DialogueBox(element, player);
  }

  /**
   * @param {View} view
   * @param {number} nowMs
   * @param {boolean} reconnecting
   */
  update(view, nowMs, reconnecting) {
    const wasTalking = this.dialogue.isOpen;
    this.dialogue.update(view);
    // An item that was used has something to say, and the bag would cover it.
    if (this.dialogue.isOpen && !wasTalking) this.#bag?.close();
    if (nowMs - this.#refreshedAtMs < REFRESH_MS) return;
    this.#refreshedAtMs = nowMs;
    this.#stage.covered = this.#coveredBoxes();
    this.#element.classList.toggle("watching", Boolean(view.autopilot));
    for (const panel of this.#panels) panel.update(view);
    this.notices.update(view, nowMs, reconnecting);
  }

  /** @param {import("torchpass").GameEvent} event */
  event(event) {
    if (event.name === "chat") this.chat.add(event.data);
    else this.notices.event(event);
    this.#shop.event(event);
    if (event.name === "refused" && event.data.action === "chat") this.chat.giveBack();
  }

  openMenu() {
    this.#player.dialogs.closeAll();
    const { dialog, panel } = showMenu(this.#player, this);
    this.#follow(dialog, panel);
  }

  openBag() {
    const slots = el("div");
    const inventory = new Inventory(slots, this.#player);
    const list = itemList();
    const dialog = this.#openLive("Hands and bag", el("div", null, slots, list.element), inventory);
    list.update(this.#player.view());
    this.#follow(dialog, list);
    dialog.classList.add("bag-menu");
    dialog.dataset.key = "KeyI";
    this.#bag = dialog;
  }

  openQuests() {
    const log = questLog();
    this.#openLive("Quests", log.element, log).dataset.key = "KeyL";
  }

  openParty() {
    const list = new PartyList(this.#player);
    const dialog = this.#openLive("Party", list.element, list);
    dialog.classList.add("wide");
    dialog.dataset.key = "KeyP";
  }

  /**
   * A dialog that follows the game while it is open.
   * @param {string} title
   * @param {HTMLElement} content
   * @param {Panel} panel
   */
  #openLive(title, content, panel) {
    panel.update(this.#player.view());
    const dialog = this.#player.dialogs.open(title, content, choice("Close"));
    this.#follow(dialog, panel);
    return dialog;
  }

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Panel} panel
   */
  #follow(dialog, panel) {
    this.#panels.add(panel);
    dialog.addEventListener("close", () => this.#panels.delete(panel));
  }

  /** Where the picture is hidden by something solid. */
  #coveredBoxes() {
    const { x, y } = this.#element.getBoundingClientRect();
    return [...this.#element.querySelectorAll(".covers")]
      .map((panel) => panel.getBoundingClientRect())
      .filter(({ width }) => width > 0)
      .map((box) => new DOMRect(box.x - x, box.y - y, box.width, box.height));
  }
}

/**
 * @param {Player} player
 * @param {() => void} openMenu
 */
function menuButtons({ invite, rejoin }, openMenu) {
  return el(
    "div",
    { class: "menus covers" },
    invite && hudButton("Invite", invite),
    rejoin && hudButton("Rejoin", rejoin),
    hudButton("Menu", openMenu),
  );
}
