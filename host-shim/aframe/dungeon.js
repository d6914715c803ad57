// The `torchpass-dungeon` component: draws this player's view around the platform's avatar.

import { Avatar } from "./avatar.js";
import { Figures } from "./figures.js";
import { Flashes } from "./flashes.js";
import { gameOf } from "./game.js";
import { discard, THREE } from "./platform.js";
import { Terrain } from "./terrain.js";

/** @typedef {import("./platform.js").Foreign} Foreign */
/** @typedef {import("../view-types.js").Entity} Entity */

/** The player's own and the nearest. The count is fixed, since a change recompiles each shader. */
const LAMPS = 4;
const OWN_LAMP_REACH = 14;

/** @type {Foreign} */
export const dungeonComponent = {
  schema: {
    avatar: { type: "selector" },
  },

  events: {
    /** @this {Foreign} */
    "torchpass-event"(/** @type {CustomEvent<import("../index.js").GameEvent>} */ { detail }) {
      if (detail.name === "moved") this.avatar.putAt(detail.data.x, detail.data.y);
      else this.flashes.add(detail);
    },
  },

  init() {
    this.terrain = new Terrain();
    this.figures = new Figures();
    this.flashes = new Flashes();
    this.lamps = Array.from({ length: LAMPS }, () => new THREE.PointLight("#ffc58a", 0, 1, 1));
    const parts = [this.terrain.object, this.figures.object, this.flashes.object, ...this.lamps];
    this.el.object3D.add((this.root = new THREE.Group().add(...parts)));
  },

  update() {
    if (!this.data.avatar) throw new Error("torchpass-dungeon needs the avatar: avatar: #rig");
    this.avatar = new Avatar(this.data.avatar.object3D, this.el.object3D);
  },

  /** The direction in which the camera looks, as an attack's `aim`. */
  aim() {
    const ahead = this.el.sceneEl.camera.getWorldDirection(new THREE.Vector3());
    ahead.transformDirection(this.el.object3D.matrixWorld.clone().invert());
    return [ahead.x, ahead.z];
  },

  /** @param {number} nowMs */
  tick(nowMs) {
    const { session, view } = gameOf(this.el) ?? {};
    if (!session || !view?.me) return;
    this.terrain.update(session);
    this.figures.update(view.entities ?? [], nowMs);
    this.flashes.update();
    this.light(view.me, view.entities ?? []);
    if (!this.avatar.isPlaced || !view.ready || view.me.down || view.autopilot) {
      this.avatar.putAt(view.me.x, view.me.y);
    } else {
      session.act({ type: "position", ...this.avatar.follow(this.terrain) });
    }
  },

  /**
   * @param {{ x: number, y: number }} me
   * @param {Entity[]} entities
   */
  light(me, entities) {
    const distance = (/** @type {Entity} */ { x, y }) => Math.hypot(x - me.x, y - me.y);
    const torches = entities.filter(({ type }) => type === "light");
    torches.sort((a, b) => distance(a) - distance(b));
    const sources = [{ ...me, radius: OWN_LAMP_REACH }, ...torches];
    this.lamps.forEach((/** @type {Foreign} */ lamp, /** @type {number} */ index) => {
      const source = sources[index];
      lamp.intensity = source ? 6 : 0;
      if (!source) return;
      lamp.position.set(source.x, 2.3, source.y);
      lamp.distance = source.radius ?? OWN_LAMP_REACH / 2;
    });
  },

  remove() {
    discard(this.root);
  },
};
