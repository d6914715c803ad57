import { THEMES, TILE } from "./art/palette.js";
import { BANNER, DOORS, LITTER, OPEN_DOORS } from "./art/props.js";
import { CORRIDOR, WALL } from "./explored.js";
import { cycle, sprite } from "./sprites.js";

/**
 * @typedef {(typeof THEMES)[number]} Theme
 * @typedef {(colour: string, x: number, y: number, width: number, height: number) => void} Fill
 */

const CAP_PX = 4;
const SHADOW = "#0d0b1455";
const LITTER_COLOURS = THEMES.map(({ floor, growth }) => ({ t: growth, u: floor[3], T: floor[0] }));

/** The stones of one tile, as x, y, width and height. */
const FLAGSTONES = [
  [[0, 0, 16, 16]],
  [[0, 0, 16, 16]],
  [
    [0, 0, 16, 8],
    [0, 8, 16, 8],
  ],
  [
    [0, 0, 8, 8],
    [8, 0, 8, 8],
    [0, 8, 16, 8],
  ],
];
const COBBLES = [
  [0, 0, 6, 5],
  [6, 0, 10, 5],
  [0, 5, 10, 6],
  [10, 5, 6, 6],
  [0, 11, 7, 5],
  [7, 11, 9, 5],
];

/**
 * The same scatter for every player, from nothing but a place.
 * @param {number} x
 * @param {number} y
 */
export function scatter(x, y) {
  const mixed = Math.imul(Math.imul(x, 0x2c1b3c6d) ^ Math.imul(y, 0x297a2d39), 0x45d9f3b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 9;
}

/**
 * Paints what stands for an unexplored tile, at the surface's origin.
 * @param {CanvasRenderingContext2D} surface
 * @param {number} level
 * @param {number} x
 * @param {number} y
 */
export function paintRock(surface, level, x, y) {
  const { wall, floor } = cycle(THEMES, level);
  const dice = scatter(x, y);
  surface.fillStyle = wall[0];
  surface.fillRect(0, 0, TILE, TILE);
  if (dice % 3 > 0) return;
  surface.fillStyle = floor[0];
  const [left, top] = [(dice >> 3) % 9, (dice >> 8) % 12];
  surface.fillRect(left, top + 1, 4 + (dice % 4), 2);
  surface.fillRect(left + 1, top, 3, 1);
}

/**
 * Paints one explored tile in the built-in stone, at the surface's origin.
 * @param {CanvasRenderingContext2D} surface
 * @param {import("./explored.js").Explored} explored
 * @param {number} x
 * @param {number} y
 */
export function paintStone(surface, explored, x, y) {
  const theme = cycle(THEMES, explored.level);
  const dice = scatter(x, y);
  /** @type {Fill} */
  const fill = (colour, ...box) => {
    surface.fillStyle = colour;
    surface.fillRect(...box);
  };
  if (explored.isWall(x, y)) {
    paintWall(fill, theme, dice, (dx, dy) => explored.isGround(x + dx, y + dy));
    if (dice % 13 === 0 && explored.isGround(x, y + 1)) surface.drawImage(sprite(BANNER), 3, 4);
    return;
  }
  const corridor = explored.at("floor", x, y) === CORRIDOR;
  paintFloor(fill, theme, dice, corridor ? COBBLES : cycle(FLAGSTONES, dice >> 4));
  if (dice % 7 === 0) {
    const style = { colours: cycle(LITTER_COLOURS, explored.level), outline: false };
    const litter = sprite(cycle(LITTER, dice >> 6), style);
    surface.drawImage(litter, 1 + ((dice >> 9) % 7), 2 + ((dice >> 12) % 8));
  }
  if (explored.isWall(x, y - 1)) fill(SHADOW, 0, 0, TILE, 4);
  if (explored.isWall(x - 1, y)) fill(SHADOW, 0, 0, 2, TILE);
}

/**
 * Paints the tile's door, if it has one, at the surface's origin.
 * @param {CanvasRenderingContext2D} surface
 * @param {import("./explored.js").Explored} explored
 * @param {number} x
 * @param {number} y
 */
export function paintDoor(surface, explored, x, y) {
  const wall = explored.at("wall", x, y);
  if (wall !== WALL.closedDoor && wall !== WALL.openDoor) return;
  const doors = wall === WALL.closedDoor ? DOORS : OPEN_DOORS;
  const along = explored.isGround(x - 1, y) || explored.isGround(x + 1, y);
  const across = explored.at("wall", x - 1, y) > 0 && explored.at("wall", x + 1, y) > 0;
  surface.drawImage(
    sprite(along && !across ? doors.along : doors.across, { outline: false }),
    0,
    0,
  );
}

/**
 * @param {Fill} fill
 * @param {Theme} theme
 * @param {number} dice
 * @param {number[][]} stones
 */
function paintFloor(fill, { floor }, dice, stones) {
  fill(floor[0], 0, 0, TILE, TILE);
  stones.forEach(([x, y, width, height], index) => {
    fill(floor[1 + ((dice >> (index + 7)) & 1)], x, y, width - 1, height - 1);
    fill(floor[3], x + 1, y, width - 3, 1);
    fill(floor[0], x + width - 2, y + height - 2, 1, 1);
  });
  fill(floor[3], 2 + (dice % 11), 3 + ((dice >> 5) % 10), 2, 1);
}

/**
 * A wall is seen from above and from the south, so only one with ground below it shows bricks.
 * @param {Fill} fill
 * @param {Theme} theme
 * @param {number} dice
 * @param {(dx: number, dy: number) => boolean} isGround
 */
function paintWall(fill, theme, dice, isGround) {
  const [dark, plain, light, rim] = theme.wall;
  fill(dark, 0, 0, TILE, TILE);
  const faced = isGround(0, 1);
  const side = faced ? CAP_PX : TILE;
  for (const dx of [-1, 1]) {
    const x = dx < 0 ? 0 : TILE - CAP_PX;
    if (isGround(dx, 0) || (!faced && isGround(dx, 1))) {
      fill(light, x, 0, CAP_PX, side);
      fill(rim, dx < 0 ? 0 : TILE - 1, 0, 1, side);
      fill(plain, x, 7, CAP_PX, 1);
      fill(plain, x, 15, CAP_PX, 1);
    } else if (isGround(dx, -1)) fill(light, x, 0, CAP_PX, CAP_PX);
  }
  if (faced || isGround(0, -1)) {
    fill(light, 0, 0, TILE, CAP_PX);
    fill(rim, 0, faced ? CAP_PX - 1 : 0, TILE, 1);
    fill(plain, 7, faced ? 0 : 1, 1, CAP_PX - 1);
  }
  if (faced) paintBricks(fill, theme, dice);
}

/**
 * @param {Fill} fill
 * @param {Theme} theme
 * @param {number} dice
 */
function paintBricks(fill, { wall: [dark, plain, light], growth }, dice) {
  fill(dark, 0, CAP_PX, TILE, TILE - CAP_PX);
  for (let row = 0; row < 3; row++) {
    const y = CAP_PX + 1 + row * 4;
    const joints = row % 2 ? [0, 4, 12, 17] : [0, 8, 16];
    joints.slice(1).forEach((end, index) => {
      const width = end - joints[index] - 1;
      fill(plain, joints[index], y, width, 3);
      if ((dice >> (row * 3 + index)) & 1) fill(light, joints[index], y, width, 1);
    });
  }
  if (dice % 5 === 0) {
    fill(growth, 3 + (dice % 7), 12, 4, 1);
    fill(growth, 5 + (dice % 7), 13, 1, 2);
  }
}
