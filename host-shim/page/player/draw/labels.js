import { INK } from "./art/palette.js";
import { crownOf, ME } from "./characters.js";
import { drawSigns } from "./conditions.js";
import { caption } from "./paint.js";

/**
 * @typedef {import("./stage.js").Frame} Frame
 * @typedef {import("./explored.js").Entity} Entity
 * @typedef {{ x: number, y: number, width: number }} Tag
 */

const MAX_NAME_LETTERS = 16;
const MAX_TAGS = 24;
const OFFER_TILES = 6;
const SIGNPOST_TILES = 5;

/**
 * Health bars, name tags and warnings over characters' heads, at the screen's own sharpness.
 * @param {Frame} frame
 * @param {Entity[]} characters
 */
export function drawLabels(frame, characters) {
  const { screen, camera, view, textScale } = frame;
  /** @type {Tag[]} */
  const tags = view.me ? spaceOf(frame, view.me) : [];
  const target = view.entities?.find(({ id }) => id === view.me?.prompt?.entity);
  if (target && !view.autopilot) drawBrackets(frame, target);
  drawSignposts(frame);
  const warnings = [];
  // In a fight the names of bots would only cover the danger.
  const bots = characters.some(isHostile) ? view.party.filter(({ autopilot }) => autopilot) : [];
  const isNamed = (/** @type {Entity} */ { id, netId, down }) =>
    id === ME || down || !bots.some((bot) => bot.netId === netId);
  const meFirst = characters.toSorted((a, b) => Number(b.id === ME) - Number(a.id === ME));
  for (const character of meFirst) {
    const [x, top] = camera.toCss(character.x, crownOf(frame, character));
    const { hp = 0, maxHp = 0 } = character;
    const wounded = hp > 0 && hp < maxHp;
    if (wounded) drawHealth(frame, x, top - 6, hp / maxHp, isHostile(character));
    let y = top - (wounded ? 10 : 3);
    if (character.effects) y -= drawSigns(frame, character.effects, x, y + 2);
    if (character.windingUp) warnings.push({ x, y, sizePx: character.boss ? 64 : 38 });
    else if (tags.length < MAX_TAGS && isNamed(character)) drawTag(frame, character, x, y, tags);
  }
  if (frame.goal) drawGoal(frame, frame.goal);
  // Last, so that no tag or bar in a crowd covers one.
  for (const { x, y, sizePx } of warnings) {
    caption(screen, "!", x, y, { colour: INK.gold, sizePx: sizePx * textScale });
  }
}

/**
 * An arrow over what the current quest names, clear of its tag.
 * @param {Frame} frame
 * @param {Entity} goal
 */
function drawGoal(frame, goal) {
  const { screen, camera, nowMs, calm, textScale } = frame;
  const [x, top] = camera.toCss(goal.x, goal.type === "npc" ? crownOf(frame, goal) : goal.y - 0.6);
  const tip = top - 20 - (calm ? 0 : 3 + 3 * Math.sin(nowMs / 220));
  const size = 10 * textScale;
  screen.beginPath();
  screen.moveTo(x, tip);
  screen.lineTo(x - size, tip - 1.4 * size);
  screen.lineTo(x + size, tip - 1.4 * size);
  screen.closePath();
  Object.assign(screen, { strokeStyle: INK.night, lineWidth: 4 }).stroke();
  Object.assign(screen, { fillStyle: INK.gold }).fill();
}

/**
 * Names each level that a warp or an exit nearby leads to, over the nearest tile that does.
 * @param {Frame} frame
 */
function drawSignposts({ screen, camera, view: { me, entities = [] }, textScale }) {
  if (!me) return;
  const away = (/** @type {Entity} */ { x, y }) => Math.hypot(x - me.x, y - me.y);
  const ways = entities.filter((way) => way.to !== undefined && away(way) < SIGNPOST_TILES);
  ways.sort((a, b) => away(b) - away(a));
  for (const [to = "", way] of new Map(ways.map((way) => [way.to, way]))) {
    const [x, y] = camera.toCss(way.x, way.y - 0.6);
    caption(screen, shorten(to), x, y, {
      colour: INK.spirit,
      sizePx: Math.max(14, 19 * textScale),
    });
  }
}

/**
 * Stands where tags would, so that none hides the player's own character.
 * @param {Frame} frame
 * @param {{ x: number, y: number }} me
 * @returns {Tag[]}
 */
function spaceOf({ camera }, me) {
  return [-0.15, 0.3].map((down) => {
    const [x, y] = camera.toCss(me.x, me.y + down);
    return { x, y, width: 0 };
  });
}

/** @param {Entity} entity */
export function isHostile({ type, friendly, possessor }) {
  return type === "monster" && !friendly && possessor === undefined;
}

/**
 * @param {Frame} frame
 * @param {Entity} character
 */
function tagOf({ view }, character) {
  const { id, type, name = "", down, possessor, possessable, steered, x, y } = character;
  if (id === ME || steered) return { text: view.autopilot ? "You" : "", colour: INK.gold };
  if (type === "player") {
    return down
      ? { text: `${shorten(name)} is down`, colour: INK.danger }
      : { text: shorten(name), colour: INK.text };
  }
  if (type === "npc") return { text: shorten(name), colour: INK.heal };
  const holder = view.party.find(({ netId }) => netId === possessor);
  if (holder) return { text: `Held by ${shorten(holder.name)}`, colour: INK.spirit };
  // A weakened monster has no tag: a melee is full of them, and the prompt offers the nearest.
  const near = view.me && Math.hypot(x - view.me.x, y - view.me.y) < OFFER_TILES;
  return { text: possessable && near && character.friendly ? "Possess" : "", colour: INK.spirit };
}

/** @param {string} name */
function shorten(name) {
  const letters = [...name];
  return letters.length > MAX_NAME_LETTERS
    ? `${letters.slice(0, MAX_NAME_LETTERS).join("")}…`
    : name;
}

/**
 * Tags that would overlap are stacked, and dropped when the stack grows tall.
 * @param {Frame} frame
 * @param {Entity} character
 * @param {number} x
 * @param {number} y
 * @param {Tag[]} tags Those drawn so far.
 */
function drawTag(frame, character, x, y, tags) {
  const { text, colour } = tagOf(frame, character);
  if (!text) return;
  const sizePx = Math.max(14, 19 * frame.textScale);
  const [width, line] = [text.length * sizePx * 0.42, sizePx * 0.75];
  const free = [y, y - line, y - 2 * line].find((row) =>
    tags.every(
      (tag) => Math.abs(tag.x - x) > (tag.width + width) / 2 || Math.abs(tag.y - row) > line - 1,
    ),
  );
  if (free === undefined) return;
  tags.push({ x, y: free, width });
  caption(frame.screen, text, x, free, { colour, sizePx });
}

/**
 * @param {Frame} frame
 * @param {number} x
 * @param {number} y
 * @param {number} share
 * @param {boolean} hostile
 */
function drawHealth({ screen, textScale }, x, y, share, hostile) {
  const width = Math.round(32 * textScale);
  const [left, top] = [Math.round(x - width / 2), Math.round(y)];
  screen.fillStyle = INK.night;
  screen.fillRect(left - 1, top - 1, width + 2, 6);
  screen.fillStyle = hostile ? INK.danger : INK.heal;
  screen.fillRect(left, top, Math.ceil(width * share), 4);
}

/**
 * Corners around the thing that "interact" would act on.
 * @param {Frame} frame
 * @param {Entity} target
 */
function drawBrackets({ screen, camera }, target) {
  const [x, y] = camera.toCss(target.x, target.y - 0.1);
  const far = (10 * camera.scale) / camera.ratio;
  screen.beginPath();
  for (const across of [-far, far]) {
    for (const down of [-far, far]) {
      screen.moveTo(x + across * 0.55, y + down);
      screen.lineTo(x + across, y + down);
      screen.lineTo(x + across, y + down * 0.55);
    }
  }
  Object.assign(screen, { strokeStyle: INK.gold, lineWidth: 2 }).stroke();
}
