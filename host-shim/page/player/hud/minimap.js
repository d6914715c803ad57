import { el, setText } from "../dom.js";
import { INK, PALETTE } from "../draw/art/palette.js";
import { CHUNK } from "../draw/explored.js";
import { isHostile } from "../draw/labels.js";
import { contextOf, newSurface } from "../draw/sprites.js";
import { hudButton } from "./widgets.js";

/** The picture's side in its own pixels, and how many tiles it spans when small and when large. */
const SIDE_PX = 384;
const TILES_ACROSS = { small: 32, large: 96 };

/** By a tile's `floor`, and by its `wall`. */
const FLOORS = ["", "#3b3554", "#2f2a45"];
const WALLS = ["", "#9d98b5", PALETTE.o, PALETTE.O];

/** Each has a shape of its own, as corners on a grid from -1 to 1. */
const SIGNS = {
  me: { colour: INK.gold, size: 1.9, corners: [1, 0, -0.8, 0.8, -0.4, 0, -0.8, -0.8] },
  player: { colour: INK.text, size: 1, corners: [-1, -1, 1, -1, 1, 1, -1, 1] },
  monster: { colour: INK.danger, size: 1.1, corners: [0, -1, 1, 0, 0, 1, -1, 0] },
  npc: { colour: INK.heal, size: 1.1, corners: [0, -1, 1, 1, -1, 1] },
  chest: { colour: PALETTE.f, size: 1.2, corners: [-1, -0.6, 1, -0.6, 1, 0.6, -1, 0.6] },
  exit: { colour: INK.spirit, size: 1.9, corners: [-1, -0.8, 1, -0.8, 0, 1] },
  warp: { colour: INK.spirit, size: 0.6, corners: [-1, -1, 1, -1, 1, 1, -1, 1] },
};

/** What has been explored around the player. Choosing it makes it large. */
export class Minimap {
  #canvas = el("canvas", { width: SIDE_PX, height: SIDE_PX });
  #place = el("span", { class: "place" });
  /** @type {WeakMap<import("torchpass").TileChunk, HTMLCanvasElement>} */
  #pictures = new WeakMap();
  #smallWidthPx = 0;
  #explored;
  element = hudButton([this.#canvas, this.#place], () => this.toggle(), {
    class: "minimap covers",
    "aria-label": "Map",
    "aria-expanded": false,
    title: "Map (M)",
  });

  /** @param {import("../draw/explored.js").Explored} explored */
  constructor(explored) {
    this.#explored = explored;
  }

  get large() {
    return this.element.ariaExpanded === "true";
  }

  toggle() {
    this.element.ariaExpanded = String(!this.large);
  }

  /** @param {import("torchpass").View} view */
  update({ me, entities = [] }) {
    if (!me) return;
    setText(this.#place, `${Math.floor(me.x)}, ${Math.floor(me.y)}`);
    const map = contextOf(this.#canvas);
    const zoom = SIDE_PX / this.#tilesAcross();
    const [left, top] = [me.x, me.y].map((along) => Math.round(SIDE_PX / 2 - along * zoom));
    map.reset();
    map.setTransform(zoom, 0, 0, zoom, left, top);
    map.imageSmoothingEnabled = false;
    for (const chunk of this.#explored.chunks.values()) {
      const away = Math.max(Math.abs(chunk.x - me.x), Math.abs(chunk.y - me.y));
      if (away < SIDE_PX / zoom / 2 + CHUNK)
        map.drawImage(this.#pictureOf(chunk), chunk.x, chunk.y);
    }
    for (const { type, open, ...place } of this.#explored.landmarks.values()) {
      const isMarked = type === "exit" || type === "warp" || (type === "chest" && !open);
      if (isMarked) drawSign(map, SIGNS[type], place);
    }
    for (const entity of entities) {
      if (entity.type === "player") drawSign(map, SIGNS.player, entity);
      else if (entity.type === "npc") drawSign(map, SIGNS.npc, entity);
      else if (isHostile(entity)) drawSign(map, SIGNS.monster, entity);
    }
    drawSign(map, SIGNS.me, me, me.facing);
  }

  /** On a small screen the large map shows less, so that its tiles are never the smaller ones. */
  #tilesAcross() {
    const widthPx = this.#canvas.clientWidth;
    if (!this.large) this.#smallWidthPx = widthPx;
    return Math.min(TILES_ACROSS.large, (TILES_ACROSS.small * widthPx) / this.#smallWidthPx || 1);
  }

  /** @param {import("torchpass").TileChunk} chunk */
  #pictureOf(chunk) {
    const known = this.#pictures.get(chunk);
    if (known) return known;
    const surface = newSurface(CHUNK, CHUNK);
    chunk.floor.forEach((floor, index) => {
      const colour = WALLS[chunk.wall[index]] || FLOORS[floor];
      if (!colour) return;
      surface.fillStyle = colour;
      surface.fillRect(index % CHUNK, Math.floor(index / CHUNK), 1, 1);
    });
    this.#pictures.set(chunk, surface.canvas);
    return surface.canvas;
  }
}

/**
 * @param {CanvasRenderingContext2D} map
 * @param {(typeof SIGNS)["me"]} sign
 * @param {{ x: number, y: number }} place
 */
function drawSign(map, { colour, size, corners }, { x, y }, angle = 0) {
  map.save();
  map.translate(x, y);
  map.rotate(angle);
  map.beginPath();
  for (let index = 0; index < corners.length; index += 2) {
    map.lineTo(corners[index] * size, corners[index + 1] * size);
  }
  map.fillStyle = colour;
  map.fill();
  map.restore();
}
