// Strikes, blasts and damage, each drawn for a moment.

import { discard, THREE } from "./platform.js";
import { textSprite } from "./text.js";

/** @typedef {import("./platform.js").Foreign} Foreign */

const LIFE_MS = 450;
/** A hidden tab draws no frames, so nothing would clear them. */
const MAX_FLASHES = 32;

/** @param {boolean | undefined} hostile */
const glow = (hostile) =>
  new THREE.MeshBasicMaterial({ color: hostile ? "#ff5040" : "#ffd27a", transparent: true });

/** @param {import("../../core/view-types.js").GameEvent} event */
function flashOf({ name, data }) {
  if (name === "strike" && data.shape === "hitscan") {
    const [dx, dy] = [data.to[0] - data.from[0], data.to[1] - data.from[1]];
    const shape = new THREE.BoxGeometry(Math.hypot(dx, dy), 0.03, 0.03);
    const trace = new THREE.Mesh(shape, glow(data.hostile));
    trace.position.set(data.from[0] + dx / 2, 1.1, data.from[1] + dy / 2);
    trace.rotation.y = -Math.atan2(dy, dx);
    return trace;
  }
  if (name === "blast") {
    const shape = new THREE.CircleGeometry(data.radius, 24).rotateX(-Math.PI / 2);
    const disc = new THREE.Mesh(shape, glow(data.hostile));
    disc.position.set(data.x, 0.05, data.y);
    return disc;
  }
  if (name === "damage" && data.entity !== undefined) {
    const heals = data.amount < 0;
    const number = textSprite(heals ? `+${-data.amount}` : `${data.amount}`, "#fff");
    number.position.set(data.x, 1.3, data.y);
    return number;
  }
  return undefined;
}

export class Flashes {
  object = new THREE.Group();

  /** @param {import("../../core/view-types.js").GameEvent} event */
  add(event) {
    const flash = this.object.children.length < MAX_FLASHES && flashOf(event);
    if (!flash) return;
    flash.userData.bornAtMs = performance.now();
    this.object.add(flash);
  }

  update() {
    for (const flash of [...this.object.children]) {
      const left = 1 - (performance.now() - flash.userData.bornAtMs) / LIFE_MS;
      if (left > 0) flash.material.opacity = left;
      else discard(flash);
    }
  }
}
