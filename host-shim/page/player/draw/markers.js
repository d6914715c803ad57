import { INK } from "./art/palette.js";
import { isHostile } from "./labels.js";
import { caption } from "./paint.js";

/**
 * @typedef {import("./explored.js").Entity} Entity
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Box In CSS pixels.
 * @typedef {"danger" | "fallen" | "exit" | "goal"} Meaning
 * @typedef {{ x: number, y: number, angle: number, meaning: Meaning, entities: Entity[] }} Marker
 */

const MARKER_PX = 16;
const STEP_PX = 4;

const LOOKS = {
  danger: { colour: INK.danger, sign: "!" },
  fallen: { colour: INK.heal, sign: "+" },
  exit: { colour: INK.spirit, sign: "≡" },
  goal: { colour: INK.gold, sign: "?" },
};

/**
 * @param {Entity} entity
 * @param {{ x: number, y: number }} me
 * @returns {Meaning | undefined}
 */
function meaningOf(entity, me) {
  if (isHostile(entity)) return "danger";
  if (entity.type === "projectile" && !entity.friendly && !entity.predicted) {
    const { x, y, facing = 0 } = entity;
    return (me.x - x) * Math.cos(facing) + (me.y - y) * Math.sin(facing) > 0 ? "danger" : undefined;
  }
  if (entity.type === "player" && entity.down) return "fallen";
  return entity.type === "exit" && !entity.locked ? "exit" : undefined;
}

/**
 * A player sees further than a screen shows. Each danger that is off the screen or under a panel
 * gets a marker, at the last clear point on the way to it. Markers that would overlap are merged.
 *
 * @param {Entity[]} entities
 * @param {{ x: number, y: number }} me
 * @param {(x: number, y: number) => [number, number]} toCss
 * @param {{ width: number, height: number, covered: Box[] }} screen
 * @param {Entity} [goal] It gets a marker too.
 */
export function placeMarkers(entities, me, toCss, { width, height, covered }, goal) {
  /** @type {(x: number, y: number, margin: number) => boolean} */
  const isClear = (x, y, margin) =>
    Math.min(x, y, width - x, height - y) >= margin &&
    covered.every(
      (box) => Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) >= margin,
    );
  const [fromX, fromY] = toCss(me.x, me.y);
  /** @type {Marker[]} */
  const markers = [];
  for (const entity of new Set(goal ? [goal, ...entities] : entities)) {
    const meaning = entity === goal ? "goal" : meaningOf(entity, me);
    let [x, y] = toCss(entity.x, entity.y);
    if (!meaning || isClear(x, y, STEP_PX)) continue;
    const angle = Math.atan2(y - fromY, x - fromX);
    let distance = Math.min(Math.hypot(x - fromX, y - fromY), Math.hypot(width, height));
    do {
      distance -= STEP_PX;
      [x, y] = [fromX + Math.cos(angle) * distance, fromY + Math.sin(angle) * distance];
    } while (distance > 0 && !isClear(x, y, MARKER_PX + STEP_PX));
    const near = markers.find(
      (other) => other.meaning === meaning && Math.hypot(other.x - x, other.y - y) < 2 * MARKER_PX,
    );
    if (near) near.entities.push(entity);
    else markers.push({ x, y, angle, meaning, entities: [entity] });
  }
  return markers;
}

/**
 * @param {CanvasRenderingContext2D} screen
 * @param {Marker} marker
 * @param {number} size 1 on a full screen, and less in a small pane.
 */
export function drawMarker(screen, { x, y, angle, meaning, entities }, size) {
  const { colour, sign } = LOOKS[meaning];
  const radius = (entities.some(({ windingUp, boss }) => windingUp || boss) ? 13 : 10) * size;
  screen.beginPath();
  screen.arc(x, y, radius, angle + 0.9, angle - 0.9);
  screen.lineTo(x + Math.cos(angle) * radius * 1.8, y + Math.sin(angle) * radius * 1.8);
  screen.closePath();
  Object.assign(screen, { strokeStyle: INK.night, lineWidth: 3 }).stroke();
  Object.assign(screen, { fillStyle: colour }).fill();
  const text = meaning === "danger" && entities.length > 1 ? String(entities.length) : sign;
  caption(screen, text, x, y + 5 * size, { colour: INK.text, sizePx: 19 * size });
}
