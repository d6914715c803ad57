import { INK, TILE } from "./art/palette.js";
import { drawSigns } from "./conditions.js";
import { scatter } from "./masonry.js";
import { aimFigure, figureOf, standFigure } from "./own-sprites.js";
import { at, glow, ring, stand } from "./paint.js";
import { monsterSprite, silhouette } from "./sprites.js";

/**
 * Each of these paints one effect, at any point of its progress from 0 to 1.
 * @typedef {import("./effects.js").Paint} Paint
 * @typedef {import("./effects.js").Place} Place
 */

/** @param {number} progress */
const easeOut = (progress) => 1 - (1 - progress) ** 3;

/**
 * @param {Place} from
 * @param {Place} to
 * @param {string} colour
 * @returns {Paint}
 */
export function slash(from, to, colour) {
  const reach = Math.max(14, Math.hypot(to.x - from.x, to.y - from.y) * TILE);
  return (frame, progress) =>
    at(frame, from, () => {
      const { scene } = frame;
      const tip = -0.4 + 1.2 * easeOut(progress);
      scene.rotate(Math.atan2(to.y - from.y, to.x - from.x));
      scene.globalAlpha = 1 - progress ** 2;
      scene.fillStyle = colour;
      scene.beginPath();
      scene.arc(0, 0, reach, -0.8, tip);
      scene.quadraticCurveTo(reach - 4, 0, reach * Math.cos(0.8), -reach * Math.sin(0.8));
      scene.fill();
    });
}

/**
 * @param {Place} from
 * @param {Place} to
 * @param {string} colour
 * @returns {Paint}
 */
export function trace(from, to, colour) {
  return (frame, progress) => {
    const { scene } = frame;
    scene.beginPath();
    scene.moveTo(from.x * TILE, from.y * TILE);
    scene.lineTo(to.x * TILE, to.y * TILE);
    scene.globalAlpha = 1 - progress;
    Object.assign(scene, { strokeStyle: colour, lineWidth: 3 * (1 - progress) }).stroke();
    Object.assign(scene, { strokeStyle: INK.text, lineWidth: 1 - progress }).stroke();
    at(frame, to, () => glow(scene, colour, 10, 1 - progress));
  };
}

/**
 * @param {Place} centre
 * @param {number} radiusTiles
 * @param {string} colour
 * @returns {Paint}
 */
export function blast(centre, radiusTiles, colour) {
  return (frame, progress) =>
    at(frame, centre, () => {
      const { scene, calm } = frame;
      const radius = radiusTiles * TILE * (calm ? 1 : 0.4 + 0.6 * easeOut(progress));
      glow(scene, colour, radius * 1.3, (calm ? 0.4 : 1) * (1 - progress));
      if (!calm) glow(scene, INK.gold, radius * 0.7, (1 - progress) ** 2);
      scene.globalAlpha = 1 - progress;
      scene.beginPath();
      scene.arc(0, 0, radius, 0, 2 * Math.PI);
      Object.assign(scene, { strokeStyle: colour, lineWidth: 4 - 3 * progress }).stroke();
    });
}

/**
 * @param {Place} centre
 * @param {string} colour
 * @param {number} count
 * @param {number} reachPx
 * @returns {Paint}
 */
export function sparks(centre, colour, count, reachPx) {
  return (frame, progress) => {
    if (frame.calm) return;
    at(frame, centre, () => {
      frame.scene.fillStyle = colour;
      for (let index = 0; index < count; index++) {
        const dice = scatter(centre.x * 64 + index, centre.y * 64);
        const distance = reachPx * easeOut(progress) * (0.4 + (dice % 61) / 100);
        const size = progress < 0.6 && index % 2 ? 2 : 1;
        const x = Math.round(Math.cos(dice) * distance);
        const y = Math.round(Math.sin(dice) * distance + 7 * progress ** 2) - 3;
        frame.scene.fillRect(x, y, size, size);
      }
    });
  };
}

/**
 * @param {Place & { kind: string, look?: string }} death
 * @returns {Paint}
 */
export function corpse(death) {
  return (frame, progress) =>
    at(frame, death, () => {
      frame.scene.globalAlpha = 1 - progress;
      if (!frame.calm) frame.scene.scale(1 + progress / 2, 1 - easeOut(progress) * 0.8);
      const own = figureOf(frame, { ...death, type: "monster" });
      if (!own) stand(frame.scene, silhouette(monsterSprite(death.look), INK.text));
      else standFigure(frame, { ...own, canvas: own.canvas && silhouette(own.canvas, INK.text) });
    });
}

/**
 * An attack's own sprite where it lands, if it has one.
 * @param {Place} place
 * @param {{ kind?: string, angle: number, forMs: number }} attack
 * @returns {Paint}
 */
export function impact(place, { kind, angle, forMs }) {
  return (frame, progress) =>
    at(frame, place, () => {
      frame.scene.globalAlpha = Math.min(1, 3 * (1 - progress));
      aimFigure({ ...frame, nowMs: progress * forMs }, { type: "projectile", kind }, angle);
    });
}

/**
 * @param {Place} place
 * @returns {Paint}
 */
export function halo(place) {
  return (frame, progress) =>
    at(frame, place, () => {
      const { scene, calm } = frame;
      glow(scene, INK.gold, 28, 0.7 * (1 - progress));
      scene.globalAlpha = 1 - progress;
      ring(scene, calm ? 16 : 6 + 22 * easeOut(progress), INK.gold);
      scene.fillStyle = INK.gold;
      for (let ray = -3; ray <= 3 && !calm; ray++) {
        scene.fillRect(ray * 3, -progress * (22 + (scatter(ray, 1) % 22)), 1, 6);
      }
    });
}

/**
 * How far an ability reached.
 * @param {Place} centre
 * @param {number} radiusTiles
 * @param {string} colour
 * @returns {Paint}
 */
export function aura(centre, radiusTiles, colour) {
  return (frame, progress) =>
    at(frame, centre, () => {
      const { scene, calm } = frame;
      const radius = radiusTiles * TILE * (calm ? 1 : easeOut(progress));
      scene.beginPath();
      scene.arc(0, 0, radius, 0, 2 * Math.PI);
      Object.assign(scene, { fillStyle: colour, globalAlpha: 0.12 * (1 - progress) }).fill();
      // Broken, where a blast's ring is whole.
      scene.setLineDash([4, 4]);
      Object.assign(scene, { strokeStyle: colour, lineWidth: 2, globalAlpha: 1 - progress ** 2 });
      scene.stroke();
    });
}

/**
 * The sign of an ability, over where it was used.
 * @param {Place} place
 * @param {string} kind
 * @returns {Paint}
 */
export function risingSign({ x, y }, kind) {
  return (frame, progress) => {
    const rise = frame.calm ? 0.5 : easeOut(progress);
    frame.screen.globalAlpha = Math.min(1, 3 * (1 - progress));
    drawSigns(frame, [kind], ...frame.camera.toCss(x, y - 1.4 - rise));
  };
}

/**
 * Four ticks around the shooter's own character, longer and gold for a kill.
 * @param {boolean} killed
 * @returns {Paint}
 */
export function hitMarker(killed) {
  return ({ screen, camera, view }, progress) => {
    if (!view.me) return;
    const inner = (12 * camera.scale) / camera.ratio;
    screen.translate(...camera.toCss(view.me.x, view.me.y - 0.2));
    screen.rotate(Math.PI / 4);
    screen.globalAlpha = 1 - progress ** 2;
    screen.fillStyle = killed ? INK.gold : INK.text;
    for (let tick = 0; tick < 4; tick++) {
      screen.rotate(Math.PI / 2);
      screen.fillRect(inner, -1.5, killed ? 16 : 9, 3);
    }
  };
}

/** @type {Paint} */
export function hurtEdges({ screen, width, height, calm }, progress) {
  screen.strokeStyle = INK.danger;
  screen.globalAlpha = (calm ? 0.06 : 0.12) * (1 - progress);
  for (const share of [0.02, 0.05, 0.09]) {
    screen.lineWidth = share * Math.min(width, height);
    screen.strokeRect(0, 0, width, height);
  }
}
