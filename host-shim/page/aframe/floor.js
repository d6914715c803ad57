// A level's own picture, laid on the floor of one chunk.

import { compositeOf } from "../../core/art/layers.js";
import { THREE } from "./platform.js";

/** @import { Level } from "../../core/art/level.js" */

const MAX_TILE_PIXELS = 64;
/** Over the built-in slabs, which show wherever the picture is clear. */
const LIFT = 0.005;

/**
 * @param {Level} level
 * @param {{ x: number, y: number, size: number }} chunk
 * @param {(index: number) => boolean} isShown By a tile's place in the chunk.
 * @returns {import("./platform.js").Foreign | undefined}
 */
export function floorOf({ picture, layers }, { x, y, size }, isShown) {
  if (!picture) return undefined;
  const { tileWidth, tileHeight } = picture;
  const cell = Math.min(MAX_TILE_PIXELS, tileWidth);
  const canvas = Object.assign(document.createElement("canvas"), {
    width: size * cell,
    height: size * cell,
  });
  const surface = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [left, top] = [x * tileWidth, y * tileHeight];
  const box = { left, top, right: left + size * tileWidth, bottom: top + size * tileHeight };
  surface.imageSmoothingEnabled = cell < tileWidth;
  surface.scale(cell / tileWidth, cell / tileHeight);
  surface.translate(-left, -top);
  for (const layer of layers) {
    surface.globalCompositeOperation = compositeOf(layer.blend);
    for (const piece of layer.piecesIn(box, "below")) layer.brush.paint(surface, piece, 0);
  }
  surface.resetTransform();
  for (let index = 0; index < size * size; index++) {
    if (isShown(index)) continue;
    surface.clearRect((index % size) * cell, Math.floor(index / size) * cell, cell, cell);
  }
  const shape = new THREE.PlaneGeometry(size, size).rotateX(-Math.PI / 2);
  const look = new THREE.MeshLambertMaterial({
    map: pixelTexture(canvas),
    alphaTest: 0.5,
    polygonOffset: true,
    polygonOffsetFactor: -1,
  });
  return new THREE.Mesh(shape.translate(size / 2, LIFT, size / 2), look);
}

/** @param {HTMLCanvasElement} canvas */
export function pixelTexture(canvas) {
  const settings = { colorSpace: THREE.SRGBColorSpace, magFilter: THREE.NearestFilter };
  return Object.assign(new THREE.CanvasTexture(canvas), settings);
}
