// In-world buttons and labels, which are all that the party game needs.

import { useAbility } from "../player/controls/commands.js";
import { stateOf } from "../player/hud/class-words.js";
import { gameOf } from "./game.js";
import { discard, THREE } from "./platform.js";
import { TextTexture } from "./text.js";

/** @typedef {import("./platform.js").Foreign} Foreign */

const PIXELS_PER_METRE = 400;
const PRESS_MS = 120;

/**
 * Gives `el` a flat panel to write on.
 * @param {Foreign} el
 * @param {{ width: number, height: number, size: number, color: string, background: string,
 *   centred?: boolean }} look Sizes are in metres.
 */
function addPanel(el, { width, height, size, color, background, centred }) {
  const page = new TextTexture({
    width: width * PIXELS_PER_METRE,
    height: height * PIXELS_PER_METRE,
    fontPx: size * PIXELS_PER_METRE,
    color,
    background,
    centred,
  });
  const material = new THREE.MeshBasicMaterial({ map: page.texture, transparent: true });
  el.setObject3D("mesh", new THREE.Mesh(new THREE.PlaneGeometry(width, height), material));
  return page;
}

/** @param {Foreign} el */
function removePanel(el) {
  const mesh = el.getObject3D("mesh");
  el.removeObject3D("mesh");
  discard(mesh);
}

/** @type {Foreign} */
export const labelComponent = {
  schema: {
    shows: { default: "statusLabel", oneOf: ["statusLabel", "partyLabel"] },
    width: { default: 2.4 },
    height: { default: 0.6 },
    size: { default: 0.11 },
    color: { default: "#f4e9d8" },
    background: { default: "#1c1712" },
  },

  update() {
    if (this.page) removePanel(this.el);
    this.page = addPanel(this.el, this.data);
  },

  tick() {
    const game = gameOf(this.el);
    // The party label names players by number, so a status with nothing to say gives this one's.
    const idle = game?.session ? `You are #${game.session.me}.` : "Connecting…";
    if (this.data.shows === "partyLabel") this.text = game?.view?.partyLabel ?? "";
    else this.text = game?.problem ?? (game?.view?.statusLabel || idle);
    this.page.write(this.text);
  },

  remove() {
    removePanel(this.el);
  },
};

/** @type {Foreign} */
export const buttonComponent = {
  schema: {
    action: {
      default: "attack",
      oneOf: ["attack", "rest", "interact", "swap", "newMatch", "ability"],
    },
    index: { type: "int", default: 0 },
    text: { default: "" },
    width: { default: 1 },
    height: { default: 0.36 },
    size: { default: 0.16 },
    color: { default: "#1c1712" },
    background: { default: "#f2a541" },
  },

  events: {
    /** @this {Foreign} */
    click() {
      const game = gameOf(this.el);
      const { action: type, index } = this.data;
      const action = type === "ability" ? game?.view && useAbility(game.view, index) : { type };
      if (action) game?.act(action);
      const { color } = this.el.getObject3D("mesh").material;
      color.setScalar(0.5);
      setTimeout(() => color.setScalar(1), PRESS_MS);
    },
  },

  update() {
    if (this.page) removePanel(this.el);
    this.page = addPanel(this.el, { ...this.data, centred: true });
    this.page.write(this.data.text || this.data.action);
  },

  tick() {
    const { action, index, text } = this.data;
    if (action !== "ability") return;
    const ability = gameOf(this.el)?.view?.me?.abilities?.[index];
    this.text = ability ? `${text || ability.title}: ${stateOf(ability)}` : "";
    this.page.write(this.text);
    this.el.object3D.visible = ability !== undefined;
  },

  remove() {
    removePanel(this.el);
  },
};
