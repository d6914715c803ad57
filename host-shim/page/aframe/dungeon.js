// The `torchpass-dungeon` component: draws this player's view around the platform's avatar.

import { Level } from "../../core/art/level.js";
import { Cast } from "../../core/art/sprites.js";
import { Avatar } from "./avatar.js";
import { Figures } from "./figures.js";
import { Flashes } from "./flashes.js";
import { gameOf } from "./game.js";
import { discard, THREE } from "./platform.js";
import { Terrain } from "./terrain.js";

/** @typedef {import("./platform.js").Foreign} Foreign */
/** @typedef {import("../../core/view-types.js").Entity} Entity */

/** The player's own and the nearest. The count is fixed, since a change recompiles each shader. */
const LAMPS = 4;
const OWN_LAMP_REACH = 14;
/** The colour and the strength of the light from the sky. */
const SKIES = { day: ["#ffffff", 2.6], dusk: ["#ffb48c", 1.1], dark: ["#000000", 0] };

/** @type {Foreign} */
export const dungeonComponent = {
  schema: {
    avatar: { type: "selector" },
  },

  events: {
    /** @this {Foreign} */
    "torchpass-event"(/** @type {CustomEvent<import("../../index.js").GameEvent>} */ { detail }) {
      if (detail.name === "moved") this.avatar.putAt(detail.data.x, detail.data.y);
      else this.flashes.add(detail);
    },
  },

  init() {
    this.terrain = new Terrain();
    this.figures = new Figures();
    this.flashes = new Flashes();
    this.lamps = Array.from({ length: LAMPS }, () => new THREE.PointLight("#ffc58a", 0, 1, 1));
    this.sky = new THREE.AmbientLight(...SKIES.dark);
    const parts = [
      this.sky,
      this.terrain.object,
      this.figures.object,
      this.flashes.object,
      ...this.lamps,
    ];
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

  /**
   * Uses one of the character's abilities, towards where the camera looks.
   * @param {number} index
   */
  useAbility(index) {
    gameOf(this.el)?.act({ type: "ability", index, aim: this.aim() });
  },

  /**
   * @param {number} nowMs
   * @param {number} elapsedMs
   */
  tick(nowMs, elapsedMs) {
    const { session, view, art } = gameOf(this.el) ?? {};
    if (!session || !view?.me) return;
    const level = this.enter(art, view.match?.level ?? 0);
    this.terrain.update(session, level);
    this.figures.update(view.entities ?? [], nowMs, { cast: this.cast, level, eye: view.me });
    this.flashes.update();
    this.light(view.me, view.entities ?? []);
    if (!this.avatar.isPlaced || !view.ready || view.me.down || view.autopilot) {
      this.avatar.putAt(view.me.x, view.me.y);
    } else {
      // The platform's controls know of no slow or stun, nor of a class's speed.
      const { speed, effects, class: heroClass } = view.me;
      const mostTiles = effects || heroClass ? (speed * elapsedMs) / 1000 : Infinity;
      session.act({ type: "position", ...this.avatar.follow(this.terrain, mostTiles) });
    }
  },

  /**
   * Takes up a level's light and sprites, and gives its art once that is decoded.
   * @param {import("../../core/art/types.js").Art | undefined} art
   * @param {number} index
   */
  enter(art, index) {
    const scene = art?.levels[index];
    const level = (this.loading = scene && Level.of(scene));
    const ready = level?.isReady ? level : undefined;
    if (this.cast && ready === this.level) return ready;
    this.level = ready;
    this.cast = new Cast(art, ready?.map);
    const light = scene?.light ?? "dark";
    this.el.emit("torchpass-light", { light });
    const [colour, intensity] = SKIES[light];
    Object.assign(this.sky, { intensity }).color.set(colour);
    if (ready?.problem) console.error(`torchpass: ${ready.problem}`);
    return ready;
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
