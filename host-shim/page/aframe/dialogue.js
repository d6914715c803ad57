// The `torchpass-dialogue` component: this player's conversation, shop or choice of class, on a
// panel in the scene.

import { placeOf } from "../player/controls/commands.js";
import { countIn, nameOf, stackName } from "../player/hud/item-words.js";
import { titleOf } from "../player/hud/words.js";
import { gameOf } from "./game.js";
import { discard, THREE } from "./platform.js";
import { paragraphsTexture } from "./text.js";

/** @import { Action, View } from "../../index.js" */
/** @import { Foreign } from "./platform.js" */

/**
 * @typedef {{ text: string, action?: Action }} Entry One with no action cannot be chosen.
 * @typedef {{ title: string, text: string, entries: Entry[] }} Page
 */

const WIDTH_PX = 1024;
/** One for each digit but 0. */
const MAX_ENTRIES = 9;
const COLOURS = { title: "#f2a541", text: "#f4e9d8", entry: "#ffe2a8", unavailable: "#8d8478" };

/**
 * @param {View} view
 * @returns {Page | undefined}
 */
function pageOf({ dialogue, shop, me }) {
  if (dialogue) {
    /** @type {Entry[]} */
    const entries = (dialogue.options ?? []).map(({ text, available }, option) => ({
      text,
      action: available ? { type: "choose", option } : undefined,
    }));
    if (!entries.some(({ action }) => action)) {
      entries.push({ text: "Continue", action: { type: "choose" } });
    }
    return { title: dialogue.speaker ?? "", text: dialogue.text, entries };
  }
  if (!shop || !me) return undefined;
  /** @type {Entry[]} */
  const entries = shop.wares.map((ware) => ({
    text: `Buy ${nameOf(ware)} for ${ware.price}`,
    action: { type: "buy", kind: ware.kind },
  }));
  for (const item of me.items.filter(({ sellsFor }) => sellsFor !== undefined)) {
    const text = `Sell ${stackName(item)} for ${item.sellsFor}${item.count > 1 ? " each" : ""}`;
    entries.push({ text, action: { type: "sell", ...placeOf(item) } });
  }
  const text = `${titleOf(shop.currency)}: ${countIn(me.items, shop.currency)}`;
  return { title: titleOf(shop.name), text, entries };
}

/**
 * @param {View} view
 * @returns {Page | undefined}
 */
function classPageOf({ classes, me }) {
  if (!classes || !me) return undefined;
  /** @type {Entry[]} */
  const entries = classes.map(({ name, title, description, abilities }) => {
    const learns = abilities.map((ability) => ability.title).join(", ");
    return {
      text: [`${title}.`, description, learns && `(${learns})`].filter(Boolean).join(" "),
      action: me.canChooseClass && me.class !== name ? { type: "chooseClass", name } : undefined,
    };
  });
  const text = me.canChooseClass ? "" : "You can change class only in a safe place.";
  return { title: "Choose a class", text, entries };
}

/** @type {Foreign} */
export const dialogueComponent = {
  schema: {
    game: { type: "selector" },
    width: { default: 0.8 },
  },

  events: {
    /** @this {Foreign} */
    click(/** @type {CustomEvent} */ { detail }) {
      const place = detail?.intersection?.uv;
      if (place && this.page) this.rows[this.rowAt(1 - place.y)]?.choose?.();
    },
  },

  init() {
    this.rows = [];
    this.first = 0;
    this.hasOfferedClasses = this.showsClasses = false;
  },

  /** Lists the world's classes. The panel does so by itself, once, for a character that has none. */
  offerClasses() {
    this.hasOfferedClasses = this.showsClasses = true;
  },

  update() {
    this.shown = undefined;
  },

  game() {
    return gameOf(this.data.game ?? this.el);
  },

  /**
   * Chooses the entry that has this number on the panel.
   * @param {number} number
   */
  pick(number) {
    this.rows.find((/** @type {Foreign} */ row) => row.number === number)?.choose?.();
  },

  tick() {
    const view = this.game()?.view;
    if (view?.me?.canChooseClass && !view.me.class && !this.hasOfferedClasses) this.offerClasses();
    this.showsClasses &&= view?.classes !== undefined;
    const pageNow = this.showsClasses ? classPageOf : pageOf;
    const page = view && !view.autopilot ? pageNow(view) : undefined;
    const shown = JSON.stringify([page, view?.dialogue?.id]);
    if (shown === this.shown) return;
    // A purchase changes a shop's page, and the player stays where they were in it.
    if (!view?.shop || this.first >= (page?.entries.length ?? 0)) this.first = 0;
    Object.assign(this, { shown, page }).draw();
  },

  draw() {
    this.remove();
    this.rows = this.page ? this.rowsOf(this.page) : [];
    this.text = this.rows.map((/** @type {Foreign} */ row) => row.text).join("\n");
    this.el.emit("torchpass-dialogue", { text: this.text });
    if (!this.page) return;
    const { texture, height, rowAt } = paragraphsTexture(this.rows, WIDTH_PX);
    const [across, up] = [this.data.width, (this.data.width * height) / WIDTH_PX];
    const shape = new THREE.PlaneGeometry(across, up).translate(0, up / 2, 0);
    // The speaker and the walls may be nearer than the panel.
    const look = { map: texture, transparent: true, depthTest: false, fog: false };
    const mesh = new THREE.Mesh(shape, new THREE.MeshBasicMaterial(look));
    this.el.setObject3D("mesh", Object.assign(mesh, { renderOrder: Infinity }));
    this.rowAt = rowAt;
  },

  /** @param {Page} page */
  rowsOf({ title, text, entries }) {
    const act = (/** @type {Action} */ action) => () => {
      const leavesClasses = this.showsClasses && action.type === "endTalk";
      this.showsClasses = false;
      if (!leavesClasses) this.game()?.act(action);
    };
    const room = entries.length > MAX_ENTRIES ? MAX_ENTRIES - 1 : MAX_ENTRIES;
    const listed = entries.slice(this.first, this.first + room).map(({ text, action }, index) => ({
      number: index + 1,
      text: action ? text : `${text} (unavailable)`,
      choose: action && act(action),
    }));
    const turn = () => {
      this.first = this.first + room < entries.length ? this.first + room : 0;
      this.draw();
    };
    if (entries.length > room) listed.push({ number: MAX_ENTRIES, text: "More…", choose: turn });
    listed.push({ number: 0, text: "Leave", choose: act({ type: "endTalk" }) });
    const heading = [
      { text: title, color: COLOURS.title },
      { text, color: COLOURS.text },
    ];
    const numbered = listed.map((row) => ({
      ...row,
      text: `${row.number}. ${row.text}`,
      color: row.choose ? COLOURS.entry : COLOURS.unavailable,
    }));
    return [...heading.filter((row) => row.text), ...numbered];
  },

  remove() {
    const mesh = this.el.getObject3D("mesh");
    if (!mesh) return;
    this.el.removeObject3D("mesh");
    discard(mesh);
  },
};
